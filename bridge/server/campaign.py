"""One campaign file being served: its fights, its links and everyone connected."""

from collections import defaultdict
from collections.abc import Collection, Generator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import Protocol

import msgspec
from msgspec import Struct

from ...engine.commands.decide import decide
from ...engine.registry import initial_state
from ...events.command import Command
from ...events.commands import AddCombatants, EditSheet, Reveal, StartFight
from ...events.errors import InputError
from ...events.fight_index import SIMULATED, Visibility
from ...events.log import Log
from ...events.seats import GM, HOST, SPECTATOR, Seat, player
from ...events.storage import DamagedChainError
from ...replays.sharing import check_revealing_everything, check_visibility
from ...tables.library import Library
from ..imported_tables import ImportedTables, take_in_folder
from ..recording.players import with_known_player, with_known_players
from ..recording.roster_repository import RosterRepository
from .client import Client, encode
from .errors import logger
from .fight_lists import default_fight, summaries
from .job_queue import JobQueue
from .limits import Allowance, Limits
from .links import Links
from .live import LiveFight
from .loaded_fights import LoadedFights
from .ports import Scheduler
from .protocol import Fights, RosterChanged
from .simulator import Simulator
from .world_dice import WorldDice
from .writers import Writers


class Attendee(Protocol):
    """A connection that has shown a token, as the campaign sees it."""

    @property
    def seat(self) -> Seat | None:
        """The seat of its link. In an old fight its client may bear a former name."""

    @property
    def fight(self) -> LiveFight | None: ...

    def turn_to_default_fight(self) -> None: ...

    def drop(self, why: str, fatal: bool = False) -> None: ...


class SeatLink(Struct, frozen=True):
    seat: Seat
    token: str
    url: str
    connections: int
    at: tuple[int, ...]  # the fights that its connections are at
    plays_in: tuple[int, ...]  # the live fights that it has a part in


class Campaign:
    """What all the connections to one campaign share."""

    def __init__(
        self, log: Log, tables: Library, scheduler: Scheduler, address: str, limits: Limits
    ) -> None:
        """The campaign's imports lie over `tables`. `address` is the page's URL, for others."""
        self.log = log
        self.repository = RosterRepository(log, self._announce_roster)
        take_in_folder(log)
        self.imported_tables = ImportedTables(log, tables)
        self.tables = self.imported_tables.library
        self.scheduler = scheduler
        self.address = address
        self.limits = limits
        self.links = Links(log.path, log.campaign)
        self.clients: dict[Client, Attendee] = {}
        self.heavy: defaultdict[Seat, Allowance] = defaultdict(
            lambda: Allowance(limits.heavy_burst, limits.heavy_per_second, scheduler.now)
        )
        self.jobs = JobQueue(scheduler, limits.slow_asks_per_seat)
        self.writers = Writers()
        self.world_dice = WorldDice(log, scheduler)
        self.simulator = Simulator(scheduler)
        self.loaded = LoadedFights(scheduler, self._load)
        self._announced_players: tuple[str, ...] = ()

    def live(self, fight: int) -> LiveFight:
        """The fight in play, loaded if need be. Raises StorageError if it is damaged."""
        return self.loaded.get(fight)

    def check_fight(self, fight: int, seat: Seat) -> None:
        """Raises InputError, in the same words for a hidden fight as for one that never was."""
        if not self.log.may_see(seat, fight):
            raise InputError(f"This campaign has no fight {fight}.")

    def default_fight(self, seat: Seat) -> int | None:
        """The id of the fight that a seat's link opens, or None if it sees none."""
        return default_fight(self.log, self.loaded, seat)

    def players(self) -> tuple[str, ...]:
        """Every player who has a seat, from the fights and from the roster."""
        return tuple(dict.fromkeys((*self.log.players(), *self.repository.stored.players)))

    def players_for(self, seat: Seat) -> tuple[str, ...]:
        """The `players` that a seat is told of. A damaged roster must not keep the GM out."""
        with suppress(DamagedChainError):
            return self.players() if seat == GM else ()
        return tuple(self.log.players())

    def announce_fight(self, fight: int, also: Collection[Seat] = ()) -> None:
        """Sends their lists anew to the seats that see this fight, and to `also`."""
        self.announce_to({*also, *self._seats_that_see(fight)})

    def announce_to(self, seats: Collection[Seat]) -> None:
        """Sends these seats their lists of fights."""
        news: dict[Seat, bytes] = {}
        for client, attendee in self.clients.items():
            if (seat := attendee.seat) is not None and seat in seats:
                if seat not in news:
                    listed = Fights(
                        fights=summaries(self.log, seat), players=self.players_for(seat)
                    )
                    news[seat] = encode(listed)
                client.outlet.send(news[seat])

    def set_visibility(self, fight: int, visibility: Visibility) -> None:
        """Sets who sees a fight, and moves on those who no longer do. Raises InputError."""
        check_visibility(self.log, fight, visibility)
        before = self._seats_that_see(fight)
        self.log.set_visibility(fight, visibility)
        self.announce_fight(fight, also=before)
        self._turn_away_from(fight)

    def act(self, live: LiveFight, seat: Seat, id: str, command: Command) -> None:
        """Carries out a seat's command in a fight. Raises InputError, having changed nothing."""
        if seat != GM:
            live.act(seat, id, command)
        elif isinstance(command, AddCombatants | EditSheet):
            before = self.log.players(live.id)
            live.act(seat, id, with_known_player(command, self.players_for(GM)))
            if self.log.players(live.id) != before:
                self.announce_fight(live.id)
        else:
            if isinstance(command, Reveal) and command.what == "everything":
                check_revealing_everything(self.log, live.id)
            live.act(seat, id, command)

    def start_fight(self, start: StartFight, command: tuple[Seat, str] | None = None) -> int:
        """Starts a fight and returns its id, which is the same for a repeated `command`."""
        if command and (earlier := self.log.fight_of(command, None)):
            return earlier
        start = with_known_players(start, self.players_for(GM))
        step = decide(initial_state, start, self.tables, HOST)
        with self.log.transaction():
            fight = self.repository.commit(None, step, self.tables, command)[0].fight
            self.log.set_origin(fight, _origin(start))
            if any(sheet.link for sheet in start.sheets):  # its tokens are on a shared map
                self.log.set_visibility(fight, "everyone")
        logger.info("fight started", fight=fight, name=start.name)
        if step.fight.scene.open_rolls and any(c.seat != GM for c in self.clients):
            self.live(fight).await_players()
        self.announce_fight(fight)
        return fight

    def unfinished_fight(self, start: StartFight) -> int | None:
        """The id of the newest unended fight from this very encounter, or None."""
        origin = _origin(with_known_players(start, self.players_for(GM)))
        found = (row.id for row in self.log.fights() if row.origin == origin and not row.ended)
        return max(found, default=None)

    def use_tables(self, tables: Library) -> None:
        """Gives every fight this library for the tables that it has not pinned."""
        self.tables = tables
        for live in self.loaded:
            live.use_tables(tables)

    def seat_links(self) -> list[SeatLink]:
        """Each seat's link and whereabouts: the GM's, the players', and the spectators'."""
        tokens = self.links.tokens_for((GM, *map(player, self.players()), SPECTATOR))
        places: defaultdict[Seat | None, list[int | None]] = defaultdict(list)
        for attendee in self.clients.values():
            places[attendee.seat].append(attendee.fight and attendee.fight.id)
        live = {row.id for row in self.log.fights() if row.is_shared and not row.ended}
        return [
            SeatLink(
                seat,
                token,
                url=f"{self.address}#token={token}",
                connections=len(places[seat]),
                at=tuple(sorted({fight for fight in places[seat] if fight})),
                plays_in=tuple(sorted(live & self.log.fights_of(seat))),
            )
            for seat, token in tokens.items()
        ]

    def revoke(self, seat: Seat, sparing: Client) -> None:
        """Gives the seat a new token, and drops its connections."""
        self.links.renew(seat)
        logger.info("link revoked", seat=seat.name)
        self.disconnect(seat, "The GM has revoked this link.", fatal=True, sparing=sparing)

    def disconnect(self, seat: Seat, why: str, fatal: bool, sparing: Client | None = None) -> None:
        """Closes a seat's connections. Unless that is `fatal`, they come back by themselves."""
        for client, attendee in list(self.clients.items()):
            if attendee.seat == seat and client is not sparing:
                attendee.drop(why, fatal)

    def remove(self, client: Client) -> None:
        """Forgets a client, and takes it from its fight."""
        attendee = self.clients.pop(client, None)
        if attendee and attendee.fight and client in attendee.fight.clients:
            attendee.fight.leave(client)

    def stop(self) -> None:
        """Stops the simulation and all dealing, ahead of a shutdown."""
        self.simulator.stop()
        self.world_dice.stop()
        for live in self.loaded:
            live.stop()

    def _seats_that_see(self, fight: int) -> set[Seat]:
        """Those of the connected seats that may see a fight."""
        return self.log.seats_that_see(fight, {a.seat for a in self.clients.values() if a.seat})

    def _announce_end(self, fight: int) -> None:
        """Tells of a fight that has ended or was reopened, which can change who sees it."""
        row = self.log.fight(fight)
        is_for_all_once_ended = row.visibility == "usual" and row.origin != SIMULATED
        connected = {attendee.seat for attendee in self.clients.values() if attendee.seat}
        self.announce_fight(fight, also=connected if is_for_all_once_ended else ())
        self.scheduler.later(0, partial(self._turn_away_from, fight))  # it is in mid-command

    def _turn_away_from(self, fight: int) -> None:
        """Moves on those who are at a fight that they may no longer see."""
        allowed = self._seats_that_see(fight)
        for attendee in list(self.clients.values()):
            if attendee.fight and attendee.fight.id == fight and attendee.seat not in allowed:
                attendee.turn_to_default_fight()

    def _announce_roster(self) -> None:
        """Tells of a change to the roster, once the transaction that it may be part of is over."""

        def announce() -> None:
            for client in self.clients:
                if client.seat.role != "spectator":
                    client.send(RosterChanged())
            if (players := self.players_for(GM)) != self._announced_players:
                self._announced_players = players
                self.announce_to([GM])

        self.scheduler.later(0, announce)

    def _load(self, fight: int) -> Generator[None, None, LiveFight]:
        on_end = partial(self._announce_end, fight)
        live = LiveFight(fight, self.log, self.repository, self.tables, self.scheduler, on_end)
        yield from live.load()
        live.use_tables(self.tables)
        return live


def _origin(start: StartFight) -> str:
    """A digest of an encounter. A character of the roster is the same however it has fared."""
    cast = [sheet.carried.character if sheet.carried else sheet for sheet in start.sheets]
    encounter = (start.name, start.rules, cast, start.hazards)
    return sha256(msgspec.json.encode(encounter, order="deterministic")).hexdigest()
