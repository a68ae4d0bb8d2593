"""The site for phones. It has a port of its own, and none of the laptop's routes."""

import os
import sys
from contextlib import AsyncExitStack, suppress

import segno
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wishkey.catalogue import languages
from wishkey.refusal import Refusal
from wishkey.room import Room
from wishkey.store.errors import StorageRefusal
from wishkey.table.seating import Holder, Kind
from wishkey.table.seats import give_up
from wishkey.web.framework.guard import is_address, is_loopback
from wishkey.web.framework.pages import page, read_fields, text_field
from wishkey.web.framework.reader import browser_language
from wishkey.web.framework.server import application, listen, served
from wishkey.web.phones import claim_page, cookies, join_code, tablet, watch
from wishkey.web.phones.claims import SeatClaims
from wishkey.web.seat import page as seat_page
from wishkey.wireless.networks import lan_addresses, vpn_addresses

_CLASS_GRACE_S = 1


def _is_from_laptop(scope: Scope) -> bool:
    """Whether someone is trying the phones' address on the laptop, which no firewall stops."""
    client, server = (scope.get(end) or [""] for end in ("client", "server"))
    return client[0] == server[0] and not is_loopback(server[0])


def _language_picked(connection: HTTPConnection) -> str:
    language = connection.query_params.get("language", "")
    return language if language in languages() else ""


class Phones:
    def __init__(self, room: Room, port: int) -> None:
        kept = room.household.settings
        self._code = join_code.JoinCode(room, kept.join_code, kept.watch_token)
        self._reached_at = kept.reached_at
        self.addresses: list[str] = []  # while open; the first is the QR code's
        self.on_a_vpn: list[str] = []
        self.qr_code = ""
        self.has_network = True
        self.was_reached = False  # since it was opened
        self.system = {"win32": "windows", "darwin": "mac"}.get(sys.platform, "linux")
        self.claims = SeatClaims(room)
        self._room, self.port = room, port
        self._running = AsyncExitStack()

    @property
    def code(self) -> str:
        return self._code.text

    @property
    def far_address(self) -> str | None:
        """Return the address that the host has picked for someone far away, while it exists."""
        address = f"{self._room.household.settings.far_address}:{self.port}"
        return address if address in self.addresses else None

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
            *seat_page.routes(Kind.PHONE, Kind.TABLET),
            *watch.routes(self._code),
            *tablet.ROUTES,
        ]
        app = application(self._room, routes, is_address)
        app.state.phones, app.state.watch_only = self, True
        app.state.language_of_stranger = self._language_of_stranger
        app.add_middleware(self._middleware)
        return app

    def _language_of_stranger(self, connection: HTTPConnection) -> str:
        """A TV and a tablet have the table's language, and a phone with no seat its own."""
        if connection.url.path.startswith(("/watch", "/tablet/")):
            return ""
        token = connection.path_params.get("token", "")
        if claimant := self.claims.claimant(Holder(Kind.PHONE, token)):
            return claimant.language or claimant.browser_language
        return _language_picked(connection) or browser_language(connection)

    def _middleware(self, app: ASGIApp) -> ASGIApp:
        async def answer(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_headers(message: Message) -> None:
                if message["type"] == "http.response.start":
                    # A kept-alive connection can die while a phone sleeps, and lose its next move.
                    headers = {"connection": "close", **self._renewed_cookie(scope)}
                    MutableHeaders(scope=message).update(headers)
                await send(message)

            if not _is_from_laptop(scope):
                self._note_reached(scope["server"][0])
            await app(scope, receive, send_with_headers)

        return answer

    def _renewed_cookie(self, scope: Scope) -> dict[str, str]:
        token = scope.get("path_params", {}).get("token")  # which the router has filled in
        return cookies.keeping(cookies.SEAT, token) if token and self._has_seat(token) else {}

    def _has_seat(self, token: str) -> bool:
        return self._room.tables.holding(Holder(Kind.PHONE, token)) is not None

    def _note_reached(self, host: str) -> None:
        """Show the first address that works, and remember the one shown whenever it works."""
        address = f"{host}:{self.port}"
        if not self.was_reached and address != self.far_address:
            self.was_reached = True
            if address in self.addresses:
                self.show(address)
            self._room.announce()
        if self.addresses[:1] == [address] and host != self._reached_at and not is_loopback(host):
            self._reached_at = host
            self._remember(True)

    def show(self, address: str) -> None:
        """Put one of the laptop's addresses first, and in the QR code."""
        if address not in self.addresses:
            raise Refusal("bad_request")
        self.addresses = sorted(self.addresses, key=lambda one: one != address)
        link = segno.make(f"http://{address}/?code={self.code}", micro=False)
        self.qr_code = link.svg_data_uri(border=3, light="#fff", omitsize=True)

    def pick_far(self, address: str) -> None:
        if address and address not in self.addresses:
            raise Refusal("bad_request")
        self._room.household.choose(far_address=address.rpartition(":")[0] or None)

    def find_addresses(self) -> None:
        """Read the laptop's addresses, as again when a VPN has been switched on."""
        only = os.environ.get("WISHKEY_LAN_ADDRESS")
        hosts = [only] if only else lan_addresses(self._reached_at)
        self.has_network = bool(hosts)
        self.addresses = [f"{host}:{self.port}" for host in hosts or ["127.0.0.1"]]
        self.on_a_vpn = [f"{host}:{self.port}" for host in vpn_addresses()]
        self.show(self.addresses[0])

    async def open(self) -> None:
        if self.addresses:
            return
        only = os.environ.get("WISHKEY_LAN_ADDRESS")
        listener = listen(only or "0.0.0.0", [self.port, 0])
        self.port = listener.getsockname()[1]
        # A class loads its pages all at once, so those beyond the limit wait for their turn.
        listener.grace_s = lambda: _CLASS_GRACE_S * self._room.tables.are_several
        self.was_reached = False
        self.find_addresses()
        await self._running.enter_async_context(served(self.app(), listener))
        self._remember(True)
        self._room.announce()

    def _remember(self, are_welcome: bool) -> None:
        with suppress(StorageRefusal):  # a full disk must not keep a phone from its seat
            self._room.household.choose(
                phones=are_welcome,
                join_code=self.code,
                watch_token=self._code.watch_token,
                reached_at=self._reached_at,
            )

    async def disable(self) -> None:
        """Close, and stay closed at the next start. The code and the TVs' token stop working."""
        await self.close()
        self._code.change()
        self._remember(False)

    async def close(self) -> None:
        await self._running.aclose()
        self.addresses = []
        self._room.announce()

    async def _welcome(self, request: Request) -> Response:
        holder = Holder(Kind.PHONE, request.cookies.get(cookies.SEAT, ""))
        if self._has_seat(holder.id):
            return RedirectResponse(f"/seat/{holder.id}", 303)
        self._check_not_removed(request)
        if self.claims.claimant(holder):
            return RedirectResponse(f"/door/{holder.id}", 303)
        code = request.query_params.get("code", "")[: join_code.LENGTH]
        picked = _language_picked(request)
        return page(request, "phones/join.html", only_watching=False, code=code, picked=picked)

    def _check_not_removed(self, request: Request) -> None:
        if request.cookies.get(cookies.SEAT) in self._room.household.settings.removed:
            raise Refusal("removed")

    async def _join(self, request: Request) -> Response:
        fields = await read_fields(request)
        self._check_not_removed(request)
        self._code.check(text_field(fields, "code"), request)
        name = text_field(fields, "name")
        holder = self.claims.join(name, _language_picked(request), browser_language(request))
        place = "door" if self.claims.claimant(holder) else "seat"
        cookie = cookies.keeping(cookies.SEAT, holder.id)
        return JSONResponse({"go": f"/{place}/{holder.id}"}, headers=cookie)

    async def _leave(self, request: Request) -> Response:
        holder = Holder(Kind.PHONE, request.path_params["token"])
        give_up(seat_page.table_of(self._room, holder), holder)
        return JSONResponse({"go": f"/?code={self.code}"})
