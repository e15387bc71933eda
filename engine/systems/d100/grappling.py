"""A grapple holds: its victim is at a penalty and can't leave, until one of the two ends it."""

from msgspec.structs import replace

from ....events.actions import Order
from ....events.combat import Boosted, WoundHealed
from ....events.event import Event
from ....events.fight import Marked
from ....events.parts import Part, Parts, nonzero, total
from ...combat.acting import lose, take
from ...combat.checks import make_check, open_check
from ...combat.mobility import IMMOBILE
from ...combat.open_ended import open_both
from ...combat.wounds import natural_status
from ...kernel.chances import chance_of_at_least
from ...kernel.combatant import Boost, Combatant
from ...kernel.display import Badge
from ...kernel.hooks import ActionKind, Injury, Rule
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.state import Scene, Task
from .condition import penalties
from .resistance import resistance_needs

HELD, _HOLDER, _HOLDS = "held", "held by", "holds "
_SKILLS = ("contortions", "wrestling")
_LETS_GO = ("flee", "disengage", "surrender")


def holds_on(combatant: Combatant) -> list[Boost]:
    """The holds that others have on a combatant."""
    return [boost for boost in combatant.boosts if _HOLDER in boost.traits]


def are_grappling(one: Combatant, other: Combatant) -> bool:
    """Whether either of two combatants holds the other."""
    return bool(
        (one.boosts and _holds_by(other.id, one)) or (other.boosts and _holds_by(one.id, other))
    )


def chance_to_break_free(outlook: Outlook) -> float:
    """The chance of the actor's struggle. A holder whose sheet is secret is taken for its match."""
    actor, own = outlook.actor, outlook.actor.sheet.level
    holders = _holders(outlook.scene, actor)
    level = max((c.sheet.level if outlook.knows_numbers(c) else own for c in holders), default=own)
    needed = total(resistance_needs(level, own)) - total(_struggle_parts(actor))
    return chance_of_at_least(open_both(outlook.rules), needed)


class BreakFree(ActionKind):
    name = "break free"
    label = "Break free"

    def offered(self, outlook: Outlook) -> bool:
        return bool(holds_on(outlook.actor)) or not outlook.scene.moment.round  # for scripts

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        if not (holds := holds_on(actor)):
            return lose(play, actor, "nothing holds it")
        strongest = max(_holders(play.scene, actor), key=lambda c: c.sheet.level, default=actor)
        needs = resistance_needs(strongest.sheet.level, actor.sheet.level)
        check = open_check(play, actor.id, "break free", "struggle", _struggle_parts(actor), needs)
        check = replace(check, against=strongest.id, verdicts=("breaks free", "still held"))
        is_free = make_check(play, check).passed
        take(play, actor, order)
        for hold in holds if is_free else ():
            _end(play, actor, hold)
        return None


class Grappling(Rule):
    name = "grappling"
    title = "Grappling"
    actions = (BreakFree(),)

    def visible_badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        holds = holds_on(combatant) if combatant.boosts and combatant.standing else ()
        return tuple(Badge("penalty", f"{hold.value} {HELD}", "held") for hold in holds)

    def after_injury(self, play: Play, injury: Injury) -> None:
        """Gives the victim a hold, or adds to the one that the same attacker has, up to 100%."""
        if not (grip := injury.effects.grapple):
            return
        victim, holder = play[injury.victim.id], injury.attacker.id if injury.attacker else None
        for hold in _holds_by(holder, victim):
            grip -= hold.value
            _end(play, victim, hold)
        seen_by, traits = play.onlookers(victim.id, holder), {IMMOBILE.name: True, _HOLDER: holder}
        held = Boosted(who=victim.id, label=HELD, value=-min(grip, 100), traits=traits)
        play.emit(replace(held, audience=seen_by))
        if holder:
            play.emit(Marked(who=holder, key=_HOLDS + victim.id, value=1, audience=seen_by))

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        return ("target held",) if isinstance(event, Boosted) and _HOLDER in event.traits else ()

    def after_action(self, play: Play, actor: Combatant, order: Order) -> None:
        if order.action.kind in _LETS_GO:
            _let_go(play, actor)
        elif order.action.kind in ("attack", "move"):
            _let_go(play, actor, but=order.action.target)

    def after_harm(self, play: Play, combatant: Combatant) -> None:
        if combatant.marks and (
            combatant.stunned or natural_status(play, combatant)[0] != "active"
        ):
            _let_go(play, combatant)

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return bool(combatant.boosts and holds_on(combatant))

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        """Ends the holds of those who left the fight without being harmed."""
        for hold in holds_on(combatant):
            if (holder := hold.traits[_HOLDER]) and not play[holder].standing:
                _end(play, combatant, hold)


def _holders(scene: Scene, victim: Combatant) -> list[Combatant]:
    present = scene.combatants  # the odds leave all but two out
    return [present[who] for hold in holds_on(victim) if (who := hold.traits[_HOLDER]) in present]


def _struggle_parts(actor: Combatant) -> Parts:
    skills = (Part(s, bonus) for s, bonus in actor.sheet.skills.items() if s.lower() in _SKILLS)
    return nonzero(max(skills, key=lambda p: p.value, default=Part("", 0)), *penalties(actor))


def _holds_by(holder: str | None, victim: Combatant) -> list[Boost]:
    return [hold for hold in holds_on(victim) if hold.traits[_HOLDER] == holder]


def _let_go(play: Play, holder: Combatant, but: str | None = None) -> None:
    held = (key.removeprefix(_HOLDS) for key in holder.marks if key.startswith(_HOLDS))
    for who in (who for who in held if who != but and who in play.scene.combatants):
        for hold in _holds_by(holder.id, play[who]):
            _end(play, play[who], hold)


def _end(play: Play, victim: Combatant, hold: Boost) -> None:
    seen_by = play.onlookers(victim.id, hold.traits[_HOLDER])
    play.emit(WoundHealed(who=victim.id, wound=hold.id, audience=seen_by))
