"""The roster's list, and one character's page. A player gets their own characters and no more."""

from collections.abc import Iterable, Iterator

from ....events.campaign import events as e
from ....events.campaign.characters import Character, Options
from ....events.condition import DAY, Condition, LastingWound
from ....events.seats import Seat
from ....events.systems import Sheet
from ....tables.bestiary import SYSTEMS, bestiary
from ....tables.library import Library
from ...kernel.display import Ailment
from ...kernel.words import counted, signed, wound_in_words
from ...registry import RULEBOOK
from ...rules.traits.items import ITEMS, doses_left
from ...rules.traits.kinds import kinds_on
from ...rules.traits.poison import afflictions
from ..decide import is_own, member_for
from ..experience import needed_for
from ..levelling import is_due
from ..reading import as_written, read_character
from ..recovery import days_to_mend, status_of
from ..state import Member, Roster
from ..totals import figures_of, sheet_of
from .ledgers import ledgers_for
from .numbers import numbers_of
from .tools import SWITCHES, character_tools, remedy_tools, roster_tools
from .types import CharacterCard, Creature, Overview, Profile, StatusBadge

_IN_A_SUMMARY = slice(1, 5)  # the figures after hits


def overview(roster: Roster, seat: Seat) -> Overview:
    """The characters, ledgers and tools that a seat has on the roster's first page."""
    own = (member for member in roster.members.values() if is_own(member, seat))
    cards = (card_of(member, roster.options, seat) for member in own)
    return Overview(
        characters=tuple(sorted(cards, key=lambda c: (c.gone, not c.player, c.name.casefold()))),
        ledgers=ledgers_for(roster, seat),
        rules=tuple(switch.label for switch in SWITCHES if getattr(roster.options, switch.key)),
        tools=roster_tools(roster) if seat.role == "gm" else (),
    )


def profile(roster: Roster, id: int, seat: Seat) -> Profile:
    """One character's page. Raises InputError unless the seat may see that character."""
    member, options, as_gm = member_for(roster, id, seat), roster.options, seat.role == "gm"
    card = card_of(member, options, seat)
    may_grant = as_gm and not options.levelless
    return Profile(
        card=card,
        numbers=numbers_of(member.written, options, member),
        wounds=tuple(_ailment(wound, options) for wound in member.condition.wounds),
        description=member.written.sheet.description,
        remarks=member.written.sheet.notes if as_gm else "",
        history=tuple(map(history_line, reversed(member.history))),
        tools=(*remedy_tools(roster, member), *character_tools(member, options)) if as_gm else (),
        may_level_up=card.available and (is_due(member, options) or may_grant),
        revision=member.revision,
        entry=as_written(member.written) if as_gm else None,
    )


def creatures(tables: Library, systems: Iterable[str] = SYSTEMS) -> list[Creature]:
    """The bestiary's creatures, once for each of these systems, the weakest first."""
    found: list[Creature] = []
    for system, entry in ((s, entry) for s in systems for entry in bestiary(s).values()):
        character = read_character(entry | {"system": system}, tables, "The bestiary").character
        sheet, summary = character.sheet, _summary(character, Options())
        figures = sheet.name, sheet.level, sheet.hits
        found.append(Creature(*figures, summary, sheet.notes, system, entry, kinds_on(sheet)))
    return sorted(found, key=lambda creature: (creature.level, creature.name))


def card_of(member: Member, options: Options, seat: Seat) -> CharacterCard:
    """A character's line in the list. A player's leaves out sealed experience."""
    sheet = sheet_of(member.written, options)
    sealed = {} if seat.role == "gm" else member.sealed
    levels = (needed_for(sheet.level), needed_for(sheet.level + 1))
    return CharacterCard(
        id=member.id,
        name=member.name,
        player=member.player,
        system=RULEBOOK.system_of(sheet).name,
        level=sheet.level,
        kinds=kinds_on(sheet),
        hits=sheet.hits - member.condition.damage,
        max_hits=sheet.hits,
        summary=_summary(member.written, options),
        notes=tuple(_badges(member, sheet, options)),
        experience=max(0, member.experience - sum(sealed.values())),
        sealed=bool(sealed),
        next_level=None if options.levelless else levels,
        fight=member.fight,
        available=not member.gone and member.fight is None,
        gone=member.gone,
    )


def history_line(event: e.RosterEvent) -> str:
    """An event as a line of a character's history, which its player reads too."""
    match event:
        case e.Entered():
            return f"Joined fight {event.fight}: {event.name}"
        case e.Withdrawn():
            return f"Joining fight {event.fight} was undone"
        case e.FightReopened():
            return f"The ending of fight {event.fight} was undone"
        case e.Returned():
            how = "Recalled" if event.early else "Back"
            return f"{how} from fight {event.fight}: {_state(event.condition)}"
        case e.Rested():
            return f"Rested {_duration(event.hours)}: {_state(event.condition)}"
        case e.Healed():
            return f"{event.why or 'Tended'}: {_state(event.condition)}"
        case e.RetirementSet():
            return "Retired" if event.retired else "Came out of retirement"
        case _:
            return _growth_in_words(event)


def _growth_in_words(event: e.RosterEvent) -> str:
    match event:
        case e.Awarded():
            return f"{signed(event.points)} experience: {event.what}"
        case e.Trained():
            return f"Trained {', '.join(event.skills)}"
        case e.LevelGained():
            return _level_in_words(event)
        case e.ImprovementRolled():
            dice = "rolled" if event.source == "house" else "entered"
            outcome = "gains a rank" if event.gained else "no gain"
            return f"{event.skill}: {dice} {event.face} against {signed(event.bonus)}, {outcome}"
        case _:
            return "The GM changed the sheet"


def _level_in_words(event: e.LevelGained) -> str:
    changes = (
        *(f"{skill} +{ranks}" for skill, ranks in event.bought.items()),
        *(f"{skill.name} is new, at {skill.cost_as_written}" for skill in event.learned),
        *(f"{skill} maintained" for skill in event.maintained),
        *(f"{skill} -{ranks}" for skill, ranks in event.lost.items()),
        *(f"{label} {old} to {new}" for label, (old, new) in event.figures.items()),
    )
    reached = ": ".join(filter(None, (f"Reached level {event.level}", ", ".join(changes))))
    gains = ", ".join(
        f"{gain.stat.replace('_', ' ')} {signed(gain.after - gain.before)} ({gain.face:02})"
        for gain in event.stat_gains
    )
    dice = "rolled" if event.source == "house" else "entered"
    return f"{reached}. Stat gains, {dice}: {gains}" if gains else reached


def _summary(character: Character, options: Options) -> str:
    figures = figures_of(character, options)[_IN_A_SUMMARY]
    return " · ".join(f"{f.label} {signed(f.value) if f.signed else f.value}" for f in figures)


def _state(condition: Condition) -> str:
    if condition.dead:
        return "dead"
    hurts = (
        f"{counted(condition.damage, 'hit')} down" if condition.damage else "",
        counted(len(condition.wounds), "wound") if condition.wounds else "",
    )
    return ", ".join(filter(None, hurts)) or "unhurt"


def _duration(hours: int) -> str:
    days, rest = divmod(hours, DAY)
    return " ".join(counted(n, unit) for n, unit in ((days, "day"), (rest, "hour")) if n)


def _badges(member: Member, sheet: Sheet, options: Options) -> Iterator[StatusBadge]:
    """The badges that tell of a character's state."""
    condition = member.condition
    if member.fight is not None:
        yield StatusBadge("plain", f"in fight {member.fight}")
    if member.gone:
        yield StatusBadge("bad", "dead") if condition.dead else StatusBadge("plain", "retired")
        return
    if is_due(member, options):
        yield StatusBadge("good", "level due")
    if (status := status_of(condition, sheet)) != "active":
        yield StatusBadge("bad", status)
    if bleeding := sum(wound.bleed for wound in condition.wounds):
        yield StatusBadge("bad", f"bleeding {bleeding}")
    yield from (StatusBadge("bad", words) for words in afflictions(condition.wounds))
    if condition.wounds:
        yield StatusBadge("warn", counted(len(condition.wounds), "wound"))
    yield from (StatusBadge("warn", f"{attack} broken") for attack in condition.broken)
    marks = RULEBOOK.system_of(sheet).marks_in_words(condition.marks)
    yield from (StatusBadge("warn", words) for words in marks)
    yield from _supplies(condition, sheet)


def _supplies(condition: Condition, sheet: Sheet) -> Iterator[StatusBadge]:
    """The badges of power points and ammunition that are not full, and of items."""
    power = RULEBOOK.system_of(sheet).power_points(sheet)
    if power is not None and condition.power_used:
        yield StatusBadge("plain", f"PP {max(0, power - condition.power_used)}/{power}")
    for line in sheet.attacks:
        if line.ammo is not None and (used := condition.ammo_used.get(line.name)):
            yield StatusBadge("plain", f"{line.name} {max(0, line.ammo - used)}/{line.ammo}")
    for item in ITEMS.of(sheet):
        left = doses_left(item, condition.doses_used)
        yield StatusBadge("plain", f"{item.name}: {counted(left, 'dose')}")


def _ailment(wound: LastingWound, options: Options) -> Ailment:
    days = days_to_mend(wound, options)
    left = None if days is None else max(1, days * DAY - wound.rested)
    outlook = "rest will not mend it" if left is None else f"{_duration(left)} of rest to mend"
    return Ailment(wound.id, wound.label, f"{wound_in_words(wound)}; {outlook}")
