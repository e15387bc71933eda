"""Where an attack is made from: position, cover, quarters and pace, as fields and as parts."""

from msgspec.structs import replace

from ....events.actions import Action, Value, Values
from ....events.combat import Mode
from ....events.effects import Location
from ....events.parts import Part, Parts, nonzero
from ....tables.locations import BANDS
from ...combat.difficulties import modifier_options
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, advanced, pick_one, toggle
from ...kernel.ruleset import Ruleset
from .settings import CALLED_SHOT
from .sheets import CALLED_SHOTS, FOOTWORK, RESTRICTED_QUARTERS, REVERSE_STRIKE, skill_bonus

LOCATION = "location"  # the key of a called shot, in an action's options and a strike's
POSITIONS = {"front": 0, "flank": 15, "rear": 35}
FACINGS = {"flank": -30, "rear": -70}
COVERS = {"partial": -10, "half": -20, "full": -50}
QUARTERS = {"close": -25, "cramped": -50, "tight": -75, "confined": -100}
PACES = {"walk": -25, "jog": -50, "run": -75}
_HIGHER_GROUND, _SHOOTING_IN_MELEE = 10, -20


def _choice(key: str, label: str, modifiers: dict[str, int], help: str = "") -> Field:
    return pick_one(key, label, modifier_options(modifiers), help=help, advanced=True)


PACE = _choice("pace", "While moving at a", PACES)


def situation_fields(rules: Ruleset) -> tuple[Field, ...]:
    """The fields of any attack, a spell's too. All are folded away until asked for."""
    position = _choice("position", "From the foe's", POSITIONS, "The bonus is for melee alone.")
    hard = replace(toggle("hard_cover", "The cover is hard"), when={"cover": tuple(COVERS)})
    return (
        replace(position, default="front", required=True),
        _choice("facing", "At a foe on its own", FACINGS),
        _choice(LOCATION, "Called shot at the", dict.fromkeys(BANDS, CALLED_SHOT.of(rules))),
        _choice("cover", "The foe's cover", COVERS, "Doubled against missiles and spells."),
        *advanced(hard),
        _choice("quarters", "Quarters", QUARTERS),
        *advanced(toggle("higher_ground", "From higher ground")),
        PACE,
    )


def called_location(options: Values) -> Location | None:
    """The location that an attack with these options is called at, if it is."""
    return next((each for each in BANDS if each == options.get(LOCATION)), None)


def situation_parts(rules: Ruleset, attacker: Combatant, action: Action, mode: Mode) -> Parts:
    """What the declared situation adds to an attack."""
    chosen, in_melee = action.options.get, mode == "melee"
    cover = (
        _modifier_for(COVERS, chosen("cover"))
        * (1 if in_melee else 2)
        * (1 + bool(chosen("hard_cover")))
    )
    called = CALLED_SHOT.of(rules) if called_location(action.options) and mode != "ball" else 0
    pace = Part(f"at a {chosen('pace')}", _modifier_for(PACES, chosen("pace")))
    facing = Part(f"foe on own {chosen('facing')}", _modifier_for(FACINGS, chosen("facing")))
    quarters = Part(f"{chosen('quarters')} quarters", _modifier_for(QUARTERS, chosen("quarters")))
    return nonzero(
        Part(action.position, POSITIONS.get(action.position, 0) if in_melee else 0),
        *offset(attacker, facing, REVERSE_STRIKE),
        *offset(attacker, Part("called shot", called), CALLED_SHOTS),
        Part(f"{'hard ' if chosen('hard_cover') else ''}{chosen('cover')} cover", cover),
        *offset(attacker, quarters, RESTRICTED_QUARTERS),
        Part("higher ground", _HIGHER_GROUND if chosen("higher_ground") else 0),
        Part("shooting in melee", _SHOOTING_IN_MELEE if chosen("in_melee") and not in_melee else 0),
        *(offset(attacker, pace, FOOTWORK) if in_melee else (pace,)),
    )


def pace_parts(action: Action) -> Parts:
    """The penalty for moving during a maneuver or a spell."""
    pace = action.options.get("pace")
    return nonzero(Part(f"at a {pace}", _modifier_for(PACES, pace)))


def offset(combatant: Combatant, penalty: Part, skill: str) -> Parts:
    """A penalty, and as much of it as a skill takes back."""
    if not penalty.value:
        return ()
    return nonzero(penalty, Part(skill, min(-penalty.value, max(0, skill_bonus(combatant, skill)))))


def _modifier_for(modifiers: dict[str, int], chosen: Value) -> int:
    return modifiers.get(str(chosen), 0)
