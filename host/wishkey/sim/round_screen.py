"""The round screen on CPython: the firmware's own drawing, over a stand-in for `framebuf`."""

import re
from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from scorekey.drawing.round import font
from scorekey.drawing.round.canvas import GS4, RGB565, Canvas
from scorekey.drawing.round.frame import Frame
from scorekey.drawing.round.items import MIDDLE, SIDE

if TYPE_CHECKING:
    from scorekey.drawing.round.frame import Box


def pixels(frame: Frame) -> bytes:
    """Return what the glass shows, as a PNG."""
    file = BytesIO()
    image_of(memory_of(frame)).save(file, "PNG", compress_level=3)
    return file.getvalue()


def memory_of(frame: Frame) -> bytes:
    """Return 240 rows of 240 pixels in RGB565, high byte first. The corners mean nothing."""
    memory, canvas = bytearray(2 * SIDE * SIDE), Canvas(FrameBuffer, BytesIO(_glyphs()))

    def keep(box: "Box", strip: memoryview) -> None:
        left, top, right, bottom = box
        size = 2 * (right - left)
        for row in range(bottom - top):
            at = 2 * ((top + row) * SIDE + left)
            memory[at : at + size] = strip[row * size : (row + 1) * size]

    for box in frame.changes_from(None):
        canvas.draw_strip(frame, box, keep)
    if frame.ring:
        canvas.draw_ring(*frame.ring, keep)
    return bytes(memory)


def image_of(memory: bytes) -> Image.Image:
    """Return what the glass shows of such pixels, with black around it."""
    swapped = array("H", memory)
    swapped.byteswap()
    image = Image.frombytes("RGB", (SIDE, SIDE), swapped.tobytes(), "raw", "BGR;16")
    return Image.composite(image, Image.new("RGB", image.size), _glass())


class FrameBuffer:
    """As much of MicroPython's class as the firmware uses: RGB565, and 4-bit sources."""

    def __init__(self, buffer: memoryview, width: int, height: int, kind: int) -> None:
        if kind != RGB565 or len(buffer) < 2 * width * height:
            raise ValueError
        self._buffer, self._width, self._height = buffer, width, height

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        left, right = max(x, 0), min(x + width, self._width)
        run = colour.to_bytes(2, "little") * (right - left)
        for row in range(max(y, 0), min(y + height, self._height)) if run else ():
            at = 2 * (row * self._width + left)
            self._buffer[at : at + len(run)] = run

    def blit(self, source: Sequence[Any], x: int, y: int, key: int, palette: Sequence[Any]) -> None:
        data, width, height, kind = source
        size = (width + 1) // 2 * height
        if kind != GS4 or not 0 < size <= len(data):
            raise ValueError
        for row, start, run in _runs(bytes(data[:size]), width, bytes(palette[0]), key):
            left, right = max(x + start, 0), min(x + start + len(run) // 2, self._width)
            if left < right and 0 <= y + row < self._height:
                at, skipped = 2 * ((y + row) * self._width + left), 2 * (left - x - start)
                size = 2 * (right - left)
                self._buffer[at : at + size] = run[skipped : skipped + size]


@lru_cache(maxsize=1024)
def _runs(data: bytes, width: int, palette: bytes, key: int) -> list[tuple[int, int, bytes]]:
    """Return the row, column and pixels of each stretch that is not clear."""
    colours = {f"{index:x}": palette[2 * index : 2 * index + 2] for index in range(16)}
    clear = "".join(digit for digit, one in colours.items() if one == key.to_bytes(2, "little"))
    digits, stride, seen = data.hex(), width + width % 2, re.compile(f"[^ {clear}]+")
    return [
        (row, run.start() - at, b"".join(map(colours.__getitem__, run[0])))
        for row, at in enumerate(range(0, len(digits), stride))
        for run in seen.finditer(digits, at, at + width)
    ]


@cache
def _glyphs() -> bytes:
    return Path(font.FILE).read_bytes()


@cache
def _glass() -> Image.Image:
    squares = [(at + 0.5 - MIDDLE) ** 2 for at in range(SIDE)]
    inside = bytes(255 * (x + y <= MIDDLE**2) for y in squares for x in squares)
    return Image.frombytes("L", (SIDE, SIDE), inside)
