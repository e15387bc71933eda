"""A websocket as an `Outlet`, which never waits for its client nor buffers without end."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from ...events.seats import Seat
from .errors import logger, report_bug
from .limits import KIB, Limits

_UNMADE_SIZE = 4 * KIB  # what a message counts for while its parts are yet to be made


class ConnectionPool:
    """Knows every connection, and holds those that have shown no token yet to tight limits.

    Among too many strangers the oldest goes, so idle ones can't keep a player out.
    """

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._strangers: dict[Connection, int] = {}  # bytes heard, in order of arrival
        self._admitted: set[Connection] = set()
        self._closed = False

    def enter(self, connection: "Connection") -> None:
        """Counts a new connection as a stranger, and makes room for it if need be."""
        most = self.limits.connections
        is_full = most is not None and len(self._strangers) + len(self._admitted) >= most
        if self._closed or (is_full and not self._strangers):
            connection.transport.abort()
        elif is_full or len(self._strangers) >= self.limits.strangers:
            oldest = next(iter(self._strangers))
            self.leave(oldest)
            oldest.transport.abort()
        self._strangers[connection] = 0

    def admit(self, connection: "Connection", seat: Seat) -> None:
        """Lifts a stranger's limits from a connection that has shown a seat's token."""
        # The library refuses a larger message by its header, before any of it is kept.
        connection.protocol.max_message_size = self.limits.largest_message(seat)
        if self._strangers.pop(connection, None) is not None:
            self._admitted.add(connection)

    def leave(self, connection: "Connection") -> None:
        self._strangers.pop(connection, None)
        self._admitted.discard(connection)

    def has_sent_too_much(self, connection: "Connection", size: int) -> bool:
        """Counts a stranger's bytes, and returns whether it has sent too many."""
        if connection not in self._strangers:
            return False
        self._strangers[connection] += size
        return self._strangers[connection] > self.limits.before_hello

    def close(self) -> None:
        """Cuts off those who would hold up a shutdown: the idle, and those who don't read."""
        self._closed = True
        stalled = (each for each in self._admitted if each.transport.get_write_buffer_size())
        for connection in [*self._strangers, *stalled]:
            connection.transport.abort()


class Connection(ServerConnection):
    """A websocket that sends without waiting, and drops a client that stops reading."""

    def __init__(self, *args: Any, pool: ConnectionPool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._pool = pool
        self._limits = pool.limits
        self._written = 0
        self._largest = 0
        self._outbox: list[bytes | Iterator[bytes]] = []  # behind a message in parts
        self._streaming: asyncio.Task[None] | None = None
        self._watch: asyncio.TimerHandle | None = None
        self._closing: asyncio.Task[None] | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._pool.enter(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._pool.leave(self)
        if self._watch:
            self._watch.cancel()

    def data_received(self, data: bytes) -> None:
        if self._pool.has_sent_too_much(self, len(data)):
            self.transport.abort()
        else:
            super().data_received(data)
            self._check_backlog()  # a pong is written for every ping, read or not

    def put(self, message: bytes | Iterator[bytes]) -> None:
        """Sends a message, whole or in parts, after those that were put before it."""
        if self.transport.is_closing() or self._closing is not None:
            return
        if isinstance(message, bytes):
            self._largest = max(self._largest, len(message))
        if isinstance(message, bytes) and self._streaming is None:
            self._write(message)
        else:
            self._outbox.append(message)
            self._streaming = self._streaming or self.loop.create_task(self._stream())
        self._check_backlog()

    def hang_up(self) -> None:
        """Closes the connection, once all that was put has been sent."""
        if self._closing is None:
            self._closing = self.loop.create_task(self._close_when_sent())

    async def _close_when_sent(self) -> None:
        if self._streaming:
            await self._streaming
        await self.close(CloseCode.POLICY_VIOLATION)

    def _write(self, message: bytes) -> None:
        broadcast([self], message, text=True)
        self._written += len(message)

    async def _stream(self) -> None:
        try:
            while self._outbox:
                if isinstance(message := self._outbox.pop(0), bytes):
                    self._write(message)
                else:
                    await self.send(self._fragments(message), text=True)
            self._check_backlog()
        except ConnectionClosed:
            pass
        except Exception:  # `send` has failed the connection, and the client will come back
            report_bug("sending a long message")
        finally:
            self._outbox.clear()
            self._streaming = None

    async def _fragments(self, parts: Iterator[bytes]) -> AsyncIterator[bytes]:
        """Lets all else run between two parts. `send` asks for none while the client is behind."""
        for part in parts:
            if part:
                self._written += len(part)
                self._largest = max(self._largest, len(part))
                self.loop.call_soon(self._check_backlog)
                yield part
            await asyncio.sleep(0)

    def _check_backlog(self) -> None:
        if not ((backlog := self.transport.get_write_buffer_size()) or self._outbox):
            return
        queued = sum(len(m) if isinstance(m, bytes) else _UNMADE_SIZE for m in self._outbox)
        if backlog + queued > self._limits.backlog + self._largest:
            self._abandon()
        elif backlog and self._watch is None:
            taken = self._written - backlog
            self._watch = self.loop.call_later(self._limits.time_stalled, self._look_again, taken)

    def _look_again(self, taken_before: int) -> None:
        """Drops a client that has read nothing since. Pings would wait behind the same buffer."""
        self._watch = None
        backlog = self.transport.get_write_buffer_size()
        if backlog and self._written - backlog <= taken_before:
            self._abandon()
        else:
            self._check_backlog()

    def _abandon(self) -> None:
        logger.info("dropped", why="It stopped reading.")
        self.transport.abort()


class SocketOutlet:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def send(self, message: bytes) -> None:
        self._connection.put(message)

    def send_parts(self, parts: Iterator[bytes]) -> None:
        self._connection.put(parts)

    def close(self) -> None:
        self._connection.hang_up()
