"""Turns a command into the roster's events, or refuses it. It reads nothing but its arguments."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ...events.campaign import commands as c
from ...events.campaign import events as e
from ...events.campaign.characters import USUAL_ATROPHY_RATES, Options
from ...events.condition import DAY
from ...events.errors import InputError
from ...events.reading import as_table, keys_of, one_of, read, tidy_keys
from ...events.seats import Seat
from ...tables.library import Library
from .awarding import award, change_ledger
from .dice import RosterDice
from .experience import needed_for
from .levelling import improvements, is_due, level_gained
from .recovery import dying_of, healed, rested, restocked
from .remedies import use_remedy, with_doses
from .sheet_writing import write_sheets
from .stat_gains import stat_gains
from .state import Member, Roster
from .totals import sheet_of
from .undoing import undo

Events = Iterator[e.RosterEvent]

_NO_DICE = RosterDice("house", iter(()))


def decide(
    roster: Roster,
    command: c.Command,
    tables: Library,
    seat: Seat,
    dice: RosterDice = _NO_DICE,
    players: Sequence[str] = (),
) -> list[e.RosterEvent]:
    """The command's events. Raises InputError, with a message that is safe to show to `seat`.

    `players` are those with a seat, whose spelling a character's player takes.
    `enlist` and `recall` need a fight, and are in `participation`.
    """
    check_rights(command, seat)
    match command:
        case c.SetOptions():
            return [*_set_options(roster.options, command.changes)]
        case c.AddCharacters() | c.EditCharacter() | c.RenamePlayer():
            return [*write_sheets(roster, command, tables, players)]
        case c.UndoChange():
            return [undo(roster, command)]
        case c.Rest():
            return [*_rest(roster, command, dice)]
        case c.Award():
            return [*award(roster, command)]
        case c.AmendLine() | c.ConfirmLedger() | c.UnsealLedger():
            return [*change_ledger(roster.ledger(command.fight), command)]
        case c.LevelUp():
            return [_level_up(roster, command, tables, seat, dice)]
        case c.UseRemedy():
            healer = require_not_in_fight(roster.member(command.healer))
            patients = [*map(require_not_in_fight, roster.chosen(command.characters))]
            return [*use_remedy(roster, healer, patients, command, dice)]
        case c.Retire() | c.Treat() | c.Train():
            return [_change_one(roster, command)]
        case _:
            raise AssertionError(f"{type(command).__name__} needs a fight")


def check_rights(command: c.Command, seat: Seat) -> None:
    """Raises InputError unless this seat may send such a command."""
    is_open = seat.role == "player" and isinstance(command, c.LevelUp) and not command.early
    if seat.role != "gm" and not is_open:
        raise InputError("Only the GM can do that.")


def member_for(roster: Roster, id: int, seat: Seat) -> Member:
    """The character with this id, if the seat may see it. Raises InputError.

    The message is the same for another's character and for none, so guessing at ids tells nothing.
    """
    if seat.role == "gm":
        return roster.member(id)
    if (member := roster.members.get(id)) is None or not is_own(member, seat):
        raise InputError("That is no character of yours.")
    return member


def is_own(member: Member, seat: Seat) -> bool:
    """Whether the seat may see this character: the GM sees all, and a player their own."""
    return seat.role == "gm" or (seat.role == "player" and member.player == seat.name)


def require_not_in_fight(member: Member) -> Member:
    """The character itself. Raises InputError while it is in a fight, which has its condition."""
    if member.fight is not None:
        raise InputError(_in_a_fight_message(member))
    return member


def why_no_rest(member: Member, options: Options) -> str:
    """Why this character can't rest, as a message for the GM, or "" if it can."""
    if member.fight is not None:
        return _in_a_fight_message(member)
    if member.condition.dead:
        return f"{member.name} is dead."
    if cause := dying_of(member.condition, sheet_of(member.written, options)):
        return f"{member.name} is dying of {cause}. Heal that, or record the death."
    return ""


def left_out(roster: Roster, command: c.Command) -> list[str]:
    """A message for each character whom a command that was carried out has passed over."""
    if not isinstance(command, c.Rest):
        return []
    reasons = ((m, why_no_rest(m, roster.options)) for m in roster.chosen(command.characters))
    return [f"{member.name} did not rest. {why}" for member, why in reasons if why]


def _in_a_fight_message(member: Member) -> str:
    return (
        f"{member.name} is in fight {member.fight}, which has not ended."
        " The GM can end it, or recall them from it."
    )


def _set_options(old: Options, changes: dict[str, Any]) -> Events:
    given = tidy_keys(changes, keys_of(Options), "The options")
    where = "The options, atrophy_rates"
    rates = as_table(given.pop("atrophy_rates", {}), where)
    rates = old.atrophy_rates | {
        one_of(k, list(USUAL_ATROPHY_RATES), where): v for k, v in rates.items()
    }
    new = read(msgspec.to_builtins(old) | given | {"atrophy_rates": rates}, Options, "The options")
    unusual = {
        key: rate for key, rate in new.atrophy_rates.items() if rate != USUAL_ATROPHY_RATES[key]
    }
    if (new := replace(new, atrophy_rates=unusual)) != old:
        yield e.OptionsSet(options=new)


def _rest(roster: Roster, command: c.Rest, dice: RosterDice) -> Events:
    if not (hours := command.days * DAY + command.hours):
        raise InputError("Say how long they rest.")
    chosen = roster.chosen(command.characters)
    if not (resting := [each for each in chosen if not why_no_rest(each, roster.options)]):
        raise InputError(why_no_rest(chosen[0], roster.options))
    for member in resting:
        sheet = sheet_of(member.written, roster.options)
        condition = rested(member.condition, sheet, hours, roster.options)
        condition = restocked(condition) if command.restock else condition
        yield e.Rested(character=member.id, hours=hours, condition=condition)
        if roster.options.levelless:
            yield from improvements(member, roster.options, dice)


def _change_one(roster: Roster, command: c.Retire | c.Treat | c.Train) -> e.RosterEvent:
    member = roster.member(command.character)
    match command:
        case c.Retire() if require_not_in_fight(member).retired != command.retired:
            return e.RetirementSet(character=member.id, retired=command.retired)
        case c.Treat():
            sheet = sheet_of(require_not_in_fight(member).written, roster.options)
            condition = healed(member.condition, sheet, command)
            if command.doses:
                condition = with_doses(condition, sheet, command.item, command.doses)
            if condition != member.condition:
                return e.Healed(character=member.id, condition=condition, why=command.why)
        case c.Train() if command.skills:
            build = member.written.build
            known = [skill.name for skill in build.skills] if build else []
            skills = tuple(one_of(name, known, "The skill") for name in command.skills)
            return e.Trained(character=member.id, skills=skills)
        case _:
            pass
    raise InputError("That changes nothing.")


def _level_up(
    roster: Roster, command: c.LevelUp, tables: Library, seat: Seat, dice: RosterDice
) -> e.LevelGained:
    member = require_not_in_fight(member_for(roster, command.character, seat))
    level = member.written.sheet.level
    if roster.options.levelless:
        raise InputError("This campaign has no levels: skills improve at a rest.")
    if member.condition.dead:
        raise InputError(f"{member.name} is dead.")
    if command.level != level + 1:
        raise InputError(f"{member.name} is level {level}, so the next is {level + 1}.")
    if not (command.early or is_due(member, roster.options)):
        needed = needed_for(command.level)
        raise InputError(f"Level {command.level} takes {needed:,} experience points.")
    if command.new_skills and roster.options.qualification and seat.role != "gm":
        raise InputError("A new skill needs a teacher in this campaign, so only the GM can add it.")
    gained = level_gained(member, command, roster.options, tables, seat.name)
    if gained.points_left < 0:
        raise InputError(f"That is {-gained.points_left} more than the development points left.")
    if not command.stat_gains:
        return gained
    return replace(gained, stat_gains=tuple(stat_gains(member, dice)), source=dice.source)
