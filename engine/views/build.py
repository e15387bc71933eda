"""Builds each seat's view of a fight."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from ...events.combat import ActionBegun
from ...events.seats import GM, Seat
from ...tables.library import Library
from ..combat import next_step as running
from ..combat.declaring import who_may_change
from ..kernel.forms.fields import Prompt, Tool
from ..kernel.outlook import Sight, Vantage
from ..kernel.play import Question
from ..kernel.state import Fight, Scene
from .board import Board, Boards
from .prompts import Prompts, without_gm_fields
from .tools import tools_cache_key, tools_for
from .types import AwaitedSeat, OpenDispute, SeatState, View
from .undo_step import undo_step

_State = Literal["live", "paused", "aftermath", "ended"]


def view_for(fight: Fight, seat: Seat, tables: Library | None = None) -> View:
    """All that one seat is shown of a fight as it stands."""
    return views_for(fight, [seat], tables)[seat]


def views_for(
    fight: Fight, seats: Iterable[Seat], tables: Library | None = None
) -> dict[Seat, View]:
    """All that each of these seats is shown of a fight as it stands."""
    return Viewer().views(fight, seats, tables)


def changeable_for(fight: Fight, seat: Seat, tables: Library) -> list[Prompt]:
    """The prompts that `View.changeable` counts. Any blow may alter them all, and few are used."""
    optional = [question for question in running.open_questions(fight, tables) if question.optional]
    prompts = [question.prompt() for question in _open_to(seat, optional)]
    return prompts if seat.role == "gm" else list(map(without_gm_fields, prompts))


class Viewer:
    """Builds the views of one fight again and again. What has not changed is the same object."""

    def __init__(self) -> None:
        self._boards = Boards()
        self._prompts = Prompts()
        self._tools: dict[Seat, dict[str, Tool]] = {}
        self._tools_cache_key: object = None

    def views(
        self, fight: Fight, seats: Iterable[Seat], tables: Library | None = None
    ) -> dict[Seat, View]:
        """Each seat's view. Without tables, as in a replay, it has no prompts and no tools."""
        awaited = list(running.awaited(fight, tables)) if tables else []
        changers = (
            list(who_may_change(fight.scene).values()) if tables and not fight.scene.ended else []
        )
        forms = self._prompts.of(awaited, fight, tables) if tables else {}
        self._boards.turn_to(fight)
        cache_key = self._boards.version, tables, tools_cache_key(fight)
        if cache_key != self._tools_cache_key:
            self._tools_cache_key, self._tools = cache_key, {}
        shared: dict[tuple[Vantage, int], View] = {}  # by vantage and `changeable`
        views: dict[Seat, View] = {}
        for seat in seats:
            sight = Sight(fight, seat)
            if ((vantage := self._boards.vantage(sight)), 0) not in shared:
                shared[vantage, 0] = _shared_view(sight, self._boards.board(sight), awaited)
            prompts = forms
            if forms and seat.role != "gm":
                own = _open_to(seat, awaited)
                prompts = {q.id: self._prompts.for_player(forms[q.id]) for q in own}
            changeable = _count_for(seat, changers)
            if (tools := self._tools.get(seat)) is None:
                tools = self._tools[seat] = tools_for(sight, tables) if tables else {}
            if (vantage, changeable) not in shared:
                shared[vantage, changeable] = replace(shared[vantage, 0], changeable=changeable)
            views[seat] = shared[vantage, changeable]
            if prompts or tools:
                views[seat] = replace(
                    views[seat],
                    prompts=prompts,
                    tools=tools,
                    undo=undo_step(sight) if seat.role == "gm" else None,
                    option_lists=self._prompts.lists_for(prompts.values()),
                )
        return views


def _shared_view(sight: Sight, board: Board, awaited: list[Question]) -> View:
    """The part of a view that is the same for all seats that know the same."""
    scene, record, clock = sight.scene, sight.fight.record, sight.rules.clock
    state, winner = _standing(scene, board.cards)
    return View(
        name=scene.name,
        clock=scene.rules.pinned.clock,
        round=scene.moment.round,
        step=scene.moment.step,
        state=state,
        winner=winner,
        acting=_acting(sight),
        order=board.order,
        board=board.cards,
        track=clock.track(sight),
        waiting=_waiting_for(sight, awaited),
        seats=_seat_states(board.players, record.connected, record.physical),
        disputes=tuple(
            OpenDispute(id, d.roll, d.by, d.reason) for id, d in record.disputes.items()
        ),
        prompts={},
        changeable=0,
        tools={},
    )


@lru_cache(maxsize=64)
def _seat_states(
    players: tuple[str, ...], connected: tuple[str, ...], physical: frozenset[str]
) -> tuple[SeatState, ...]:
    return tuple(SeatState(name, name in connected, name in physical) for name in players)


def _standing(scene: Scene, known: Container[str]) -> tuple[_State, str | None]:
    """How the fight stands, and who has won, going by those whom the seat knows of."""
    outcome = scene.outcome_among(known)
    winner = outcome.winner if outcome else None
    if scene.ended or scene.paused:
        return "ended" if scene.ended else "paused", winner
    return "aftermath" if outcome else "live", winner


def _acting(sight: Sight) -> str | None:
    if not sight.scene.tasks:
        return None
    begun = sight.scene.tasks[0].begun
    who = sight.scene.combatants.get(begun.who or "")
    is_secret = isinstance(begun, ActionBegun) and begun.order.free
    return who.id if who and sight.knows_of(who) and not is_secret else None


def _waiting_for(sight: Sight, awaited: Iterable[Question]) -> tuple[AwaitedSeat, ...]:
    """Who holds things up, with the GM last so that its place tells nothing of whom it plays."""
    waiting = dict.fromkeys(_waiting(sight, question) for question in awaited)
    return tuple(sorted(waiting, key=lambda one: one.seat == GM.name))


def _waiting(sight: Sight, question: Question) -> AwaitedSeat:
    """A question as a seat may know it. Players learn that the GM is busy, but not with what."""
    if sight.seat.role == "gm":
        return AwaitedSeat(question.seat or GM.name, question.what, question.who)
    unseen = question.who is not None and not sight.knows_of(sight.scene.combatants[question.who])
    if question.seat is None or unseen:
        return AwaitedSeat(GM.name, "decide")
    return AwaitedSeat(question.seat, question.what, question.who)


def _open_to(seat: Seat, questions: list[Question]) -> list[Question]:
    if seat.role == "gm":
        return questions
    return [q for q in questions if q.seat == seat.name] if seat.role == "player" else []


def _count_for(seat: Seat, changers: list[str | None]) -> int:
    if seat.role == "gm":
        return len(changers)
    return changers.count(seat.name) if seat.role == "player" else 0
