"""Settles what each column of a list holds: the GM's choice, or else the best reading."""

import re
from collections.abc import Iterator, Mapping
from statistics import median

from msgspec import Struct

from ....events.errors import name_key
from ....events.reading import quoted
from ....tables.importing.headings import LONGEST_SAMPLE, choices_by_place, distinct_headings
from ....tables.importing.report import Column
from ...kernel.hooks import System
from . import meanings as m
from .cells import NO, NpcDraft, number_in, with_plain_dashes
from .codes import Codes
from .defences import listed_at, read_shield, split_armour
from .listing import LONGEST_FIGURES, HeadedRows

_HIGHEST_BONUS = 30  # a column whose figures are mostly higher holds stats
_MOST_ATTACKS = 9  # a column "Attacks" with only such figures counts them
_OTHER_READINGS = {
    m.SHIELD_IN_DB: ("The DB is taken to hold the shield, so it counts once.", m.SHIELD_ON_TOP),
    m.SHIELD_ON_TOP: (
        "The shield is added to the DB, which is taken to be without it.",
        m.SHIELD_IN_DB,
    ),
    m.SIZE_SETS_CRITICALS: (
        "No column gives criticals, so a large size brings large ones.",
        m.SIZE,
    ),
}


class ListNote(Struct, frozen=True, omit_defaults=True):
    """A line about a list as a whole. It may offer another meaning for a column."""

    message: str
    heading: str = ""
    other_meaning: str = ""


class ColumnReader:
    """Reads the header of one listing for one system."""

    def __init__(self, listing: HeadedRows, system: System, codes: Codes) -> None:
        self._listing, self._system, self._codes = listing, system, codes
        self._title = system.list_format.title
        self._offered = m.offered_meanings(system)
        self._usual = [m.usual_meaning(heading) for heading in listing.header]

    def settle(self, choices: Mapping[str, str]) -> list[Column]:
        """A column for each place in the header. Raises InputError for an unknown meaning."""
        header = self._listing.header
        answers = choices_by_place(header, choices)
        chosen = {place: m.meaning_named(words, self._system) for place, words in answers.items()}
        meanings = {p: self._best_reading(p) for p in range(len(header)) if p not in chosen}
        if m.NAME not in (meanings | chosen).values():
            meanings |= dict.fromkeys(self._likely_names(meanings)[:1], m.NAME)
        settled = dict(chosen)
        for place in sorted(meanings, key=self._precedence):
            is_spare = any(self._clash(place, meanings[place], *other) for other in settled.items())
            settled[place] = m.NOTES if is_spare else meanings[place]
        samples = (self._listing.filled_cells(place)[:1] for place in range(len(header)))
        columns = enumerate(zip(distinct_headings(header), samples, strict=True))
        return [
            Column(heading, settled[place], "".join(sample)[:LONGEST_SAMPLE], place in chosen)
            for place, (heading, sample) in columns
        ]

    def notes_on(self, columns: list[Column]) -> Iterator[ListNote]:
        """A line for each reading that could have been another, and for the unknown columns."""
        unknown: list[str] = []
        for place, column in enumerate(columns):
            if column.chosen or not self._listing.filled_cells(place):
                continue
            if column.meaning == m.NOTES and self._is_unread_stat(place):
                words = f"{self._title} takes the bonus, which critlog can't work out from a stat"
                yield ListNote(f"{column.heading}: {words}. The column goes into the notes.")
            elif column.meaning == m.NOTES and self._usual[place] != m.NOTES:
                unknown.append(quoted(column.heading))
            elif column.meaning == m.NAME and self._usual[place] != m.NAME:
                yield ListNote(f"{column.heading}: These are taken for the names.")
            elif reading := self._other_reading(place, column.meaning):
                yield ListNote(f"{column.heading}: {reading[0]}", column.heading, reading[1])
        if len(unknown) == 1:
            yield ListNote(f"The column {unknown[0]} goes into the notes.")
        elif unknown:
            yield ListNote(f"The columns {', '.join(unknown)} go into the notes.")

    def _is_unread_stat(self, place: int) -> bool:
        """Whether the sheet has a column's bonus, but its system has no table of stats."""
        stat = (self._usual[place] or "").partition(" ")[0].casefold()
        return f"{stat}bonus" in self._offered and f"{stat}stat" not in self._offered

    def _other_reading(self, place: int, meaning: str) -> tuple[str, str] | None:
        """Words for a reading that could have been another, and that other meaning."""
        stat, _, form = meaning.partition(" ")
        if stat in m.STATS:
            words, other = ("stats of 1-100", "bonus") if form == "stat" else ("bonuses", "stat")
            return f"These are read as {words}.", self._offered.get(name_key(stat + other), "")
        if scale := m.at_scales().get(meaning):
            highest = max(self._ats(place), default=0)
            if scale is not self._system:
                words = f"These are {scale.list_format.title}'s {meaning}. Each becomes the nearest"
                return f"{words} armour of {self._title}.", m.at_meaning(self._system)
            fitting = (
                other
                for other, each in m.at_scales().items()
                if each is not scale and 1 < highest <= each.list_format.highest_at
            )
            words = f"These are read as {self._title}'s {meaning}. They could be another edition's."
            return next(((words, other) for other in fitting), None)
        if all(cell.casefold() in NO for cell in self._listing.filled_cells(place)):
            return None
        return _OTHER_READINGS.get(meaning)

    def _best_reading(self, place: int) -> str:
        heading, usual = self._listing.header[place], self._usual[place]
        cells = self._listing.filled_cells(place)
        if m.has_shorthand(self._system):
            weapon = re.sub(r"(?i)\bOB\b", "", heading).strip()
            is_figures = cells and all(number_in(cell) is not None for cell in cells)
            is_a_name = len(weapon) > len("bow") and usual in (None, m.OB, m.MISSILE_OB)
            if is_figures and is_a_name and self._codes.weapon(weapon):
                usual = m.OB if name_key(weapon) == "weapon" else m.HEADINGS_OB
            usual = self._by_cells(place, usual, cells)
        own_key = self._offered.get(name_key(heading).replace("armor", "armour"))
        return self._offered.get(name_key(usual or "")) or own_key or m.NOTES

    def _by_cells(self, place: int, usual: str | None, cells: list[str]) -> str | None:
        """The meaning of a heading whose cells have to tell which of several it has."""
        if usual == m.AT:
            return self._scale_of(place)
        if usual in m.STATS:
            return f"{usual} {'stat' if self._holds_stats(place) else 'bonus'}"
        if usual == m.SHIELD_ON_TOP and self._is_shield_in_db(place):
            return m.SHIELD_IN_DB
        if usual == m.SIZE and "criticals" in m.sheet_keys(self._system):
            if any("/" in cell for cell in cells):
                return m.SIZE_AND_CRITICALS
            are_given = {m.CRITICALS, m.SIZE_AND_CRITICALS} & {*self._usual}
            return m.SIZE if are_given else m.SIZE_SETS_CRITICALS
        figures = [number_in(cell) for cell in cells]
        if usual in (m.WEAPON, m.MISSILE_WEAPON) and figures and None not in figures:
            if all(0 <= (figure or 0) <= _MOST_ATTACKS for figure in figures):
                return m.NOTES
            return m.OB if usual == m.WEAPON else m.MISSILE_OB
        return usual

    def _ats(self, place: int) -> list[int]:
        """The armour types that a column gives as numbers."""
        heading, cells = self._listing.header[place], self._listing.filled_cells(place)
        armours = (split_armour(heading, cell, self._codes)[0] for cell in cells)
        return [*filter(None, map(listed_at, armours))]

    def _scale_of(self, place: int) -> str:
        """The system's own range of AT, unless more than a slip of the figures are beyond it."""
        figures = self._ats(place)
        own = self._system.list_format.highest_at
        for meaning, system in m.at_scales().items():
            beyond = sum(own < at <= system.list_format.highest_at for at in figures)
            if 10 * beyond > len(figures):
                return meaning
        return m.at_meaning(self._system)

    def _holds_stats(self, place: int) -> bool:
        """Whether a column holds stats of 1-100, going by it and by the list's other stats."""
        # Constitution is a stat even on a sheet whose other figures are bonuses.
        others = [
            p for p, usual in enumerate(self._usual) if usual in ("Qu", "SD", "In", m.OTHER_STAT)
        ]
        own, pooled = self._figures([place]), self._figures([place, *others])
        if not own or any(cell[0] in "+-0" for cell in own):
            return False
        is_signed = any(cell[0] in "+-" for cell in pooled)
        return median(map(int, own)) > _HIGHEST_BONUS + 10 * is_signed or (
            not is_signed and median(map(int, pooled)) > _HIGHEST_BONUS
        )

    def _figures(self, places: list[int]) -> list[str]:
        cells = (cell for place in set(places) for cell in self._listing.filled_cells(place))
        matches = (re.match(r"[-+]?\d{1,3}", with_plain_dashes(cell)) for cell in cells)
        return [found[0] for found in matches if found]

    def _is_shield_in_db(self, place: int) -> bool:
        """Whether the column only marks shields, as books do, and most DBs could hold theirs."""
        sizes, could_hold = self._system.list_format.shields, list[bool]()
        for row in self._listing.rows:
            cells = dict(zip(self._usual, row, strict=False))
            cell = row[place][:LONGEST_FIGURES] if place < len(row) else ""
            if cell.casefold().removesuffix(" shield") in sizes:
                return False  # critlog's own words, beside its own kind of DB
            if cell:
                read_shield(npc := NpcDraft(), "", cell, self._system, in_db=True)
                _, beside_at = split_armour(m.DB, cells.get(m.AT, ""), self._codes)
                db = re.match(r"[-+]?\d{1,4}", cells.get(m.DB) or beside_at)
                if "shield" in npc.entry:
                    could_hold.append(bool(db) and int(db[0]) >= sizes[npc.entry["shield"]])
        return 2 * sum(could_hold) >= len(could_hold) > 0

    def _likely_names(self, meanings: dict[int, str]) -> list[int]:
        """The places of the columns that could hold names, in a list that has none headed so."""
        return [
            place
            for place, meaning in meanings.items()
            if meaning in (m.NOTES, m.KINDS)
            and any(cell[0].isalpha() for cell in self._listing.filled_cells(place)[:1])
        ]

    def _precedence(self, place: int) -> tuple[bool, bool, int]:
        """A sort key, by which "Max hits" comes before "Hits", and "AT" before "Armour"."""
        heading = self._listing.header[place].casefold()
        return "max" not in heading, heading in ("armour", "armor"), place

    def _clash(self, place: int, meaning: str, other_place: int, other: str) -> bool:
        """Whether two columns give the same figure, and some row has both."""
        if meaning in m.REPEATABLE or re.split("[ ,]", meaning)[0] != re.split("[ ,]", other)[0]:
            return False
        if meaning != other and meaning.split()[0].rstrip(",") not in (m.AT, "shield", *m.STATS):
            return False
        both = (row for row in self._listing.rows if max(place, other_place) < len(row))
        return any(row[place] and row[other_place] for row in both)
