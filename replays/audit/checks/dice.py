"""Each roll's faces follow from a secret that was committed to before anyone knew the nonce."""

import re
from collections.abc import Iterator
from itertools import islice

from ....events.dice import NONCE_BYTES, SECRET_BYTES, commitment, faces_from
from ....events.rolls import RollAbandoned, RollCalled, RollMade, WitnessPassed
from ..findings import Finding, failed
from ..reading import Call, Reading, Trail
from .registry import Checks

checks = Checks()
_MOST_SIDES = 256  # a face comes from one byte
_MOST_FACES = 1000


@checks.on(RollCalled)
def called_once_with_a_fresh_secret(reading: Reading, called: RollCalled) -> Iterator[Finding]:
    roll, trail = called.roll, reading.rolls[called.roll]
    if trail.open_call or trail.made or trail.given_up:
        yield failed("dice", reading.seq, f"Roll #{roll} is called a second time.", roll)
    if earlier := reading.commitments.get(called.commitment):
        words = f"Roll #{roll} has the secret of roll #{earlier.called.roll} again."
        yield failed("dice", reading.seq, words, roll)


@checks.on(WitnessPassed)
def passed_by_its_witness(reading: Reading, passed: WitnessPassed) -> Iterator[Finding]:
    call = reading.rolls[passed.roll].open_call
    if call is None or call.witness != passed.silent:
        words = f"Roll #{passed.roll} passes on from {passed.silent}, who was not asked."
        yield failed("dice", reading.seq, words, passed.roll)


@checks.on(RollAbandoned)
def abandoned_unmade(reading: Reading, abandoned: RollAbandoned) -> Iterator[Finding]:
    if reading.rolls[roll := abandoned.roll].made:
        yield failed("dice", reading.seq, f"Roll #{roll} is abandoned after it was made.", roll)


@checks.on(RollMade)
def made_as_called(reading: Reading, made: RollMade) -> Iterator[Finding]:
    trail = reading.rolls[made.roll]
    if fault := _shape_fault(trail, made) or _origin_fault(trail, made):
        yield failed("dice", reading.seq, f"Roll #{made.roll} {fault}.", made.roll)


def _shape_fault(trail: Trail, made: RollMade) -> str | None:
    if trail.made or trail.given_up:
        return "is made a second time" if trail.made else "is made after it was abandoned"
    if not (0 < made.sides <= _MOST_SIDES and 0 < len(made.faces) <= _MOST_FACES):
        return "is no roll of any dice"
    dice = trail.request.event.dice if trail.request else None
    if dice and not (dice.sides == made.sides and dice.is_whole_roll(made.faces)):
        return f"shows {_listed(made.faces)}, which is no whole roll of {dice.label}"
    return None


def _origin_fault(trail: Trail, made: RollMade) -> str | None:
    call = trail.open_call
    if made.source == "entered":
        return "is entered by hand after the host called it" if call else None
    if call is None:
        return "is made with no commitment before it"
    return _witness_fault(call, made) or _faces_fault(call, made)


def _witness_fault(call: Call, made: RollMade) -> str | None:
    if made.source == "house":
        if call.witness is not None:
            return f"is made by the house, though {call.witness} was its witness"
        return "is made by the house, yet has a nonce" if made.nonce else None
    if made.by is None or made.by != call.witness:
        return f"names {made.by} as its witness, who was not asked"
    return None if _is_hex(made.nonce, NONCE_BYTES) else "is witnessed, yet has no proper nonce"


def _faces_fault(call: Call, made: RollMade) -> str | None:
    secret = bytes.fromhex(made.secret or "") if _is_hex(made.secret, SECRET_BYTES) else None
    if secret is None or commitment(secret) != call.called.commitment:
        return f"has another secret than the one committed to in event {call.seq}"
    source = faces_from(secret, bytes.fromhex(made.nonce or ""), made.sides)
    if (faces := tuple(islice(source, len(made.faces)))) != made.faces:
        return f"shows {_listed(made.faces)}, but its secret and nonce give {_listed(faces)}"
    return None


def _is_hex(text: str | None, size: int) -> bool:
    return re.fullmatch(f"[0-9a-f]{{{2 * size}}}", text or "") is not None


def _listed(faces: tuple[int, ...]) -> str:
    return ", ".join(map(str, faces))
