"""A witness's side of the protocol, with no socket: messages come in, and replies are returned."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ...events.errors import InputError
from ...replays.audit.findings import Finding
from ...tables.library import Library
from ..server.protocol import (
    PROTOCOL,
    ClientMessage,
    Fights,
    Hello,
    Refused,
    ServerMessage,
    Update,
    Welcome,
    Witness,
)
from .records import Records
from .watch import Watch


class WitnessClient:
    """Follows one fight, or with None each new one as it starts."""

    def __init__(
        self,
        token: str,
        fight: int | None,
        folder: Path,
        library: Library,
        say: Callable[[str], None],
        warn: Callable[[Finding], None],
    ) -> None:
        self.watched: dict[Path, tuple[Watch, Records]] = {}
        self.ended = False
        self._token, self._fight, self._follows = token, fight, fight is None
        self._folder, self._library = folder, library
        self._say, self._warn = say, warn
        self._now: tuple[Watch, Records] | None = None
        self._fights: set[int] = set()
        self._caught_up = False

    def hello(self) -> Hello:
        """It always asks for the whole log, and so checks all of it against the receipt again."""
        fight = None if self._follows and self.ended else self._fight
        return Hello(
            protocol=PROTOCOL, token=self._token, fight=fight, witness=True, dedicated=True
        )

    def receive(self, message: ServerMessage) -> Iterator[ClientMessage]:
        """Raises InputError if there is no use in going on."""
        match message:
            case Welcome():
                self._turn_to(message)
            case Update() if self._now and message.fight == self._fight:
                yield from self._update(message, *self._now)
            case Fights():
                known, self._fights = self._fights, {fight.id for fight in message.fights}
                if self._follows and self._fights - known and (self.ended or self._now is None):
                    yield self.hello()
            case Refused() if message.fatal or not (self._now or self._follows):
                raise InputError(f"The host refuses: {message.message}")
            case Refused():
                self._say(f"The host says: {message.message}")
            case _:
                pass

    def _turn_to(self, welcome: Welcome) -> None:
        seat, self._fight = welcome.seat, welcome.fight
        if seat.role == "gm":
            raise InputError("This is the GM's link. A witness needs a player's.")
        self._fights = {fight.id for fight in welcome.fights}
        self._now, self._caught_up, self.ended = None, False, False
        if welcome.fight is None:
            self._say(f"Connected as {seat.name}. Waiting for a fight.")
            return
        records = Records(self._folder, welcome.campaign, welcome.fight, seat.name)
        if records.receipt_path not in self.watched:
            watch = Watch(records.load(), self._library, witnessing=seat.role == "player")
            self.watched[records.receipt_path] = (watch, records)
            self._say(f"Witnessing fight {welcome.fight} as {seat.name}.")
            self._say(f"  Receipt: {records.receipt_path}\n  Log:     {records.export_path}")
        self._now = self.watched[records.receipt_path]

    def _update(self, update: Update, watch: Watch, records: Records) -> Iterator[Witness]:
        known, was_absent = len(watch.lines), watch.absent
        nonces, warnings = watch.receive(update, live=self._caught_up)
        records.save(watch.receipt)
        # Any message tells the host that a witness whom it took for gone is still here.
        if nonces or (watch.absent and not was_absent):
            yield Witness(nonces=tuple(nonces))
        if any(warning.kind == "rewritten" for warning in warnings):
            records.set_lines_aside()
        records.write_lines(watch.lines, known if update.after == known else 0)
        for warning in warnings:
            self._warn(warning)
        if not self._caught_up and (rolls := watch.elsewhere):
            self._say(
                f"{len(rolls)} earlier rolls name you as their witness. If your page was not open"
                " for them, the host made up their nonces."
            )
        self._caught_up = True
        if "state" in update.view:
            self.ended = update.view["state"] == "ended"
