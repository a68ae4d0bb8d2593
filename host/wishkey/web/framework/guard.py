"""Host and Origin checks, so that another site open in the same browser can do nothing here."""

from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'self'; object-src 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # a seat's address is its secret
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_UNCHANGING = ("/art/", "/fonts/")  # so a browser may keep them


def is_loopback(host: str) -> bool:
    return host in ("localhost", "127.0.0.1", "::1")


def is_address(host: str) -> bool:
    """Accept any IP address, but no host name: a name would allow DNS rebinding."""
    try:
        ip_address(host)
    except ValueError:
        return is_loopback(host)
    return True


class Guard:
    def __init__(self, app: ASGIApp, allows_host: Callable[[str], bool]) -> None:
        self._app, self._allows_host = app, allows_host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if scope["path"].startswith(_UNCHANGING):
                    headers["Cache-Control"] = "max-age=86400"
            await send(message)

        if scope["type"] == "lifespan" or self._is_ours(Headers(scope=scope)):
            await self._app(scope, receive, send_guarded)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Forbidden", 403)(scope, receive, send_guarded)

    def _is_ours(self, headers: Headers) -> bool:
        host = headers.get("host", "")
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        return self._allows_host(name) and headers.get("origin") in (None, f"http://{host}")
