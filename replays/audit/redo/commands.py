"""What a seat or the host did. Its first event shows the command, which is then redone."""

from collections.abc import Iterator
from functools import partial
from itertools import dropwhile, islice, takewhile

from msgspec.structs import replace

from ....engine.combat.pausing import order_new_dice, skip
from ....engine.commands.decide import carry_out
from ....events import commands as c
from ....events import rolls, rulings
from ....events.command import Command
from ....events.event import EVERYONE, Event
from ....events.fight import Appeared, FightEnded, FightStarted, Forked
from ....events.seats import GM, HOST, Seat, player
from ...fork import fresh_start
from .arrivals import opening
from .cursor import Cursor, CutShortError, Expected, as_gm, first_of
from .overrides import override


def events_from(cursor: Cursor, first: Event) -> Expected:
    """The events of the command that begins with `first`. None at all if no command does.

    Raises InputError if the engine would have refused it.
    """
    scene, spare = cursor.fight.scene, cursor.fight.record.spare
    match first:
        case rolls.RollAbandoned(reason="undo") | rulings.Undone():
            yield from _undo(cursor)
        case rolls.RollAbandoned(reason="skipped") | rulings.Skipped():
            yield from cursor.events_of(partial(skip, by=as_gm(_named_next(cursor))))
        case (
            rolls.RollAbandoned(reason="fight ended")
            | rulings.Overridden(what=c.EndFight.told_as)
            | FightEnded()
        ):
            yield from _redone(cursor, c.EndFight(), _gms_seat(_named_next(cursor)))
        case rulings.Overridden() if not scene.ended:
            yield from override(cursor, first)
        case rulings.Resumed() if scene.paused:
            yield rulings.Resumed(by=as_gm(first.by))
        case rulings.RerollOrdered(rolls=numbers) if {*numbers} <= {roll.number for roll in spare}:
            yield from cursor.events_of(partial(order_new_dice, rolls=numbers, by=as_gm(first.by)))
        case _ if first.caused_by == "host" or isinstance(first, rolls.FaceEntered):
            yield from _facts_from(cursor, first)
        case _:
            if command := _at_the_table(first) or _on_the_record(first) or _reveal(cursor, first):
                yield from _redone(cursor, command, _seat_behind(first))


def _facts_from(cursor: Cursor, first: Event) -> Expected:
    """The events of a start, of a fork, of dice, or of a seat's coming and going."""
    fight = cursor.fight
    match first:
        case FightStarted() if not fight.seq:
            yield from opening(cursor, replace(first, audience=EVERYONE))
        case Forked():
            yield replace(first, at=fight.seq, audience=EVERYONE)
            yield from fresh_start(fight)
        case rolls.RollMade() | rolls.FaceEntered():
            yield _as_rolled(cursor, first)
        case (
            rolls.RollCalled()
            | rolls.WitnessPassed()
            | rolls.RollAbandoned(reason="restart")
            | rolls.SeatConnected()
            | rolls.SeatLeft()
        ):
            yield replace(first, audience=EVERYONE)
        case _:
            pass


def _at_the_table(first: Event) -> Command | None:
    match first:
        case rolls.PhysicalDiceAllowed():
            return c.AllowPhysicalDice(seat=first.seat, allowed=first.allowed)
        case rolls.PhysicalDiceChosen():
            return c.ChooseDice(physical=first.physical)
        case rulings.Paused():
            return c.Pause()
        case rulings.PaceSet():
            return c.SetPace(stepwise=first.stepwise)
        case rulings.AutopilotSet():
            return c.SetAutopilot(who=first.who, on=first.on)
        case _:
            return None


def _on_the_record(first: Event) -> Command | None:
    match first:
        case rulings.Reworded():
            return c.Reword(critical=first.critical, text=first.text)
        case rulings.NoteAdded():
            return c.AddNote(text=first.text, secret=first.audience is not EVERYONE)
        case rulings.NoteRemoved():
            return c.RemoveNote(note=first.note)
        case rulings.Disputed():
            return c.Dispute(roll=first.roll, reason=first.reason)
        case rulings.Ruled():
            verdict = "uphold" if first.verdict == "moot" else first.verdict
            return c.RuleOn(dispute=first.dispute, verdict=verdict, why=first.why)
        case _:
            return None


def _reveal(cursor: Cursor, first: Event) -> Command | None:
    match first:
        case rulings.Revealed(everything=True):
            return c.Reveal(what="everything")
        case rulings.Revealed(numbers_of=str(who)):
            return c.Reveal(what="numbers", who=who)
        case rulings.Revealed():
            return c.Reveal(what="events", events=first.events)
        case Appeared():
            is_true = first.name == cursor.fight.scene.combatants[first.who].sheet.name
            return c.Reveal(what="name" if is_true else "presence", who=first.who)
        case _:
            return None


def _seat_behind(first: Event) -> Seat:
    by = getattr(first, "by", GM.name)
    is_for_players = isinstance(first, rulings.Disputed | rolls.PhysicalDiceChosen)
    return player(by) if is_for_players and by != as_gm(by) else _gms_seat(by)


def _gms_seat(by: str) -> Seat:
    return HOST if by == HOST.name else GM


def _redone(cursor: Cursor, command: Command, seat: Seat) -> list[Event]:
    """A command's events. Those that follow an undo's corrections of sheets are redone apart."""
    first, *rest = cursor.events_of(partial(carry_out, command=command, seat=seat))
    stands_apart = rulings.Overridden | rulings.RerollOrdered
    return [first, *takewhile(lambda event: not isinstance(event, stands_apart), rest)]


def _past_abandoned_rolls(cursor: Cursor) -> Iterator[Event]:
    return dropwhile(lambda event: isinstance(event, rolls.RollAbandoned), cursor.ahead())


def _named_next(cursor: Cursor) -> str:
    """Who gave the command that begins here, perhaps by abandoning rolls."""
    return getattr(next(_past_abandoned_rolls(cursor), None), "by", GM.name)


def _undo(cursor: Cursor) -> Expected:
    """An undo's events. Who sees its reason depends on the line that the GM picked."""
    logged = _past_abandoned_rolls(cursor)
    if (undone := next(logged, None)) is None:
        raise CutShortError
    if not isinstance(undone, rulings.Undone):
        return
    reason = first_of(islice(logged, 1), rulings.ReasonGiven)
    command = c.Undo(seq=undone.to + 1, why=reason.why if reason else "")
    for event in _redone(cursor, command, _gms_seat(undone.by)):
        yield reason if reason and isinstance(event, rulings.ReasonGiven) else event


def _as_rolled(cursor: Cursor, logged: rolls.RollMade | rolls.FaceEntered) -> Event:
    """Dice for those who see their request. A seat's last die keeps those that it entered."""
    roll = cursor.fight.scene.open_rolls[logged.roll]
    if isinstance(logged, rolls.RollMade) and logged.source == "entered":
        logged = replace(logged, faces=roll.entered + logged.faces[len(roll.entered) :])
    return replace(logged, audience=roll.request.audience)
