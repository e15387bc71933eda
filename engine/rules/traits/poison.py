"""The trait `poison`: a critical calls for a resistance roll, and failing it brings the effects."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from ....events.actions import Action, Order, Values
from ....events.combat import ActionBegun, ActionTaken, Wounded
from ....events.condition import LastingWound
from ....events.effects import Effects
from ....events.event import EVERYONE, GM_ONLY, Event
from ....events.sheets import Level
from ...combat.acting import CalledAction, begin_action, take
from ...combat.attacks import terms_of
from ...combat.checks import HAZARD
from ...combat.wounds import wound
from ...kernel.combatant import Combatant, Wound
from ...kernel.display import Badge
from ...kernel.forms.effect_fields import EFFECT_FIELDS
from ...kernel.forms.fields import number, toggle
from ...kernel.hooks import Blow, Key, Trait
from ...kernel.outlook import Sight
from ...kernel.play import Play
from ...kernel.state import Task
from . import ROLEMASTER
from .immune import is_immune

_GRADES = ("mild", "moderate", "severe", "extreme")
_FAILED_BY_AT_MOST = (25, 50, 100)
_IN_LABEL = "{} of the"  # with the threat
_BADGES = {"poison": "poisoned", "disease": "diseased"}


class Venom(Struct, frozen=True, omit_defaults=True):
    """A poison's level and effects. A worse failure brings worse ones, where they are given."""

    level: Level
    effects: Effects = Effects()
    moderate: Effects | None = None
    severe: Effects | None = None
    extreme: Effects | None = None
    disease: bool = False

    @property
    def threat(self) -> str:
        return "disease" if self.disease else "poison"

    def __post_init__(self) -> None:
        if self.effects_at(len(_GRADES)) == Effects():
            raise ValueError("a poison needs effects")

    def effects_at(self, grade: int) -> Effects:
        """The effects of a grade, counted from 0, or else of the worst grade under it."""
        worse = (self.moderate, self.severe, self.extreme)[:grade]
        return next(filter(None, reversed(worse)), self.effects)


_ON_FORM = ("hits", "stun", "penalty", "penalty_rounds", "unconscious", "dies_in")
_LEVEL = number("poison.level", "Poison's level", 0)
_FIELDS = (
    replace(_LEVEL, help="A grade that you leave empty is like the one before it."),
    replace(toggle("poison.disease", "It is a disease"), given=_LEVEL.key),
    *(
        replace(
            field,
            key=f"poison.{table}.{field.key}",
            label=f"{grade.capitalize()}: {field.label.lower()}",
            given=_LEVEL.key,
        )
        for grade, table in zip(_GRADES, ("effects", *_GRADES[1:]), strict=True)
        for key in _ON_FORM
        for field in EFFECT_FIELDS
        if field.key == key
    ),
)
POISON = Key[Venom | None]("poison", Venom, None, _FIELDS, on="attack", on_hazards=True)
_OF_A_HAZARD = "venom"  # an option: the poison as JSON, since no sheet holds it


class Envenom(CalledAction):
    """Nobody declares it: it follows a poisoned critical. After a hazard's, the victim acts."""

    name = "poison"
    label = "Poison"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action, victim = order.action, play[order.action.target or actor.id]
        if isinstance(written := action.options.get(_OF_A_HAZARD), str):
            venom, poisoner = json.decode(written, type=Venom), None
        else:
            venom, poisoner = (line := actor.line(action.attack)) and POISON.of(line), actor.id
        if not venom or victim.gone:
            return take(play, actor, order)
        label = f"{_IN_LABEL.format(venom.threat)} {action.attack}"
        if _has_wound(victim.wounds, label) or is_immune(victim, venom.threat):
            return take(play, actor, order)
        failed_by = play.rules.system.resistance_margin(
            play, victim, venom.level, venom.threat, poisoner or HAZARD
        )
        take(play, actor, order, target=victim.id)
        if failed_by > 0:
            grade = bisect_left(_FAILED_BY_AT_MOST, failed_by)
            wound(play, victim.id, venom.effects_at(grade), f"{_GRADES[grade]} {label}", poisoner)
        return None


class Poison(Trait):
    name = "poison"
    title = "Poison"
    systems = ROLEMASTER
    keys = (POISON,)
    actions = (Envenom(),)

    def visible_badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        found = afflictions(combatant.wounds) if combatant.wounds else ()
        return tuple(Badge("penalty", words, "poisoned") for words in found)

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        if isinstance(event, ActionTaken) and event.kind == Envenom.name and event.target:
            options = task.begun.order.action.options if isinstance(task.begun, ActionBegun) else {}
            return ("disease delivered" if options.get("disease") else "poison delivered",)
        if isinstance(event, Wounded):
            for threat in _BADGES:
                if (grade := event.label.partition(f" {_IN_LABEL.format(threat)} ")[0]) in _GRADES:
                    return f"{threat} takes hold", f"{grade} {threat}"
        return ()

    def after_attack(self, play: Play, task: Task, blow: Blow) -> None:
        begun, offence, _ = terms_of(task)
        if not blow.criticals or (venom := POISON.of(offence.line)) is None:
            return
        options: Values = {"disease": True} if venom.disease else {}
        options |= {} if begun.who else {_OF_A_HAZARD: json.encode(venom).decode()}
        action = Action(kind=Envenom.name, attack=begun.name, target=begun.target, options=options)
        order = Order(action=action, due=play.scene.moment.tick, activity=0, free=True)
        seen_by = EVERYONE if begun.who else GM_ONLY
        begin_action(play, play[begun.who or begun.target], order, seen_by)


def afflictions(wounds: Sequence[Wound | LastingWound]) -> list[str]:
    """Which of "poisoned" and "diseased" one with these wounds is."""
    return [words for it, words in _BADGES.items() if _has_wound(wounds, _IN_LABEL.format(it))]


def _has_wound(wounds: Sequence[Wound | LastingWound], label: str) -> bool:
    return any(label in each.label for each in wounds)
