"""The table page for a TV or a tablet. The join code gets a token for this page only."""

import secrets

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.web.framework.pages import page, read_fields, text_field
from wishkey.web.framework.stream import GONE
from wishkey.web.phones import cookies
from wishkey.web.phones.join_code import JoinCode
from wishkey.web.table import page as table_page


def routes(code: JoinCode) -> list[BaseRoute]:
    def is_token(text: str) -> bool:
        return secrets.compare_digest(text.encode(), code.watch_token.encode())

    def has_token(connection: HTTPConnection) -> bool:
        return is_token(connection.path_params["token"])

    async def ask(request: Request) -> Response:
        if is_token(request.cookies.get(cookies.WATCH, "")):
            return RedirectResponse(f"/watch/{code.watch_token}", 303)
        return page(request, "phones/join.html", only_watching=True, code="")

    async def issue_token(request: Request) -> Response:
        code.check(text_field(await read_fields(request), "code"), request)
        return JSONResponse({"go": f"/watch/{code.watch_token}"})

    async def show(request: Request) -> Response:
        if not has_token(request):
            return RedirectResponse("/watch", 303)
        response = await table_page.show(request)
        response.headers.update(cookies.keeping(cookies.WATCH, code.watch_token))
        return response

    async def live(socket: WebSocket) -> None:
        if has_token(socket):
            await table_page.live(socket)
        else:
            await socket.accept()
            await socket.close(GONE)

    return [
        Route("/watch", ask),
        Route("/watch", issue_token, methods=["POST"]),
        Route("/watch/{token}", show),
        WebSocketRoute("/watch/{token}/live", live),
    ]
