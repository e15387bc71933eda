"""Effects in words, both ways: `+5 hits, stunned 2 rounds, bleeding 1, -10`."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

import msgspec

from ..events.effects import Effects
from ..events.errors import InputError
from .editions import Edition
from .limits import LONGEST_CELL
from .phrases import TAKEN, FoundPhrase, Value, scan

_FILLER = re.compile(r"\b(?:and|foe|is|none|no effect)\b|[-,;.!']", re.IGNORECASE)
_WORDS_THAT_ADD = frozenset(("hits", "bleed"))
_SYMBOLS_THAT_ADD = _WORDS_THAT_ADD | {
    *("stun", "no_parry", "must_parry", "penalty", "bonus"),
    *("stun_25", "stun_50", "stun_75", "fatigue", "grapple"),
}


def effect_values(text: str, edition: Edition) -> dict[str, Value]:
    """The values of just those fields of `Effects` that a text gives. Raises InputError."""
    if len(text) > LONGEST_CELL:
        raise InputError(f"The effects are over the limit of {LONGEST_CELL:,} characters.")
    findings, rest = scan(" ".join(text.split()), prose=False, edition=edition)
    for piece in rest.split(TAKEN):
        if _FILLER.sub("", piece).strip():
            raise InputError(
                f'"{piece.strip(" ,;")[:60]}" is not an effect that critlog knows. Write effects'
                ' like this: "+5 hits, stunned 2 rounds, bleeding 1, -10 for 3 rounds".'
            )
    parts, clashes = add_up(findings)
    if repeated := [*combine(parts)[1], *clashes]:
        raise InputError(f"The effects give two different values for {repeated[0]}.")
    return {field: value for part in parts for field, value in part.items()}


def add_up(findings: Iterable[FoundPhrase]) -> tuple[list[dict[str, Value]], list[str]]:
    """The terms of a list with like ones added, as in `+3H - +4H`, and the fields that clash.

    Symbols clash when one field comes with different terms, as in `(-10) - 3(-10)`.
    """
    sums: dict[tuple[bool, tuple[tuple[str, Value], ...]], dict[str, Value]] = {}
    for finding in findings:
        adding = _SYMBOLS_THAT_ADD if finding.phrase.symbol else _WORDS_THAT_ADD
        terms = {field: value for field, value in finding.values.items() if field not in adding}
        total = sums.setdefault((finding.phrase.symbol, tuple(terms.items())), terms)
        for field in finding.values.keys() & adding:
            total[field] = int(total.get(field, 0)) + int(finding.values[field])
    uses = Counter(field for (is_symbol, _), total in sums.items() if is_symbol for field in total)
    clashes = sorted(field.replace("_", " ") for field, count in uses.items() if count > 1)
    return list(sums.values()), clashes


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
    """The effects in words that `effect_values` reads back, or "" if there are none."""
    e = effects
    parry_at = f" at {e.must_parry_penalty}" if e.must_parry_penalty else ""
    penalty_lasts = "" if e.penalty_rounds is None else f" for {_rounds(e.penalty_rounds)}"
    bonus_lasts = "" if e.bonus_rounds == 1 else f" for {_rounds(e.bonus_rounds)}"
    phrases: list[tuple[object, str]] = [
        (e.hits, f"+{e.hits} hit{'' if e.hits == 1 else 's'}"),
        (e.stun, f"stunned {_rounds(e.stun)}"),
        (e.stun_75, f"stunned {_rounds(e.stun_75)} [-75]"),
        (e.stun_50, f"stunned {_rounds(e.stun_50)} [-50]"),
        (e.stun_25, f"stunned {_rounds(e.stun_25)} [-25]"),
        (e.stagger, "stagger" if e.stagger == 1 else f"stagger {e.stagger}"),
        (e.no_parry, f"no parry {_rounds(e.no_parry)}"),
        (e.must_parry or parry_at, f"must parry {_rounds(e.must_parry)}{parry_at}"),
        (e.bleed, f"bleeding {e.bleed}"),
        (e.penalty or penalty_lasts, f"-{-e.penalty}{penalty_lasts}"),
        (e.bonus or bonus_lasts, f"+{e.bonus} bonus{bonus_lasts}"),
        (e.fatigue, f"fatigue({e.fatigue})"),
        (e.grapple, f"grapple {e.grapple}%"),
        (e.knockback, f"knockback {e.knockback}'"),
        (e.downed, "downed"),
        (e.prone, "prone"),
        (e.disarmed, "disarmed"),
        (e.useless, f"{e.useless} useless"),
        (e.breaks, f"{e.breaks} broken"),
        (e.breakage == 0, "breakage"),
        (e.breakage, f"breakage({e.breakage or 0:+})"),
        (e.unconscious, "unconscious"),
        (e.dies_in, f"dies in {_rounds(e.dies_in or 0)}"),
        (e.dies_in == 0, "dies at once"),
        (e.grade or e.wound, " ".join(filter(None, (e.grade, e.wound, "wound")))),
        (e.location, f"location: {e.location}"),
        (e.side, f"side: {e.side}"),
    ]
    return ", ".join(phrase for applies, phrase in phrases if applies)


def _rounds(count: int) -> str:
    return f"{count} round{'' if count == 1 else 's'}"
