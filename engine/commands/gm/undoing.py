"""Undo, which takes back a step and all after it, but keeps later corrections of sheets."""

from contextlib import suppress
from itertools import takewhile

from ....events.combat import ActionBegun
from ....events.commands import EditSheet, Undo
from ....events.errors import InputError
from ....events.event import Audience
from ....events.fight import DeclarationPadding
from ....events.rulings import Overridden, ReasonGiven, Undone
from ...combat.joining import keep_up_appearances
from ...combat.pausing import who_sees_task
from ...combat.rolling import abandon_rolls
from ...kernel import audience
from ...kernel.play import Play
from ...kernel.state import Checkpoint, Fight, Record, newest_first, sealed_after
from .editing import changes_between
from .overrides import override
from .wording import remove_note


def undo(play: Play, command: Undo, by: str) -> None:
    """Returns to just before the step that an event belongs to, and pauses there."""
    seq = command.seq and _past_padding(play.fight, command.seq)
    if seq is not None and seq in play.record.notes:
        return remove_note(play, seq)
    checkpoint = _checkpoint_for(play, seq)
    corrections = _sheet_corrections_after(play, checkpoint)
    reason_seen_by = _who_sees_subject(play, seq, checkpoint)
    uses = takewhile(lambda use: use.seq > checkpoint.seq, newest_first(play.record.uses))
    rolls = [use.roll.number for use in uses]
    abandon_rolls(play, "undo")
    undone = play.scene.combatants
    play.emit(Undone(to=checkpoint.seq, by=by, rolls=tuple(reversed(rolls))))
    if command.why:
        play.emit(ReasonGiven(why=command.why, audience=reason_seen_by))
    for who, restored in play.scene.combatants.items():
        keep_up_appearances(play, who, undone[who].sheet, restored.sheet)
    for correction in corrections:
        with suppress(InputError):  # it may have undone the very edit that is now taken back
            override(play, correction, by)
    return None


def _past_padding(fight: Fight, seq: int) -> int:
    """`seq`, or for padding the event after it, since a command's events may begin with padding."""
    lines = sealed_after(fight.sealed, seq - 1)
    padding = {at for at, _, kind, _ in lines if kind is DeclarationPadding}
    return next((at for at in range(seq, fight.seq + 1) if at not in padding), seq)


def _who_sees_subject(play: Play, seq: int | None, checkpoint: Checkpoint) -> Audience:
    """Who sees the line that the GM undoes. Everyone sees a turn, if not how it was declared."""
    opener = checkpoint.opener
    if seq in (None, checkpoint.seq + 1) and isinstance(opener, ActionBegun):
        return who_sees_task(play, opener)
    return audience.of_event(play.fight, seq or checkpoint.seq + 1)


def _sheet_corrections_after(play: Play, undone: Checkpoint) -> list[EditSheet]:
    """The edits of sheets in later steps than the undone one, oldest first."""
    corrections: list[EditSheet] = []
    after = play.scene.combatants
    for step in takewhile(lambda step: step is not undone, newest_first(play.record.checkpoints)):
        before = step.scene.combatants
        who = step.opener.who if isinstance(step.opener, Overridden) else None
        if who and who in undone.scene.combatants and before[who].sheet is not after[who].sheet:
            changes = changes_between(before[who].sheet, after[who].sheet)
            corrections.append(EditSheet(who=who, changes=changes))
        after = before
    return corrections[::-1]


def is_undone(record: Record, seq: int) -> bool:
    """Whether an undo has taken back the event with this seq."""
    return any(to < seq < at for to, at in newest_first(record.undos))


def _checkpoint_for(play: Play, seq: int | None) -> Checkpoint:
    if seq is not None and not 0 < seq <= play.fight.seq:
        raise InputError(f"There is no event {seq}. The last is {play.fight.seq}.")
    if seq is not None and is_undone(play.record, seq):
        raise InputError("That has been undone already.")
    for checkpoint in newest_first(play.record.checkpoints):
        if seq is None or checkpoint.seq < seq <= (checkpoint.until or seq):
            return checkpoint
    raise InputError(
        "There is nothing to undo before that." if seq else "There is nothing to undo."
    )
