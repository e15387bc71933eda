"""A fight that is being played: its state, its clients, and the work between their commands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from operator import attrgetter

from ...engine.commands.decide import Step, decide
from ...engine.commands.running import MOST_ROUNDS_UNATTENDED
from ...engine.kernel.evolve import evolve
from ...engine.kernel.state import Fight
from ...engine.registry import initial_state
from ...events.command import Command
from ...events.commands import Attest, Pause
from ...events.fight import FightEnded
from ...events.log import Log, Stored
from ...events.rulings import Revealed
from ...events.seats import HOST, Seat
from ...events.storage import StorageError
from ...replays.fold import intact_batches
from ...replays.pinned import pinned_library
from ...tables.library import Library
from ..recording.roster_repository import RosterRepository
from ..recording.steps import as_one_step
from .client import Client
from .dealer import Dealer, random_secret
from .errors import BUG, refusal, report, report_bug
from .ports import Scheduler, Timer
from .protocol import Nonce
from .publisher import Publisher
from .slices import run_in_slices

_TIME_SLICE = 0.02  # seconds of dealing, after which other fights and clients get their turn
_RETRY_STORAGE = 2.0


class LiveFight:
    """The state moves only once a step is committed, and clients hear of it only then."""

    def __init__(
        self,
        id: int,
        log: Log,
        repository: RosterRepository,
        tables: Library,
        scheduler: Scheduler,
        on_ended_or_reopened: Callable[[], None],
    ) -> None:
        """It is of no use before `load` has run to its end, and `use_tables` after that."""
        self.id = id
        self.state: Fight = initial_state
        self.tables = tables
        self.clients: list[Client] = []
        self._log = log
        self._repository = repository
        self._scheduler = scheduler
        self._on_ended_or_reopened = on_ended_or_reopened
        self._dealer = Dealer(id, log.call_secrets(id), random_secret)
        self._publisher = Publisher(log, id)
        self._timer: Timer | None = None
        self._stopped = False
        self._stuck_on: str | None = None
        self._last_attended_round = 0
        self._tally_is_due = False
        self._is_tallying = False

    def load(self) -> Iterator[None]:
        """Reads the fight, yielding between batches. Raises StorageError if it is damaged."""
        batch: Sequence[Stored] = ()
        for batch in intact_batches(self._log, self.id):
            for stored in batch:
                self.state = evolve(self.state, stored.event)
                self._note(stored)
            yield
        if len(batch) == self.state.seq:  # so a new fight's stories share its state's sheets
            self._publisher.keep(batch)
        self._last_attended_round = self.state.scene.moment.round
        self._dealer.await_return(self._scheduler.now())

    @property
    def idle(self) -> bool:
        """Whether nobody looks at the fight and no work on it is left, so it can be unloaded."""
        return not self.clients and self._timer is None and not self._is_tallying

    def use_tables(self, tables: Library) -> None:
        """Takes the tables that the fight has not pinned from this library."""
        self.tables = pinned_library(self._log, self.state, tables)

    def await_players(self) -> None:
        """Holds a new fight's first dice briefly, until its players have turned to it."""
        self._dealer.await_arrival(self._log.players(self.id), self._scheduler.now())

    def join(self, client: Client) -> None:
        self.clients.append(client)
        self.advance()

    def leave(self, client: Client) -> None:
        self.clients.remove(client)
        if client.witness:
            self.advance()

    def act(self, seat: Seat, id: str, command: Command) -> None:
        """Commits a seat's command, once for each `id`. Raises InputError, changing nothing."""
        if self._log.fight_of((seat, id), self.id) is None:
            command = self._repository.with_roster(command, self.state, seat)
            self._commit(decide(self.state, command, self.tables, seat), (seat, id))
            self._last_attended_round = self.state.scene.moment.round
            self.advance()

    def take_nonces(self, client: Client, nonces: Iterable[Nonce]) -> bool:
        """Makes the rolls that these nonces answer. Returns whether any of them was awaited."""
        taken = [self._dealer.take_nonce(client, nonce) for nonce in nonces]
        if any(taken):
            self.advance()
        return any(taken)

    def advance(self) -> None:
        """Deals what can be dealt for now, tells the clients, and plans when to look again."""
        if self._stopped:
            return
        pause = self._deal()
        self._dealer.hand_out(self._witnesses(), self._scheduler.now())
        self._publish()
        if self._tally_is_due and self.state.scene.ended:
            self._tally()
        if pause is None and (deadline := self._dealer.next_deadline()) is not None:
            pause = max(0, deadline - self._scheduler.now())
        self._wake_in(pause)

    def stop(self) -> None:
        """Deals no more, so that the witnesses whom a shutdown cuts off are not passed over."""
        self._stopped = True
        self._wake_in(None)

    def _deal(self) -> float | None:
        """Commits the dealer's facts. Returns the seconds until it can go on, or None if done."""
        until, is_late = self._scheduler.now() + _TIME_SLICE, False
        try:
            while not is_late and (command := self._hosts_command()):
                self._commit(decide(self.state, command, self.tables, HOST))
                is_late = self._scheduler.now() > until
        except Exception as error:
            self._report_stuck(error)
            return _RETRY_STORAGE if isinstance(error, StorageError) else None
        self._stuck_on = None
        return 0 if is_late else None

    def _hosts_command(self) -> Command | None:
        """The host's next facts about dice, a pause if nobody attends, or None."""
        fight = self.state
        if not (facts := self._dealer.facts(fight, self._witnesses())):
            return None
        unattended = fight.scene.moment.round - self._last_attended_round
        if unattended > MOST_ROUNDS_UNATTENDED and not fight.scene.paused:
            return Pause()  # a fight that nobody can win would fill the disk
        return Attest(facts=facts)

    def _report_stuck(self, error: Exception) -> None:
        """Reports an error that stops the dealing, once for each cause."""
        if self._stuck_on != repr(error):
            self._stuck_on = repr(error)
            self._report(error, "dealing", f"{BUG} The GM can undo the last step, or skip it.")

    def _report(self, error: Exception, doing: str, notice: str = BUG) -> None:
        """Logs an error and tells the clients. A bug's own words may hold a secret."""
        if isinstance(error, StorageError):
            report(error, doing, fight=self.id)
            for client in self.clients:
                client.send(refusal(None, error, client.seat))
        else:
            report_bug(doing, fight=self.id)
            for client in self.clients:
                client.notify(notice)

    def _commit(self, step: Step, command: tuple[Seat, str] | None = None) -> None:
        """Stores a step with its calls for dice and their secrets, and then moves the state."""
        if calls := self._dealer.calls_after(step, self._witnesses()):
            step = as_one_step([step, decide(step.fight, Attest(facts=calls), self.tables, HOST)])
        with self._log.transaction():
            committed = self._repository.commit(
                self.id, step, self.tables, command, tally_later=True
            )
            if (secrets := self._dealer.secrets_after(step.events)) is not None:
                self._log.set_call_secrets(self.id, secrets)
        was_ended, self.state = self.state.scene.ended, step.fight
        for stored in committed:
            self._note(stored)
        self._publisher.keep(committed)
        self._tally_is_due |= any(isinstance(event, FightEnded) for event in step.events)
        if self.state.scene.ended != was_ended:
            self._on_ended_or_reopened()

    def _note(self, stored: Stored) -> None:
        self._dealer.note(stored.event)
        self._publisher.note(stored.seq, stored.event)
        if isinstance(stored.event, (Revealed, FightEnded)):
            self._tally_is_due = isinstance(stored.event, Revealed)

    def _tally(self) -> None:
        """Tells the roster of an end, or a later reveal. It reads the whole fight, so in slices."""

        def finish(outcome: Future[None]) -> None:
            self._is_tallying = False
            try:
                outcome.result()
            except Exception as error:
                self._report(error, "drawing the ledger")

        self._tally_is_due = False
        if not self._is_tallying:  # one that is under way starts over by itself
            self._is_tallying = True
            work = self._repository.tally_in_batches(self.id, lambda: self.state)
            run_in_slices(self._scheduler, work, finish)

    def _publish(self) -> None:
        try:
            self._publisher.publish(self.clients, self.state, self.tables)
        except Exception as error:
            self._report(error, "publishing")

    def _witnesses(self) -> dict[str, Client]:
        """Each seat's answering connection: its newest dedicated one, or else its newest."""
        ready = [client for client in self.clients if client.witness and not client.silent]
        return {c.seat.name: c for c in sorted(ready, key=attrgetter("dedicated"))}

    def _wake_in(self, seconds: float | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = None if seconds is None else self._scheduler.later(seconds, self._wake)

    def _wake(self) -> None:
        self._dealer.expire(self._scheduler.now())
        self.advance()
