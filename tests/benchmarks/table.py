"""The seats of one fight, on real sockets, playing it by its prompts' defaults."""

import asyncio
import secrets
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter
from typing import NamedTuple

from msgspec import json
from websockets.asyncio.client import connect

from critlog.events.seats import GM, SPECTATOR, player
from support.peer import patched

_UPDATE = b'{"type":"update"'
_PATIENCE = 60
_MOST_ROUNDS = 50


class Trip(NamedTuple):
    """One message, and what came of it."""

    sender: int
    message: bytes
    seconds: float
    frames: list  # by seat
    after: int
    seq: int


def seats_of(encounter):
    names = dict.fromkeys(each["player"] for each in encounter["combatant"] if "player" in each)
    return [GM, *map(player, names), SPECTATOR]


@asynccontextmanager
async def sockets_to(urls):
    async with AsyncExitStack() as stack:
        options = {"proxy": None, "compression": None, "max_size": None, "max_queue": None}
        yield [await stack.enter_async_context(connect(url, **options)) for url in urls]


async def round_trip(sockets, sender, message):
    """The seconds until the last seat has its update, and each seat's frames. Nothing is parsed."""
    async with asyncio.timeout(_PATIENCE):
        start = perf_counter()
        await sockets[sender].send(message, text=True)
        frames = [await _up_to_an_update(socket) for socket in sockets]
        return perf_counter() - start, frames


async def _up_to_an_update(socket):
    frames = [await socket.recv(decode=False)]
    while not frames[-1].startswith(_UPDATE):
        assert not frames[-1].startswith(b'{"type":"refused"'), frames[-1]
        frames.append(await socket.recv(decode=False))
    return frames


class Chair:
    """What one seat has been told."""

    def __init__(self, seat, socket):
        self.seat, self.socket = seat, socket
        self.seq, self.view, self.asked = 0, {}, []

    def take(self, frame):
        update = json.decode(frame)
        self.seq, self.view = update["seq"], patched(self.view, update["view"])
        self.asked += update.get("asked", ())

    async def catch_up(self, seq):
        async with asyncio.timeout(_PATIENCE):
            while self.seq < seq:
                self.take((await _up_to_an_update(self.socket))[-1])

    def nonces(self):
        nonces = [{"roll": roll, "nonce": secrets.token_hex(16)} for roll in self.asked]
        self.asked = []
        return nonces and {"type": "witness", "nonces": nonces}

    def answer(self):
        own = self.seat.name if self.seat.role == "player" else None
        prompts = self.view["prompts"].values()
        replies = [
            {"prompt": p["id"]} for p in prompts if p.get("seat") == own and not p.get("optional")
        ]
        command = {"type": "answer", "replies": replies}
        return replies and {"type": "act", "id": secrets.token_hex(8), "command": command}


class Table:
    """Every player witnesses, so each roll is a message too."""

    def __init__(self, tokens, sockets):
        self._tokens, self._sockets = tokens, sockets
        self._chairs = [Chair(*pair) for pair in zip(tokens, sockets, strict=True)]
        self.fight = None

    @property
    def waits(self):
        """For an answer, and not for dice."""
        return bool(self._chairs[0].view["waiting"])

    async def start(self, encounter):
        gm = self._chairs[0]
        await self._hello(gm)
        ask = {"type": "ask", "id": secrets.token_hex(8), "topic": "start_fight"}
        await gm.socket.send(json.encode(ask | {"arguments": {"encounter": encounter}}))
        self.fight = (await _next_of_type(gm.socket, "done"))["result"]["fight"]
        for chair in self._chairs:
            await self._hello(chair)
            await _next_of_type(chair.socket, "welcome")
            await chair.catch_up(1)
        await self._catch_up()

    async def play(self, think=None, rounds=_MOST_ROUNDS):
        """Each trip until the fight ends. `think` is awaited before a prompt is answered."""
        gm = self._chairs[0]
        while gm.view["state"] != "ended" and gm.view["round"] <= rounds:
            if think and self.waits:
                await think()
            if (next_up := self._next_message()) is None:
                await gm.catch_up(gm.seq + 1)  # the server broke off its dealing for a moment
            else:
                after, (sender, message) = gm.seq, next_up
                seconds, frames = await round_trip(self._sockets, sender, message)
                for chair, own in zip(self._chairs, frames, strict=True):
                    chair.take(own[-1])
                yield Trip(sender, message, seconds, frames, after, gm.seq)
            await self._catch_up()

    async def discard_news(self):
        """Idle sockets are told of every new fight, and unread they would hoard gigabytes."""

        async def discard(socket):
            async for _ in socket:
                pass

        await asyncio.gather(*map(discard, self._sockets))

    def _next_message(self):
        for say in (Chair.nonces, Chair.answer):
            for place, chair in enumerate(self._chairs):
                if message := say(chair):
                    return place, json.encode(message)
        return None

    async def _catch_up(self):
        newest = max(chair.seq for chair in self._chairs)
        for chair in self._chairs:
            await chair.catch_up(newest)

    async def _hello(self, chair):
        hello = {"type": "hello", "protocol": 1, "token": self._tokens[chair.seat]}
        await chair.socket.send(json.encode(hello | {"fight": self.fight, "witness": True}))


async def _next_of_type(socket, type):
    async with asyncio.timeout(_PATIENCE):
        while (message := json.decode(await socket.recv()))["type"] != type:
            assert message["type"] != "refused", message
    return message


@asynccontextmanager
async def seated(server, encounter):
    """Starts the fight on our server."""
    server.pipe.send(seats := seats_of(encounter))
    tokens = server.pipe.recv()
    async with sockets_to([server.url] * len(seats)) as sockets:
        table = Table({seat: tokens[seat] for seat in seats}, sockets)
        await table.start(encounter)
        yield table
