"""A round passes for one combatant: it bleeds, its timers run, and a round of stun wears off."""

from collections.abc import Callable, Collection

from ..events.actions import Moment
from ..events.combat import Stun, UpkeepBegun, UpkeepDone
from .play import Play
from .registry import system_of
from .state import Combatant
from .wounds import settle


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
    running = (
        *(w for w in body.wounds if w.bleed or w.penalty_rounds or w.dies_in),
        *(boost for boost in body.boosts if boost.rounds),
    )
    timers = tuple(timer.id for timer in running if is_due(timer.dealt) and timer.id not in spared)
    recovering = body.hampered or body.surprised or _stun_to_wear_off(body)
    if not timers and not (recovers and (recovering or system_of(play.rules).needs_upkeep(body))):
        return False
    seen_by = play.onlookers(body.id)
    play.emit(UpkeepBegun(who=body.id, timers=timers, recovers=recovers, audience=seen_by))
    return True


def do_upkeep(play: Play, begun: UpkeepBegun) -> None:
    body = play[begun.who]
    sinking = system_of(play.rules).upkeep(play, body) if begun.recovers else 0
    bled = sum(wound.bleed for wound in body.wounds if wound.id in begun.timers)
    play.emit(
        UpkeepDone(
            task=play.task,
            who=body.id,
            bled=bled + sinking,
            wore_off=_stun_to_wear_off(body) if begun.recovers else None,
            audience=play.onlookers(body.id),
        )
    )
    settle(play, body.id)


def _stun_to_wear_off(body: Combatant) -> Stun | None:
    """The worst round of it, but only if the stun has cost its victim an action."""
    if body.standing and not body.hampered:
        return None
    if body.no_parry:
        return "no_parry"
    if body.stun:
        return "stun"
    return "must_parry" if body.must_parry else None
