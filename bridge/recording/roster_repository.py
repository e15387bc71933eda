"""The roster of one campaign file, and the one way to add to it."""

import secrets
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import repeat
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from ...engine.campaign import participation
from ...engine.campaign.decide import check_rights, decide
from ...engine.campaign.dice import RosterDice
from ...engine.campaign.evolve import evolve
from ...engine.campaign.references import resolve_reference
from ...engine.campaign.state import EMPTY, Roster, RosterFight
from ...engine.campaign.undoing import as_change
from ...engine.commands.decide import Step
from ...engine.kernel.state import Fight
from ...events.campaign import commands as c
from ...events.campaign.events import LedgerDrawn, LedgerUnsealed, RosterEvent
from ...events.chain import GENESIS
from ...events.combat import CarriedIn
from ...events.command import Command
from ...events.commands import AddCombatants
from ...events.errors import InputError
from ...events.fight import FightEnded
from ...events.log import BATCH, ROSTER, SIMULATED, Log, Stored
from ...events.rulings import Revealed, Undone
from ...events.seats import GM, Seat
from ...replays.campaign.tally import ExperienceTally
from ...replays.fold import fold, intact_chain
from ...tables.library import Library
from .steps import commit_step

_BEARING_ON_THE_ROSTER = (CarriedIn, FightEnded, Undone, Revealed)


class RosterRepository:
    """Reads the roster from a log and adds to it. It never runs ahead of a failed write.

    A fight's results follow from its log. So an ending may be committed without them, and whoever
    needs them first works them out: `tally_in_batches`, or else a reader of `roster`.
    """

    def __init__(self, log: Log, on_change: Callable[[], None] = lambda: None) -> None:
        self._log, self._on_change = log, on_change
        self._roster, self._hash = EMPTY, GENESIS

    @property
    def roster(self) -> Roster:
        """The roster with every ended fight's results, which are stored first if any are owed."""
        if owed := self.owed_results():
            self._append(owed)
        return self.stored

    @property
    def stored(self) -> Roster:
        """The roster as the file has it now. Raises StorageError if its chain is broken."""
        if news := intact_chain(self._log, ROSTER, self._roster.seq, self._hash):
            events = (cast(RosterEvent, stored.event) for stored in news)
            self._roster, self._hash = evolve(self._roster, events), news[-1].hash
        return self._roster

    def owed_results(self) -> list[RosterEvent]:
        """The results of the fights that have ended since the stored roster last heard of them."""
        return [
            event
            for fought in self.stored.fights.values()
            if fought.awaits_results and self._log.fight(fought.id).ended
            for event in self._closing(self.stored, fought.id, fold(self._log, fought.id))
        ]

    def act(
        self,
        command: c.Command,
        tables: Library,
        seat: Seat = GM,
        id: str | None = None,
        faces: Sequence[int] | None = None,
    ) -> list[RosterEvent]:
        """Carries out a command, and gives its events. Raises InputError, having changed nothing.

        A repeated `id` does nothing. Its rolls take `faces`, or else the house's dice.
        """
        sent = (seat, id) if id else None
        if sent and self._log.fight_of(sent, ROSTER) is not None:
            return []
        check_rights(command, seat)
        match command:
            case c.Enlist():
                events = self._enlist(command)
            case c.Recall():
                events = [self._recall(command)]
            case _:
                dice = (
                    RosterDice("house", _percentile_rolls())
                    if faces is None
                    else RosterDice("entered", iter(faces))
                )
                events = decide(self.roster, command, tables, seat, dice, self._log.players())
                if faces and (spare := len([*dice.faces])):
                    raise InputError(f"{spare} of the {len(faces)} dice are not needed.")
        self._append(as_change(events), sent)
        return events

    def commit(
        self,
        fight: int | None,
        step: Step,
        tables: Library,
        command: tuple[Seat, str] | None = None,
        *,
        tally_later: bool = False,
    ) -> list[Stored]:
        """Commits a fight's step with all that follows for the roster, and gives the step's rows.

        `tally_later` leaves an ending's results owed, since they take reading the whole fight.
        Raises InputError, having written nothing, if the roster can't have the step.
        """
        if not any(isinstance(event, _BEARING_ON_THE_ROSTER) for event in step.events):
            return commit_step(self._log, fight, step, tables, command)
        arrivals = [event for event in step.events if isinstance(event, CarriedIn)]
        roster = self.roster if arrivals else self.stored
        with self._log.transaction():
            if not (rows := commit_step(self._log, fight, step, tables, command)):
                return rows
            fight = rows[0].fight
            following = self._consequences(roster, fight, step, arrivals)
            following += self._closing(evolve(roster, following), fight, step.fight, tally_later)
            self._log.append(ROSTER, following)
        if following:
            self._on_change()
        return rows

    def tally_in_batches(self, fight: int, present: Callable[[], Fight]) -> Generator[None]:
        """Stores an ended fight's results, or draws its open ledger again after a reveal.

        It yields between batches of events, and starts over if the fight or its ledger has changed.
        """
        while (fought := self.stored.fights.get(fight)) and (state := present()).scene.ended:
            if fought.confirmed and not fought.awaits_results:
                return
            tally = _new_tally(fought, state)
            for after in range(0, state.seq, BATCH):
                tally.read(self._log.events(fight, after, min(after + BATCH, state.seq)))
                yield
            if present() is state and self.stored.fights.get(fight) is fought:
                self._append(self._results(self.stored, fought, state, tally))
                return

    def with_roster(self, command: Command, state: Fight, seat: Seat) -> Command:
        """The command with the sheet of any character that it names: the engine reads no roster."""
        if not isinstance(command, AddCombatants) or seat.role != "gm":  # its errors name NPCs
            return command
        system = state.scene.rules.system.name
        return replace(
            command, entry=resolve_reference(command.entry, system, self.roster, "The combatant")
        )

    def _append(self, events: list[RosterEvent], command: tuple[Seat, str] | None = None) -> None:
        if self._log.append(ROSTER, events, command=command):
            self._on_change()

    def _consequences(
        self, roster: Roster, fight: int, step: Step, arrivals: list[CarriedIn]
    ) -> list[RosterEvent]:
        """The roster's events that follow from a step's arrivals and undos."""
        scene = step.fight.scene
        events: list[RosterEvent] = []
        if arrivals and not self._non_canonical_kind(fight):
            events += participation.entering(roster, fight, scene, arrivals)
        if fought := roster.fights.get(fight):
            events += participation.after_undo(roster, fought, scene)
            for undone in (event for event in step.events if isinstance(event, Undone)):
                events += self._recalls_undone(roster, fought, undone.to)
        return events

    def _recalls_undone(self, roster: Roster, fought: RosterFight, to: int) -> list[RosterEvent]:
        if not participation.recalled_after(fought, to):
            return []
        restored = fold(self._log, fought.id, to)
        practice = self._tally(fought, restored).practice
        return [*participation.recalls_undone(roster, fought, restored, practice)]

    def _closing(
        self, roster: Roster, fight: int, state: Fight, tally_later: bool = False
    ) -> list[RosterEvent]:
        """The events that an ended fight still owes the roster."""
        if not state.scene.ended or (fought := roster.fights.get(fight)) is None:
            return []
        events: list[RosterEvent] = []
        if fought.awaits_results and not tally_later:
            events += self._results(roster, fought, state, self._tally(fought, state))
        if state.record.all_revealed and not fought.unsealed:
            events.append(LedgerUnsealed(fight=fight))
        return events

    def _results(
        self, roster: Roster, fought: RosterFight, state: Fight, tally: ExperienceTally
    ) -> list[RosterEvent]:
        """The returns of those who are still away, and an open ledger's lines if they are new."""
        events: list[RosterEvent] = [
            participation.returned(roster.members[id], fought, state, tally.practice)
            for id in fought.away
        ]
        if not fought.confirmed and (lines := tally.lines) != fought.drawn:
            at, head = self._log.head(fought.id)
            events.append(LedgerDrawn(fight=fought.id, at=at, hash=head.hex(), lines=lines))
        return events

    def _enlist(self, command: c.Enlist) -> list[RosterEvent]:
        fight = command.fight
        if kind := self._non_canonical_kind(fight):
            raise InputError(f"Fight {fight} is {kind}, and what happens in one never counts.")
        state = fold(self._log, fight)
        events = [*participation.enlisting(self.roster, fight, state.scene, command.who)]
        return events + self._closing(evolve(self.roster, events), fight, state)

    def _recall(self, command: c.Recall) -> RosterEvent:
        roster = self.roster
        member = roster.member(command.character)
        if (fight := member.fight) is None:
            raise InputError(f"{member.name} is in no fight.")
        fought, state = roster.fights[fight], fold(self._log, fight)
        return participation.returned(member, fought, state, self._tally(fought, state).practice)

    def _tally(self, fought: RosterFight, state: Fight) -> ExperienceTally:
        return _new_tally(fought, state).read(self._log.events(fought.id, upto=state.seq))

    def _non_canonical_kind(self, fight: int) -> str | None:
        """What the fight is, if it is of a kind that has no bearing on the roster."""
        if (row := self._log.fight(fight)).origin == SIMULATED:
            return "a simulated run"
        return "a fork" if row.fork_of is not None else None


def _new_tally(fought: RosterFight, state: Fight) -> ExperienceTally:
    characters = {each.who: id for id, each in fought.participants.items()}
    recalled_at = {p.who: p.recalled_at for p in fought.participants.values() if p.recalled_at}
    return ExperienceTally(state, characters, recalled_at)


def roster_in(path: Path) -> Roster:
    """The roster of a campaign file, which is empty if the file does not exist yet."""
    if not path.is_file() or not path.stat().st_size:
        return EMPTY
    return read_roster(path)


def read_roster(path: Path) -> Roster:
    """The roster of a campaign file, with any results that it is owed. Nothing is written."""
    with Log.read_only(path) as log:
        repository = RosterRepository(log)
        return evolve(repository.stored, repository.owed_results())


def _percentile_rolls() -> Iterator[int]:
    return (secrets.randbelow(sides) + 1 for sides in repeat(100))
