"""A round passes for one combatant: it bleeds, its timers run, and a round of stun wears off."""

from collections.abc import Callable, Collection, Iterable
from itertools import chain

from ....events.actions import Moment
from ....events.combat import BoostsDue, RuleApplied, Stun, UpkeepBegun, UpkeepDone
from ....events.event import GM_ONLY
from ...kernel.combatant import Boost, Combatant, Wound
from ...kernel.hooks import Rule
from ...kernel.lineup import Chosen
from ...kernel.play import Play, Waiting
from ...kernel.ruleset import Ruleset
from ..wounds import settle


def begin_upkeep(
    play: Play,
    combatant: Combatant,
    is_due: Callable[[Moment], bool],
    recovers: bool = True,
    spared: Collection[int] = (),
) -> bool:
    """Opens an upkeep if it has anything to do at this moment, and says whether it did.

    `is_due` says whether a round now passes for a wound or a boost dealt at some moment. None
    passes for those whose ids are `spared`.
    """
    if combatant.gone or combatant.upkept == play.scene.moment:
        return False
    due = [
        timer for timer in timers_of(combatant) if is_due(timer.dealt) and timer.id not in spared
    ]
    recovering = recovers and _has_recovering_to_do(combatant, _rules_with_upkeep(play.rules))
    if not (due or recovering):
        return False
    wounds = tuple(timer.id for timer in due if isinstance(timer, Wound))
    boosts = tuple(timer.id for timer in due if isinstance(timer, Boost))
    known_to = play.numbers(combatant.id)
    seen_by = play.onlookers(combatant.id) if wounds or recovering else known_to
    task = play.emit(
        UpkeepBegun(who=combatant.id, wounds=wounds, recovers=recovers, audience=seen_by)
    )
    if boosts:
        play.emit(BoostsDue(task=task, boosts=boosts, audience=known_to))
    return True


def begin_upkeep_of_round(play: Play) -> bool:
    """Opens the next upkeep at the end of a round, and says whether there was one."""
    now = play.scene.moment.round

    def is_due(dealt: Moment) -> bool:
        return max(dealt.round, 1) < now

    # The hidden come last, where the round's padding covers their lines.
    awaiting, shown = awaiting_upkeep(play), play.record.shown
    in_turn = chain(
        (c for c in awaiting if c.id in shown), (c for c in awaiting if c.id not in shown)
    )
    return any(begin_upkeep(play, combatant, is_due) for combatant in in_turn)


def awaiting_upkeep(play: Play) -> Chosen:
    """The combatants who may yet need an upkeep now, where a round passes for all at once."""
    scene = play.scene
    return scene.combatants.where(_may_need_upkeep, scene.moment, _rules_with_upkeep(scene.rules))


def timers_of(combatant: Combatant) -> list[Wound | Boost]:
    """The wounds and boosts that a round's passing acts on."""
    if not (combatant.wounds or combatant.boosts):
        return []
    wounds = [w for w in combatant.wounds if w.bleed or w.penalty_rounds or w.dies_in]
    return [*wounds, *[boost for boost in combatant.boosts if boost.rounds]]


def do_upkeep(play: Play, begun: UpkeepBegun) -> None:
    """Carries out one combatant's upkeep: its bleeding, its timers and its recovery."""
    combatant = play[begun.who]
    bled = sum(wound.bleed for wound in combatant.wounds if wound.id in begun.wounds)
    if begun.recovers:
        _apply_rules(play, combatant.id, bled)
    wore_off = _stun_to_wear_off(combatant) if begun.recovers else None
    due = play.note("boosts", BoostsDue)
    boosts = tuple(boost for boost in combatant.boosts if due and boost.id in due.boosts)
    done = UpkeepDone(
        task=play.task, who=combatant.id, bled=bled, wore_off=wore_off, audience=begun.audience
    )
    play.emit(done)
    for rule in play.rules.using(Rule.after_upkeep):
        rule.after_upkeep(play, combatant, done, boosts)
    settle(play, combatant.id)


def _apply_rules(play: Play, who: str, bleeding: int) -> None:
    """Runs each rule's `upkeep` once, though the task starts over whenever one of them waits."""
    acted: list[str] = []
    for rule in play.rules.using(Rule.upkeep):
        if f"{rule.name} applied" in play.notes:
            continue
        before = play.fight.seq
        try:
            rule.upkeep(play, play[who], bleeding)
        except Waiting:
            for name in acted:
                play.emit(RuleApplied(task=play.task, rule=name, audience=GM_ONLY))
            raise
        acted += [rule.name] * (play.fight.seq > before)


def _rules_with_upkeep(rules: Ruleset) -> Iterable[Rule]:
    return rules.using(Rule.needs_upkeep)


def _may_need_upkeep(combatant: Combatant, now: Moment, rules: Iterable[Rule]) -> bool:
    if combatant.gone or combatant.upkept == now:
        return False
    timers = timers_of(combatant)
    return any(t.dealt.round < now.round for t in timers) or _has_recovering_to_do(combatant, rules)


def _has_recovering_to_do(combatant: Combatant, rules: Iterable[Rule]) -> bool:
    reeling = combatant.hampered or combatant.surprised or _stun_to_wear_off(combatant) is not None
    return reeling or any(rule.needs_upkeep(combatant) for rule in rules)


def _stun_to_wear_off(combatant: Combatant) -> Stun | None:
    """The kind of stun that loses a round now: the worst, if it has cost its victim an action."""
    if combatant.standing and not combatant.hampered:
        return None
    if combatant.no_parry:
        return "no_parry"
    if combatant.stun:
        return "stun"
    return "must_parry" if combatant.must_parry else None
