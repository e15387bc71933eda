"""The engine's working copy of a fight while it carries out one command.

A rule is straight-line code that calls `roll` and `ask` as if the answers were at hand. When one
is not, the call raises Waiting. The answer later arrives as an event and is filed with the task,
and the rule runs again from its top. So a rule must emit nothing before its last `roll` or `ask`,
unless the state shows that it has not done so already.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Literal, TypeVar

from msgspec import Struct

from ...events.actions import Values
from ...events.dice import Dice
from ...events.event import EVERYONE, GM_ONLY, Audience, Event
from ...events.fight import Answered, TablePinned
from ...events.rolls import RollRequested, RollReused
from ...events.rulings import Revealed
from ...tables.critical import CriticalTable
from ...tables.library import Library, Table
from . import audience
from .combatant import Combatant
from .evolve import evolve
from .folds.updates import CLOCK_TASK
from .forms.fields import Field, Prompt
from .forms.filling import fill
from .state import Fight, Notes, Record, Roll, Scene

if TYPE_CHECKING:
    from .ruleset import Ruleset

E = TypeVar("E", bound=Event)


class Response(Struct, frozen=True):
    """An answer to one question. No rows takes the defaults."""

    by: str
    rows: tuple[Values, ...] = ()
    as_gm: bool = False
    force: bool = False

    def values(self, fields: tuple[Field, ...]) -> Values:
        return fill(fields, self.rows[0] if self.rows else {}, self.as_gm)


class Form(Struct, frozen=True):
    title: str
    fields: tuple[Field, ...]
    detail: str = ""
    most_rows: int = 1
    previous: tuple[Values, ...] = ()
    declared: tuple[Values, ...] = ()
    group: str = ""
    verb: str = ""


class Question(Struct, frozen=True, kw_only=True):
    """An open prompt, and what to do with its answer. The form is only built when it is needed."""

    id: str
    kind: Literal["declare", "choose", "roll"]
    what: str  # for the list of who is holding things up; it gives nothing away
    form: Callable[[], Form]
    accept: Callable[["Play", Response], None]
    who: str | None = None
    seat: str | None = None  # the player who answers; the GM always may
    key: str = ""  # what a rule asked it under
    automatic: bool = False  # the built-in tactics may answer for `who`
    optional: bool = False

    def prompt(self) -> Prompt:
        form = self.form()
        return Prompt(
            id=self.id,
            kind=self.kind,
            title=form.title,
            fields=form.fields,
            who=self.who,
            seat=self.seat,
            detail=form.detail,
            most_rows=form.most_rows,
            optional=self.optional,
            previous=form.previous,
            declared=form.declared,
            group=form.group,
            verb=form.verb,
        )


class Waiting(Exception):  # noqa: N818 - no error: this is how the engine comes to rest
    """The fight cannot go on until these are answered, or with none, until the dice are dealt."""

    def __init__(self, questions: Iterable[Question] = ()) -> None:
        self._questions = questions

    @property
    def questions(self) -> tuple[Question, ...]:
        """The questions waited for.

        They are only listed when wanted, which in an audit is seldom.
        """
        self._questions = tuple(self._questions)
        return self._questions


class Call(Struct, frozen=True, kw_only=True):
    """A roll that a rule needs. `key` tells it from the others of its task."""

    key: str
    dice: Dice
    label: str
    who: str | None
    target: str | None = None
    audience: Audience = EVERYONE  # narrowed to those who know of `who` and `target`
    shared_with: tuple[int, ...] = ()  # other tasks that take the same roll
    unseen: bool = False  # numbered apart, so that it leaves no gap among the others

    @property
    def secret(self) -> bool:
        return self.audience == GM_ONLY


class Play:
    def __init__(self, fight: Fight, tables: Library) -> None:
        self.fight = fight
        self.tables = tables
        self.events: list[Event] = []

    def __getitem__(self, who: str) -> Combatant:
        return self.fight.scene.combatants[who]

    @property
    def scene(self) -> Scene:
        return self.fight.scene

    @property
    def record(self) -> Record:
        return self.fight.record

    @property
    def rules(self) -> "Ruleset":
        return self.fight.scene.rules

    @property
    def standing(self) -> list[Combatant]:
        return [c for c in self.scene.combatants.values() if c.standing]

    @property
    def task(self) -> int:
        """The id of the task in hand. With none open, the clock is at work."""
        return self.scene.tasks[0].id if self.scene.tasks else CLOCK_TASK

    @property
    def notes(self) -> Notes:
        return self.scene.tasks[0].notes if self.scene.tasks else self.scene.clock_notes

    def note(self, key: str, kind: type[E]) -> E | None:
        note = self.notes.get(key)
        return note if isinstance(note, kind) else None

    def emit(self, event: Event) -> int:
        """Adds an event to the fight, and gives its seq."""
        self.fight = evolve(self.fight, event)
        self.events.append(event)
        return self.fight.seq

    def trial(self) -> "Play":
        """A copy of this play to try something on."""
        return Play(self.fight, self.tables)

    def onlookers(self, *who: str | None) -> Audience:
        return audience.onlookers(self.fight, *who)

    def numbers(self, *who: str | None) -> Audience:
        """Who may know the numbers of all of these. Those of a hazard (None) are the GM's."""
        known = EVERYONE
        for one in who:
            known = audience.both(
                known, audience.numbers(self.record, self[one]) if one else GM_ONLY
            )
        return known

    def critical_table(self, name: str) -> CriticalTable:
        """The critical or fumble table of a name, in this fight's edition. Raises InputError."""
        return self.tables.of_edition(self.rules.system.table_edition).critical(name)

    def pin(self, table: Table, seen_by: Audience) -> None:
        """Logs a table's digest for those who see this use of it, unless they have had it."""
        digest = table.digest
        if self.record.pins_seen.isdisjoint({(digest, EVERYONE), (digest, seen_by)}):
            self.emit(
                TablePinned(kind=table.kind, name=table.name, digest=digest, audience=seen_by)
            )

    def question_id(self, key: str) -> str:
        """An id that no other moment of the fight shares, not even the same one after an undo."""
        return f"{self.record.last_undo}-{self.task or self.scene.moment_seq}-{key}"

    def roll(self, call: Call) -> Roll:
        return self.rolls([call])[0]

    def rolls(self, calls: list[Call]) -> list[Roll]:
        """These rolls, which are requested together and in this order.

        Raises Waiting until made.
        """
        for call in calls:
            if call.key not in self.notes:
                self._request(call)
        notes = [self.notes.get(call.key) for call in calls]
        rolls = [note for note in notes if isinstance(note, Roll)]
        if len(rolls) < len(calls):
            raise Waiting
        return rolls

    def ask(self, key: str, what: str, form: Callable[[], Form], who: str | None = None) -> Values:
        """The answer of whoever plays `who`, or with None the GM.

        Raises Waiting until it is given.
        """
        if answered := self.note(key, Answered):
            return answered.values
        task = self.task

        def accept(play: Play, response: Response) -> None:
            play.emit(
                Answered(
                    task=task,
                    key=key,
                    values=response.values(form().fields),
                    by=response.by,
                    who=who,
                    label=what,
                    audience=audience.owner(play[who]) if who else GM_ONLY,
                )
            )

        question = Question(
            id=self.question_id(key),
            kind="choose",
            what=what,
            key=key,
            form=form,
            accept=accept,
            who=who,
            seat=self[who].sheet.player if who else None,
            automatic=who is not None,
        )
        raise Waiting([question])

    def ask_each(
        self, key: str, what: str, forms: dict[str, Callable[[], Form]]
    ) -> dict[str, Values]:
        """Asks several combatants at once, so that none sees another's answer first."""
        answers: dict[str, Values] = {}
        unanswered: list[Question] = []
        for who, form in forms.items():
            try:
                answers[who] = self.ask(f"{key} {who}", what, form, who)
            except Waiting as waiting:
                unanswered += waiting.questions
        if unanswered:
            raise Waiting(unanswered)
        return answers

    def _request(self, call: Call) -> None:
        tasks = (self.task, *call.shared_with)
        seen_by = audience.both(call.audience, self.onlookers(call.who, call.target))
        undone = self._undone_roll(call)
        if undone and undone.dice == call.dice and undone in self.record.spare:
            if seen_by is EVERYONE and undone.request.audience is not EVERYONE:
                self.emit(Revealed(events=undone.seqs))
            self.emit(RollReused(roll=undone.number, tasks=tasks, key=call.key, audience=seen_by))
            return
        record = self.record
        request = RollRequested(
            roll=(record.unseen_rolls_requested if call.unseen else record.rolls_requested) + 1,
            dice=call.dice,
            label=call.label,
            tasks=tasks,
            key=call.key,
            who=call.who,
            target=call.target,
            reroll_of=undone.number if undone else None,
            secret=call.secret,
            audience=seen_by,
        )
        self.emit(request)

    def _undone_roll(self, call: Call) -> Roll | None:
        """The roll that this one repeats: the same roller's, for the same end, in this round."""
        now = self.scene.moment
        same = [
            roll
            for roll in (*self.record.discarded, *self.record.spare)
            if roll.moment.round == now.round and self._repeats(call, roll.request)
        ]
        return min(same, key=lambda roll: (roll.moment != now, _first_number(roll)), default=None)

    def _repeats(self, call: Call, undone: RollRequested) -> bool:
        """Whether a call may take an undone roll.

        A repeat shows it, so its purpose must be no secret.
        """
        if (undone.key, undone.who, undone.secret) != (call.key, call.who, call.secret):
            return False
        may_turn = call.who is not None and undone.target in (None, *self.record.shown)
        return undone.target == call.target or may_turn


def _first_number(roll: Roll) -> int:
    """A roll's place in line, which for a re-roll is that of the roll that it replaced."""
    return roll.request.reroll_of or roll.number
