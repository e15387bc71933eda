"""Getting out of a grapple: by a contest, or because its holder has fallen."""

from msgspec.structs import replace

from ....events.actions import Order
from ....events.parts import Part
from ....events.systems.rmu import GrappleEnded
from ...combat.acting import lose, take
from ...combat.checks import make_check, total_of
from ...kernel.combatant import Combatant
from ...kernel.outlook import Outlook
from ...kernel.play import Play
from .condition import grappled
from .maneuvers import maneuver_check
from .sheets import CONTORTIONS, WRESTLING, skill_bonus
from .slots import Grapples
from .timed import Timed

_HOLD, _ESCAPE = "hold", "escape"


def loosen_holds(play: Play) -> bool:
    """Ends each hold whose holder is out of the fight, and says whether there was one."""
    loose = [
        (held, holder)
        for held in play.scene.combatants.where(_is_held)
        for holder in held.slot(Grapples).by_holder
        if holder and not play[holder].standing
    ]
    for held, holder in loose:
        end_hold(play, held, holder)
    return bool(loose)


def end_hold(play: Play, held: Combatant, holder: str | None) -> None:
    """Frees a combatant from one holder."""
    play.emit(GrappleEnded(who=held.id, holder=holder, audience=play.onlookers(held.id, holder)))


def _is_held(combatant: Combatant) -> bool:
    return not combatant.gone and grappled(combatant) > 0


class Escape(Timed):
    """A contest with the strongest holder. A hold that nobody has takes a plain success."""

    name = _ESCAPE
    label = "Break free"
    points = (2, 4)

    def offered(self, outlook: Outlook) -> bool:
        return grappled(outlook.actor) > 0 or not outlook.scene.moment.round

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        if not (holds := actor.slot(Grapples).by_holder):
            return lose(play, actor, "nothing holds it")
        holder = max(holds, key=holds.__getitem__)
        skill = max((WRESTLING, CONTORTIONS), key=lambda skill: skill_bonus(actor, skill))
        check = maneuver_check(play, actor, skill, *self.early_parts(actor, order.action))
        check = replace(check, key=_ESCAPE, label="breaking free", verdicts=("free", "still held"))
        if holder and holder in play.scene.combatants:  # the odds leave all but two out
            needs = (Part("more than the holder", _holders_total(play, actor, play[holder]) + 1),)
            check = replace(check, needs=needs, against=holder, audience=play.onlookers(holder))
        is_free = make_check(play, check).passed
        take(play, actor, order)
        return end_hold(play, actor, holder) if is_free else None


def _holders_total(play: Play, held: Combatant, holder: Combatant) -> int:
    check = replace(
        maneuver_check(play, holder, WRESTLING),
        key=_HOLD,
        label="keeping hold",
        needs=(),
        audience=play.onlookers(held.id),
        verdicts=("holds on", "is slipping"),
    )
    make_check(play, check)
    return total_of(play, _HOLD) or 0
