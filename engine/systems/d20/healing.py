"""Casting a healing spell, for a combatant's turn or on the GM's word."""

from msgspec.structs import replace

from ....events.actions import Action, Order
from ....events.combat import ConditionChanged, WoundHealed
from ....events.dice import Dice
from ....events.parts import Part, Parts, nonzero, total
from ....events.systems.d20 import CureRolled, HealingSpell
from ...combat.acting import lose, take
from ...combat.changes import mark
from ...combat.remedies import restore_hits
from ...combat.wounds import settle, slow_bleeding
from ...kernel.audience import both
from ...kernel.combatant import Combatant, Wound
from ...kernel.forms.fields import Field, Option, choice_among, toggle
from ...kernel.forms.filling import shown_when
from ...kernel.hooks import ActionKind
from ...kernel.outlook import Outlook, Sight
from ...kernel.play import Call, Form, Play
from ...kernel.words import wound_in_words
from .dying import stabilise
from .ladder import LADDER, Rung, within_reach
from .marks import CAST
from .sheets import d20

WOUNDS = toggle("wounds", "Mend wounds", "A cure heals hit points or wounds, never both.")
CURES = tuple(spell for spell, rung in LADDER.items() if rung.cures)


class Cast(ActionKind):
    """Casting a healing spell. With a free order the actor is the patient, as of a potion."""

    name = "cast"
    label = "Cast a healing spell"

    def offered(self, outlook: Outlook) -> bool:
        return bool(d20(outlook.actor).spells)

    def fields(self, outlook: Outlook) -> tuple[Field, ...]:
        caster = outlook.actor
        spells = tuple(_option(caster, spell.name) for spell in d20(caster).spells)
        return (
            choice_among("attack", "Spell", spells),
            choice_among("target", "On", outlook.ranked(_patient_rank)),
            *shown_when([WOUNDS], "attack", *CURES),
        )

    def hindrance(self, actor: Combatant, action: Action) -> str | None:
        return None if casts_left(actor, action.attack) else f"no {action.attack} left"

    def describe(self, sight: Sight, action: Action) -> str:
        return f"{action.attack} on {sight.name(action.target)}" if action.target else self.label

    def perform(self, play: Play, actor: Combatant, order: Order) -> None:
        action = order.action
        patient, spell = play[action.target or actor.id], _spell(action.attack)
        if patient.gone:
            return lose(play, actor, "the patient is gone")
        rung = LADDER[spell]
        cures = None if action.options.get("wounds") else rung.cures
        dice = cures or rung.power
        levels = nonzero(Part("level", min(_level(actor, order), rung.most_levels) if cures else 0))
        rolled = _roll(play, actor, order, dice, levels) if isinstance(dice, Dice) else None
        amount = dice if isinstance(dice, int) else rolled.total if rolled else 0
        mended = [] if cures else _chosen_wounds(play, actor, order, patient, rung, amount)
        _close(play, actor, order, patient, idle=not (cures or mended or rung.ends_stun))
        if rolled:
            play.emit(rolled)
        _mend(play, patient, mended, rung)
        if cures or rung.restores_all:
            points = amount if cures else patient.damage
            restore_hits(play, patient.id, points, spell)
            after_healing(play, patient.id, points)
        return settle(play, patient.id)


def casts_left(caster: Combatant, spell: str | None) -> int:
    """How many more times a caster can cast this spell today."""
    prepared = sum(each.count for each in d20(caster).spells if each.name == spell)
    return max(0, prepared - caster.marks.get(f"{CAST}{spell}", 0))


def after_healing(play: Play, who: str, points: int) -> None:
    """Stops 1 of bleeding for each point healed, and stabilises the dying."""
    slow_bleeding(play, who, points)
    stabilise(play, who)


def _spell(name: str | None) -> HealingSpell:
    return next(spell for spell in LADDER if spell == name)


def _patient_rank(combatant: Combatant, side: str) -> tuple[int, int] | None:
    """A combatant's rank among patients: friends first, the worst hurt of them first."""
    if combatant.gone:
        return None
    return (0, -combatant.damage) if combatant.sheet.side == side else (1, 0)


def _option(caster: Combatant, spell: HealingSpell) -> Option:
    left = casts_left(caster, spell)
    detail = f"{LADDER[spell].summary}; {left} left"
    return Option(spell, spell.capitalize(), detail, "" if left else "none left")


def _level(caster: Combatant, order: Order) -> int:
    sheet = d20(caster)
    own = sheet.level if sheet.caster_level is None else sheet.caster_level
    return order.action.number("level") if order.free else own


def _roll(play: Play, actor: Combatant, order: Order, dice: Dice, parts: Parts) -> CureRolled:
    """Rolls a cure, for those who know the caster's level, which its dice would give away."""
    spell = _spell(order.action.attack)
    seen_by = play.onlookers(actor.id) if order.free else play.numbers(actor.id)
    seen_by = both(seen_by, play.onlookers(order.action.target))
    roll = play.roll(Call(key="cure", dice=dice, label=spell, who=actor.id, audience=seen_by))
    return CureRolled(
        task=play.task,
        who=actor.id,
        roll=roll.number,
        spell=spell,
        parts=parts,
        total=roll.value + total(parts),
        audience=seen_by,
    )


def _chosen_wounds(
    play: Play, actor: Combatant, order: Order, patient: Combatant, rung: Rung, power: int
) -> list[Wound]:
    """The wounds to mend, asked for one at a time for as long as there is a choice."""
    chosen: list[Wound] = []
    while reach := within_reach((w for w in patient.wounds if w not in chosen), rung, power):
        if sum(rung.cost[wound.grade] for wound in reach) <= power:
            return chosen + reach
        form = _wound_form(Outlook(play.fight, actor), patient, reach)
        asked = None if order.free else actor.id
        answer = play.ask(f"wound {len(chosen) + 1}", "choose a wound", lambda f=form: f, asked)
        chosen.append(next((w for w in reach if w.id == answer["wound"]), reach[0]))
        power -= rung.cost[chosen[-1].grade]
    return chosen


def _wound_form(sight: Sight, patient: Combatant, wounds: list[Wound]) -> Form:
    options = tuple(Option(wound.id, wound.label, wound_in_words(wound)) for wound in wounds)
    title = f"Which wound of {sight.name(patient.id)} is mended?"
    return Form(title, (choice_among("wound", "Wound", options),))


def _close(play: Play, actor: Combatant, order: Order, patient: Combatant, idle: bool) -> None:
    """Closes a cure's action, and counts the spell as cast unless the GM gave it."""
    spell = order.action.attack
    told = f"receives {spell}" if order.free else f"casts {spell} on {{target}}"
    take(play, actor, order, f"{told}, which mends nothing" if idle else told, target=patient.id)
    if not order.free:
        key = f"{CAST}{spell}"
        mark(play, actor.id, key, actor.marks.get(key, 0) + 1, play.numbers(actor.id))


def _mend(play: Play, patient: Combatant, wounds: list[Wound], rung: Rung) -> None:
    seen_by = play.onlookers(patient.id)
    for wound in wounds:
        play.emit(WoundHealed(who=patient.id, wound=wound.id, audience=seen_by))
    if rung.ends_stun and patient.reeling:
        clear = ConditionChanged(who=patient.id, stun=0, no_parry=0, must_parry=0)
        play.emit(replace(clear, audience=seen_by))
