"""Effects in words, both ways: `+5 hits, stunned 2 rounds, bleeding 1, -10`."""

import re
from collections.abc import Iterable, Mapping

import msgspec

from ..events.effects import Effects
from ..events.errors import InputError
from .limits import LONGEST_CELL
from .phrases import TAKEN, Value, scan

_FILLER = re.compile(r"\b(?:and|foe|is|none|no effect)\b|[-,;.!']", re.IGNORECASE)


def parse_effects(text: str) -> Effects:
    """Read effects in words or in the books' symbols. Raises InputError unless all is read."""
    if len(text) > LONGEST_CELL:
        raise InputError(f"The effects are over the limit of {LONGEST_CELL:,} characters.")
    findings, rest = scan(" ".join(text.split()), prose=False)
    for piece in rest.split(TAKEN):
        if _FILLER.sub("", piece).strip():
            raise InputError(
                f'"{piece.strip(" ,;")[:60]}" is not an effect that critlog knows. Write effects'
                ' like this: "+5 hits, stunned 2 rounds, bleeding 1, -10 for 3 rounds".'
            )
    effects, repeated = combine(finding.values for finding in findings)
    if repeated:
        raise InputError(f"The effects give two different values for {repeated[0]}.")
    return effects


def combine(parts: Iterable[Mapping[str, Value]]) -> tuple[Effects, list[str]]:
    """The effects of all parts, and the fields they disagree on. The last value given stands."""
    values: dict[str, Value] = {}
    repeated: list[str] = []
    for part in parts:
        repeated += [f.replace("_", " ") for f, v in part.items() if values.get(f, v) != v]
        values |= part
    try:
        return msgspec.convert(values, Effects), repeated
    except msgspec.ValidationError as error:
        raise InputError(f"An effect is out of range: {str(error).replace('$.', '')}.") from error


def describe_effects(effects: Effects) -> str:
    """Words that `parse_effects` reads back as the same effects. Empty if there are none."""
    e = effects
    parry_at = f" at {e.must_parry_penalty}" if e.must_parry_penalty else ""
    penalty_lasts = "" if e.penalty_rounds is None else f" for {_rounds(e.penalty_rounds)}"
    bonus_lasts = "" if e.bonus_rounds == 1 else f" for {_rounds(e.bonus_rounds)}"
    phrases: list[tuple[object, str]] = [
        (e.hits, f"+{e.hits} hit{'' if e.hits == 1 else 's'}"),
        (e.stun, f"stunned {_rounds(e.stun)}"),
        (e.no_parry, f"no parry {_rounds(e.no_parry)}"),
        (e.must_parry or parry_at, f"must parry {_rounds(e.must_parry)}{parry_at}"),
        (e.bleed, f"bleeding {e.bleed}"),
        (e.penalty or penalty_lasts, f"-{-e.penalty}{penalty_lasts}"),
        (e.bonus or bonus_lasts, f"+{e.bonus} bonus{bonus_lasts}"),
        (e.downed, "downed"),
        (e.prone, "prone"),
        (e.disarmed, "disarmed"),
        (e.useless, f"{e.useless} useless"),
        (e.breaks, f"{e.breaks} broken"),
        (e.unconscious, "unconscious"),
        (e.dies_in, f"dies in {_rounds(e.dies_in or 0)}"),
        (e.dies_in == 0, "dies at once"),
        (e.grade or e.wound, " ".join(filter(None, (e.grade, e.wound, "wound")))),
    ]
    return ", ".join(phrase for applies, phrase in phrases if applies)


def _rounds(count: int) -> str:
    return f"{count} round{'' if count == 1 else 's'}"
