"""What wounds do to a combatant, in any system: fitting effects to it, and settling its status."""

from msgspec.structs import replace

from ...events.combat import (
    BleedingSlowed,
    BoostKind,
    CriticalBegun,
    Status,
    StatusChanged,
    Wounded,
)
from ...events.effects import Effects
from ...events.parts import Part, Parts, nonzero
from ..kernel.combatant import Combatant
from ..kernel.hooks import Injury, Rule
from ..kernel.play import Play
from ..kernel.ruleset import Ruleset
from ..kernel.state import Scene
from .changes import prepare_spell
from .looks import described_as, shape_among
from .readiness import is_held

_WORST_LAST: tuple[Status, ...] = (
    "active",
    "disabled",
    "surrendered",
    "unconscious",
    "dying",
    "dead",
)


def effects_on_victim(rules: Ruleset, injury: Injury) -> Effects:
    """An injury's effects after each rule's `amend_effects`, less any that need a held weapon."""
    for rule in rules.using(Rule.amend_effects):
        injury = replace(injury, effects=rule.amend_effects(rules, injury))
    victim, effects = injury.victim, injury.effects
    if not is_held(victim, victim.in_hand):
        breaks = None if effects.breaks == "weapon" else effects.breaks
        return replace(effects, disarmed=False, breaks=breaks)
    return replace(effects, disarmed=True) if effects.useless == "weapon arm" else effects


def wound(play: Play, who: str, effects: Effects, label: str, attacker: str | None = None) -> None:
    """Deals effects that come from no table."""
    injury = Injury(
        victim=play[who], effects=effects, attacker=play[attacker] if attacker else None
    )
    inflict(play, replace(injury, effects=effects_on_victim(play.rules, injury)), label)


def inflict(play: Play, injury: Injury, label: str) -> None:
    """Logs an injury whose effects the rules have amended already, and what follows from it."""
    victim, effects = injury.victim, injury.effects
    attacker = injury.attacker.id if injury.attacker else None
    shape = shape_among(described_as(play.rules, victim)) if effects.names_a_limb else None
    wounded = Wounded(who=victim.id, label=label, effects=effects, attacker=attacker, shape=shape)
    play.emit(replace(wounded, audience=play.onlookers(victim.id, attacker)))
    finish_injury(play, injury)


def finish_injury(play: Play, dealt: Injury) -> None:
    """Runs each rule's `after_injury` once the effects are logged, and settles the victim."""
    for rule in play.rules.using(Rule.after_injury):
        rule.after_injury(play, dealt)
    settle(play, dealt.victim.id)


def slow_bleeding(play: Play, who: str, most: int, only: int | None = None) -> int:
    """Stops up to `most` of the bleeding, worst wound first, and says how much it stopped."""
    left = most
    for cut in sorted(play[who].wounds, key=lambda wound: -wound.bleed):
        if only in (None, cut.id) and (stopped := min(left, cut.bleed)):
            seen_by = play.onlookers(who)
            play.emit(BleedingSlowed(who=who, wound=cut.id, amount=stopped, audience=seen_by))
            left -= stopped
    return most - left


def hits_penalty(combatant: Combatant) -> int:
    """The penalty for lost hits: -10 for each quarter that a combatant has lost more than."""
    lost, most = combatant.damage, combatant.sheet.hits
    return -10 * ((4 * lost > most) + (4 * lost > 2 * most) + (4 * lost > 3 * most))


def condition_parts(combatant: Combatant) -> Parts:
    """What wounds and boosts add to a combatant's attacks and maneuvers."""
    if not (combatant.wounds or combatant.boosts or combatant.must_parry):
        return ()
    parts = [Part("wounds", sum(wound.penalty for wound in combatant.wounds))]
    if combatant.pressed:
        parts.append(Part("hard pressed", combatant.must_parry_penalty))
    parts += (Part(boost.label, boost.value) for boost in combatant.boosts if boost.to == "rolls")
    return nonzero(*parts)


def defence_boosts(combatant: Combatant) -> Parts:
    """What a combatant's timed bonuses and penalties add to its DB."""
    return boost_parts(combatant, "db")


def boost_parts(combatant: Combatant, to: BoostKind) -> Parts:
    """A part for each timed effect of one kind that a combatant has."""
    return tuple([Part(boost.label, boost.value) for boost in combatant.boosts if boost.to == to])


def settle(play: Play, who: str) -> None:
    """Brings the status into line with hits and wounds, once the blow's criticals are all in."""
    if not _awaits_critical(play.scene, who):
        settle_now(play, who)


def settle_now(play: Play, who: str) -> None:
    """Runs the `after_harm` hooks, and gives a combatant the status that its harm calls for."""
    if play[who].gone:
        return
    for rule in play.rules.using(Rule.after_harm):
        rule.after_harm(play, play[who])
    combatant = play[who]
    status, cause = natural_status(play, combatant)
    stays = combatant.status_held or combatant.status == "surrendered"
    if stays and status != "dead" and (combatant.standing or _no_worse(status, combatant.status)):
        status = combatant.status
    if status != combatant.status:
        play.emit(StatusChanged(who=who, status=status, cause=cause, audience=play.onlookers(who)))
    stopped = combatant.stunned and play.rules.system.stun_stops_actions
    if combatant.preparing and (stopped or not play[who].standing):
        prepare_spell(play, who, None)


def natural_status(play: Play, combatant: Combatant) -> tuple[Status, str]:
    """The status that a combatant's hits and wounds give by all the rules, and the cause."""
    status, cause = _status_of_the_living(play, combatant)
    for rule in play.rules.using(Rule.amend_status):
        status, cause = rule.amend_status(combatant, status, cause)
    return status, cause


def _status_of_the_living(play: Play, combatant: Combatant) -> tuple[Status, str]:
    if fatal := next((wound for wound in combatant.wounds if wound.dies_in == 0), None):
        return "dead", fatal.label
    status = play.rules.system.status_by_hits(combatant)
    knockout = next((wound for wound in combatant.wounds if wound.unconscious), None)
    if knockout and _no_worse(status, "unconscious"):
        return "unconscious", knockout.label
    return status, "" if status == "active" else "loss of hits"


def _no_worse(status: Status, than: Status) -> bool:
    return _WORST_LAST.index(status) <= _WORST_LAST.index(than)


def _awaits_critical(scene: Scene, who: str) -> bool:
    return any(isinstance(t.begun, CriticalBegun) and t.begun.target == who for t in scene.tasks)
