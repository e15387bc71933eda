"""Spoils sound documents, to see what their readers make of it."""

from copy import deepcopy

ODDITIES = [None, True, -1, 0, 7, 2**70, 1.5, "", "\x00", "<b>", "é" * 300, [], {}, [[]], {"": {}}]
ODDITIES += [100_000, -100_000, 2**53, "-", "1d0", "0/0", [None]]  # at or inside the limits


def places_in(value):
    keys = value if type(value) is dict else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def spoiled(document, rng):
    """A copy in which one value is odd, missing or another's. Now and then it is left sound."""
    places = list(places_in(document := deepcopy(document)))
    if places and (kind := rng.random()) < 0.85:
        holder, key = rng.choice(places)
        if kind < 0.6:
            holder[key] = deepcopy(rng.choice(ODDITIES))
        elif kind < 0.7:
            other, other_key = rng.choice(places)
            holder[key] = deepcopy(other[other_key])
        else:
            del holder[key]
    return document
