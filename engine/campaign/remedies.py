"""Healing between fights with a character's own spells and items, at their cost."""

from msgspec.structs import replace

from ...events.campaign.commands import UseRemedy
from ...events.campaign.events import Healed, RemedyUse
from ...events.condition import Condition, LastingWound
from ...events.errors import InputError
from ...events.reading import one_of
from ...events.sheets import Item, Spell
from ...events.spell_effects import SpellEffects
from ...events.systems import Sheet
from ..combat.casting import spells_of
from ..combat.remedies import wounds_cured
from ..combat.spellwork import Means, is_helpful
from ..kernel.words import counted
from ..registry import RULEBOOK
from ..rules.traits.items import ITEMS, doses_left
from .dice import RosterDice
from .recovery import status_of
from .state import Member, Roster
from .totals import sheet_of


def remedies_of(sheet: Sheet) -> dict[str, Means]:
    """A sheet's spells and items that do something which outlasts a fight, by name."""
    helpful = (means for means in (*spells_of(sheet), *ITEMS.of(sheet)) if is_helpful(means))
    return {means.name: means for means in helpful if means.effects and _lasts(means.effects)}


def why_not_usable(means: Means, sheet: Sheet, condition: Condition) -> str:
    """Why a character can't use this spell or item now, or "" if it can."""
    if isinstance(means, Item):
        return "" if doses_left(means, condition.doses_used) else "none is left"
    if (status := status_of(condition, sheet)) != "active":
        return f"the caster is {status}"
    if means.level > (sheet.level if means.caster_level is None else means.caster_level):
        return "it is above the caster's level"
    power = (RULEBOOK.system_of(sheet).power_points(sheet) or 0) - condition.power_used
    return "too few power points are left" if means.level > power else ""


def use_remedy(
    roster: Roster, healer: Member, patients: list[Member], command: UseRemedy, dice: RosterDice
) -> list[Healed]:
    """An event for each patient and for the healer. Raises InputError if it would do no good.

    It is used up to `times` times, for as long as it helps and can be paid for.
    """
    sheets = {member.id: sheet_of(member.written, roster.options) for member in (*patients, healer)}
    conditions = {member.id: member.condition for member in (*patients, healer)}
    means = _remedy(healer, sheets[healer.id], command.remedy, patients)
    effects, rolls, faces = means.effects, list[int](), list[int]()
    assert effects is not None
    healing, bonus = effects.healing

    def helps(id: int) -> bool:
        return _after(conditions[id], sheets[id], effects, bool(effects.heal)) != conditions[id]

    while len(rolls) < command.times and any(helps(patient.id) for patient in patients):
        if why_not_usable(means, sheets[healer.id], conditions[healer.id]):
            break
        rolled = (
            [dice.roll(healing.sides, means.name) for _ in range(healing.count)] if healing else []
        )
        faces += rolled
        rolls.append(max(0, sum(rolled) + bonus))
        conditions[healer.id] = _with_cost_paid(conditions[healer.id], means)
        for id in (patient.id for patient in patients):
            conditions[id] = _after(conditions[id], sheets[id], effects, rolls[-1])
    if not rolls:
        raise InputError(f"{means.name} would do them no good.")
    what = _in_words(means, rolls, dice)
    reasons = {p.id: f"{what} from {_known_as(healer)}" for p in patients if p is not healer}
    reasons[healer.id] = f"Used {what} on {', '.join(map(_known_as, patients))}"
    first, *rest = (Healed(character=i, condition=conditions[i], why=w) for i, w in reasons.items())
    use = RemedyUse(
        healer=healer.id,
        remedy=means.name,
        patients=tuple(patient.id for patient in patients),
        times=len(rolls),
        faces=tuple(faces),
        source=dice.source,
    )
    return [replace(first, use=use), *rest]


def with_doses(condition: Condition, sheet: Sheet, name: str, change: int) -> Condition:
    """The condition with doses of an item gained or lost. Raises InputError for an unknown item."""
    items = {item.name: item for item in ITEMS.of(sheet)}
    item = items[one_of(name, list(items), "The item")]
    left = max(0, doses_left(item, condition.doses_used) + change)
    used = condition.doses_used | {item.name: item.doses - left}
    return replace(condition, doses_used={name: doses for name, doses in used.items() if doses})


def _lasts(effects: SpellEffects) -> bool:
    """Whether these effects do some good that outlasts a fight, and no harm that does."""
    e = effects
    cures = (e.heal, e.heal_each_round, e.stop_bleeding, e.mend, e.wake, e.antidote)
    wounds = (e.hits, e.bleed, e.penalty and not e.penalty_rounds, e.useless, e.dies_in is not None)
    return any(cures) and not any(wounds)


def _remedy(healer: Member, sheet: Sheet, name: str, patients: list[Member]) -> Means:
    """The healer's remedy of this name. Raises InputError unless it can be used on them all."""
    if not (remedies := remedies_of(sheet)):
        raise InputError(f"{healer.name} has no spell or item that heals.")
    means = remedies[one_of(name, list(remedies), "The spell or item")]
    if why := why_not_usable(means, sheet, healer.condition):
        raise InputError(f"{healer.name} can't use {means.name}: {why}.")
    if means.self_only and patients != [healer]:
        raise InputError(f"{means.name} works only on {healer.name}.")
    if len(patients) > means.targets:
        raise InputError(f"{means.name} reaches {counted(means.targets, 'character')} at a time.")
    if dead := next((patient for patient in patients if patient.condition.dead), None):
        raise InputError(f"{dead.name} is dead.")
    return means


def _with_cost_paid(condition: Condition, means: Means) -> Condition:
    if isinstance(means, Spell):
        return replace(condition, power_used=condition.power_used + means.level)
    used = condition.doses_used
    return replace(condition, doses_used=used | {means.name: used.get(means.name, 0) + 1})


def _after(condition: Condition, sheet: Sheet, effects: SpellEffects, hits: int) -> Condition:
    """The condition after one use of a remedy, whose `heal` came to `hits`."""
    cured, to_stop = wounds_cured(condition.wounds, effects), effects.stop_bleeding
    wounds: dict[LastingWound, LastingWound] = {}
    for wound in sorted(condition.wounds, key=lambda wound: -wound.bleed):
        if wound not in cured:
            stopped, asleep = min(to_stop, wound.bleed), wound.unconscious and not effects.wake
            wounds[wound] = replace(wound, bleed=wound.bleed - stopped, unconscious=asleep)
            to_stop -= stopped
    kept = tuple(wounds[wound] for wound in condition.wounds if wound in wounds)
    hits += effects.heal_each_round * (effects.rounds or 0)
    return RULEBOOK.system_of(sheet).treated(replace(condition, wounds=kept), sheet, hits, 0)


def _in_words(means: Means, rolls: list[int], dice: RosterDice) -> str:
    """A remedy's uses, such as "Mend x2 (rolled 17, 12)"."""
    times = f" x{len(rolls)}" if len(rolls) > 1 else ""
    if not (means.effects and means.effects.healing[0]):
        return means.name + times
    how = "rolled" if dice.source == "house" else "entered"
    return f"{means.name}{times} ({how} {', '.join(map(str, rolls))})"


def _known_as(member: Member) -> str:
    """The name that another character's player may read."""
    return member.written.sheet.alias or member.name
