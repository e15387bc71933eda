"""Preparing and casting spells: bolts, balls, and spells that the GM rules on."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import Checked, SpellPrepared
from ....events.event import Event
from ....events.parts import Part, Parts, total
from ....events.systems.rmu import RmuSpell
from ...combat.acting import lose, take
from ...combat.attacks import apply_before_attack, break_cover
from ...combat.casting import (
    CastSpell,
    aiming_fields,
    casting_level,
    power_left,
    spell_line,
    spend_power,
)
from ...combat.changes import prepare_spell
from ...combat.common_actions import MODIFIER
from ...combat.gestures import gesture_fields
from ...combat.readiness import mode_of, out_of_range
from ...combat.spell_outcomes import spell_resisted
from ...combat.spellwork import target_fields, targets_of, too_many_targets, work
from ...combat.targets import caught_with, confirm_target
from ...kernel.combatant import Combatant
from ...kernel.forms.fields import Field, Option, choice_among
from ...kernel.forms.filling import shown_when
from ...kernel.hooks import Rule
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.state import Task
from ...kernel.words import help_in_words, signed
from ...rules.traits.immune import is_immune
from .aiming import aim
from .attack import begin_attacks
from .casting import (
    CASTING,
    begin_spell_failure,
    casting_parts,
    realm_of,
    roll_to_cast,
    rounds_prepared,
)
from .folds import PREPARE
from .holding import HOLD_FIELD, hold_if_asked
from .resistance import resist, resistance_check, threat_named
from .rounds import Rounds
from .sheets import rmu
from .situation import PACE, situation_fields
from .slots import Held
from .timed import Timed, When


def spell_named(caster: Combatant, name: str | None) -> RmuSpell | None:
    """The caster's spell of this name, or None if it has none."""
    return next((spell for spell in rmu(caster).spells if spell.name == name), None)


def uncastable(caster: Combatant, spell: RmuSpell) -> str | None:
    """Why the caster can't cast this spell now, if it can't."""
    if spell.level > power_left(caster):
        return "too few power points"
    overcast = spell.level > casting_level(caster, spell) and not spell.instant
    is_too_soon = overcast and not rounds_prepared(caster, spell)
    return "overcasting needs a round of preparation" if is_too_soon else None


class Cast(Timed, CastSpell):
    """A casting roll, and then the spell."""

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        caster, spells = outlook.actor, rmu(outlook.actor).spells
        fields = [choice_among("attack", "Spell", (_option(caster, s) for s in spells))]
        fields += aiming_fields(outlook, spells, *situation_fields(outlook.rules))
        if worked := [spell for spell in spells if not spell.weapon]:
            shown = (*target_fields(outlook, worked), PACE)
            fields += shown_when(shown, "attack", *(spell.name for spell in worked))
        return (*fields, *gesture_fields(realm_of(caster)), HOLD_FIELD, MODIFIER)

    def variants(self, outlook: Outlook) -> Iterator[tuple[When, Action]]:
        names = (spell.name for spell in rmu(outlook.actor).spells)
        return (({"attack": (name,)}, Action(kind=self.name, attack=name)) for name in names)

    def span(self, actor: Combatant, action: Action) -> tuple[int, int]:
        return (0, 0) if self.is_instantaneous(actor, action) else (2, 4)

    def is_instantaneous(self, actor: Combatant, action: Action) -> bool:
        spell = spell_named(actor, action.attack)
        return spell is not None and spell.instant

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        if (spell := spell_named(actor, action.attack)) is None:
            return "no such spell"
        if spell.weapon and out_of_range(actor.weapons[spell.name], action):
            return "out of range"
        too_many = None if spell.weapon else too_many_targets(actor, action, spell)
        return too_many or uncastable(actor, spell)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action, spell = order.action, spell_named(actor, order.action.attack)
        assert spell is not None
        if hold_if_asked(play, actor, order):
            return None
        target = play[action.target] if action.target else None
        if spell.weapon and (target := confirm_target(play, actor, order)) is None:
            return None
        if not spell.weapon and targets_of(play, actor, action, spell) is None:
            return lose(play, actor, "the target is gone")
        if target and spell.weapon:
            break_cover(play, actor, target)
        parts = casting_parts(actor, spell, action, self.early_parts(actor, action))
        if (reached := roll_to_cast(play, actor, parts)) <= 0:
            _close(play, actor, order, spell, "fails to cast a spell")
            return begin_spell_failure(play, actor, spell, parts) if reached < 0 else None
        if target and spell.weapon:
            return _cast_bolt_or_ball(play, play[actor.id], order, spell, target)
        return _cast_effects(play, actor, order, spell, reached)


class Prepare(Timed):
    """A round of concentration on a spell. It takes no points, but the others count half."""

    name = PREPARE
    label = "Prepare a spell"
    points = (0, 0)

    def offered(self, outlook: Outlook) -> bool:
        has_acted = any(order.points for order in outlook.actor.begun)
        return not has_acted and any(not spell.instant for spell in rmu(outlook.actor).spells)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        spells = (spell for spell in rmu(outlook.actor).spells if not spell.instant)
        field = choice_among("attack", "Spell", tuple(Option(s.name, s.name) for s in spells))
        return (replace(field, help="+10 a round, up to +20. It takes concentration."),)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return None if spell_named(actor, action.attack) else "no such spell"

    def describe(self, sight: Sight, action: Action) -> str:
        return f"Prepare {action.attack}"

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        name = order.action.attack
        rounds = 1 + (actor.prepared_rounds if actor.preparing == name else 0)
        take(play, actor, order, "prepares a spell")
        prepare_spell(play, actor.id, name, rounds)


class Preparation(Rule):
    """A prepared spell is lost in a round in which it is neither prepared further nor begun."""

    name = "preparation"
    title = "Preparing a spell"

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        if not isinstance(event, Checked):
            return ()
        if event.key == CASTING:
            return () if event.passed else (event.verdict,)
        return spell_resisted(task, event)

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return combatant.preparing is not None

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        if combatant.preparing is None:
            return
        rounds, now = Rounds.of(play.rules), play.scene.moment.round
        orders = (*combatant.begun, *combatant.orders)
        actions = [order.action for order in orders if rounds.round_of(order.due) >= now]
        actions += filter(None, [combatant.slot(Held).action])
        if all(action.attack != combatant.preparing for action in actions):
            prepare_spell(play, combatant.id, None)


def _option(caster: Combatant, spell: RmuSpell) -> Option:
    bonus = total(casting_parts(caster, spell, Action(kind=Cast.name), ()))
    does = help_in_words(spell.effects) if spell.effects else ()
    detail = ", ".join((f"{spell.level} PP", f"casting {signed(bonus)}", *does))
    return Option(spell.name, spell.name, detail, uncastable(caster, spell) or "")


def _close(
    play: Play,
    caster: Combatant,
    order: Order,
    spell: RmuSpell,
    told: str,
    target: str | None = None,
) -> None:
    """Closes the action, and spends the spell's power points and its preparation."""
    take(play, caster, order, told, target=target)
    seen_by = play.numbers(caster.id)
    spend_power(play, caster, spell)
    if caster.preparing and not spell.instant:
        was_it = caster.preparing == spell.name
        play.emit(SpellPrepared(who=caster.id, spell=None, cast=was_it, audience=seen_by))


def _cast_bolt_or_ball(
    play: Play, caster: Combatant, order: Order, spell: RmuSpell, centre: Combatant
) -> None:
    targets = caught_with(play, centre, order, mode_of(caster.weapons[spell.name], order.action))
    break_cover(play, caster, targets[0])
    line = spell_line(spell)
    strikes = [apply_before_attack(play, aim(play.scene, caster, t, order, line)) for t in targets]
    _close(play, caster, order, spell, f"casts {spell.name}")
    begin_attacks(play, [strike for strike in strikes if strike])


def _cast_effects(
    play: Play, caster: Combatant, order: Order, spell: RmuSpell, casting: int
) -> None:
    def close(target: Combatant | None) -> None:
        told = f"casts {spell.name} on {{target}}" if target else f"casts {spell.name}"
        _close(play, caster, order, spell, told, target and target.id)

    def resists(target: Combatant) -> bool:
        return bool(spell.resist) and _resists(play, caster, target, order, spell, casting)

    work(play, caster, spell, targets_of(play, caster, order.action, spell) or [], close, resists)


def _resists(
    play: Play, caster: Combatant, target: Combatant, order: Order, spell: RmuSpell, casting: int
) -> bool:
    threat = spell.resist if isinstance(spell.resist, str) else realm_of(caster)
    if is_immune(target, threat):
        return True
    modifier = Part("GM's modifier", -order.action.modifier)
    level = casting_level(caster, spell)
    check = resistance_check(play, target, threat_named(threat), level, modifier)
    needs: Parts = (Part("the casting total", casting),)
    return resist(play, replace(check, needs=needs, against=caster.id)).passed
