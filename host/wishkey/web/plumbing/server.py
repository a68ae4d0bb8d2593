"""Running an app on a port, inside the event loop that everything else runs on."""

import asyncio
import mimetypes
import os
import socket
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.web.plumbing.guard import Guard
from wishkey.web.plumbing.pages import LARGEST_BODY, WEB, refuse

# Windows takes these from its registry, where they are often wrong enough to stop a page.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")

_PING_S = 2  # so that a phone which has dropped off the network is missed soon
# For each of the two sites: on Windows the event loop fails if it has over 512 sockets in all.
MOST_CONNECTIONS = 200


class _Static(StaticFiles):
    """A page's folder also holds its code and templates, which are not for serving."""

    def lookup_path(self, path: str) -> tuple[str, os.stat_result | None]:
        return super().lookup_path(path) if path.endswith((".css", ".js", ".svg")) else ("", None)


def application(
    room: Room, routes: Sequence[BaseRoute], allows_host: Callable[[str], bool]
) -> Starlette:
    app = Starlette(
        routes=[
            *routes,
            Mount("/static", _Static(directory=WEB)),
            Mount("/fonts", StaticFiles(packages=[("font_source_sans_pro", "files")])),
        ],
        middleware=[Middleware(Guard, allows_host)],
        exception_handlers={Refusal: refuse},
    )
    app.state.room = room
    return app


class _Listener(socket.socket):
    """Hangs up on a new connection for as long as it has too many open."""

    def __init__(self) -> None:
        super().__init__()
        self._accepted: list[socket.socket] = []

    def accept(self) -> tuple[socket.socket, Any]:
        connection, address = super().accept()
        self._accepted = [one for one in self._accepted if one.fileno() >= 0]
        if len(self._accepted) >= MOST_CONNECTIONS:
            connection.close()
            raise ConnectionAbortedError  # which the event loop passes over
        self._accepted.append(connection)
        return connection, address


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """Return a socket listening on the first of the ports that is free."""
    for port in ports:
        with suppress(OSError, OverflowError):
            listener = _Listener()
            try:
                if os.name == "posix":  # on Windows this would let two programs share the port
                    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                listener.bind((host, port))
                listener.listen()
            except BaseException:
                listener.close()
                raise
            return listener
    raise Refusal("port_taken", port=ports[0])


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C belongs to the command, which has more than one server to stop


@asynccontextmanager
async def served(app: Starlette, listener: socket.socket) -> AsyncIterator[None]:
    config = uvicorn.Config(
        app,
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
