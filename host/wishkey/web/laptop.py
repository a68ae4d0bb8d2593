"""The laptop's own site. It listens on loopback only; phones get a separate one."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from starlette.applications import Starlette

from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.table.seating import Kind
from wishkey.web.decks import actions as deck_actions
from wishkey.web.decks import importing as deck_importing
from wishkey.web.decks import pages as deck_pages
from wishkey.web.desk import page as desk
from wishkey.web.framework.guard import is_loopback
from wishkey.web.framework.server import application, listen, served
from wishkey.web.history import backups as backup_pages
from wishkey.web.history import pages as history_pages
from wishkey.web.key import page as key_page
from wishkey.web.overview import page as overview
from wishkey.web.parts import picker
from wishkey.web.phones.site import Phones
from wishkey.web.seat import page as seat_page
from wishkey.web.setup.page import SetupPage
from wishkey.web.table import actions
from wishkey.web.table import page as table_page

# The same port each time lets an open page find a restarted laptop.
USUAL_PORTS = (*range(8765, 8785, 2), 0)


@dataclass(frozen=True)
class Site:
    address: str
    phones: Phones


def laptop_app(room: Room, phones: Phones, watch_only: bool = False) -> Starlette:
    """Return the app. With `watch_only`, as in a demo, it shows the table and takes no input."""
    routes, setup = [*overview.ROUTES, *table_page.ROUTES], SetupPage(room)
    if not watch_only:
        routes += [*actions.ROUTES, *key_page.ROUTES, *seat_page.routes(Kind.SCREEN)]
        routes += [*deck_importing.ROUTES, *backup_pages.ROUTES, *picker.ROUTES]
        routes += [*deck_actions.ROUTES, *deck_pages.ROUTES, *history_pages.ROUTES]
        routes += [*desk.ROUTES, *setup.routes()]
    app = application(room, routes, is_loopback)
    app.state.phones, app.state.setup, app.state.watch_only = phones, setup, watch_only
    return app


@asynccontextmanager
async def serving(room: Room, port: int | None, watch_only: bool = False) -> AsyncIterator[Site]:
    listener = listen("127.0.0.1", USUAL_PORTS if port is None else [port])
    port = listener.getsockname()[1]
    phones = Phones(room, port + 1)
    app = laptop_app(room, phones, watch_only)
    async with served(app, listener):
        try:
            if phones.were_enabled:
                with suppress(Refusal):  # the lobby's switch says why, when it is tried
                    await phones.open()
            yield Site(f"http://127.0.0.1:{port}/", phones)
        finally:
            await phones.close()
            await app.state.setup.close()


def open_browser(address: str) -> None:
    # A text-mode browser would not return until it is closed.
    threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
