"""The routes of the keys page. Only the laptop's own site has them."""

import asyncio
from typing import Any

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wishkey.boards import bootsel, finding
from wishkey.boards.bootsel import Drive
from wishkey.boards.check.pins import GPIO, HEADER
from wishkey.boards.models import MODELS
from wishkey.refusal import Refusal
from wishkey.room import Room, running
from wishkey.web.framework.pages import page, read_fields, render
from wishkey.web.framework.stream import stream
from wishkey.web.setup.attached import attached
from wishkey.web.setup.job import Job, place_of
from wishkey.web.setup.paired import paired
from wishkey.web.setup.tasks import Task

_POLL_S = 1
_SHOWN = ("m5dial", "pico", "pico-round", "esp32-s3")  # the easiest first


class SetupPage:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._job: Job | None = None
        self._asked: tuple[Task, object] | None = None  # what began the job
        self._drives: list[Drive] = []
        self._why_none = Refusal("no_board")

    def routes(self) -> list[BaseRoute]:
        return [
            Route("/keys", self._show),
            WebSocketRoute("/keys/live", self._live),
            Route("/keys/start", self._start, methods=["POST"]),
            Route("/keys/answer", self._answer, methods=["POST"]),
            Route("/keys/leave", self._leave, methods=["POST"]),
        ]

    async def close(self) -> None:
        if self._job:
            await self._job.end()

    def _context(self, request: HTTPConnection) -> dict[str, Any]:
        job, boards = self._job, attached(self._room)
        # The model whose picture and wires are shown: the job's, or else the one picked.
        picked = MODELS.get(request.query_params.get("model", ""))
        model = (job.model if job and not (job.is_over and picked) else None) or picked
        model = model or MODELS[_SHOWN[0]]
        return {
            "job": job,
            "drives": self._drives,
            "boards": [board for board in boards if not board.is_wireless],
            "paired": paired(self._room, boards),
            "radio_trouble": self._room.wireless.trouble,
            "why_none": self._why_none,
            "models": _SHOWN,
            "model": model,
            "is_ready_made": model.get("ready_made", False),
            "pins": job.pins if job and job.pins and job.model == model else model["pins"],
            "GPIO": GPIO[model["chip"]],
            "HEADER": HEADER,
        }

    async def _show(self, request: Request) -> Response:
        return page(request, "setup/page.html", **self._context(request))

    async def _live(self, socket: WebSocket) -> None:
        def draw() -> str:
            return render("setup/body.html", self._room.table.say, **self._context(socket))

        async with running(self._poll_drives()):
            await stream(socket, draw)

    async def _poll_drives(self) -> None:
        """Drives are looked at only while this page is open, since macOS asks the user first."""
        while True:
            self._drives = await asyncio.to_thread(bootsel.drives)
            self._why_none = await asyncio.to_thread(finding.why_no_board)
            self._room.announce()
            await asyncio.sleep(_POLL_S)

    async def _start(self, request: Request) -> Response:
        fields = await read_fields(request)
        if fields.get("task") not in tuple(Task):
            raise Refusal("bad_request")
        asked = Task(fields["task"]), fields.get("board")
        if self._job is None or self._job.is_over:
            self._job, self._asked = Job(self._room, self._boards(*asked), asked[0]), asked
            self._room.announce()
        elif self._asked != asked:  # the same again is a double click
            raise Refusal("setup_busy")
        return JSONResponse({"go": "/keys"} if fields.get("elsewhere") else {})

    def _boards(self, task: Task, place: object) -> list[Drive | str]:
        """Return what a task is for. Pairing with no place named is for every plugged-in key."""
        room = self._room
        boards: list[Drive | str]
        if task is Task.FORGET:
            boards = [one for one in room.household.pairings.by_id if one == place]
        elif task is Task.PAIR and place is None:
            boards = [one.port for one in attached(room) if one.is_key and not one.is_wireless]
        else:
            drives = [] if task in (Task.PAIR, Task.UNPAIR) else self._drives
            listed: list[Drive | str] = [*drives, *room.ports.devices]
            boards = [board for board in listed if place_of(board) == place]
        if not boards:
            raise Refusal("stale_turn" if task is Task.FORGET else "board_gone")
        return boards

    async def _answer(self, request: Request) -> Response:
        fields = await read_fields(request)
        if self._job is None:
            raise Refusal("stale_turn")
        self._job.answer(fields)
        self._room.announce()
        return JSONResponse({})

    async def _leave(self, request: Request) -> Response:
        if self._job and not self._job.is_over:
            self._job.stop()
        else:
            self._job = None
        self._room.announce()
        return JSONResponse({})
