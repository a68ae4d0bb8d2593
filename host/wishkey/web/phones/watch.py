"""The table page for a TV or a tablet. The join code gets a token for this page only."""

import secrets

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.refusal import Refusal
from wishkey.web.framework.pages import page, read_fields, room_of, text_field
from wishkey.web.framework.stream import GONE
from wishkey.web.overview import page as overview
from wishkey.web.phones import cookies, tablet
from wishkey.web.phones.join_code import JoinCode
from wishkey.web.table import page as table_page


def routes(code: JoinCode) -> list[BaseRoute]:
    def is_token(text: str) -> bool:
        return secrets.compare_digest(text.encode(), code.watch_token.encode())

    def has_token(connection: HTTPConnection) -> bool:
        return is_token(connection.path_params["token"])

    async def ask(request: Request) -> Response:
        if tablet.table_with(room_of(request), token := request.cookies.get(cookies.TABLET, "")):
            return RedirectResponse(f"/tablet/{token}/", 303)
        if is_token(request.cookies.get(cookies.WATCH, "")):
            return RedirectResponse(f"/watch/{code.watch_token}", 303)
        return page(request, "phones/join.html", only_watching=True, code="", picked="")

    async def issue_token(request: Request) -> Response:
        code.check(text_field(await read_fields(request), "code"), request)
        return JSONResponse({"go": f"/watch/{code.watch_token}"})

    async def show(request: Request) -> Response:
        if not has_token(request):
            return RedirectResponse("/watch", 303)
        response = await (table_page.show if "table" in request.path_params else overview.front)(
            request
        )
        response.headers.update(cookies.keeping(cookies.WATCH, code.watch_token))
        return response

    async def live(socket: WebSocket) -> None:
        if has_token(socket):
            await (overview.live if socket.url.path.endswith("/all/live") else table_page.live)(
                socket
            )
        else:
            await socket.accept()
            await socket.close(GONE)

    async def share(request: Request) -> Response:
        if not has_token(request):
            raise Refusal("no_such_token")
        tables = room_of(request).tables
        if not tables.are_several:  # a table that is alone has the laptop to share
            raise Refusal("no_such_table")
        tables.check_door()
        return JSONResponse({"go": f"/tablet/{tablet.link(table_page.table_of(request))}/"})

    return [
        Route("/watch", ask),
        Route("/watch", issue_token, methods=["POST"]),
        Route("/watch/{token}", show),
        Route("/watch/{token}/table/{table}/", show),
        Route("/watch/{token}/table/{table}/share", share, methods=["POST"]),
        *(
            WebSocketRoute(f"/watch/{{token}}{part}/live", live)
            for part in ("", "/all", "/table/{table}")
        ),
    ]
