"""Reads attacks, such as `63 sp`, `75MBi 100 / 55MCl 60` or `broadsword +60`."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from ....events.reading import quoted
from ...kernel.hooks import System
from ...kernel.sheet_entries import Entry
from .cells import NpcDraft, is_nothing, number_in, with_plain_dashes
from .codes import ANY_WEAPON, Codes, ListedWeapon
from .meanings import has_shorthand

_BETWEEN = re.compile(r"(?:[/,;|&]| and | or )(?![^(]{0,40}\))", re.IGNORECASE)
# With no punctuation, the next attack starts as the first did: with its OB, or with its weapon.
_BEFORE_AN_OB = re.compile(r"(?<=[a-z)]) (?=\+?\d+ ?[a-z]{2})", re.IGNORECASE)
_AFTER_AN_OB = re.compile(r"(?<=\d) (?=[a-z][a-z ]{1,30}[- +]\d)", re.IGNORECASE)
_OB = r"([-+]? ?\d{1,4})(?:\.0)?"
_WORDS = r"((?:2[- ]?h|[^\W\d])(?:\D{0,60}?)(?:grade \d)?)"
_OB_FIRST = re.compile(rf"{_OB}[ :(-]*{_WORDS}(?:[ (]*(\d{{1,3}}) ?%?\)?)?", re.IGNORECASE)
_OB_LAST = re.compile(rf"{_WORDS}(?:[ :=(@]|- | at )*{_OB}\)?", re.IGNORECASE)
_NO_ATTACK = re.compile(r"\+?0+ ?(?:x+|-+)|x+", re.IGNORECASE)
_FILLER = re.compile(r"\bOB\b:?|(?<=\d)OB\b|\bwith (?:an? )?|[*\u2020\u2021]|\.$", re.IGNORECASE)
_DICE = re.compile(r"\(? ?(\d{1,2}d\d{1,3}(?: ?[-+] ?\d{1,3})?) ?\)?")
_MARKS = {
    "times": re.compile(r"\((\d{1,2}) ?[x\u00d7]\)|\(?(?<![a-z])[x\u00d7] ?(\d)\b\)?", re.I),
    "multiplier": re.compile(r"\((\d) ?D\)"),
}
_AT_ONCE, _NEXT_ROUND = re.compile(r"\u00ab|<<?"), re.compile(r"\u221a")
_MOST_IN_A_CELL = 20
_MOST_MAGIC = 30


@dataclass(frozen=True)
class ListedAttack:
    """One attack as a cell has it. The weapon or the OB may be in another column."""

    text: str
    heading: str = ""
    words: str = ""
    ob: int | None = None
    keys: Entry = field(default_factory=Entry)  # others of the attack's own
    follows: str = ""  # "at once" or "next round", after a critical by the attack before it


@dataclass
class AttackColumns:
    """What the columns that belong together, such as Weapon 2 and OB 2, hold in one row."""

    is_missile: bool
    weapons: list[ListedAttack] = field(default_factory=list[ListedAttack])
    obs: list[ListedAttack] = field(default_factory=list[ListedAttack])
    keys: Entry = field(default_factory=Entry)


def attacks_in(cell: str, heading: str) -> list[ListedAttack]:
    """The attacks in a cell, without those that stand for none, such as `0xx`."""
    between = map(str.strip, _BETWEEN.split(with_plain_dashes(cell), maxsplit=_MOST_IN_A_CELL))
    gaps = ((each, _AFTER_AN_OB if each[:1].isalpha() else _BEFORE_AN_OB) for each in between)
    parts = (part for each, gap in gaps for part in gap.split(each, _MOST_IN_A_CELL))
    return [
        _attack_in(part, heading)
        for part in parts
        if not is_nothing(part) and not _NO_ATTACK.fullmatch(part)
    ]


def _attack_in(text: str, heading: str) -> ListedAttack:
    """The OB, the weapon's words and the marks of one attack."""
    keys: Entry = {}
    rest = _FILLER.sub(" ", text)
    for key, mark in (*_MARKS.items(), ("damage", _DICE)):
        if found := mark.search(rest):
            value = found[found.lastindex or 0]
            keys[key], rest = int(value) if key in _MARKS else value, mark.sub(" ", rest, 1)
    follows = (
        "at once" if _AT_ONCE.search(rest) else "next round" if _NEXT_ROUND.search(rest) else ""
    )
    rest = " ".join(_NEXT_ROUND.sub(" ", _AT_ONCE.sub(" ", rest)).split())
    attack = ListedAttack(text, heading, rest, None, keys, follows)
    if (ob := number_in(rest)) is not None:
        return replace(attack, words="", ob=ob)
    if re.fullmatch(r"2[- ]?h(?:anded)?(?:[- ]sword)?|.*grade \d", rest, re.IGNORECASE):
        return attack  # its digit is no OB
    if found := _OB_LAST.fullmatch(rest):
        return replace(attack, words=found[1].strip(), ob=number_in(found[2]))
    if found := _OB_FIRST.fullmatch(rest):
        chance = {"chance": int(found[3])} if found[3] else {}
        words = found[2].strip() if "(" in found[2] else found[2].strip(" )")
        return replace(attack, words=words, ob=number_in(found[1]), keys=keys | chance)
    return attack


def add_attacks(npc: NpcDraft, groups: list[AttackColumns], system: System, codes: Codes) -> None:
    """Gives the NPC its attacks, and names each one that can't be read."""
    _move_bows(groups, codes)
    lines: list[Entry] = []
    names = Counter[str]()
    for group in groups:
        before: Entry | None = None
        for attack in _paired(group, npc, codes):
            if has_shorthand(system) and (line := _both(attack, lines)):
                lines.append(line)
            elif line := _line(attack, group, npc, system, codes):
                names[line["weapon"]] += 1
                if (number := names[line["weapon"]]) > 1:
                    line["name"] = f"{line['weapon']} {number}"
                _link(before, line, attack, npc)
                lines.append(line)
            before = line
    npc.entry["attack"] = lines
    if not lines:
        npc.warnings.append("It has no attack")


def _move_bows(groups: list[AttackColumns], codes: Codes) -> None:
    """Gives a missile OB that names no weapon the bow that stands among the other weapons."""
    for missile in (g for g in groups if g.is_missile and g.obs and not g.weapons):
        for group in (g for g in groups if not g.is_missile and not missile.obs[0].words):
            bare = (each for each in group.weapons if each.ob is None)
            bows = [each for each in bare if (w := codes.weapon(each.words)) and w.is_missile]
            missile.weapons += bows
            group.weapons = [each for each in group.weapons if each not in bows]


def _paired(group: AttackColumns, npc: NpcDraft, codes: Codes) -> list[ListedAttack]:
    """The attacks of a weapon column and an OB column, matched in their order."""
    named = [each for each in group.obs if each.words]
    bare = [each for each in group.obs if not each.words]
    if not bare:
        return _without_echoes(group.weapons + named, codes)
    attacks: list[ListedAttack] = []
    for weapon, ob in zip_longest(group.weapons, bare):
        lacks_one = weapon and not ob and weapon.ob is None and codes.weapon(weapon.words)
        if lacks_one and len(bare) == 1:
            ob = bare[0]  # one OB for several weapons
        if weapon is None or ob is None or not _takes_ob(weapon, ob):
            attacks += filter(None, (weapon, ob))
            continue
        if weapon.ob not in (None, ob.ob):
            npc.assumed.append(f'the OB under {ob.heading}, not the figure in "{weapon.text}"')
        text = f"{weapon.text} {ob.text}"
        attacks.append(replace(weapon, text=text, ob=ob.ob, keys=weapon.keys | ob.keys))
    return attacks + named


def _takes_ob(weapon: ListedAttack, ob: ListedAttack) -> bool:
    """Whether a weapon has no other OB of its own. The figure in "+10 mace" is its magic."""
    is_magic = "+" in weapon.text and (weapon.ob or 0) <= _MOST_MAGIC
    return bool(weapon.words) and (weapon.ob in (None, ob.ob) or is_magic)


def _without_echoes(attacks: list[ListedAttack], codes: Codes) -> list[ListedAttack]:
    """The attacks without words that only name another's weapon again, as in "60 claw/talon"."""
    named = [((weapon := codes.weapon(each.words)) and weapon.name, each) for each in attacks]
    armed = {name for name, each in named if name and each.ob is not None}
    return [each for name, each in named if each.ob is not None or name not in armed]


def _line(
    attack: ListedAttack, group: AttackColumns, npc: NpcDraft, system: System, codes: Codes
) -> Entry | None:
    """The entry of one attack, or None if it went into the notes."""
    known = system.list_format
    weapon = codes.weapon(attack.words) if attack.words else ListedWeapon(ANY_WEAPON)
    keys = group.keys | attack.keys
    if not has_shorthand(system):
        weapon = ListedWeapon(attack.words or ANY_WEAPON)  # its own reader knows its weapons
    is_foreign = "damage" in keys and "damage" not in known.attack_keys
    if weapon is None and attack.ob is not None and (weapon := codes.weapon_among(attack.words)):
        npc.remarks.append(f"{attack.heading}: {attack.text}")
    if weapon is None or is_foreign:
        is_code = weapon is None and attack.ob is not None
        npc.set_aside(attack.heading, attack.text, attack.words if is_code else "")
        return None
    if attack.ob is None and has_shorthand(system):
        npc.remarks.append(f"{attack.heading}: {attack.text}")
        npc.warnings.append(f"{quoted(attack.text)} has no OB, and is in the notes")
        return None
    if group.is_missile and attack.ob == 0 and not attack.words:
        return None  # how a list says that there is no missile
    if (name := weapon.name) == ANY_WEAPON:
        name = known.missile_weapon if group.is_missile else known.melee_weapon
        npc.assumed.append(f"a {name}, where no weapon is named")
    npc.assumed += filter(None, [weapon.doubt])
    given = {"weapon": name, known.attack_keys["ob"]: attack.ob, "rank": weapon.rank} | keys
    return {key: value for key, value in given.items() if value is not None}


def _both(attack: ListedAttack, lines: list[Entry]) -> Entry | None:
    """The entry for `both 10`, which makes the two attacks before it, or None for any other."""
    if attack.words.casefold() != "both" or len(lines) < 2 or not 0 < (attack.ob or 0) <= 100:
        return None
    first, second = (line.get("name", line["weapon"]) for line in lines[-2:])
    return lines[-2] | {"name": f"{first} and {second}", "chance": attack.ob, "along_with": second}


def _link(before: Entry | None, line: Entry, attack: ListedAttack, npc: NpcDraft) -> None:
    """Makes an attack that is marked so follow a critical by the one before it."""
    if attack.follows and before is None:
        npc.warnings.append(f'"{attack.text}" follows no attack, and stands by itself')
    elif attack.follows and before is not None:
        before["follow_up"] = line.get("name", line["weapon"])
        before |= {"follow_up_next_round": True} if attack.follows == "next round" else {}
        line.setdefault("chance", 0)
