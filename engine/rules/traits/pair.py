"""The trait `pair`: a weapon in each hand, and two rolls for one action."""

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.errors import InputError
from ....events.limits import Label
from ....events.parts import Part, Parts
from ....events.sheets import AttackLine
from ....events.systems import Sheet
from ....tables.library import Library
from ...combat.distance import within_reach
from ...combat.further_blows import further_as, is_declared_attack, once_ready, queue_blow
from ...combat.readiness import mode_of, unusable
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, pick_any, toggle
from ...kernel.hooks import Key, Strike, Trait
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from ...kernel.state import Scene
from . import ROLEMASTER
from .area import AREA
from .named_attacks import attack_named_by, check_attacks_named_by

OFF_HAND = -20
_FIELD = Field(key="pair", label="Paired with", kind="text", help="The attack in its off hand.")
PAIR = Key[str]("pair", Label, "", (_FIELD,), on="attack")
AMBIDEXTROUS = Key("ambidextrous", bool, False, (toggle("ambidextrous", "Ambidextrous"),))


def in_off_hand(combatant: Combatant, attack: str | None) -> AttackLine | None:
    """The attack that goes with this one, if it has both that weapon and both arms."""
    line = combatant.line(attack)
    other = line and attack_named_by(PAIR, line, combatant.sheet)
    if other is None or combatant.has_lost("weapon arm") or combatant.has_lost("shield arm"):
        return None
    return None if unusable(combatant, other.name) else other


class Pair(Trait):
    name = "pair"
    title = "Two weapons"
    systems = ROLEMASTER
    keys = (PAIR, AMBIDEXTROUS)

    def check_sheet(self, sheet: Sheet, tables: Library) -> None:
        check_attacks_named_by(PAIR, sheet)
        for line in sheet.attacks:
            other = attack_named_by(PAIR, line, sheet)
            if other and AREA.of(line):
                raise InputError(f'"{line.name}" can have "pair" or "area", but not both.')
            for weapon in (tables.weapon(each.weapon) for each in (line, other) if other and each):
                if weapon.kind != "melee" or weapon.grip in ("two-handed", "pole arm"):
                    raise InputError(f"A pair is of one-handed melee weapons, not a {weapon.name}.")

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        actor = outlook.actor
        if not (paired := tuple(line.name for line in actor.sheet.attacks if PAIR.of(line))):
            return ()
        help_ = "One second foe, if neither of the two is on a flank."
        field = pick_any(
            "others", "Off hand at another", outlook.targets, help=help_, advanced=True
        )
        when = {"kind": ("attack",), "attack": paired, "thrown": (None, False)}
        return (replace(field, when=when),)

    def objection(self, outlook: Outlook, actions: tuple[Action, ...]) -> str | None:
        lines = (outlook.actor.line(action.attack) for action in actions if len(action.others) > 1)
        return "the off hand strikes one foe" if any(a and PAIR.of(a) for a in lines) else None

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        if not is_declared_attack(order) or not (other := in_off_hand(actor, action.attack)):
            return
        line = actor.line(action.attack)
        if line and mode_of(actor.weapons[line.name], action) == "melee":
            aimed = replace(order, action=replace(action, target=_second_foe(play, actor, action)))
            queue_blow(play, actor, once_ready(actor, aimed), other.name, "off hand", line.ob)

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        if further_as(strike) != "off hand" or strike.attacker is None:
            return ()
        return () if AMBIDEXTROUS.of(strike.attacker) else (Part("off hand", OFF_HAND),)


def _second_foe(play: Play, actor: Combatant, action: Action) -> str | None:
    """Whom the off hand strikes: the first foe, unless another is named and both are in front."""
    if not action.others or not play[second := action.others[0]].standing:
        return action.target
    if not within_reach(play.rules, actor, play[second]):
        return action.target
    orders = (order for who in action.aimed_at for order in (*play[who].begun, *play[who].orders))
    flanked = any(o.action.target == actor.id and o.action.position != "front" for o in orders)
    return action.target if flanked else second
