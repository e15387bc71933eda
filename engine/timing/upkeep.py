"""A round passes for one combatant: it bleeds, its timers run, and a round of stun wears off."""

from collections.abc import Callable

from msgspec import Struct

from ...events.actions import Moment
from ...events.combat import BoostsDue, Stun, UpkeepBegun, UpkeepDone
from ..combat.wounds import settle
from ..combatant import Boost, Combatant, Wound
from ..play import Play
from ..registry import system_of
from ..seams import System


class Schedule(Struct, frozen=True):
    """When a round passes, on one clock."""

    is_due: Callable[[Combatant, Wound | Boost, Moment], bool]  # for that wound or boost
    recovers: Callable[[Combatant, Moment], bool] = lambda body, now: True  # for stun and dying


_END_OF_ROUND = Schedule(lambda _, timer, now: max(timer.dealt.round, 1) < now.round)


def begin_upkeep_of_round(play: Play) -> bool:
    """Opens the next upkeep at the end of a round, and says whether there was one."""
    return begin_next_upkeep(play, _END_OF_ROUND)


def begin_next_upkeep(play: Play, schedule: Schedule) -> bool:
    """Opens that of the first who needs one at this moment, and says whether anyone did."""
    scene = play.scene
    needy = scene.combatants.where(_needs_upkeep, schedule, scene.moment, system_of(play.rules))
    return bool(needy) and begin_upkeep(play, needy[0], schedule)


def begin_upkeep(play: Play, body: Combatant, schedule: Schedule) -> bool:
    """Opens an upkeep if it has anything to do at this moment, and says whether it did."""
    now, system = play.scene.moment, system_of(play.rules)
    if not _needs_upkeep(body, schedule, now, system):
        return False
    due, recovers = _timers_due(body, schedule, now), schedule.recovers(body, now)
    wounds = tuple(timer.id for timer in due if isinstance(timer, Wound))
    boosts = tuple(timer.id for timer in due if isinstance(timer, Boost))
    known_to, recovering = play.numbers(body.id), recovers and _is_recovering(body, system)
    seen_by = play.onlookers(body.id) if wounds or recovering else known_to
    task = play.emit(UpkeepBegun(who=body.id, wounds=wounds, recovers=recovers, audience=seen_by))
    if boosts:
        play.emit(BoostsDue(task=task, boosts=boosts, audience=known_to))
    return True


def timers_of(body: Combatant) -> list[Wound | Boost]:
    """The wounds and boosts that a round's passing acts on."""
    wounds = [w for w in body.wounds if w.bleed or w.penalty_rounds or w.dies_in]
    return [*wounds, *[boost for boost in body.boosts if boost.rounds]]


def do_upkeep(play: Play, begun: UpkeepBegun) -> None:
    body = play[begun.who]
    bled = sum(wound.bleed for wound in body.wounds if wound.id in begun.wounds)
    if begun.recovers:
        system_of(play.rules).upkeep(play, body, bled)
    wore_off = _stun_to_wear_off(body) if begun.recovers else None
    play.emit(
        UpkeepDone(
            task=play.task, who=body.id, bled=bled, wore_off=wore_off, audience=begun.audience
        )
    )
    settle(play, body.id)


def _needs_upkeep(body: Combatant, schedule: Schedule, now: Moment, system: System) -> bool:
    if body.gone or body.upkept == now:
        return False
    if (body.wounds or body.boosts) and _timers_due(body, schedule, now):
        return True
    return schedule.recovers(body, now) and _is_recovering(body, system)


def _timers_due(body: Combatant, schedule: Schedule, now: Moment) -> list[Wound | Boost]:
    return [timer for timer in timers_of(body) if schedule.is_due(body, timer, now)]


def _is_recovering(body: Combatant, system: System) -> bool:
    reeling = body.hampered or body.surprised or _stun_to_wear_off(body) is not None
    return reeling or system.needs_upkeep(body)


def _stun_to_wear_off(body: Combatant) -> Stun | None:
    """The worst round of it, but only if the stun has cost its victim an action."""
    if body.standing and not body.hampered:
        return None
    if body.no_parry:
        return "no_parry"
    if body.stun:
        return "stun"
    return "must_parry" if body.must_parry else None
