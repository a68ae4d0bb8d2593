"""Keeps a page up to date over its WebSocket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from wishkey.refusal import Refusal
from wishkey.room import running
from wishkey.web.pages import parse_fields, room_of

GONE = 4404  # the close code that tells a page not to reconnect
_REST_S = 0.01  # between two drawings, so that a burst of changes is drawn once


async def stream(
    socket: WebSocket,
    draw: Callable[[], str],
    hear: Callable[[dict[str, Any]], None] = lambda fields: None,
) -> None:
    """Send what `draw` returns whenever that changes. If it refuses, the page has gone for good."""
    room, changed = room_of(socket), asyncio.Event()

    async def keep_drawing() -> None:
        sent = None
        with suppress(WebSocketDisconnect):
            try:
                while True:
                    changed.clear()
                    drawn = draw()
                    if drawn != sent:
                        await socket.send_text(sent := drawn)
                        await asyncio.sleep(_REST_S)
                    await changed.wait()
            except Refusal:
                await socket.close(GONE)

    await socket.accept()
    room.on_change.append(changed.set)
    try:
        async with running(keep_drawing()):
            while (message := await socket.receive())["type"] == "websocket.receive":
                with suppress(Refusal):
                    hear(parse_fields(message.get("text") or ""))
    finally:
        room.on_change.remove(changed.set)
