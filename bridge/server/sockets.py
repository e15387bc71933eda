"""The shell around the core: one port for the page and the socket, on asyncio."""

import asyncio
import logging
import socket
import ssl
from collections.abc import AsyncGenerator, Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from typing import Any, TypeVar, cast
from urllib.parse import unquote

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from .campaign import Campaign
from .connection import Connection, ConnectionPool, SocketOutlet
from .errors import report_bug
from .garbage import full_collections_by_the_clock
from .pages import HEADERS, Page, Route, routes
from .ports import Timer
from .session import Session

T = TypeVar("T")

_TIME_TO_CLOSE = 2
# The library logs a traceback for each stray request, and at its debug level whole frames.
_UNHEARD = logging.Logger("websockets", logging.CRITICAL)


class LoopScheduler:
    """The core's `Scheduler`, on the running event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._workers = ThreadPoolExecutor(max_workers=2)

    def now(self) -> float:
        return self._loop.time()

    def later(self, seconds: float, call: Callable[[], None]) -> Timer:
        return self._loop.call_later(seconds, call)

    def in_background(self, work: Callable[[], T], then: Callable[[Future[T]], None]) -> None:
        def hand_back(outcome: Future[T]) -> None:
            with suppress(RuntimeError):  # the loop has closed meanwhile
                self._loop.call_soon_threadsafe(then, outcome)

        self._workers.submit(work).add_done_callback(hand_back)

    def close(self) -> None:
        self._workers.shutdown(wait=False, cancel_futures=True)


@asynccontextmanager
async def serving(
    campaign: Campaign, listener: socket.socket, tls: ssl.SSLContext | None = None
) -> AsyncGenerator[None]:
    """Serves for as long as the block runs.

    Any origin may connect, as Foundry's page must: a token, which no browser sends by itself, is
    all that counts.
    """
    pool = ConnectionPool(campaign.limits)
    connections = cast(Any, partial(Connection, pool=pool))
    async with serve(
        partial(_serve_connection, campaign, pool),
        sock=listener,
        ssl=tls,
        create_connection=connections,
        process_request=partial(_answer_http, routes(campaign.address)),
        compression=None,
        max_size=campaign.limits.message,
        max_queue=4,
        open_timeout=campaign.limits.time_to_say_hello,
        close_timeout=_TIME_TO_CLOSE,
        server_header=None,
        logger=_UNHEARD,
    ):
        try:
            with full_collections_by_the_clock(campaign.scheduler):
                yield
        finally:
            campaign.stop()
            pool.close()


async def _serve_connection(
    campaign: Campaign, pool: ConnectionPool, connection: ServerConnection
) -> None:
    assert isinstance(connection, Connection)
    for handshake in filter(None, (connection.request, connection.response)):
        handshake.headers.clear()  # kilobytes for each seat, which nothing reads again
    session = Session(campaign, SocketOutlet(connection))
    try:
        with suppress(ConnectionClosed):
            while True:
                session.receive(await connection.recv(decode=False))
                if session.seat:
                    pool.admit(connection, session.seat)
                await asyncio.sleep(0)  # `recv` does not yield while frames are queued
    finally:
        session.closed()


def _answer_http(
    served: Mapping[str, Route], _: ServerConnection, request: Request
) -> Response | None:
    """The response to a plain HTTP request, or None for a websocket's, at any path."""
    if any(value.lower() == "websocket" for value in request.headers.get_all("Upgrade")):
        return None
    if request.method not in ("GET", "HEAD"):
        return _response(request, HTTPStatus.METHOD_NOT_ALLOWED)
    if (route := served.get(unquote(request.path.partition("?")[0]))) is None:
        return _response(request, HTTPStatus.NOT_FOUND)
    try:
        return _response(request, HTTPStatus.OK, route())
    except Exception:
        report_bug("serving a page", path=request.path.partition("?")[0])
        return _response(request, HTTPStatus.INTERNAL_SERVER_ERROR)


def _response(request: Request, status: HTTPStatus, page: Page | None = None) -> Response:
    page = page or Page("text/plain; charset=utf-8", f"{status.phrase}\n".encode())
    headers = Headers(HEADERS)
    headers["Content-Type"] = page.media_type
    headers["Content-Length"] = str(len(page.body))
    headers["Allow"] = "GET, HEAD"
    headers["Connection"] = "close"
    return Response(status, status.phrase, headers, b"" if request.method == "HEAD" else page.body)
