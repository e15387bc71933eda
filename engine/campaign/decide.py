"""Turns a command into the roster's events, or refuses it. It reads nothing but its arguments."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from ...events.campaign import commands as c
from ...events.campaign import events as e
from ...events.campaign.characters import Options
from ...events.campaign.ledgers import Line
from ...events.condition import DAY
from ...events.errors import InputError
from ...events.reading import as_table, keys_of, one_of, quoted, read, tidy_keys
from ...events.seats import Seat
from ...tables.library import Library
from ..setup.rearming import rearmed
from .experience import needed_for
from .levelling import Faces, improvements, is_due, level_gained
from .reading import Written, read_character
from .recovery import healed, rested, restocked
from .skills import USUAL_RATES
from .state import Member, Outing, Roster, key_of
from .totals import sheet_of

Events = Iterator[e.RosterEvent]

_NO_DICE = Faces("house", iter(()))
_MOST_AWARDS = 5000  # in one ledger


def decide(
    roster: Roster, command: c.Command, tables: Library, seat: Seat, dice: Faces = _NO_DICE
) -> list[e.RosterEvent]:
    """Raises InputError, with a message that is safe to show to `seat`.

    `enlist` and `recall` need a fight, and are in `ties`.
    """
    check_rights(command, seat)
    match command:
        case c.SetOptions():
            return [*_set_options(roster.options, command.changes)]
        case c.AddCharacters():
            return [*_add(roster, command, tables)]
        case c.EditCharacter():
            return [*_edit(roster, command, tables)]
        case c.Rest():
            return [*_rest(roster, command, dice)]
        case c.Award():
            return [*_award(roster, command)]
        case c.AmendLine() | c.ConfirmLedger() | c.UnsealLedger():
            return [*_keep_ledger(roster.ledger(command.fight), command)]
        case c.LevelUp():
            return [_level_up(roster, command, seat)]
        case c.Retire() | c.Treat() | c.Train():
            return [_tend(roster, command)]
        case _:
            raise AssertionError(f"{type(command).__name__} needs a fight")


def check_rights(command: c.Command, seat: Seat) -> None:
    is_open = seat.role == "player" and isinstance(command, c.LevelUp) and not command.early
    if seat.role != "gm" and not is_open:
        raise InputError("Only the GM can do that.")


def member_for(roster: Roster, id: int, seat: Seat) -> Member:
    """One message for another's character and for none, so that guessing at ids tells nothing."""
    if seat.role == "gm":
        return roster.member(id)
    if (member := roster.members.get(id)) is None or not is_own(member, seat):
        raise InputError("That is no character of yours.")
    return member


def is_own(member: Member, seat: Seat) -> bool:
    return seat.role == "gm" or (seat.role == "player" and member.player == seat.name)


def at_leisure(member: Member) -> Member:
    """Raises InputError for one whose condition is a fight's for now."""
    if member.fight is not None:
        raise InputError(
            f"{member.name} is in fight {member.fight}, which has not ended."
            " The GM can end it, or recall them from it."
        )
    return member


def added(written: Written) -> e.CharacterAdded:
    least = needed_for(written.character.sheet.level)
    experience = least if written.experience is None else written.experience
    return e.CharacterAdded(written=written.character, experience=experience)


def _set_options(old: Options, changes: dict[str, Any]) -> Events:
    given = tidy_keys(changes, keys_of(Options), "The options")
    where = "The options, atrophy_rates"
    rates = as_table(given.pop("atrophy_rates", {}), where)
    rates = old.atrophy_rates | {one_of(k, list(USUAL_RATES), where): v for k, v in rates.items()}
    new = read(msgspec.to_builtins(old) | given | {"atrophy_rates": rates}, Options, "The options")
    unusual = {key: rate for key, rate in new.atrophy_rates.items() if rate != USUAL_RATES[key]}
    if (new := replace(new, atrophy_rates=unusual)) != old:
        yield e.OptionsSet(options=new)


def _add(roster: Roster, command: c.AddCharacters, tables: Library) -> Events:
    known, seen, players = roster.by_name(), set[str](), _players(roster)
    for number, entry in enumerate(command.entries, start=1):
        where = f"Character {number}" if len(command.entries) > 1 else "The character"
        written = _with_player(read_character(entry, tables, where), players)
        name = written.character.sheet.name
        if (key := key_of(name)) in seen:
            raise InputError(f"{where}: the name {quoted(name)} is given twice.")
        seen.add(key)
        if (old := known.get(key)) is None:
            yield added(written)
        elif command.replace:
            yield from _changed(old, written)
        elif old.written != written.character:
            raise InputError(
                f"{old.name} is on the roster already, with another sheet."
                " Replace it, or give the new one another name."
            )
    if len(seen | known.keys()) > c.MOST_CHARACTERS:
        raise InputError(f"A roster holds at most {c.MOST_CHARACTERS:,} characters.")


def _edit(roster: Roster, command: c.EditCharacter, tables: Library) -> Events:
    old = roster.member(command.character)
    if command.revision != old.revision:
        raise InputError(f"{old.name} has changed since you opened the sheet. Open it again.")
    entry = rearmed(command.entry, old.written.sheet, tables)
    written = read_character(entry, tables, "The character")
    written = _with_player(written, _players(roster, but=old))
    name = written.character.sheet.name
    if roster.by_name().get(key_of(name), old) is not old:
        raise InputError(f"The name {quoted(name)} is taken.")
    yield from _changed(old, written)


def _changed(old: Member, written: Written) -> Events:
    new, experience = written.character, written.experience
    if type(new.sheet) is not type(old.written.sheet):
        raise InputError(f"{old.name} can't change systems. Add a new character instead.")
    if experience is None:
        promoted = new.sheet.level > old.written.sheet.level
        experience = max(old.experience, needed_for(new.sheet.level) if promoted else 0)
    if (new, experience) != (old.written, old.experience):
        yield e.CharacterChanged(character=old.id, written=new, experience=experience)


def _players(roster: Roster, but: Member | None = None) -> dict[str, str]:
    return {
        m.player.casefold(): m.player for m in roster.members.values() if m.player and m is not but
    }


def _with_player(written: Written, players: dict[str, str]) -> Written:
    """Players that differ only in letter case are the same, as in a fight."""
    sheet = written.character.sheet
    player = sheet.player and players.setdefault(sheet.player.casefold(), sheet.player)
    character = replace(written.character, sheet=replace(sheet, player=player))
    return replace(written, character=character)


def _rest(roster: Roster, command: c.Rest, dice: Faces) -> Events:
    if not (hours := command.days * DAY + command.hours):
        raise InputError("Say how long they rest.")
    for member in _chosen(roster, command.characters):
        if at_leisure(member).condition.dead:
            raise InputError(f"{member.name} is dead.")
        sheet = sheet_of(member.written, roster.options)
        condition = rested(member.condition, sheet, hours, roster.options)
        condition = restocked(condition) if command.restock else condition
        yield e.Rested(character=member.id, hours=hours, condition=condition)
        if roster.options.levelless:
            yield from improvements(member, roster.options, dice)


def _chosen(roster: Roster, characters: tuple[int, ...]) -> list[Member]:
    if not characters:
        raise InputError("Choose at least one character.")
    return [roster.member(id) for id in dict.fromkeys(characters)]


def _tend(roster: Roster, command: c.Retire | c.Treat | c.Train) -> e.RosterEvent:
    member = roster.member(command.character)
    match command:
        case c.Retire() if at_leisure(member).retired != command.retired:
            return e.RetirementSet(character=member.id, retired=command.retired)
        case c.Treat():
            sheet = sheet_of(at_leisure(member).written, roster.options)
            if (condition := healed(member.condition, sheet, command)) != member.condition:
                return e.Healed(character=member.id, condition=condition, why=command.why)
        case c.Train() if command.skills:
            build = member.written.build
            known = [skill.name for skill in build.skills] if build else []
            skills = tuple(one_of(name, known, "The skill") for name in command.skills)
            return e.Trained(character=member.id, skills=skills)
        case _:
            pass
    raise InputError("That changes nothing.")


def _level_up(roster: Roster, command: c.LevelUp, seat: Seat) -> e.LevelGained:
    member = at_leisure(member_for(roster, command.character, seat))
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
    gained = level_gained(member, command, roster.options, seat.name)
    if gained.points_left < 0:
        raise InputError(f"That is {-gained.points_left} more than the development points left.")
    return gained


def _award(roster: Roster, command: c.Award) -> Events:
    members, what, points = _chosen(roster, command.characters), command.what, command.points
    if command.fight is None:
        yield from (e.Awarded(character=m.id, what=what, points=points) for m in members)
        return
    outing = _still_open(roster.ledger(command.fight))
    if len(outing.awards) + len(members) > _MOST_AWARDS:
        raise InputError(f"A ledger holds at most {_MOST_AWARDS:,} awards.")
    for number, member in enumerate(members, start=len(outing.awards) + 1):
        line = Line(id=f"award-{number}", character=member.id, what=what, points=points)
        yield e.AwardAdded(fight=outing.fight, line=line)


def _keep_ledger(outing: Outing, command: c.AmendLine | c.ConfirmLedger | c.UnsealLedger) -> Events:
    fight = outing.fight
    match command:
        case c.AmendLine():
            lines = (line for line in _still_open(outing).lines if line.id == command.line)
            if (line := next(lines, None)) is None:
                raise InputError(f"The ledger has no line {quoted(command.line)}.")
            if outing.points_of(line) != command.points:
                yield e.LineAmended(fight=fight, line=line.id, points=command.points)
        case c.ConfirmLedger():
            earned = Counter[int]()
            for line in _still_open(outing).lines:
                earned[line.character] += outing.points_of(line)
            yield e.LedgerConfirmed(fight=fight, points=dict(earned))
        case c.UnsealLedger():
            pass
    unseals = isinstance(command, c.UnsealLedger) or getattr(command, "unseal", False)
    if unseals and not outing.unsealed:
        yield e.LedgerUnsealed(fight=fight)


def _still_open(outing: Outing) -> Outing:
    if outing.confirmed:
        raise InputError(
            f"The ledger of fight {outing.fight} is confirmed. An award can still put it right."
        )
    return outing
