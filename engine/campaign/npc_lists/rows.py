"""Reads one row of a list as the entry of an NPC."""

import re
from collections import Counter
from typing import Any

from ....events.errors import InputError
from ....events.limits import LONGEST_NAME, LONGEST_TEXT, MOST_COMBATANTS
from ....events.reading import quoted, read
from ....tables.importing.report import Column
from ....tables.places import at_place
from ...kernel.hooks import System
from . import defences
from . import meanings as m
from .attacks import AttackColumns, ListedAttack, add_attacks, attacks_in
from .cells import NO, YES, NpcDraft, is_nothing, number_in, with_plain_dashes
from .codes import Codes
from .listing import LONGEST_FIGURES

# The letter after a level or hits says how much a creature's kind varies. The figure is the usual.
_WITH_A_LETTER = re.compile(r"(.*\d) ?(?:\(?[A-Za-z]\)?|st|nd|rd|th)?\*?")
_STAT_AND_BONUS = re.compile(r"(\d{1,3}) ?[(/] ?([-+]?\d{1,3})\)?")
_FURTHER_BONUSES = re.compile(r"(?<=\d)(?:/[-+]\d+)+")  # d20 works out the +1 of "+6/+1"
_SIZES = (m.SIZE, m.SIZE_SETS_CRITICALS, m.SIZE_AND_CRITICALS)
_TEXTS = (m.NAME, m.NOTES, m.FOR_THE_PLAYER, m.LEFT_OUT)
_NO_PLAYER = ("gm", "npc")
_STATS = range(1, 103)
_AVERAGE_STAT = 50
_FIRST_MISSILE = 100  # the number that a missile's columns go by, so that they come last


class RowReader:
    """Reads the rows under one header."""

    def __init__(
        self,
        header: list[str],
        columns: list[Column],
        system: System,
        codes: Codes,
        for_fight: bool,
    ) -> None:
        self._columns, self._system, self._codes = columns, system, codes
        self._headings = [
            own or column.heading for own, column in zip(header, columns, strict=True)
        ]
        self._for_fight = for_fight
        self._types, self._scales = m.sheet_keys(system), m.at_scales()
        self._attack_numbers = _attack_numbers(header, columns)
        self._meanings = {column.meaning for column in columns}

    def read(self, row: list[str], npc: NpcDraft) -> None:
        """Fills in the NPC from its row. Raises InputError for a vital figure that is amiss."""
        groups: dict[int, AttackColumns] = {}
        for place, (column, cell) in enumerate(zip(self._columns, row, strict=False)):
            heading, meaning = self._headings[place], column.meaning
            if not cell or (is_nothing(cell) and meaning not in self._scales):
                continue
            if len(cell) > LONGEST_FIGURES and meaning not in _TEXTS:
                npc.set_aside(heading, cell)
                continue
            with at_place(heading):
                if (number := self._attack_numbers.get(place)) is None:
                    self._read_cell(npc, heading, meaning, cell)
                else:
                    group = groups.setdefault(number, AttackColumns(number >= _FIRST_MISSILE))
                    self._read_attack(npc, group, heading, meaning, cell)
        if "hits" not in npc.entry:
            raise InputError("It has no hits.")
        add_attacks(npc, [groups[n] for n in sorted(groups)], self._system, self._codes)
        if m.has_shorthand(self._system):
            defences.take_shield_out_of_db(npc, self._system)
            by_size = m.SIZE_SETS_CRITICALS in self._meanings
            defences.settle_criticals(
                npc, by_size=by_size, has_large_tables="criticals" in self._types
            )
        self._finish(npc)

    def _read_cell(self, npc: NpcDraft, heading: str, meaning: str, cell: str) -> None:
        if meaning in (m.NAME, m.LEFT_OUT) or self._read_defence(npc, heading, meaning, cell):
            return
        if meaning == m.NOTES:
            is_prose = m.usual_meaning(heading) == m.NOTES or re.fullmatch(r"#\d+", heading)
            npc.remarks.append(cell if is_prose else f"{heading}: {cell}")
        elif meaning == m.FOR_THE_PLAYER:
            npc.entry["description"] = cell
        elif meaning == m.KINDS:
            kinds = (kind.strip().lower()[:LONGEST_NAME] for kind in re.split("[,;/]", cell))
            npc.extend("kinds", [*filter(None, kinds)][:20])
        elif meaning in (m.LEVEL, m.HITS):
            _read_level_or_hits(npc, heading, meaning, cell)
        elif meaning in (m.COUNT, m.EXPERIENCE):
            self._read_tally(npc, heading, meaning, cell)
        elif meaning.partition(" ")[0] in m.STATS:
            self._read_stat(npc, heading, meaning, cell)
        else:
            self._read_plain_key(npc, heading, meaning.replace(" ", "_"), cell)

    def _read_defence(self, npc: NpcDraft, heading: str, meaning: str, cell: str) -> bool:
        """Reads a cell of armour, DB, shield, size or immunities. Returns whether it was one."""
        system, codes = self._system, self._codes
        if meaning in self._scales:
            defences.read_armour(npc, heading, cell, self._scales[meaning], system, codes)
        elif meaning == m.DB:
            defences.read_db(npc, heading, cell)
        elif meaning in (m.SHIELD_IN_DB, m.SHIELD_ON_TOP):
            defences.read_shield(npc, heading, cell, system, in_db=meaning == m.SHIELD_IN_DB)
        elif meaning in _SIZES and m.has_shorthand(system):
            defences.read_size_and_criticals(npc, heading, cell, codes)
        elif meaning == m.CRITICALS:
            defences.read_criticals(npc, heading, cell, codes)
        elif meaning == m.IMMUNE:
            defences.read_immunities(npc, heading, cell, codes)
        else:
            return False
        return True

    def _read_attack(
        self, npc: NpcDraft, group: AttackColumns, heading: str, meaning: str, cell: str
    ) -> None:
        number = number_in(cell)
        if meaning == m.DAMAGE or (meaning == m.AMMO and number is not None):
            group.keys[meaning] = number if meaning == m.AMMO else cell
        elif meaning == m.AMMO or (meaning == m.HEADINGS_OB and number is None):
            npc.set_aside(heading, cell)
        elif meaning == m.HEADINGS_OB:
            weapon = re.sub(r"(?i)\bOB\b", "", heading).strip()
            group.obs.append(ListedAttack(cell, heading, weapon, number))
        else:
            is_whole = m.has_shorthand(self._system)
            found = attacks_in(cell if is_whole else _FURTHER_BONUSES.sub("", cell), heading)
            (group.obs if meaning in (m.OB, m.MISSILE_OB) else group.weapons).extend(found)

    def _read_tally(self, npc: NpcDraft, heading: str, meaning: str, cell: str) -> None:
        """Reads a count, which only a fight keeps, or experience, which only a roster does."""
        number, is_count = number_in(cell), meaning == m.COUNT
        if is_count != self._for_fight:
            npc.remarks.append(f"{heading}: {cell}")
        elif number is None or (is_count and not 1 <= number <= MOST_COMBATANTS):
            npc.set_aside(heading, cell)
        else:
            npc.entry["count" if is_count else "experience"] = number

    def _read_stat(self, npc: NpcDraft, heading: str, meaning: str, cell: str) -> None:
        """Reads a stat or a bonus as whichever of the two the sheet keeps."""
        stat, form = meaning.split()
        key, bonus_for = m.STATS[stat], self._system.list_format.stat_bonus
        both = _STAT_AND_BONUS.fullmatch(with_plain_dashes(cell))
        number = int(both[1]) if both and form == "stat" else number_in(cell)
        if number is None or (form == "stat" and number < 1):
            npc.set_aside(heading, cell)
        elif (key == "co") == (form == "stat") or bonus_for is None:
            npc.entry[key] = number
        elif form == "stat":
            npc.entry[key] = int(both[2]) if both and both[2][0] in "+-" else bonus_for(number)
        else:
            score = min(_STATS, key=lambda s: (abs(bonus_for(s) - number), abs(s - _AVERAGE_STAT)))
            npc.entry[key] = score
            npc.assumed.append(f"Constitution {score} for a bonus of {number:+d}")

    def _read_plain_key(self, npc: NpcDraft, heading: str, key: str, cell: str) -> None:
        """Reads a key of the sheet as an encounter would. What it refuses goes into the notes."""
        if key == "player" and cell.casefold() in _NO_PLAYER:
            return
        word, number = cell.casefold(), number_in(cell)
        readings: list[Any] = [cell, "yes" if word in YES else "no" if word in NO else cell]
        readings += [self._codes.size(cell), [each.strip() for each in re.split("[,;/]", cell)]]
        readings += [] if number is None else [number, {"hits": number}]
        for value in filter(lambda each: each is not None, readings):
            try:
                read(self._system.spelled_out({key: value}, key)[key], self._types[key], key)
            except InputError:
                continue
            is_words = number is None or value != cell or key in ("player", "side", "alias", "dr")
            npc.entry[key] = value if is_words else number
            return
        if key == self._system.list_format.telltale:
            raise InputError(f"{quoted(cell)} is not a whole number.")
        npc.set_aside(heading, cell)

    def _finish(self, npc: NpcDraft) -> None:
        """Lists the figures that the row lacks, and writes the notes."""
        defence = {"at": "AT 1", "db": "DB 0"} if m.has_shorthand(self._system) else {"ac": "AC 10"}
        defaults = {"level": "level 1"} | defence
        npc.assumed += (words for key, words in defaults.items() if key not in npc.entry)
        if npc.remarks:
            npc.entry["notes"] = "; ".join(npc.remarks)
        for key in ("notes", "description"):
            if len(text := npc.entry.get(key, "")) > LONGEST_TEXT:
                npc.entry[key] = text[:LONGEST_TEXT]
                npc.warnings.append(
                    f"The text of its {key} is cut after {LONGEST_TEXT:,} characters"
                )


def _read_level_or_hits(npc: NpcDraft, heading: str, key: str, cell: str) -> None:
    """Reads a figure such as `115` or `115E`. Raises InputError for hits that are none."""
    found = _WITH_A_LETTER.fullmatch(cell)
    if found and (number := number_in(found[1])) is not None:
        npc.entry[key] = number
    elif key == m.HITS:
        raise InputError(f"{quoted(cell)} is not a whole number.")
    else:
        first = re.match(r"\d{1,3}", cell)
        npc.entry[key] = level = int(first[0]) if first else 1
        npc.remarks.append(f"{heading}: {cell}")
        npc.assumed.append(f"level {level} for {quoted(cell)}")


def _attack_numbers(header: list[str], columns: list[Column]) -> dict[int, int]:
    """Which attack each column tells of, by its place. A second Weapon or OB tells of a second."""
    numbers: dict[int, int] = {}
    seen, latest = Counter[str](), 1
    for place, (heading, column) in enumerate(zip(header, columns, strict=True)):
        if (meaning := column.meaning) not in m.ATTACKS:
            continue
        seen[meaning] += 1
        written = re.search(r"(?<!\d)[1-9](?!\d)", heading)
        own = int(written[0]) if written else seen[meaning]
        if meaning == m.HEADINGS_OB:
            latest = _FIRST_MISSILE - 1
        elif meaning in (m.MISSILE_WEAPON, m.MISSILE_OB):
            latest = _FIRST_MISSILE + own
        elif written or meaning in (m.WEAPON, m.OB):
            latest = own
        numbers[place] = latest
    return numbers
