"""Plays on from a roll for each way that its dice can matter, with the real rules."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, lru_cache

from ...events.combat import CheckSet
from ...events.dice import Dice
from ...events.parts import total
from ...events.rolls import RollMade, RollRequested
from ..combat.remedies import HEALING
from ..kernel.chances import throws
from ..kernel.play import Play

Throw = tuple[tuple[int, ...], float]
"""Faces, and the chance of all the throws that they stand for."""

_FURTHEST = 400  # open-ended dice get further than this once in 100,000 throws


def check_in_hand(play: Play) -> tuple[RollRequested, CheckSet] | None:
    """The roll and the terms of the check that waits for its dice, if that is what waits."""
    request = _first_open_roll(play)
    terms = play.note(f"{request.key} set", CheckSet) if request else None
    return (request, terms) if request and terms and request.dice.count == 1 else None


def healing_in_hand(play: Play) -> RollRequested | None:
    """The roll for healing that waits for its dice, if that is what waits."""
    request = _first_open_roll(play)
    return request if request and request.key == HEALING else None


def _first_open_roll(play: Play) -> RollRequested | None:
    return next((roll.request for roll in play.scene.open_rolls.values()), None)


def with_faces(play: Play, request: RollRequested, faces: tuple[int, ...]) -> Play:
    """A copy of the play, with no events yet, in which the roll has these faces."""
    trial = play.trial()
    trial.emit(RollMade(roll=request.roll, source="entered", sides=request.dice.sides, faces=faces))
    return trial.trial()


def telling_throws(
    dice: Dice, terms: CheckSet, result_of: Callable[[tuple[int, ...]], object]
) -> Iterator[Throw]:
    """One throw for each run of totals that have the same result, the highest first.

    A check grades by bands of its total, so where two totals agree, so do all between them.
    """
    needed, result_of = total(terms.needs) - total(terms.parts) + terms.under, cache(result_of)
    for lane in _lanes(dice, terms.unmodified):
        passing = sum(dice.value(faces) >= needed for faces, _ in lane)
        for throws_in_turn in filter(None, (lane[:passing], lane[passing:])):
            start = 0
            for end in (*_changes(throws_in_turn, result_of), len(throws_in_turn)):
                yield throws_in_turn[start][0], sum(c for _, c in throws_in_turn[start:end])
                start = end


def _changes(lane: list[Throw], result_of: Callable[[tuple[int, ...]], object]) -> list[int]:
    """Each place whose result differs from that of the place before it, found by halving."""
    if result_of(lane[0][0]) == result_of(lane[-1][0]):
        return []
    if len(lane) == 2:
        return [1]
    half = len(lane) // 2
    later = _changes(lane[half:], result_of)
    return [*_changes(lane[: half + 1], result_of), *(half + place for place in later)]


@lru_cache(maxsize=16)
def _lanes(dice: Dice, unmodified: tuple[int, ...]) -> list[list[Throw]]:
    """The throws by falling value. A first die that overrules the total has a list of its own."""
    lanes: defaultdict[int, dict[int, Throw]] = defaultdict(dict)
    for faces, chance in throws(dice):
        lane = lanes[faces[0] if faces[0] in unmodified else 0]
        value = max(-_FURTHEST, min(dice.value(faces), _FURTHEST))
        first, so_far = lane.get(value, (faces, 0.0))
        lane[value] = first, so_far + chance
    return [[lane[value] for value in sorted(lane, reverse=True)] for lane in lanes.values()]
