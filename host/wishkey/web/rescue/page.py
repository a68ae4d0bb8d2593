"""The page for data that does not open: the reason, the last good backup, and a fresh start."""

import asyncio
from collections.abc import Callable, Mapping

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from wishkey.catalogue import Catalogue
from wishkey.household.household import Household
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.store.database import Database
from wishkey.table.table import Table
from wishkey.web.framework.guard import is_loopback
from wishkey.web.framework.pages import page
from wishkey.web.framework.server import Listener, application, served

_LINGER_S = 1  # for the last page's styles, and for a second click


async def offer(
    listener: Listener,
    say: Catalogue,
    take: Callable[[bool], None],
    has_backup: bool,
    words: Mapping[str, object],
) -> bool:
    """Serve the offer until it is answered. Return whether to try opening the data again."""
    goes_on: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    async def show(request: Request) -> Response:
        asked, trouble = request.url.path, None
        if request.method == "POST" and not goes_on.done():
            try:
                if asked in ("/mend", "/afresh"):
                    take(asked == "/afresh")
                goes_on.set_result(asked != "/leave")
            except Refusal as refusal:
                trouble = say.explain(refusal)
        answer = goes_on.result() if goes_on.done() else None
        context = {"answer": answer, "trouble": trouble, "has_backup": has_backup, **words}
        return page(request, "rescue/page.html", 503, **context)

    answers = ("/mend", "/afresh", "/again", "/leave")
    routes = [Route("/", show), *(Route(to, show, methods=["POST"]) for to in answers)]
    empty_room = Room(Table(Household(Database(None), say.language)))  # for the language
    async with served(application(empty_room, routes, is_loopback), listener):
        await goes_on
        await asyncio.sleep(_LINGER_S)
    return goes_on.result()
