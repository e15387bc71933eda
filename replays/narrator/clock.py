"""The fight as a whole: who is in it, its rounds, and how it ends."""

from msgspec import to_builtins
from msgspec.structs import replace

from ...engine.combat.timing.turns import TURN
from ...events.fight import (
    Appeared,
    ClockStepped,
    DeclarationPadding,
    FightDecided,
    FightEnded,
    FightRekindled,
    FightStarted,
    Forked,
    HazardPrepared,
    HazardSprung,
    InitiativeRolled,
    InitiativeSet,
    Joined,
    Marked,
    NotesSet,
    NumbersShown,
    Padding,
    SheetChanged,
    TablePinned,
)
from ...events.parts import Part
from ...events.systems import Sheet
from ..story import Entry, ShownSum
from .memory import Memory, StoryClock
from .phrases import aside, capital, hits, listed, rolled, terms
from .tellers import Tellers, untold

tellers = Tellers()

# A hazard is told when it attacks.
tellers.on(TablePinned, HazardPrepared, HazardSprung, NotesSet, Padding, DeclarationPadding)(untold)

_KEY_LABELS = {"at": "AT", "db": "DB", "ac": "AC", "pp": "power points", "attack": "attacks"}


@tellers.on(FightStarted)
def tell_fight_started(event: FightStarted, memory: Memory) -> Entry:
    rules = listed(f"clock: {event.rules.clock}", *event.rules.house).replace("_", " ")
    return memory.entry("note", event.name, f"{event.name} ({rules})")


@tellers.on(Forked)
def tell_forked(event: Forked, memory: Memory) -> Entry:
    return memory.entry("ruling", f"Forked from fight {event.fight} after event {event.at}")


@tellers.on(Joined)
def tell_joined(event: Joined, memory: Memory) -> Entry | None:
    memory.update(event.who, sheet=event.sheet, counted=True)
    if not event.sheet.hidden:
        return None  # its `appeared` follows
    headline = f"{event.sheet.name} lies hidden"
    text = f"{headline} ({event.sheet.side}, {hits(event.sheet.hits)})."
    return memory.entry("arrival", headline, text, who=event.who)


@tellers.on(Appeared)
def tell_appeared(event: Appeared, memory: Memory) -> Entry | None:
    before = memory.appearances.get(event.who)
    memory.appearances[event.who] = (event.name, event.side)
    if before is None:
        return _arrival(event, memory)
    name, side = before
    news = listed(
        f"turns out to be {event.name}" if name != event.name else "",
        f"goes over to {event.side}" if side != event.side else "",
    )
    return memory.entry("arrival", f"{name} {news}", who=event.who) if news else None


def _arrival(event: Appeared, memory: Memory) -> Entry:
    at_the_start = memory.clock.moment == StoryClock().moment
    if at_the_start:
        memory.update(event.who, counted=True)
    sheet, name = memory.person(event.who).sheet, memory.name(event.who)
    facts = listed(
        event.side,
        event.player or "",
        hits(sheet.hits) if sheet else "",
        f"seen as {event.name}" if name != event.name else "",
    )
    headline = f"{name} {'joins' if at_the_start else 'appears'}"
    return memory.entry("arrival", headline, f"{headline} ({facts}).", who=event.who)


@tellers.on(SheetChanged, NumbersShown)
def tell_sheet_changed(event: SheetChanged | NumbersShown, memory: Memory) -> Entry | None:
    masked, person = isinstance(event, NumbersShown), memory.person(event.who)
    if masked and person.sheet and not person.masked:
        return None  # this seat has the whole sheet
    before, name = memory.person(event.who).sheet, memory.name(event.who)
    memory.update(event.who, sheet=event.sheet, masked=masked)
    # Hiding has its own line, in `appeared`.
    keys = [key for key in event.changed if key != "hidden"]
    if not keys:
        return None
    changes = listed(*(_change_in_words(key, before, event.sheet) for key in keys))
    headline = f"{name}'s sheet changes"
    return memory.entry("ruling", headline, f"{headline}: {changes}.", who=event.who)


def _change_in_words(key: str, before: Sheet | None, after: Sheet) -> str:
    label = _KEY_LABELS.get(key, key.replace("_", " "))
    old, new = _plain_value(before, key), _plain_value(after, key)
    return f"{label} {new}{aside(f'was {old}' if old else '')}" if new else label


def _plain_value(sheet: Sheet | None, key: str) -> str:
    """A number or a word of a sheet. Lists and tables are too long for a line."""
    value = to_builtins(getattr(sheet, key, ()))
    if value is None or isinstance(value, bool):
        return {None: "none", True: "yes", False: "no"}[value]
    return str(value) if isinstance(value, int | str) else ""


@tellers.on(ClockStepped)
def tell_clock_stepped(event: ClockStepped, memory: Memory) -> Entry | None:
    new_round = event.to.round != memory.clock.moment.round
    moment = replace(event.to, step=event.label or event.to.step)
    memory.set_clock(StoryClock(moment, headed=False))
    if not new_round:
        return None
    return memory.entry("round", f"Round {event.to.round}", f"Round {event.to.round}")


def step_heading(memory: Memory) -> Entry | None:
    """A step's heading, which comes with its first action so that empty steps leave no trace."""
    clock = memory.clock
    if clock.headed:
        return None
    memory.set_clock(StoryClock(clock.moment, headed=True))
    step = clock.moment.step
    words = capital(f"{step} phase" if step in memory.wording.phases else step)
    return Entry(seq=memory.seq, kind="step", round=clock.moment.round, headline=words, text=words)


@tellers.on(InitiativeRolled)
def tell_initiative_rolled(event: InitiativeRolled, memory: Memory) -> Entry:
    roll = memory.shown_roll(event.roll)
    headline = f"{memory.name(event.who)} has initiative {event.total}"
    die = (Part("roll", roll.value),) if roll else ()
    return memory.entry(
        "initiative",
        headline,
        f"{headline}: {listed(rolled(event.roll, roll), terms(event.parts))}.",
        roll=event.roll,
        who=event.who,
        sums=(ShownSum("Initiative", event.total, die + event.parts),),
    )


@tellers.on(InitiativeSet)
def tell_initiative_set(event: InitiativeSet, memory: Memory) -> Entry:
    line = f"{memory.name(event.who)} now has initiative {event.total}"
    return memory.entry("ruling", line, who=event.who)


@tellers.on(Marked)
def tell_marked(event: Marked, memory: Memory) -> Entry | None:
    if not event.label:
        return step_heading(memory) if event.key == TURN else None
    value = "ends" if event.value is None else event.value
    return memory.entry("note", f"{memory.name(event.who)}: {event.label} {value}", who=event.who)


@tellers.on(FightDecided)
def tell_fight_decided(event: FightDecided, memory: Memory) -> Entry:
    won = f"Victory for {event.winner}" if event.winner else "No side is left standing"
    return memory.entry("end", won)


@tellers.on(FightRekindled)
def tell_fight_rekindled(_event: FightRekindled, memory: Memory) -> Entry:
    return memory.entry("note", "The fight is on again")


@tellers.on(FightEnded)
def tell_fight_ended(_event: FightEnded, memory: Memory) -> Entry:
    return memory.entry("end", "The fight is over")
