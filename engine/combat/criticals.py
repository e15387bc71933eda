"""Rolls a critical or a fumble, in any system, and deals its effects."""

from msgspec import to_builtins
from msgspec.structs import replace

from ...events.combat import AttackBegun, CriticalBegun, CriticalResolved, GearNoted, ShiftEarned
from ...events.dice import D100
from ...events.effects import Critical, Effects, Gear
from ...events.parts import Parts, total
from ...events.rulings import Reworded
from ...events.sheets import Quality
from ...tables.critical import LARGE_COLUMNS, CriticalEntry
from ...tables.editions import plain_name
from ..kernel import audience
from ..kernel.combatant import Combatant
from ..kernel.forms.effect_fields import effects_from
from ..kernel.forms.fields import Field
from ..kernel.forms.filling import with_defaults
from ..kernel.hooks import Blow, Injury
from ..kernel.play import Call, Form, Play
from ..kernel.ruleset import Ruleset
from ..kernel.state import Roll, Task, newest_first
from ..kernel.words import entry_in_brief
from .attacks import terms_of
from .critical_reading import as_read, column_of
from .looks import described_as, shape_among
from .open_ended import open_up
from .severity import class_of
from .shifting import chosen_shift
from .wounds import effects_on_victim, finish_injury

CRITICAL = "critical"  # the key of its roll


def criticals_earned(rules: Ruleset, task: Task, blow: Blow) -> tuple[CriticalBegun, ...]:
    """The events that will begin each critical of a blow."""
    begun, offence, _ = terms_of(task)
    earned = (critical_on(rules, begun.target, c, offence.line.quality) for c in blow.criticals)
    early = roll.number if isinstance(roll := task.notes.get(CRITICAL), Roll) else None
    return tuple(
        replace(each, who=begun.who, attack=task.id, early_roll=early if each.reading else None)
        for each in earned
    )


def critical_on(
    rules: Ruleset, target: str, critical: Critical, quality: Quality = "normal"
) -> CriticalBegun:
    """The roll that a critical calls for.

    The large-creature tables go by the weapon's kind, and are open-ended.
    """
    large = class_of(critical) != "normal"
    return CriticalBegun(
        who=None,
        target=target,
        table=critical.table,
        column=_large_column(critical, quality) if large else column_of(critical.severity),
        dice=open_up(rules) if large else D100,
        severity=critical.severity,
        reading=critical.reading,
        element=critical.element,
        modifier=critical.modifier,
    )


def _large_column(critical: Critical, quality: Quality) -> str:
    """The column of a large creature's table. A spell's has none for what a weapon is made of."""
    named = critical.severity if critical.severity in LARGE_COLUMNS else ""
    column = critical.column or named or quality
    if not critical.table.endswith(" spell"):
        return column
    return "slaying" if column in ("holy", "slaying") else "normal"


def begin_critical(
    play: Play, begun: CriticalBegun, shift: Parts = (), ceiling: int | None = None
) -> None:
    """Opens the task of a critical or a fumble. Raises InputError for a missing table or column."""
    table = play.critical_table(begun.table)
    table.lookup(1, begun.column)
    seen_by = play.onlookers(begun.who, begun.target)
    play.pin(table, seen_by)
    task = play.emit(replace(begun, table=table.name, audience=seen_by))
    if shift:
        label = " and ".join(part.label for part in shift)
        seen_by = audience.both(seen_by, play.numbers(begun.who))
        earned = ShiftEarned(task=task, most=total(shift), label=label, ceiling=ceiling)
        play.emit(replace(earned, audience=seen_by))


def resolve_critical(play: Play, begun: CriticalBegun) -> None:
    """Rolls a critical or a fumble, looks up its entry, and deals the entry's effects."""
    table = play.tables.critical(begun.table)
    roll = _roll_for(play, begun)
    shift = chosen_shift(play, begun, table, roll)
    read = as_read(begun.reading, roll.value + begun.modifier + shift)
    entry = table.lookup(read, begun.column)
    worn = _wears_or_ask(play, begun.target, entry.branch.gear, entry) if entry.branch else None
    described = described_as(play.rules, play[begun.target])
    outcome, shape = entry.outcome(bool(worn), described), shape_among(described)
    effects = outcome.effects
    effects = _confirmed(play, begun, outcome.text, effects) if entry.ask_gm else effects
    victim = play[begun.target]
    attacker = play[begun.who] if begun.who and not begun.fumble else None
    injury = Injury(victim=victim, effects=effects, attacker=attacker, critical=begun, roll=read)
    effects = effects_on_victim(play.rules, injury)
    resolved = play.emit(
        CriticalResolved(
            task=play.task,
            who=begun.who,
            target=begun.target,
            roll=roll.number,
            row=entry.row,
            text=outcome.text,
            effects=effects,
            listed=None if effects == outcome.effects else outcome.effects,
            shift=shift,
            worn=worn,
            handless=shape is not None,
            shape=None if shape == "handless" else shape,
            audience=begun.audience,
        )
    )
    if text := play.record.rewordings.get((roll.number, outcome.text)):  # from before an undo
        play.emit(Reworded(critical=resolved, text=text, audience=begun.audience))
    finish_injury(play, replace(injury, effects=effects))


def _roll_for(play: Play, begun: CriticalBegun) -> Roll:
    """The critical's own roll, the one that it shares, or the one made before its attack."""
    if begun.early_roll is not None:
        return next(r for r in newest_first(play.record.rolls) if r.number == begun.early_roll)
    if begun.fumble:
        return play.roll(Call(key="fumble", dice=begun.dice, label="fumble", who=begun.who))
    sharing = tuple(
        task.id
        for task in play.scene.tasks[1:]
        if isinstance(other := task.begun, CriticalBegun)
        and (begun.reading and other.reading)
        and (other.attack, other.target) == (begun.attack, begun.target)
    )
    label = f"{begun.severity} {plain_name(begun.table)} critical".strip()
    call = Call(key=CRITICAL, dice=begun.dice, label=label, who=begun.who, target=begun.target)
    return play.roll(replace(call, shared_with=sharing))


def wears(rules: Ruleset, victim: Combatant, gear: Gear) -> tuple[bool, bool]:
    """Whether the victim wears this gear, and whether that is certain."""
    if gear in victim.gear_noted:
        return victim.gear_noted[gear], True
    if (listed := victim.sheet.gear) is not None and gear in listed:
        return True, True
    likely, certain = rules.system.comes_with_armour(victim, gear)
    return (likely, certain) if certain or listed is None else (False, True)


def _wears_or_ask(play: Play, who: str, gear: Gear, entry: CriticalEntry) -> bool:
    victim = play[who]
    likely, certain = wears(play.rules, victim, gear)
    if certain:
        return likely

    def form() -> Form:
        field = Field(key="worn", label=f"Wears {gear}", kind="toggle", default=likely)
        detail = f"{entry.text} ({entry_in_brief(entry)})"
        return Form(f"Does {victim.sheet.name} wear {gear}?", (field,), detail)

    worn = bool(play.ask("gear", "say what is worn", form).get("worn"))
    play.emit(GearNoted(who=who, gear=gear, worn=worn, audience=play.numbers(who)))
    return worn


def _confirmed(play: Play, begun: CriticalBegun, text: str, coded: Effects) -> Effects:
    """The effects of an entry marked `ask_gm`, as the GM confirms or changes them."""

    def form() -> Form:
        title = f"What does this do to {play[begun.target].sheet.name}?"
        fields = with_defaults(play.rules.system.effect_fields, to_builtins(coded))
        return Form(title, fields, text, verb="Confirm")

    stated = effects_from(play.ask("effects", "confirm a critical", form))
    return replace(stated, wound=coded.wound)


def fumble_of(begun: AttackBegun, task: int) -> CriticalBegun:
    """The event that begins the attacker's roll on its weapon's fumble table."""
    assert begun.who is not None
    return CriticalBegun(
        who=begun.who,
        target=begun.who,
        table=begun.weapon.fumble_table,
        column=begun.weapon.fumble_column,
        dice=D100,
        fumble=True,
        attack=task,
    )
