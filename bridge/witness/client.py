"""A witness's side of the protocol, with no socket: messages come in, and replies are returned."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ...events.errors import InputError
from ...replays.audit.findings import Finding, failed
from ...replays.audit.holding import restored
from ...replays.audit.receipts import MOST_HEADS_ASKED, Receipt
from ...tables.library import Library
from ..server.protocol import (
    PROTOCOL,
    Ask,
    ClientMessage,
    Done,
    Fights,
    Hello,
    Refused,
    ServerMessage,
    Update,
    Welcome,
    Witness,
)
from .receipt_store import ReceiptStore
from .watch import Watch, add_warnings

_PING, _LOST_FIGHTS = "ping", "lost_fights"  # topics, and the ids of their requests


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
        self.watches: dict[Path, Watch] = {}  # by the path of each one's receipt
        self.warned = False  # of anything, now or in a receipt of a fight that it watched
        self.ended = False
        self._token, self._fight, self._follows = token, fight, fight is None
        self._folder, self._library = folder, library
        self._say, self._warn = say, warn
        self._store: ReceiptStore | None = None
        self._watch: Watch | None = None
        self._restore = ""
        self._fights: set[int] = set()
        self._told_of_elsewhere = False

    def hello(self) -> Hello:
        """The greeting. It asks for the whole log, to check all of it against the receipt again."""
        fight = None if self._follows and self.ended else self._fight
        return Hello(
            protocol=PROTOCOL, token=self._token, fight=fight, witness=True, dedicated=True
        )

    def receive(self, message: ServerMessage) -> Iterator[ClientMessage]:
        """The replies to a message. Raises InputError if there is no use in going on."""
        match message:
            case Welcome():
                yield from self._turn_to(message)
            case Update() if self._store and self._watch and message.fight == self._fight:
                yield from self._update(message, self._watch, self._store)
            case Done() if self._watch and message.id == _PING:
                self._watch.ping_answered()
            case Done() if self._store and message.id == _LOST_FIGHTS:
                self._warn_of_lost_fights(message.result, self._store)
            case Fights():
                known, self._fights = self._fights, {fight.id for fight in message.fights}
                if self._follows and self._fights - known and (self.ended or not self._watch):
                    yield self.hello()
            case Refused() if message.fatal or not (self._watch or self._follows):
                raise InputError(f"The host refuses: {message.message}")
            case Refused():
                self._say(f"The host says: {message.message}")
            case _:
                pass

    def _turn_to(self, welcome: Welcome) -> Iterator[Ask]:
        """Begins to watch the fight that a welcome names, and yields what to ask the host."""
        seat, self._fight = welcome.seat, welcome.fight
        if seat.role == "gm":
            raise InputError("This is the GM's link. A witness needs a player's.")
        self._fights = {fight.id for fight in welcome.fights}
        self._store = store = ReceiptStore(self._folder, welcome.campaign, seat.name)
        self._watch, self.ended = None, False
        if welcome.restored and welcome.restored.restored != self._restore:
            self._say(f"The GM went back to a backup made at {welcome.restored.backed_up}.")
        self._restore = welcome.restored.restored if welcome.restored else ""
        if welcome.damaged is not None:
            words = f"The host says that its record of fight {welcome.damaged} is damaged."
            self._report_warnings([failed("chain", 1, words)], store, welcome.damaged)
        elif welcome.fight is None:
            self._say(f"Connected as {seat.name}. Waiting for a fight.")
        else:
            self._watch = self._watch_over(welcome.fight, store, witnessing=seat.role == "player")
            self._watch.welcomed(self._restore)
        others = [f for f in store.fights() if f not in (welcome.fight, welcome.damaged)]
        receipts = (store.load(fight) for fight in others[-MOST_HEADS_ASKED:])
        heads = [
            {"fight": receipt.fight, "seq": head.seq, "hash": head.hash}
            for receipt in receipts
            for head in receipt.heads[-1:]
        ]
        if heads:
            yield Ask(id=_LOST_FIGHTS, topic=_LOST_FIGHTS, arguments={"heads": heads})

    def _watch_over(self, fight: int, store: ReceiptStore, *, witnessing: bool) -> Watch:
        if (path := store.receipt_path(fight)) not in self.watches:
            receipt = store.load(fight)
            self.watches[path] = Watch(receipt, self._library, witnessing=witnessing)
            self.warned |= bool(receipt.raised)
            self._say(f"Witnessing fight {fight} as {receipt.seat}.")
            self._say(f"  Receipt: {path}\n  Log:     {store.log_path(fight)}")
        return self.watches[path]

    def _update(self, update: Update, watch: Watch, store: ReceiptStore) -> Iterator[ClientMessage]:
        known, disowned = len(watch.lines), len(watch.receipt.disowned)
        nonces, warnings = watch.receive(update)
        store.save(watch.receipt)
        if nonces:
            yield Witness(nonces=tuple(nonces))
        if watch.needs_ping():
            yield Ask(id=_PING, topic=_PING)
        if len(watch.receipt.disowned) > disowned:
            store.set_lines_aside(update.fight)
        store.write_lines(update.fight, watch.lines, known if update.after == known else 0)
        self._report_warnings(warnings, store, update.fight)
        if not self._told_of_elsewhere and (rolls := watch.elsewhere):
            self._told_of_elsewhere = True
            self._say(
                f"Roll #{rolls[-1]} names you as its witness, but this program did not answer it."
                " If your page was not open then, the host made up its nonce."
            )
        if "state" in update.view:
            self.ended = update.view["state"] == "ended"

    def _warn_of_lost_fights(self, lost: object, store: ReceiptStore) -> None:
        """Warns of each fight with a receipt that the host's unchecked answer names as lost."""
        for fight in store.fights():
            if isinstance(lost, list) and fight in lost:
                watch = self.watches.get(store.receipt_path(fight))
                receipt = watch.receipt if watch else store.load(fight)
                new = add_warnings(receipt, self._loss_of(receipt))
                store.save(receipt)
                self._report_warnings(new, store, fight)

    def _loss_of(self, receipt: Receipt) -> Iterator[Finding]:
        """The finding for a receipt whose fight the host no longer has as it was seen."""
        for newest in receipt.heads[-1:]:
            if newest.restore < self._restore:
                yield restored(receipt.seat, [newest])
            else:
                words = f"The host no longer has fight {receipt.fight} as {receipt.seat} saw it."
                yield failed("fight_lost", newest.seq, words)

    def _report_warnings(self, warnings: list[Finding], store: ReceiptStore, fight: int) -> None:
        for warning in warnings:
            self._warn(warning)
        if warnings:
            self.warned = True
            self._say(f"Your receipt of fight {fight} is {store.receipt_path(fight)}")
