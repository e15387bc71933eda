"""The action of casting: rounds of preparation, the casting roll, and then the spell."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import Checked, SpellPrepared
from ....events.event import Event
from ....events.parts import Part, total
from ....events.sheets import Spell
from ....events.systems.d100 import SpellDelayed, SpellsReleased
from ...combat.acting import begin_action, lose, take
from ...combat.attacks import apply_before_attack, break_cover
from ...combat.casting import CastSpell, aiming_fields, spell_line, spell_named, spend_power
from ...combat.changes import prepare_spell
from ...combat.common_actions import MODIFIER
from ...combat.gestures import gesture_fields
from ...combat.readiness import out_of_range
from ...combat.spell_outcomes import SPELL_FAILURE, spell_resisted
from ...combat.spellwork import target_fields, targets_of, too_many_targets, work
from ...combat.targets import caught_with, confirm_target
from ...kernel.audience import both
from ...kernel.combatant import Combatant
from ...kernel.display import Badge
from ...kernel.forms.fields import Field, Option, choice_among, toggle
from ...kernel.forms.filling import shown_when
from ...kernel.hooks import Need, Rule
from ...kernel.hooks.actions import STUNNED
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Play
from ...kernel.state import Task
from ...kernel.words import help_in_words, rounds, signed
from . import casting
from .aiming import aim
from .attack import begin_attacks
from .casting import RUSHED, begin_spell_failure, casting_parts
from .fighting import POSITION, fall_back_on
from .folds import LateSpells
from .resistance import resists_spell, roll_spell_attack
from .sheets import d100
from .spellbook import (
    CASTING,
    RANKS,
    REALM,
    REALMS,
    clears_the_head,
    realm_of,
    rounds_left,
    rounds_to_cast,
    uncastable,
)

PREPARE, CAST, FINISH, INSTANT = 90, 75, 50, 10
BALL_CENTRE = 20
_RUSH = toggle(RUSHED, "Cast it now", "-25 to the casting roll for each round that it skips.")


class Cast(CastSpell):
    """Prepares the spell for as many rounds as it needs, and then casts it."""

    once_a_round = "spell"

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        caster, spells = outlook.actor, d100(outlook.actor).spells
        spell = choice_among("attack", "Spell", (_option(outlook, s) for s in spells))
        fields = (spell, *aiming_fields(outlook, spells, POSITION))
        named = target_fields(outlook, (spell for spell in spells if not spell.weapon))
        return (*fields, *named, *_casting_fields(caster), MODIFIER)

    def need(self, actor: Combatant, action: Action) -> Need:
        spell = spell_named(actor, action.attack)
        assert spell is not None
        left = rounds_left(actor, spell)
        if left == 0 or spell.instant or action.options.get(RUSHED):
            cost = FINISH if left == 0 else INSTANT if spell.instant else CAST
            return Need(cost, cost)
        cost = PREPARE if left > 1 else CAST
        return Need(cost, cost, rounds_to_cast(actor, spell))

    def stun_hindrance(self, actor: Combatant) -> str | None:
        may_try = actor.stunned and any(map(clears_the_head, d100(actor).spells))
        return None if may_try else super().stun_hindrance(actor)

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        if (spell := spell_named(actor, action.attack)) is None:
            return "no such spell"
        if spell.weapon and out_of_range(actor.weapons[spell.name], action):
            return "out of range"
        too_many = None if spell.weapon else too_many_targets(actor, action, spell)
        return _too_stunned(actor, spell) or too_many or uncastable(actor, spell)

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        spell = spell_named(actor, order.action.attack)
        if spell is None:  # it was taken off the sheet while it was late
            return lose(play, actor, "no such spell")
        left, at_once = rounds_left(actor, spell), order.free or order.action.options.get(RUSHED)
        if play.rules.clock.prepares_spells and left > 1 and not at_once:
            take(play, actor, order, "prepares a spell")
            return prepare_spell(
                play, actor.id, spell.name, rounds_to_cast(actor, spell) - left + 1
            )
        if spell.weapon:
            centre = confirm_target(play, actor, order, None if order.free else fall_back_on(actor))
            return _cast(play, actor, order, spell, [centre]) if centre else None
        if (targets := targets_of(play, actor, order.action, spell)) is None:
            return lose(play, actor, "the target is gone")
        return _cast(play, actor, order, spell, targets)


class Casting(Rule):
    """Gives spells their keys, and lets a late one go off at the round's end."""

    name = "casting"
    title = "Casting"
    keys = (CASTING, REALM, RANKS)
    badges_are_local = True

    def badges(self, sight: Sight, combatant: Combatant) -> tuple[Badge, ...]:
        if LateSpells not in combatant.slots:
            return ()
        late = combatant.slot(LateSpells).orders
        return tuple(Badge("info", f"{order.action.attack} at the round's end") for order in late)

    def outcomes(self, task: Task, event: Event) -> tuple[str, ...]:
        if not isinstance(event, Checked):
            return ()
        if event.verdict.endswith(SPELL_FAILURE):
            return (SPELL_FAILURE,)
        if event.key == casting.CASTING_ROLL:
            return () if event.verdict.partition(",")[0] == "cast" else (event.verdict,)
        return spell_resisted(task, event)

    def needs_upkeep(self, combatant: Combatant) -> bool:
        return bool(combatant.slot(LateSpells).orders)

    def upkeep(self, play: Play, combatant: Combatant, bleeding: int) -> None:
        if not (late := combatant.slot(LateSpells).orders):
            return
        is_lost = combatant.stunned or not combatant.standing
        known_to = play.numbers(combatant.id)
        play.emit(SpellsReleased(who=combatant.id, lost=is_lost, audience=known_to))
        for order in () if is_lost else late:
            begin_action(play, combatant, replace(order, free=True))


def _too_stunned(caster: Combatant, spell: Spell) -> str | None:
    return STUNNED if caster.stunned and not clears_the_head(spell) else None


def _casting_fields(caster: Combatant) -> list[Field]:
    """The fields that bear on the casting roll, for the spells that have one."""
    rolled = [spell for spell in d100(caster).spells if CASTING.of(spell) is not None]
    slow = [spell.name for spell in rolled if rounds_left(caster, spell) > 1]
    fields = list(shown_when([_RUSH], "attack", *slow)) if slow else []
    for realm in REALMS:
        if names := [spell.name for spell in rolled if realm_of(caster, spell) == realm]:
            fields += shown_when(gesture_fields(realm), "attack", *names)
    return fields


def _option(outlook: Outlook, spell: Spell) -> Option:
    caster = outlook.actor
    time = "instant" if spell.instant else rounds(max(1, rounds_left(caster, spell)))
    parts = casting_parts(outlook.rules, caster, spell, Action(kind=Cast.name))
    roll = (f"casting roll {signed(total(parts))}",) if parts else ()
    does = help_in_words(spell.effects) if spell.effects else ()
    detail = ", ".join((f"{spell.level} PP", time, *roll, *does))
    objection = _too_stunned(caster, spell) or uncastable(caster, spell)
    return Option(spell.name, spell.name, detail, objection or "")


def _cast(
    play: Play, caster: Combatant, order: Order, spell: Spell, targets: list[Combatant]
) -> None:
    """Makes the casting roll if one is needed, and does what comes of it."""
    parts = () if order.free else casting_parts(play.rules, caster, spell, order.action)
    outcome = casting.roll_to_cast(play, caster, parts) if parts else casting.CAST
    is_late = outcome is casting.AT_ROUNDS_END and play.rules.clock.declares_each_round

    def close(told: str, target: Combatant | None = None, pays: bool = not order.free) -> None:
        words = f"{told} on {{target}}" if target else told
        take(play, caster, order, words, target=target and target.id)
        if pays:
            _pay(play, caster, spell)
        if parts:
            casting.keep_momentum(play, caster, outcome)

    if outcome.failure:
        close("fails to cast a spell")
        begin_spell_failure(play, caster, spell, parts, outcome.failure)
    elif outcome is casting.WRONG_SPELL:
        unknown = Spell(name="the wrong spell", level=spell.level)
        work(play, caster, unknown, targets, partial(close, "casts the wrong spell"))
    elif is_late:
        close("is slow to finish a spell")
        _delay(play, caster, _aimed_at(order, targets[0]) if spell.weapon else order)
    elif outcome in (casting.NEXT_ROUND, casting.AT_ROUNDS_END):
        close("needs longer to finish a spell", pays=False)
        prepare_spell(play, caster.id, spell.name, rounds_to_cast(caster, spell))
    elif spell.weapon:
        _cast_bolt_or_ball(play, caster, order, spell, targets[0], close)
    else:
        _cast_effects(play, caster, order, spell, targets, close)


def _aimed_at(order: Order, target: Combatant) -> Order:
    return replace(order, action=replace(order.action, target=target.id))


def _delay(play: Play, caster: Combatant, order: Order) -> None:
    seen_by = both(play.numbers(caster.id), play.onlookers(*order.action.aimed_at))
    play.emit(SpellDelayed(who=caster.id, order=order, audience=seen_by))


def _pay(play: Play, caster: Combatant, spell: Spell) -> None:
    """Spends a spell's power points, and the preparation that it ends."""
    seen_by = play.numbers(caster.id)
    spend_power(play, caster, spell)
    if caster.preparing and (not spell.instant or caster.preparing == spell.name):
        play.emit(SpellPrepared(who=caster.id, spell=None, cast=True, audience=seen_by))


def _cast_bolt_or_ball(
    play: Play,
    caster: Combatant,
    order: Order,
    spell: Spell,
    centre: Combatant,
    close: Callable[[str], None],
) -> None:
    is_ball = caster.weapons[spell.name].kind == "ball"
    targets = caught_with(play, centre, order, "ball") if is_ball else [centre]
    break_cover(play, caster, targets[0])
    bonus = (Part("centre of the ball", BALL_CENTRE),) if is_ball else ()
    line = spell_line(spell)
    aimed = (aim(play.scene, caster, t, order, line, bonus if t is centre else ()) for t in targets)
    strikes = [apply_before_attack(play, strike) for strike in aimed]
    close(f"casts {spell.name}")
    begin_attacks(play, [strike for strike in strikes if strike])


def _cast_effects(
    play: Play,
    caster: Combatant,
    order: Order,
    spell: Spell,
    targets: list[Combatant],
    close: Callable[[str, Combatant | None], None],
) -> None:
    if targets and not roll_spell_attack(play, caster, spell, targets[0]):
        close("fails to cast a spell", None)
        return begin_spell_failure(play, caster, spell)

    def resists(target: Combatant) -> bool:
        return resists_spell(play, caster, target, spell, order.action.modifier)

    return work(play, caster, spell, targets, partial(close, f"casts {spell.name}"), resists)
