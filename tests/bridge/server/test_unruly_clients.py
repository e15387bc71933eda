"""Clients that stall, flood or overstay, on real sockets with the limits turned down."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager, closing, suppress

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidMessage

from critlog.bridge.server.campaign import Campaign
from critlog.bridge.server.limits import KIB, Limits
from critlog.bridge.server.listening import LOOPBACK, listen
from critlog.bridge.server.sockets import LoopScheduler, serving
from critlog.engine.commands.setup.encounters import read_encounter
from critlog.events.log import Log
from critlog.tables.library import load_library
from support.core import kukiav

NOTE = {"type": "add_note", "text": "x" * 2000}


class Table:
    def __init__(self, campaign, port):
        self.campaign = campaign
        self.port = port
        self.sockets = []
        self.notes = 0

    @property
    def seated(self):
        return sorted(client.seat.name for client in self.campaign.clients)

    async def open(self):
        sock = socket.socket()
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4 * KIB)
        sock.connect((LOOPBACK, self.port))
        self.sockets.append(await connect(f"ws://{LOOPBACK}", sock=sock, max_size=None))
        return self.sockets[-1]

    async def seat(self, name):
        token = next(link.token for link in self.campaign.seat_links() if link.seat.name == name)
        client = await self.open()
        await client.send(json.dumps({"type": "hello", "protocol": 1, "token": token}))
        await client.recv(), await client.recv()
        return client

    async def add_note(self, gm):
        self.notes += 1
        await gm.send(json.dumps({"type": "act", "id": str(self.notes), "command": NOTE}))
        assert [json.loads(await gm.recv())["type"] for _ in range(2)] == ["update", "done"]


@asynccontextmanager
async def served(db, **limits):
    with listen(LOOPBACK, 0) as port, Log.create_or_open(db) as log:
        port.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4 * KIB)
        with closing(LoopScheduler()) as scheduler:
            campaign = Campaign(log, load_library(), scheduler, "http://x/", Limits(**limits))
            campaign.start_fight(read_encounter(kukiav(), campaign.tables).start)
            table = Table(campaign, port.getsockname()[1])
            async with asyncio.timeout(60), serving(campaign, port):
                yield table
                for client in table.sockets:
                    client.transport.abort()


def in_a_loop(test):
    def run(db):
        asyncio.run(test(db))

    return run


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


@in_a_loop
async def test_a_client_that_stops_reading_is_dropped_once_its_backlog_is_full(db):
    async with served(db, backlog=64 * KIB) as table:
        gm, stalled = await table.seat("GM"), await table.seat("spectator")
        stalled.transport.pause_reading()
        while table.seated != ["GM"]:
            await table.add_note(gm)
        assert 10 < table.notes < 100
        await table.seat("spectator")


@in_a_loop
async def test_a_small_backlog_is_not_kept_for_ever(db):
    async with served(db, time_stalled=0.5) as table:
        gm, stalled = await table.seat("GM"), await table.seat("spectator")
        stalled.transport.pause_reading()
        for _ in range(20):
            await table.add_note(gm)
        await until(lambda: table.seated == ["GM"])
        await table.add_note(gm)


@in_a_loop
async def test_a_catch_up_larger_than_the_backlog_gets_through_whole_or_in_parts(db):
    async with served(db, backlog=8 * KIB) as table:
        gm = await table.seat("GM")
        for notes in (10, 130):
            while table.notes < notes:
                await table.add_note(gm)
            await (await table.seat("spectator")).close()
        await table.seat("spectator")
        assert table.seated == ["GM", "spectator"]


@in_a_loop
async def test_a_flood_is_dropped_and_the_others_play_on(db):
    async with served(db) as table:
        gm, flooder = await table.seat("GM"), await table.seat("player 1")
        with suppress(ConnectionClosed):
            for _ in range(5000):
                await flooder.send('{"type": "witness", "nonces": []}')
        await table.add_note(gm)
        await flooder.wait_closed()
        assert flooder.close_code == 1008
        assert table.seated == ["GM"]


@in_a_loop
async def test_an_oversized_message_closes_its_own_socket_alone(db):
    async with served(db, gm_message=512 * KIB) as table:
        gm = await table.seat("GM")
        senders = (await table.open(), await table.seat("player 1"), await table.seat("GM"))
        for sender, size in zip(senders, (65, 257, 513), strict=True):
            with suppress(ConnectionClosed):
                await sender.send(" " * size * KIB)
            await sender.wait_closed()
        await gm.send(" " * 500 * KIB)
        assert "not JSON" in await gm.recv()
        await table.add_note(gm)


@in_a_loop
async def test_idle_strangers_cannot_keep_a_player_out(db):
    async with served(db, strangers=3) as table:
        gm = await table.seat("GM")
        strangers = [await table.open() for _ in range(5)]
        await table.seat("player 1")
        for stranger in strangers[:3]:
            with pytest.raises(ConnectionClosed):
                await stranger.recv()
        await table.add_note(gm)


@in_a_loop
async def test_past_the_most_connections_a_stranger_makes_way_and_a_seat_does_not(db):
    async with served(db, connections=2) as table:
        gm, stranger = await table.seat("GM"), await table.open()
        await table.seat("player 1")
        with pytest.raises(ConnectionClosed):
            await stranger.recv()
        with pytest.raises((InvalidMessage, ConnectionError)):
            await table.open()
        await table.add_note(gm)


@in_a_loop
async def test_a_connection_that_never_speaks_is_closed(db):
    async with served(db, time_to_say_hello=0.2) as table:
        reader, writer = await asyncio.open_connection(LOOPBACK, table.port)
        with suppress(ConnectionError):
            assert await reader.read() == b""
        writer.close()
        assert "No hello" in await (await table.open()).recv()
