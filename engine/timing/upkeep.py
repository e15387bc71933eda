"""A round passes for one combatant: it bleeds, its timers run, and a round of stun wears off."""

from collections.abc import Callable, Collection

from ...events.actions import Moment
from ...events.combat import BoostsDue, Stun, UpkeepBegun, UpkeepDone
from ..combat.wounds import settle
from ..combatant import Boost, Combatant, Wound
from ..lineup import Chosen
from ..play import Play
from ..registry import system_of
from ..seams import System


def begin_upkeep(
    play: Play,
    body: Combatant,
    is_due: Callable[[Moment], bool],
    recovers: bool = True,
    spared: Collection[int] = (),
) -> bool:
    """Opens an upkeep if it has anything to do at this moment, and says whether it did.

    `is_due` says whether a round now passes for a wound or a boost dealt at some moment. None
    passes for those whose ids are `spared`.
    """
    if body.gone or body.upkept == play.scene.moment:
        return False
    due = [timer for timer in timers_of(body) if is_due(timer.dealt) and timer.id not in spared]
    recovering = recovers and _has_recovering_to_do(body, system_of(play.rules))
    if not (due or recovering):
        return False
    wounds = tuple(timer.id for timer in due if isinstance(timer, Wound))
    boosts = tuple(timer.id for timer in due if isinstance(timer, Boost))
    known_to = play.numbers(body.id)
    seen_by = play.onlookers(body.id) if wounds or recovering else known_to
    task = play.emit(UpkeepBegun(who=body.id, wounds=wounds, recovers=recovers, audience=seen_by))
    if boosts:
        play.emit(BoostsDue(task=task, boosts=boosts, audience=known_to))
    return True


def begin_upkeep_of_round(play: Play) -> bool:
    """Opens the next upkeep at the end of a round, and says whether there was one."""
    now = play.scene.moment.round

    def is_due(dealt: Moment) -> bool:
        return max(dealt.round, 1) < now

    return any(begin_upkeep(play, body, is_due) for body in awaiting_upkeep(play))


def awaiting_upkeep(play: Play) -> Chosen:
    """All who may yet need one at this moment, where a round passes for everyone at once."""
    scene = play.scene
    return scene.combatants.where(_may_need_upkeep, scene.moment, system_of(scene.rules))


def timers_of(body: Combatant) -> list[Wound | Boost]:
    """The wounds and boosts that a round's passing acts on."""
    if not (body.wounds or body.boosts):
        return []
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


def _may_need_upkeep(body: Combatant, now: Moment, system: System) -> bool:
    if body.gone or body.upkept == now:
        return False
    timers = timers_of(body)
    return any(t.dealt.round < now.round for t in timers) or _has_recovering_to_do(body, system)


def _has_recovering_to_do(body: Combatant, system: System) -> bool:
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
