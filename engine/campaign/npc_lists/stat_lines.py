"""Reads stat lines and blocks as adventures print them, with their fields in any order."""

import re
from dataclasses import dataclass, field

from ....events.errors import InputError
from ....tables.importing.sheets import clean
from ....tables.limits import LONGEST_CELL, MOST_ROWS
from . import meanings as m
from .attacks import attacks_in
from .cells import with_plain_dashes
from .codes import Codes
from .listing import HeadedRows, listing_of

# The heading of each field, by its meaning.
_FIGURES = {
    m.LEVEL: "Level",
    m.HITS: "Hits",
    m.AT: "AT",
    m.DB: "DB",
    "pp": "PP",
    "ac": "AC",
    "initiative": "Init",
    "Qu": "Qu",
    "SD": "SD",
    "Co": "Co",
}
_TEXTS = {
    m.NAME: "Name",
    m.AT: "AT",
    m.SHIELD_ON_TOP: "Shield",
    m.IMMUNE: "Immune",
    m.KINDS: "Kind",
    m.SIZE: "Size",
    m.CRITICALS: "Crit",
    m.SIZE_AND_CRITICALS: "Size/Crit",
    m.NOTES: "Notes",
    m.WEAPON: "Attacks",
    m.OB: "OB",
    m.MISSILE_WEAPON: "Missile",
    m.MISSILE_OB: "Missile OB",
}
_ATTACKS = ("Attacks", "OB", "Missile", "Missile OB")
_LISTS = (*_ATTACKS, "Immune", "Notes")
_ONLY_WITH_A_COLON = (m.NAME, m.KINDS, m.NOTES)


def _labels(meanings: set[str], *more: str) -> str:
    """A pattern for any heading of these meanings, the longest first."""
    known = [*(h for h, meaning in m.HEADINGS.items() if meaning in meanings), *more]
    words = (re.findall(r"\w+", h) for h in sorted(known, key=len, reverse=True) if h != "hit")
    spelled = "|".join(r"[ ./(-]{0,2}".join(each) for each in words)
    return rf"(?<![^\W\d])(?:{spelled})(?![^\W\d])"


_LABEL = _labels(set(_FIGURES))
_VALUE = r"[-+]?\d{1,3}(?:,\d{3}(?!\d)|\d*)(?:[.-]\d+)?(?:(?-i:[A-H]|s)(?![^\W\d]))?\*?"
_WITH_DB = rf"(?:[a-z]{{2}} ?/ ?)?{_VALUE}(?: ?\([-+]?\d+[s*]*\)|/[-+]?\d+)?[s*]*(?![^\W\d]{{2}}|/)"
_FIGURE = re.compile(
    rf"(?P<label>{_LABEL})\)?\.? ?[:=]? ?(?P<value>{_WITH_DB}|n/a\b)"
    rf"|(?<![\w.])(?P<ordinal>\d+)(?:st|nd|rd|th)[ -](?:level|lvl)\b"
    rf"|(?<![\w.])(?P<before>{_VALUE}) ?(?P<after>{_LABEL})"
    # In "Guard 2 Lvl 3 Hits 52", each figure belongs to the label before it.
    rf"(?!(?:\.? ?{_VALUE} ?{_LABEL}){{0,6}}\)?\.? ?"
    rf"(?:[:=]|{_VALUE}(?!\d| ?{_LABEL}| ?OB(?![ :=]*[-+]?\d))))"
    r"(?! ?(?:/|per ) ?r)",
    re.IGNORECASE,
)
_PLAIN_LABELS = _labels(set(_TEXTS) - {*_ONLY_WITH_A_COLON}, "melee ob", "ob melee", "ob missile")
_TEXT_LABEL = re.compile(
    rf"((?:{_labels(set(_ONLY_WITH_A_COLON))})(?= ?[:=])|{_PLAIN_LABELS})(?:\d(?=:))?\)? ?[:=]? ?",
    re.IGNORECASE,
)
_BREAK = "\n"  # no line has one, so it stands where a figure was taken out
_BETWEEN = re.compile(r"[\n;|\u2022\u00b7]|,(?![^(\n]{0,40}\))|\.(?: |$)| -+ ")
_BULLET = re.compile(r"^(?:[-*#>\u2022]+|\d{1,2}[.)]) |\*\*|__")
_COUNTED = re.compile(
    r"(?P<a>\d{1,3}) ?[x\u00d7]? (?P<rest>\D.*)"
    r"|(?P<name>.+?) (?:\((?P<b>\d{1,3})\)|\(?[x\u00d7] ?(?P<c>\d{1,3})\)?)"
)
_SHIELD = re.compile(r"(?:with |and |an? )*((?:no|target|normal|full|wall|\+\d+) )?shield", re.I)
_BEFORE_A_NAME = re.compile(r"(?<=[.;] )(?=[A-Z][^.:;,]{1,40}:)")
_HITS = re.compile(_labels({m.HITS}), re.IGNORECASE)
_MOST_WORDS = 5  # of a name on a line of its own, or of an attack


@dataclass
class _Npc:
    fields: dict[str, str] = field(default_factory=dict[str, str])
    warnings: list[str] = field(default_factory=list[str])
    text: str = ""
    open_list: str = ""  # the field that words with no label may go on with

    def add(self, heading: str, value: str) -> None:
        """Gives the NPC a field. A second figure of one kind is not read, and is named."""
        if heading in _LISTS:
            self.fields[heading] = "; ".join(filter(None, (self.fields.get(heading), value)))
        elif heading == "AT" and value[:1].isdigit() != self.fields.get("AT", value)[:1].isdigit():
            number, words = sorted((value, self.fields["AT"]), key=lambda v: not v[:1].isdigit())
            self.fields["AT"] = number
            self.add("Notes", words)
        elif self.fields.setdefault(heading, value) != value:
            self.add("Notes", f"{heading} {value}")
            self.warnings.append(f'A second figure, "{heading} {value}", is in the notes')

    @property
    def is_npc(self) -> bool:
        """Whether this is more than prose that happens to speak of hits or a level."""
        figures = self.fields.keys() & {*_FIGURES.values(), *_ATTACKS}
        return len(figures) > 1 or ("Hits" in figures and ":" in self.text)


def stat_line_listing(text: str, codes: Codes, left_out: list[str]) -> HeadedRows | None:
    """A row for each NPC in the text, or None if none has hits. `left_out` gains the other lines.

    Raises InputError for too many lines.
    """
    lines = [clean(_BULLET.sub("", line.strip().replace("\t", "; "))) for line in text.splitlines()]
    if sum(map(bool, lines)) > MOST_ROWS * 2:
        raise InputError(f"The text is over the limit of {MOST_ROWS * 2:,} lines.")
    found = _blocks([part for line in lines for part in _one_npc_each(line)], codes)
    npcs = [each for each in found if each.is_npc]
    if not any("Hits" in each.fields for each in npcs):
        return None
    left_out += (each.text for each in found if not each.is_npc)
    listing = listing_of([_with_count(_with_name(each.fields)) for each in npcs])
    listing.warnings = {place: each.warnings for place, each in enumerate(npcs)}
    return listing


def _one_npc_each(line: str) -> list[str]:
    """The line in parts, if it runs on from one NPC to the next, as a paragraph does."""
    parts = [""]
    for sentence in _BEFORE_A_NAME.split(line):
        is_another = _HITS.search(parts[-1]) and not _TEXT_LABEL.match(sentence)
        if is_another and not re.match(_LABEL, sentence, re.IGNORECASE):
            parts.append(sentence)
        else:
            parts[-1] += sentence
    return parts if len(_HITS.findall(line)) > 1 else [line]


def _blocks(lines: list[str], codes: Codes) -> list[_Npc]:
    """The text in blocks, each of which starts at a name. Some are only prose."""
    blocks: list[_Npc] = []
    after_gap = True
    for line in lines:
        if not line:
            after_gap = True
            continue
        name, rest = _split_name(with_plain_dashes(line[:LONGEST_CELL]), codes)
        if blocks and name and not after_gap and _is_remark(blocks[-1], line, rest):
            blocks[-1].add("Notes", line)
            continue
        if not blocks or name or _starts_anew(blocks[-1], rest):
            blocks.append(_Npc({"Name": name} if name else {}, text=line))
        _read_fields(blocks[-1], rest, codes)
        if len(line) > LONGEST_CELL:
            blocks[-1].add("Notes", line[LONGEST_CELL:])
        after_gap = False
    return blocks


def _is_remark(last: _Npc, line: str, rest: str) -> bool:
    """Whether a line is a sentence about the last NPC, or a field such as "Skills: climbing"."""
    if _FIGURE.search(rest) or re.search(r"\bOB\b", rest):
        return False
    is_heading = last.text == last.fields.get("Name") and len(last.text.split()) <= _MOST_WORDS
    is_sentence = line.endswith(".") and len(line.split()) > 2
    return (last.fields.keys() > {"Name"} or is_heading) and (is_sentence or ": " in line)


def _starts_anew(last: _Npc, line: str) -> bool:
    """Whether a line that starts with no name is of another NPC than the last."""
    figures = {_heading_of(found) for found in _FIGURE.finditer(line)}
    label = _TEXT_LABEL.match(line)
    figures |= {"Name"} if label and m.usual_meaning(label[1]) == m.NAME else set[str]()
    return bool(figures & last.fields.keys() & {"Name", "Hits", "Level"})


def _split_name(line: str, codes: Codes) -> tuple[str, str]:
    """The name that a line starts with, if any, and the rest of the line."""
    first = _BETWEEN.split(line, maxsplit=1)[0]
    label = _TEXT_LABEL.match(line)
    is_labelled = label and re.search(r"[:=]|(?<![a-z] )to |[-+\d]$", line[: label.end() + 1])
    is_attack = _is_attack(first, codes) and ":" not in first and not _FIGURE.search(first)
    if is_labelled or is_attack or _SHIELD.fullmatch(first):
        return "", line
    ends = [found.start() for found in [_FIGURE.search(line)] if found]
    ends += [found.start() for found in [re.search(r":|\bOB\b|[;|]", line)] if found]
    name, rest = line[: min(ends, default=len(line))], line[min(ends, default=len(line)) :]
    if name.count("(") > name.count(")"):
        name, rest = name[: name.rindex("(")], line[name.rindex("(") + 1 :]
    cut = re.search(r", | [-/] ", name)
    if cut and _is_attack(_FIGURE.sub(";", line[cut.end() :]), codes):
        name, rest = name[: cut.start()], line[cut.end() :]
    return name.strip(" ,.:;-=/[{"), rest.lstrip(":")


def _heading_of(figure: re.Match[str]) -> str:
    label = figure["label"] or figure["after"] or "level"
    return _FIGURES[m.usual_meaning(label) or ""]


def _read_fields(npc: _Npc, text: str, codes: Codes) -> None:
    def take(figure: re.Match[str]) -> str:
        is_a_word = figure["label"] == "at" and re.search(r"[a-z] $", text[: figure.start()])
        if is_a_word and not (text.islower() and figure["value"].isdigit()):
            return figure[0]  # as in "flees at 10 hits"
        npc.add(_heading_of(figure), figure["value"] or figure["ordinal"] or figure["before"])
        return _BREAK

    for part in _BETWEEN.split(_FIGURE.sub(take, text)):
        if part := _without_stray_brackets(part):
            _read_words(npc, part, codes)


def _read_words(npc: _Npc, words: str, codes: Codes) -> None:
    """Reads one stretch between punctuation, which may hold several labels."""
    if shield := _SHIELD.fullmatch(words):
        return npc.add("Shield", (shield[1] or "yes").strip())
    if _is_attack(words, codes) and not _TEXT_LABEL.search(re.sub(r"(?<=.)\bOB\b", "", words)):
        npc.open_list = npc.open_list if npc.open_list in _ATTACKS else "OB"
        return npc.add(npc.open_list, words)
    unlabelled, *labelled = _TEXT_LABEL.split(words)
    if unlabelled and not (any(labelled[1::2]) and _is_attack(unlabelled, codes)):
        return _read_unlabelled(npc, words, codes)
    if unlabelled:
        _read_words(npc, unlabelled.strip(), codes)
    for label, value in zip(labelled[::2], labelled[1::2], strict=True):
        heading = _TEXTS[m.usual_meaning(label) or ""]
        npc.open_list = heading if heading in _LISTS else ""
        if value := value.strip() or ("yes" if heading == "Shield" else ""):
            npc.add(heading, value)
    return None


def _read_unlabelled(npc: _Npc, words: str, codes: Codes) -> None:
    is_short = len(words.split()) <= _MOST_WORDS
    if npc.open_list in _ATTACKS and is_short and re.match(r"\+?\d|.* \+\d", words):
        npc.add(npc.open_list, words)
    elif npc.open_list == "Immune" and codes.immunity(words):
        npc.add("Immune", words)
    elif re.fullmatch(r"[TSMLH] ?/ ?(?:LA|SL|II?|-)?[#@]?", words):
        npc.add("Size/Crit", words)
    elif len(words) > 3 and (size := codes.size(words)):
        npc.add("Size", size)
    elif len(words) > 3 and codes.armour(words):
        npc.add("AT", words)
    else:
        npc.add("Notes", words)
        npc.open_list = ""


def _is_attack(words: str, codes: Codes) -> bool:
    """Whether the words are an OB with a weapon that is known, or with the label OB after it."""
    attack = next(iter(attacks_in(words, "")), None)
    is_a_stat = re.match(r"(?!OB)[A-Z]\w\b", words)  # "St 88" is no sting
    if attack is None or attack.ob is None or is_a_stat:
        return False
    return bool(codes.weapon(attack.words)) or "OB" in attack.text


def _without_stray_brackets(words: str) -> str:
    words = words.strip(" :=-/[]{}")
    if words.count(")") > words.count("("):
        words = words.strip(") ")
    return words.strip("( ") if words.count("(") > words.count(")") else words


def _with_name(fields: dict[str, str]) -> dict[str, str]:
    """The fields with their first stray words as the name, if the line started with a figure."""
    first, _, rest = fields.get("Notes", "").partition("; ")
    if "Name" in fields or len(first.split()) > _MOST_WORDS:
        return {"Name": ""} | fields
    return {"Name": first} | fields | {"Notes": rest}


def _with_count(fields: dict[str, str]) -> dict[str, str]:
    """The fields with the number in a name such as "3 thugs" or "Thug (3)" set apart."""
    if not (found := _COUNTED.fullmatch(fields.get("Name", ""))):
        return fields
    name, count = found["rest"] or found["name"], found["a"] or found["b"] or found["c"]
    return fields | {"Name": name, "Count": count}
