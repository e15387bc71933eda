"""Small pieces of English that many lines share."""

from collections.abc import Iterable

from ...engine.kernel.words import counted, signed
from ...events.parts import Part
from ..story import ShownRoll


def sentence(words: str) -> str:
    """The words with a full stop, unless they already end a sentence."""
    return words if words.endswith((".", "!", "?", '."', '!"', '?"')) else f"{words}."


def sentences(*each: str) -> str:
    """These texts as sentences in one line. Empty ones are left out."""
    return " ".join(map(sentence, filter(None, each)))


def listed(*items: str) -> str:
    """These items with commas between them. Empty ones are left out."""
    return ", ".join(filter(None, items))


def capital(words: str) -> str:
    """The words with their first letter in upper case, and the rest as they are."""
    return words[:1].upper() + words[1:]


def aside(words: str) -> str:
    """The words in brackets after a space, or nothing if there are none."""
    return f" ({words})" if words else ""


def quoted(words: str) -> str:
    """The words in quotation marks, or nothing if there are none."""
    return f'"{words}"' if words else ""


def hits(count: int) -> str:
    """A number of hits in words, as in "1 hit" and "3 hits"."""
    return counted(count, "hit")


def hits_left(count: int | None) -> str:
    """The hits that someone has left in words, or nothing if they are not known."""
    if count is None:
        return ""
    return f"{hits(count)} left" if count >= 0 else f"Down to {count} hits"


def terms(parts: Iterable[Part]) -> str:
    """Parts in words, such as `OB +130, parry -30`."""
    return ", ".join([f"{part.label} {signed(part.value)}" for part in parts])


def rolled(number: int, roll: ShownRoll | None) -> str:
    """A roll in words: `roll #14 97+41`, or `roll #3 04-97-03` if it is open-ended downward."""
    if roll is None:
        return f"roll #{number} sealed"
    joint = "+" if roll.value == sum(roll.faces) else "-"
    faces = joint.join(f"{face:02}" if roll.sides == 100 else str(face) for face in roll.faces)
    remarks = listed(
        "the same dice" if roll.reused else "",
        "" if roll.reroll_of is None else f"in place of #{roll.reroll_of}",
    )
    return f"roll #{number} {faces}{aside(remarks)}"


def changed_by(rules: tuple[str, ...]) -> str:
    """The words that name the rules which changed a blow, or nothing if none did."""
    return f"changed by {' and '.join(map(quoted, rules))}" if rules else ""
