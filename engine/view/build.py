"""Builds each seat's view of a fight."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from msgspec.structs import replace

from ...events.combat import ActionBegun
from ...events.seats import GM, Seat
from ...tables.library import Library
from ..forms import Prompt
from ..outlook import Sight
from ..play import Question
from ..registry import clock_of
from ..running import open_questions
from ..state import Fight
from .cards import card_of
from .tools import tools_for
from .types import OpenDispute, SeatState, View, Waiting


def view_for(fight: Fight, seat: Seat, tables: Library | None = None) -> View:
    return views_for(fight, [seat], tables)[seat]


def views_for(
    fight: Fight, seats: Iterable[Seat], tables: Library | None = None
) -> dict[Seat, View]:
    """Without tables, as in a replay, the views have no prompts and no tools."""
    questions = open_questions(fight, tables) if tables else ()

    @cache
    def prompt_at(place: int) -> Prompt:
        return questions[place].prompt()

    def prompts_for(seat: Seat) -> dict[str, Prompt]:
        if seat.role == "gm":
            return {q.id: prompt_at(place) for place, q in enumerate(questions)}
        own = (p for p, q in enumerate(questions) if seat.role == "player" and q.seat == seat.name)
        return {questions[place].id: _for_a_player(prompt_at(place)) for place in own}

    return {seat: _view(Sight(fight, seat), questions, prompts_for(seat), tables) for seat in seats}


def _view(
    sight: Sight,
    questions: tuple[Question, ...],
    prompts: dict[str, Prompt],
    tables: Library | None,
) -> View:
    scene, record, clock = sight.scene, sight.fight.record, clock_of(sight.rules)
    board = {body.id: card_of(sight, body) for body in sight.present}
    state, winner = standing_of(sight)
    players = dict.fromkeys(body.sheet.player for body in sight.present if body.sheet.player)
    return View(
        name=scene.name,
        clock=clock.name,
        round=scene.moment.round,
        step=scene.moment.step,
        state=state,
        winner=winner,
        acting=_acting(sight),
        order=tuple(body.id for body in clock.turn_order(scene) if body.id in board),
        board=board,
        track=clock.track(sight),
        waiting=tuple(dict.fromkeys(_waiting(sight, q) for q in questions if not q.optional)),
        seats=tuple(SeatState(p, p in record.connected, p in record.physical) for p in players),
        disputes=tuple(
            OpenDispute(id, d.roll, d.by, d.reason) for id, d in record.disputes.items()
        ),
        prompts=prompts,
        tools=tools_for(sight, tables) if tables else {},
    )


def standing_of(sight: Sight) -> tuple[Literal["live", "paused", "aftermath", "ended"], str | None]:
    """How the fight stands, and who has won, going by those whom the seat knows of."""
    scene = sight.scene
    sides = {body.sheet.side for body in sight.present}
    standing = {body.sheet.side for body in sight.present if body.standing}
    decided = len(standing) < min(2, len(sides))
    winner = next(iter(standing), None) if decided else None
    if scene.ended or scene.paused:
        return "ended" if scene.ended else "paused", winner
    return "aftermath" if decided else "live", winner


def _acting(sight: Sight) -> str | None:
    if not sight.scene.tasks:
        return None
    begun = sight.scene.tasks[0].begun
    who = sight.scene.combatants.get(begun.who or "")
    is_secret = isinstance(begun, ActionBegun) and begun.order.free
    return who.id if who and sight.knows_of(who) and not is_secret else None


def _waiting(sight: Sight, question: Question) -> Waiting:
    """Players learn that the GM is busy, and not with whom or what."""
    if sight.seat.role == "gm":
        return Waiting(question.seat or GM.name, question.what, question.who)
    if question.seat is None:
        return Waiting(GM.name, "decide")
    seen = question.who is not None and sight.knows_of(sight.scene.combatants[question.who])
    return Waiting(question.seat, question.what, question.who if seen else None)


def _for_a_player(prompt: Prompt) -> Prompt:
    return replace(prompt, fields=tuple(field for field in prompt.fields if not field.gm_only))
