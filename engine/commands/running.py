"""Runs a fight on from a command, until it needs an answer."""

from ...events.errors import InputError
from ...events.event import GM_ONLY
from ...events.rulings import NoteAdded, Paused, Resumed
from ...events.seats import HOST, TACTICS
from ..combat.next_step import do_next_step
from ..combat.sealed_declarations import hidden_last
from ..kernel.play import Play, Response, Waiting

MOST_ROUNDS_UNATTENDED = 100


def run(play: Play) -> None:
    """Does step after step, until the fight ends or waits for a seat or the dice."""
    give_up_at = play.scene.moment.round + MOST_ROUNDS_UNATTENDED
    while play.fight.is_playable:
        try:
            _do_next_or_pause(play)
        except Waiting as waiting:
            if not _answer_by_tactics(play, waiting):
                return
        if play.scene.moment.round > give_up_at and not play.scene.paused:
            play.emit(Paused(by=HOST.name))


def _do_next_or_pause(play: Play) -> None:
    """Does the next step, or pauses the fight.

    A step that can't be done, such as a look-up in a missing column, is left to the GM.

    Only going on with it is refused, and not the player's answer or the roll that led up to it.
    """
    fight, done = play.fight, len(play.events)
    try:
        do_next_step(play)
    except InputError as error:
        if done and isinstance(play.events[done - 1], Resumed):
            raise
        play.fight, play.events[done:] = fight, []
        play.emit(Paused(by=HOST.name))
        advice = f"{error} Change a sheet and go on, or skip this step."
        play.emit(NoteAdded(text=advice, by=HOST.name, audience=GM_ONLY))


def _answer_by_tactics(play: Play, waiting: Waiting) -> bool:
    """Answers for the combatants that are left to the tactics. Returns whether any was asked."""
    if play.scene.paused or not (autopilot := play.record.autopilot):
        return False
    automatic = [q for q in waiting.questions if q.automatic and q.who in autopilot]
    for question in hidden_last(play.fight, automatic):
        question.accept(play, Response(TACTICS))
    return bool(automatic)
