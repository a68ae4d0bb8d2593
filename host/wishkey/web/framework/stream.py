"""Keeps a page up to date over its WebSocket."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from wishkey.refusal import Refusal
from wishkey.room import running
from wishkey.table.seating import Holder
from wishkey.web.framework.pages import parse_fields, room_of

GONE = 4404  # the close code that tells a page not to reconnect
STOPPED = 4410  # and the one that says that wishkey was quit
_BEAT_S = 1  # a page cannot see pings, so an empty message tells it that the laptop is there
_REST_S = 0.01  # between two drawings, so that a burst of changes is drawn once


async def stream(
    socket: WebSocket,
    draw: Callable[[], str],
    hear: Callable[[dict[str, Any]], None] = lambda fields: None,
    writer: Holder | None = None,
    about: Callable[[], Collection[object]] | None = None,
    rest_s: float = _REST_S,
) -> None:
    """Send what `draw` returns whenever that changes. If it refuses, the page has gone for good.

    `writer` is who types on the page, if that is not the laptop. A page that is `about` only some
    tables or keys is not drawn for changes to the others.
    """
    room, changed = room_of(socket), asyncio.Event()
    # A page left open since an older release asks for no heartbeats, and would draw one.
    beat_s = _BEAT_S if "beat" in socket.query_params else None
    clock = asyncio.get_running_loop().time

    subjects: Collection[object] = ()

    def follow(what: object) -> None:
        if about is None or what is None or what in subjects:
            changed.set()

    def redraw() -> str:
        nonlocal subjects
        subjects = about() if about else ()
        return draw()

    async def keep_drawing() -> None:
        sent, sent_at = "", clock()
        changed.set()
        with suppress(WebSocketDisconnect):
            try:
                while not room.quit_asked.is_set():
                    drawn = redraw() if changed.is_set() else sent
                    changed.clear()
                    if drawn != sent or (beat_s and clock() >= sent_at + beat_s):
                        await socket.send_text(drawn if drawn != sent else "")
                        sent, sent_at = drawn, clock()
                        await asyncio.sleep(rest_s)
                    with suppress(TimeoutError):
                        async with asyncio.timeout_at(beat_s and sent_at + beat_s):
                            await changed.wait()
                await socket.close(STOPPED)
            except Refusal:
                await socket.close(GONE)

    def note_writing(is_writing: object) -> None:
        if writer or not socket.app.state.watch_only:
            for table in room.tables.all:
                is_here = about is None or table in subjects
                table.writing.note(changed, writer, is_writing is True and is_here)

    await socket.accept()
    room.on_change.append(follow)
    try:
        async with running(keep_drawing()):
            while (message := await socket.receive())["type"] == "websocket.receive":
                with suppress(Refusal):
                    fields = parse_fields(message.get("text") or "")
                    if "writing" in fields:
                        note_writing(fields["writing"])
                    else:
                        hear(fields)
    finally:
        note_writing(False)
        room.on_change.remove(follow)
