"""Running an app on a port, inside the event loop that everything else runs on."""

import asyncio
import mimetypes
import os
import socket
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.web.framework import art
from wishkey.web.framework.guard import Guard
from wishkey.web.framework.pages import LARGEST_BODY, WEB, refuse

# Windows takes these from its registry, where they are often wrong enough to stop a page.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

_FONTS = ("font_fredoka_one", "font_source_sans_pro")
_PING_S = 2  # so that a phone which has dropped off the network is missed soon
# For each of the two sites: on Windows the event loop fails if it has over 512 sockets in all.
MOST_CONNECTIONS = 200
_MOST_CLOSING = 20
_NEED = {"http": 1, "websocket": 2}

Peer = tuple[Any, ...]  # a host and a port


class _Static(StaticFiles):
    """A page's folder also holds its code and templates, which are not for serving."""

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        return super().lookup_path(path) if path.endswith((".css", ".js", ".svg")) else ("", None)


def application(
    room: Room, routes: Sequence[BaseRoute], allows_host: Callable[[str], bool]
) -> Starlette:
    fonts = StaticFiles(packages=[(font, "files") for font in _FONTS])
    app = Starlette(
        routes=[
            *routes,
            *art.ROUTES,
            Mount("/static", _Static(directory=WEB)),
            Mount("/fonts", GZipMiddleware(fonts, compresslevel=1)),
        ],
        middleware=[Middleware(Guard, allows_host)],
        exception_handlers={Refusal: refuse, 404: refuse, 405: refuse},
    )
    app.state.room, app.state.language_of_stranger = room, lambda connection: ""
    return app


class Listener(socket.socket):
    """With too many connections open, closes the least needed one to accept a new one."""

    def __init__(self, listening: socket.socket) -> None:
        super().__init__(listening.family, listening.type, fileno=listening.detach())
        self.in_use: dict[Peer, int] = {}  # how much each connection that is not idle is needed
        # For how long a new connection is not closed, or five times that if it is in use.
        self.grace_s: Callable[[], float] = lambda: 0
        self._open: dict[socket.socket, tuple[Peer, float]] = {}  # and since when, the oldest first
        self._closing: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        self._open = {one: since for one, since in self._open.items() if one.fileno() >= 0}
        self._closing = [one for one in self._closing if one.fileno() >= 0]
        spare = self._least_needed() if len(self._open) >= MOST_CONNECTIONS else None
        if len(self._closing) >= _MOST_CLOSING or (spare and self._is_new(spare)):
            raise BlockingIOError  # the rest wait in the system's queue for the loop's next pass
        connection, address = super().accept()
        if spare:
            self._evict(spare)
        self._open[connection] = address[:2], time.monotonic()
        return connection, address

    def _least_needed(self) -> socket.socket:
        """Of the client with the most connections, return the oldest of the idlest."""
        peers = {one: peer for one, (peer, _) in self._open.items()}
        held = Counter(host for host, _ in peers.values())
        return min(peers, key=lambda one: (-held[peers[one][0]], self.in_use.get(peers[one], 0)))

    def _is_new(self, connection: socket.socket) -> bool:
        peer, since = self._open[connection]
        return time.monotonic() - since < self.grace_s() * (5 if peer in self.in_use else 1)

    def _evict(self, connection: socket.socket) -> None:
        del self._open[connection]
        self._closing.append(connection)
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)  # the event loop sees this, and closes it

    def watching(self, app: ASGIApp) -> ASGIApp:
        async def watched(scope: Scope, receive: Receive, send: Send) -> None:
            peer = tuple(scope.get("client") or ())
            self.in_use[peer] = _NEED[scope["type"]]
            try:
                await app(scope, receive, send)
            finally:
                self.in_use.pop(peer, None)

        return watched


def listen(host: str, ports: Sequence[int]) -> Listener:
    """Return a socket listening on the first of the ports that is free."""
    for port in ports:
        with suppress(OSError, OverflowError):
            listener = Listener(socket.create_server((host, port)))
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise Refusal("port_taken", port=ports[0])


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C belongs to the command, which has more than one server to stop


@asynccontextmanager
async def served(app: Starlette, listener: Listener) -> AsyncIterator[None]:
    config = uvicorn.Config(
        listener.watching(app),
        lifespan="off",
        log_config=None,
        access_log=False,  # a seat's address is its secret
        proxy_headers=False,
        ws_max_size=LARGEST_BODY,
        ws_ping_interval=_PING_S,
        ws_ping_timeout=3 * _PING_S,
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task
