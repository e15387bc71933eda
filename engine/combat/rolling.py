"""Open rolls: which the host deals, which a seat rolls by hand, and taking their faces in."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from ...events.commands import Fact
from ...events.decoys import UNSEEN_ROLLS
from ...events.errors import InputError
from ...events.reading import whole_number
from ...events.rolls import (
    FaceEntered,
    RollAbandoned,
    RollCalled,
    RollMade,
    SeatConnected,
    SeatLeft,
)
from ...events.seats import GM, player
from ..kernel import audience
from ..kernel.forms.fields import Field
from ..kernel.outlook import Sight
from ..kernel.play import Form, Play, Question, Response
from ..kernel.state import Fight, OpenRoll


def rolls_to_deal(fight: Fight) -> list[OpenRoll]:
    """The open rolls that are the host's to call and make."""
    return [roll for roll in fight.scene.open_rolls.values() if not entered_by(fight, roll)]


def entered_by(fight: Fight, roll: OpenRoll) -> str | None:
    """The seat that rolls this with physical dice. Called and unseen rolls are the host's."""
    request = roll.request
    if roll.commitment is not None or not fight.record.physical or request.roll > UNSEEN_ROLLS:
        return None
    seat = fight.scene.combatants[request.who].sheet.player if request.who else None
    if seat is None or not audience.includes(request.audience, player(seat), fight.record):
        seat = GM.name
    return seat if seat in fight.record.physical else None


def physical_rolls(play: Play) -> Iterator[Question]:
    """A question for each open roll whose dice a seat is to enter by hand."""
    for roll in play.scene.open_rolls.values():
        if seat := entered_by(play.fight, roll):
            yield _question(play.fight, roll, seat)


def attest(play: Play, fact: Fact) -> None:
    """Logs a fact that the host vouches for. Raises InputError if it does not fit the fight."""
    if isinstance(fact, SeatConnected | SeatLeft):
        play.emit(fact)
        return
    if (roll := play.scene.open_rolls.get(fact.roll)) is None:
        raise InputError(f"Roll {fact.roll} is not open.")
    if isinstance(fact, RollCalled) and roll.commitment is not None:
        raise InputError(f"Roll {fact.roll} has been called already.")
    if isinstance(fact, RollMade):
        dice = roll.request.dice
        if fact.sides != dice.sides or not dice.is_whole_roll(fact.faces):
            faces = ", ".join(map(str, fact.faces))
            raise InputError(f"{faces} is no roll of {dice.label}, as roll {fact.roll} needs.")
        fact = replace(fact, audience=roll.request.audience)
    play.emit(fact)


def abandon_rolls(play: Play, reason: Literal["undo", "skipped", "fight ended"]) -> None:
    """Emits a `RollAbandoned` for every open roll."""
    for number in play.scene.open_rolls:
        play.emit(RollAbandoned(roll=number, reason=reason))


def _question(fight: Fight, roll: OpenRoll, seat: str) -> Question:
    request, dice = roll.request, roll.request.dice
    field = Field(
        key="face", label=f"d{dice.sides}", kind="number", min=0, max=dice.sides, required=True
    )

    def form() -> Form:
        sight = Sight(fight, GM if seat == GM.name else player(seat))
        whose = f"{sight.name(request.who)}: " if request.who else ""
        return Form(f"{whose}roll for {request.label}", (field,), _what_to_roll(roll))

    def accept(play: Play, response: Response) -> None:
        face = whole_number(response.values((field,))["face"], field.label, _least(dice.sides))
        faces = (*roll.entered, face or dice.sides)
        number, seen_by = request.roll, request.audience
        if dice.needs_more(faces):
            play.emit(FaceEntered(roll=number, face=faces[-1], by=response.by, audience=seen_by))
        else:
            made = RollMade(
                roll=number, source="entered", sides=dice.sides, faces=faces, by=response.by
            )
            play.emit(replace(made, audience=seen_by))

    return Question(
        id=f"roll-{request.roll}-{len(roll.entered)}",
        kind="roll",
        what="roll the dice",
        form=form,
        accept=accept,
        who=request.who,
        seat=None if seat == GM.name else seat,
    )


def _least(sides: int) -> int:
    """The least that may be typed for a die: ten-sided ones show 0 for their highest face."""
    return 0 if sides in (10, 100) else 1


def _what_to_roll(roll: OpenRoll) -> str:
    dice, entered = roll.request.dice, roll.entered
    so_far = ", ".join(map(str, entered))
    if dice.count > 1:
        which = f"Die {len(entered) + 1} of {dice.label}."
        return f"{which} So far: {so_far}." if entered else which
    if entered:
        direction = "subtracted" if dice.goes_down(entered[0]) else "added"
        return f"{so_far} is open-ended. Roll again: it will be {direction}."
    return f"Roll {dice.label}." + (" 00 is 100." if dice.sides == 100 else "")
