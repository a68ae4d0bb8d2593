"""Offering the last good backup, or a fresh start."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wishkey.room import Room
from wishkey.store.database import Database
from wishkey.table.table import Table
from wishkey.web.plumbing.guard import is_loopback
from wishkey.web.plumbing.pages import page
from wishkey.web.plumbing.server import Listener, application, served

_LINGER_S = 1  # for the last page's styles, and for a second click


async def offer(
    listener: Listener, language: str, when: str | None, folder: Path, mend: Callable[[], None]
) -> bool:
    """Serve the offer until it is answered. Return whether it was taken, and `mend` called."""
    is_taken: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    async def show(request: Request) -> Response:
        if request.method == "POST" and not is_taken.done():
            if request.url.path == "/mend":
                mend()
            is_taken.set_result(request.url.path == "/mend")
        answer = is_taken.result() if is_taken.done() else None
        # The status tells the waiting page that this is not yet the table.
        return page(request, "rescue/page.html", 503, answer=answer, when=when, folder=folder)

    routes = [Route("/", show), *(Route(to, show, methods=["POST"]) for to in ("/mend", "/leave"))]
    empty_room = Room(Table(Database(None), language))  # which gives the page its language
    async with served(application(empty_room, routes, is_loopback), listener):
        await is_taken
        await asyncio.sleep(_LINGER_S)
    return is_taken.result()
