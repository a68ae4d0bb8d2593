"""The site for phones. It has a port of its own, and none of the laptop's routes."""

import os
import secrets
import sys
from contextlib import AsyncExitStack, suppress
from ipaddress import IPv4Address

import ifaddr
import segno
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wishkey.room import Room
from wishkey.store.errors import StorageRefusal
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import give_up
from wishkey.web.framework.guard import is_address, is_loopback
from wishkey.web.framework.pages import page, read_fields, text_field
from wishkey.web.framework.server import application, listen, served
from wishkey.web.phones import claim_page, join_code, watch
from wishkey.web.phones.claims import SeatClaims
from wishkey.web.seat import page as seat_page

_COOKIE, _COOKIE_S = "wishkey-seat", 30 * 24 * 3600


def lan_addresses() -> list[str]:
    """Return this laptop's addresses, the likeliest home network first. Nothing is contacted."""
    found = [
        IPv4Address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [ip for ip in found if not ip.is_loopback and not ip.is_link_local]
    # Home routers hand out 192.168 or 10; containers and virtual machines mostly take 172.
    usable.sort(key=lambda ip: {192: 0, 10: 1}.get(ip.packed[0], 2))
    return [str(ip) for ip in usable]


def _is_from_laptop(scope: Scope) -> bool:
    """Whether someone is trying the phones' address on the laptop, which no firewall stops."""
    client, server = (scope.get(end) or [""] for end in ("client", "server"))
    return client[0] == server[0] and not is_loopback(server[0])


class Phones:
    def __init__(self, room: Room, port: int) -> None:
        self._code = join_code.JoinCode(room.now_ms)
        self.code = self._code.text
        self._watch_token = secrets.token_urlsafe(16)
        self.addresses: list[str] = []  # while open
        self.qr_code = ""
        self.has_network = True
        self.was_reached = False  # since it was opened
        self.system = {"win32": "windows", "darwin": "mac"}.get(sys.platform, "linux")
        self.claims = SeatClaims(room)
        self._room, self.port = room, port
        self._running = AsyncExitStack()

    @property
    def were_enabled(self) -> bool:
        """Say whether phones were let in when wishkey last ran."""
        seating = self._room.table.seating
        chosen = self._room.household.settings.phones
        if chosen is None:  # never chosen, or stored before the choice was kept
            return any(seat.holder.kind in (Kind.PHONE, Kind.OPEN) for seat in seating.seats)
        return chosen

    def app(self) -> Starlette:
        routes = [
            Route("/", self._welcome),
            Route("/join", self._join, methods=["POST"]),
            Route("/seat/{token}/leave", self._leave, methods=["POST"]),
            *claim_page.routes(self.claims, self.code),
            *seat_page.routes(Kind.PHONE),
            *watch.routes(self._code, self._watch_token),
        ]
        app = application(self._room, routes, is_address)
        app.state.phones, app.state.watch_only = self, True
        app.add_middleware(self._middleware)
        return app

    def _middleware(self, app: ASGIApp) -> ASGIApp:
        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            # A kept-alive connection can die while a phone sleeps, and would lose its next move.
            async def send_and_close(message: Message) -> None:
                if message["type"] == "http.response.start":
                    message["headers"] = [*message["headers"], (b"connection", b"close")]
                await send(message)

            if not self.was_reached and not _is_from_laptop(scope):
                self.was_reached = True
                self._room.announce()
            await app(scope, receive, send_and_close)

        return answer

    async def open(self) -> None:
        if self.addresses:
            return
        only = os.environ.get("WISHKEY_LAN_ADDRESS")
        listener = listen(only or "0.0.0.0", [self.port, 0])
        self.port = listener.getsockname()[1]
        hosts = [only] if only else lan_addresses()
        self.has_network, self.was_reached = bool(hosts), False
        self.addresses = [f"{host}:{self.port}" for host in hosts or ["127.0.0.1"]]
        link = segno.make(f"http://{self.addresses[0]}/?code={self.code}", micro=False)
        self.qr_code = link.svg_data_uri(border=3, light="#fff", omitsize=True)
        await self._running.enter_async_context(served(self.app(), listener))
        self._remember(True)
        self._room.announce()

    def _remember(self, are_welcome: bool) -> None:
        with suppress(StorageRefusal):  # a full disk must not keep a phone from its seat
            self._room.household.choose(phones=are_welcome)

    async def disable(self) -> None:
        """Close, and stay closed at the next start."""
        self._remember(False)
        await self.close()

    async def close(self) -> None:
        await self._running.aclose()
        self.addresses = []
        self._room.announce()

    async def _welcome(self, request: Request) -> Response:
        holder = Holder(Kind.PHONE, request.cookies.get(_COOKIE, ""))
        if prompt_of(self._room.table, holder).ask.name != "spare":
            return RedirectResponse(f"/seat/{holder.id}", 303)
        if self.claims.claimant(holder):
            return RedirectResponse(f"/door/{holder.id}", 303)
        code = request.query_params.get("code", "")[: join_code.LENGTH]
        return page(request, "phones/join.html", only_watching=False, code=code)

    async def _join(self, request: Request) -> Response:
        fields = await read_fields(request)
        self._code.check(text_field(fields, "code"), request)
        holder = self.claims.join(text_field(fields, "name"))
        place = "door" if self.claims.claimant(holder) else "seat"
        response = JSONResponse({"go": f"/{place}/{holder.id}"})
        response.set_cookie(_COOKIE, holder.id, _COOKIE_S, httponly=True)
        return response

    async def _leave(self, request: Request) -> Response:
        table, holder = self._room.table, Holder(Kind.PHONE, request.path_params["token"])
        seat_page.check_seated(table, holder)
        give_up(table, holder)
        return JSONResponse({"go": f"/?code={self.code}"})
