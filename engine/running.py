"""Runs a fight until it needs an answer, and says what it waits for."""

from contextlib import suppress

from ..events.combat import ActionBegun, AttackBegun, CriticalBegun, UpkeepBegun
from ..events.errors import InputError
from ..events.event import GM_ONLY, Event
from ..events.rulings import NoteAdded, Paused, Resumed
from ..events.seats import HOST, TACTICS
from ..tables.library import Library
from .combat.acting import carry_out
from .combat.criticals import resolve_critical
from .combat.declaring import changeable_declarations, owed_declarations, owes_any
from .combat.outcomes import announce_outcome
from .gm.pausing import pause_question
from .play import Play, Question, Response, Waiting
from .registry import clock_of, system_of
from .rolling import physical_rolls
from .state import Fight
from .timing.upkeep import do_upkeep

MOST_ROUNDS_UNATTENDED = 100


def run(play: Play) -> None:
    """Goes on until the fight ends or waits for a seat or the dice."""
    give_up_at = play.scene.moment.round + MOST_ROUNDS_UNATTENDED
    while not play.scene.ended:
        try:
            _do_next_or_pause(play)
        except Waiting as waiting:
            if not _answer_by_tactics(play, waiting.questions):
                return
        if play.scene.moment.round > give_up_at and not play.scene.paused:
            play.emit(Paused(by=HOST.name))


def awaited(fight: Fight, tables: Library) -> tuple[Question, ...]:
    """The questions that the fight waits for."""
    try:
        if not fight.scene.ended and fight.seq:
            _do_next(Play(fight, tables))
    except Waiting as waiting:
        return waiting.questions
    return ()


def next_step(fight: Fight, tables: Library) -> list[Event]:
    """The events of the one thing that the engine does next, unasked. An audit compares them."""
    play = Play(fight, tables)
    with suppress(Waiting):
        if not fight.scene.ended and fight.seq:
            _do_next(play)
    return play.events


def open_questions(fight: Fight, tables: Library) -> tuple[Question, ...]:
    """Those that the fight waits for, and those that may be answered meanwhile."""
    if fight.scene.ended or not fight.seq:
        return ()
    return (*awaited(fight, tables), *changeable_declarations(Play(fight, tables)))


def _do_next_or_pause(play: Play) -> None:
    """A step that can't be done, such as a look-up in a missing column, is left to the GM.

    Only going on with it is refused, and not the player's answer or the roll that led up to it.
    """
    fight, done = play.fight, len(play.events)
    try:
        _do_next(play)
    except InputError as error:
        if done and isinstance(play.events[done - 1], Resumed):
            raise
        play.fight, play.events[done:] = fight, []
        play.emit(Paused(by=HOST.name))
        advice = f"{error} Change a sheet and go on, or skip this step."
        play.emit(NoteAdded(text=advice, by=HOST.name, audience=GM_ONLY))


def _do_next(play: Play) -> None:
    scene = play.scene
    if scene.paused:
        owed = () if scene.tasks else owed_declarations(play)
        raise Waiting([pause_question(play), *physical_rolls(play), *owed])
    if scene.open_rolls:
        raise Waiting(physical_rolls(play))
    if scene.tasks:
        _work_on_task(play)
    elif not announce_outcome(play):
        if owes_any(scene):
            raise Waiting(owed_declarations(play))
        clock_of(play.rules).advance(play)


def _work_on_task(play: Play) -> None:
    task = play.scene.tasks[0]
    match task.begun:
        case ActionBegun():
            carry_out(play, task.begun)
        case AttackBegun():
            system_of(play.rules).resolve_attack(play, task)
        case CriticalBegun():
            resolve_critical(play, task.begun)
        case UpkeepBegun():
            do_upkeep(play, task.begun)
    blow_is_over = isinstance(task.begun, AttackBegun | CriticalBegun) and not play.scene.tasks
    if blow_is_over and play.record.stepwise:
        play.emit(Paused(by=HOST.name))


def _answer_by_tactics(play: Play, questions: tuple[Question, ...]) -> bool:
    autopilot = () if play.scene.paused else play.record.autopilot
    automatic = [q for q in questions if q.automatic and q.who in autopilot]
    for question in automatic:
        question.accept(play, Response(TACTICS))
    return bool(automatic)
