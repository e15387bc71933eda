"""Turns a command into events, or refuses it. It reads nothing but its arguments."""

from msgspec import Struct

from ...events import commands as c
from ...events.command import Command, Override
from ...events.errors import InputError, did_you_mean
from ...events.event import GM_ONLY, Event
from ...events.fight import FightEnded
from ...events.rolls import PhysicalDiceAllowed, PhysicalDiceChosen
from ...events.rulings import AutopilotSet, PaceSet, Paused, Skipped
from ...events.seats import GM, HOST, TACTICS, Seat
from ...tables.library import Library
from ..combat.declaring import gm_owes_any
from ..combat.decoys import pad_round
from ..combat.joining import find, start
from ..combat.next_step import awaited, open_questions
from ..combat.rolling import abandon_rolls, attest, entered_by
from ..combat.sealed_declarations import hidden_last, is_sealed_declaration, pad_declarations
from ..kernel.play import Play, Response
from ..kernel.state import Fight
from .gm.disputes import dispute, rule_on
from .gm.overrides import cut_criticals_short, override
from .gm.revealing import reveal
from .gm.undoing import undo
from .gm.wording import add_note, remove_note, reword
from .running import run

# One message for a stale prompt and another's, so that guessing at ids tells nothing.
_NOT_OPEN = "That prompt is no longer open to you: the fight has moved on."
_FOR_THE_HOST = (c.StartFight, c.Attest)
_FOR_PLAYERS = (c.Answer, c.ChooseDice, c.Dispute)
_OnTheRecord = c.Undo | c.Dispute | c.RuleOn | c.Reveal | c.Reword | c.AddNote | c.RemoveNote
_AtTheTable = c.Pause | c.SetPace | c.SetAutopilot | c.AllowPhysicalDice | c.ChooseDice | c.EndFight


class Step(Struct, frozen=True):
    """The events of one command, and the fight after them."""

    events: tuple[Event, ...]
    fight: Fight


def decide(fight: Fight, command: Command, tables: Library, seat: Seat = GM) -> Step:
    """The events of a command. Raises InputError, with a message that is safe to show `seat`."""
    play = Play(fight, tables)
    gm_owed = fight.is_playable and gm_owes_any(fight.scene)
    if gm_owed and not isinstance(command, c.Answer):
        pad_declarations(play)
    carry_out(play, command, seat)
    run(play)
    is_new_step = play.scene.moment_seq > fight.scene.moment_seq  # the tactics may have declared
    if play.fight.is_playable and (is_new_step or (gm_owed and not gm_owes_any(play.scene))):
        pad_declarations(play)
    return Step(tuple(play.events), play.fight)


def _check_rights(fight: Fight, command: Command, seat: Seat) -> None:
    if seat.role == "spectator":
        raise InputError("A spectator can only watch.")
    if seat.role == "player" and not isinstance(command, _FOR_PLAYERS):
        raise InputError("Only the GM can do that.")
    if seat.role != "host" and isinstance(command, _FOR_THE_HOST):
        raise InputError("Only the server can do that.")
    if isinstance(command, c.StartFight) != (fight.seq == 0):
        raise InputError("The fight has started." if fight.seq else "The fight has not started.")
    if not isinstance(command, c.Attest | c.Dispute | c.Reveal | c.AddNote):
        fight.scene.rules.require_complete()
    if fight.scene.ended and not isinstance(command, c.Attest | _OnTheRecord):
        raise InputError("The fight is over.")


def carry_out(play: Play, command: Command, seat: Seat) -> None:
    """Emits a command's own events, before the fight runs on. Raises InputError."""
    _check_rights(play.fight, command, seat)
    match command:
        case c.Attest():
            for fact in command.facts:
                attest(play, fact)
        case c.Answer():
            _answer(play, command, seat)
        case Override():
            override(play, command, seat.name)
        case c.StartFight():
            start(play, command)
        case _ if isinstance(command, _OnTheRecord):
            _add_to_the_record(play, command, seat)
        case _ if isinstance(command, _AtTheTable):
            _run_the_table(play, command, seat)
        case _:
            raise AssertionError(f"Nothing carries out {type(command).__name__}")


def _add_to_the_record(play: Play, command: _OnTheRecord, seat: Seat) -> None:
    """Carries out a command such as an undo, a dispute, a reveal or a note."""
    match command:
        case c.Undo():
            undo(play, command, seat.name)
        case c.Dispute():
            dispute(play, command, seat)
        case c.RuleOn():
            rule_on(play, command, seat.name)
        case c.Reveal():
            reveal(play, command)
        case c.Reword():
            reword(play, command)
        case c.AddNote():
            add_note(play, command, seat.name)
        case c.RemoveNote():
            remove_note(play, command.note)


def _run_the_table(play: Play, command: _AtTheTable, seat: Seat) -> None:
    """Carries out a command on how the fight is run, such as a pause or a choice of dice."""
    match command:
        case c.Pause():
            _pause(play, seat)
        case c.SetPace():
            play.emit(PaceSet(stepwise=command.stepwise))
        case c.SetAutopilot():
            who = tuple(find(play, name).id for name in command.who)
            play.emit(AutopilotSet(who=who, on=command.on, audience=GM_ONLY))
        case c.AllowPhysicalDice():
            _allow_physical_dice(play, command)
        case c.ChooseDice():
            _choose_dice(play, command.physical, seat)
        case c.EndFight():
            _end(play, seat)


def _pause(play: Play, seat: Seat) -> None:
    if play.scene.paused:
        raise InputError("The fight is paused already.")
    play.emit(Paused(by=seat.name))


def _end(play: Play, seat: Seat) -> None:
    cut_criticals_short(play, seat.name)
    abandon_rolls(play, "fight ended")
    pad_round(play)
    play.emit(FightEnded(by=seat.name))


def _answer(play: Play, command: c.Answer, seat: Seat) -> None:
    as_gm = seat.role != "player"
    questions = awaited(play.fight, play.tables)
    if not {reply.prompt for reply in command.replies} <= {q.id for q in questions}:
        questions = open_questions(play.fight, play.tables)  # one more for each who has declared
    mine = {q.id: q for q in questions if as_gm or q.seat == seat.name}
    rows = {reply.prompt: reply.rows for reply in command.replies}
    if len(rows) < len(command.replies) or not rows.keys() <= mine.keys():
        raise InputError(_NOT_OPEN)
    answered = hidden_last(play.fight, (mine[prompt] for prompt in rows))
    if not all(is_sealed_declaration(play.fight, q) for q in answered) and gm_owes_any(play.scene):
        pad_declarations(play)
    last = len(play.events)  # where the events of the latest reply begin
    for question in answered:
        if play.scene.ended or any(isinstance(event, Skipped) for event in play.events[last:]):
            raise InputError(_NOT_OPEN)
        last = len(play.events)
        by = TACTICS if seat == HOST and not rows[question.id] else seat.name
        question.accept(play, Response(by, rows[question.id], as_gm, command.force))


def _allow_physical_dice(play: Play, command: c.AllowPhysicalDice) -> None:
    players = (combatant.sheet.player for combatant in play.scene.combatants.values())
    seats = dict.fromkeys([GM.name, *filter(None, players)])
    if command.seat not in seats:
        raise InputError(f'There is no player "{command.seat}".{did_you_mean(command.seat, seats)}')
    play.emit(PhysicalDiceAllowed(seat=command.seat, allowed=command.allowed))


def _choose_dice(play: Play, physical: bool, seat: Seat) -> None:
    if seat.role == "player":
        if seat.name not in play.record.physical_allowed:
            raise InputError("The GM has not allowed you physical dice.")
        waiting = play.scene.open_rolls.values()
        if any(entered_by(play.fight, roll) == seat.name for roll in waiting):
            raise InputError("Enter the roll that is waiting first.")
    elif physical and seat.name not in play.record.physical_allowed:
        play.emit(PhysicalDiceAllowed(seat=seat.name, allowed=True))
    play.emit(PhysicalDiceChosen(seat=seat.name, physical=physical, by=seat.name))
