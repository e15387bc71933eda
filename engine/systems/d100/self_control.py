"""Feats of self-control: shaking off stun, and adrenal moves."""

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import Boosted, ConditionChanged
from ....events.effects import Effects
from ....events.fight import Marked
from ....events.parts import Part, Parts, total
from ...combat.acting import take
from ...combat.attacks import terms_of
from ...combat.changes import mark
from ...combat.checks import listed_skill
from ...combat.readiness import QUICKDRAW
from ...combat.remedies import relieve_stun
from ...combat.tempo import HASTE
from ...kernel.combatant import Combatant
from ...kernel.display import Badge
from ...kernel.forms.fields import Field, Option, choice_among
from ...kernel.hooks import ActionKind, Blow, Injury, Rule, Strike
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.ruleset import Ruleset
from ...kernel.state import Scene, Task
from ...kernel.words import signed
from .condition import STUNNED_MANEUVERING
from .defence import is_in_melee
from .maneuvers import feat_parts, maneuver_band, roll_feat

STUN_REMOVAL = "stun removal"
_STRENGTH = "strength"  # the key that its move lends
ADRENAL_SPEED, ADRENAL_STRENGTH = "adrenal speed", "adrenal strength"
ADRENAL_QUICKDRAW = "adrenal quickdraw"
_MOVES = {ADRENAL_SPEED: HASTE.name, ADRENAL_STRENGTH: _STRENGTH, ADRENAL_QUICKDRAW: QUICKDRAW}
STRENGTH_OB = 10
_STUN_BY_BAND = (3, 2, 1, 0, -1, -2, -3)


class ShakeOffStun(ActionKind):
    """A maneuver that lifts up to 3 rounds of stun, or adds as many."""

    name = "shake off stun"
    label = "Shake off stun"
    activity = 20
    allowed_stunned = True
    once_a_round = "try to shake off stun"

    def offered(self, outlook: Outlook) -> bool:
        return _skill_against_stun(outlook.actor) is not None

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return None if actor.stunned else "not stunned"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        checked, reached = roll_feat(play, actor, _skill_against_stun(actor) or STUN_REMOVAL)
        is_unusual = checked.verdict == "unusual success"
        change = _STUN_BY_BAND[-1 if is_unusual else maneuver_band(reached)]
        take(play, actor, order)
        if change > 0:
            seen_by = play.onlookers(actor.id)
            play.emit(ConditionChanged(who=actor.id, stun=actor.stun + change, audience=seen_by))
        else:
            relieve_stun(play, actor.id, -change)


class PrepareAdrenalMove(ActionKind):
    """A maneuver that gives speed, strength or a free draw for the next round."""

    name = "adrenal move"
    label = "Prepare an adrenal move"
    activity = 20
    once_a_round = "adrenal move"

    def offered(self, outlook: Outlook) -> bool:
        return bool(_moves_of(outlook.actor))

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        moves = _moves_of(outlook.actor).items()
        options = tuple(Option(move, move.capitalize(), signed(bonus)) for move, bonus in moves)
        return (choice_among("skill", "Move", options),)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        if action.options.get("skill") not in _moves_of(actor):
            return "no such adrenal move"
        return (
            "an adrenal move can be made only every other round"
            if _is_in_adrenal_move(actor)
            else None
        )

    def describe(self, sight: Sight, action: Action) -> str:
        return f"Prepare {action.options.get('skill')}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        move = str(order.action.options["skill"])
        checked, _ = roll_feat(play, actor, move)
        take(play, actor, order)
        if checked.passed and play.rules.clock.declares_each_round:
            play.emit(Marked(who=actor.id, key=move, value=1, audience=play.numbers(actor.id)))
        elif checked.passed:
            _begin_move(play, actor, move)


class AdrenalMoves(Rule):
    name = "adrenal_moves"
    title = "Adrenal strength"  # the one move that changes a blow
    badges_are_local = True

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        if combatant.marks.keys().isdisjoint(_MOVES):
            return ()
        return tuple(Badge("bonus", f"{move} next round") for move in _moves_prepared(combatant))

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return not combatant.marks.keys().isdisjoint(_MOVES)

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        for move in _moves_prepared(combatant):
            mark(play, combatant.id, move, None, play.numbers(combatant.id))
            _begin_move(play, combatant, move)

    def offence(self, scene: Scene, strike: Strike) -> Parts:
        is_strong = strike.mode == "melee" and strike.attacker and _is_strong(strike.attacker)
        return (Part(ADRENAL_STRENGTH, STRENGTH_OB),) if is_strong else ()

    def after_roll(self, play: Play, task: Task, blow: Blow) -> Blow:
        begun, _, _ = terms_of(task)
        if not (blow.hits and begun.who and begun.mode == "melee" and _is_strong(play[begun.who])):
            return blow
        return replace(blow, hits=2 * blow.hits, notes=(*blow.notes, "hits x2"))

    def amend_effects(self, rules: Ruleset, injury: Injury) -> Effects:
        attacker, effects = injury.attacker, injury.effects
        if not (injury.critical and attacker and _is_strong(attacker) and attacker.begun):
            return effects
        in_melee = is_in_melee(attacker, attacker.begun[-1].action)
        return replace(effects, hits=2 * effects.hits) if in_melee else effects


def stun_shaken_off(rules: Ruleset, actor: Combatant) -> float:
    """The mean rounds that a try lifts of the stun that outlasts this round, less those it adds."""
    lasting = actor.stun + actor.no_parry - 1
    if lasting < 1 or (skill := _skill_against_stun(actor)) is None:
        return 0
    bonus = total(feat_parts(rules, actor, skill))
    changes = (_STUN_BY_BAND[maneuver_band(face + bonus)] for face in range(1, 101))
    return sum(min(-change, lasting) for change in changes) / 100


def moves_open_to(actor: Combatant) -> list[str]:
    """The adrenal moves that the actor could prepare now."""
    return [] if _is_in_adrenal_move(actor) else list(_moves_of(actor))


def _skill_against_stun(actor: Combatant) -> str | None:
    skills = (STUN_REMOVAL, STUNNED_MANEUVERING)
    return next((skill for skill in skills if listed_skill(actor, skill) is not None), None)


def _moves_of(actor: Combatant) -> dict[str, int]:
    """The bonus of each adrenal move that the actor has a skill for."""
    bonuses = ((move, listed_skill(actor, move)) for move in _MOVES)
    return {move: bonus for move, bonus in bonuses if bonus is not None}


def _moves_prepared(combatant: Combatant) -> list[str]:
    return [move for move in _MOVES if move in combatant.marks]


def _is_in_adrenal_move(combatant: Combatant) -> bool:
    return bool(_moves_prepared(combatant)) or any(
        boost.label in _MOVES for boost in combatant.boosts
    )


def _is_strong(combatant: Combatant) -> bool:
    return any(_STRENGTH in boost.traits for boost in combatant.boosts)


def _begin_move(play: Play, actor: Combatant, move: str) -> None:
    boost = Boosted(who=actor.id, label=move, value=0, rounds=1, traits={_MOVES[move]: True})
    play.emit(replace(boost, audience=play.numbers(actor.id)))
