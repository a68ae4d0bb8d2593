"""From items to pixels, a strip at a time."""

from scorekey.drawing.round import font
from scorekey.drawing.round.colours import CLEAR
from scorekey.drawing.round.frame import STRIP
from scorekey.drawing.round.items import BITMAP, FILL, GLYPHS, HEAD, MIDDLE, STORED_BITMAP
from scorekey.drawing.round.ring import CELL_BYTES, CELLS
from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import IO, Any

    from scorekey.drawing.round.frame import Box, Frame
    from scorekey.drawing.round.items import Item

    Send = Callable[[Box, memoryview], None]

RGB565, GS4 = 1, 2  # framebuf's formats
LARGEST_GLYPH = 1700  # bytes, which is room for an emblem too
# The ring's numbers are kept at the far end of the strip's buffer, which a click hardly reaches.
_NUMBERS_AT = 2 * STRIP - RING * CELL_BYTES


class Canvas:
    """`frame_buffer` is framebuf's class or its like, and `glyphs` the fonts' open file."""

    def __init__(self, frame_buffer: "Any", glyphs: "IO[bytes]") -> None:
        self._frame_buffer, self._seek = frame_buffer, glyphs.seek
        self._read = glyphs.readinto  # type: ignore[attr-defined]
        self._pixels = memoryview(bytearray(2 * STRIP))
        self._glyph = memoryview(bytearray(LARGEST_GLYPH))
        self._source: list[Any] = [None, 0, 0, GS4]
        self._palette: list[Any] = [None, 16, 1, RGB565]
        self._numbers = font.place_of(font.NUMBERS)
        self._drawn_to = 2 * STRIP  # in the buffer, since the numbers were last read

    def draw_strip(self, frame: "Frame", box: "Box", send: "Send") -> None:
        left, top, right, bottom = box
        strip = self._frame_buffer(self._pixels, right - left, bottom - top, RGB565)
        for item in frame.items:
            if item[1] < bottom and top < item[3] and item[0] < right and left < item[2]:
                x, y, kind = item[0] - left, item[1] - top, item[4]
                if kind == FILL:
                    strip.fill_rect(x, y, item[2] - item[0], item[3] - item[1], item[5])
                elif kind == GLYPHS:
                    self._draw_glyphs(strip, x, y, item)
                elif kind == BITMAP:
                    self._draw_piece(strip, x, y, item[5][item[6] :])
                elif kind == STORED_BITMAP:
                    self._seek(item[5])
                    self._read(self._glyph)
                    self._draw_piece(strip, x, y, self._glyph)
                else:
                    _draw_disc(strip, box, item[5], item[6])
        end = 2 * (right - left) * (bottom - top)
        self._drawn_to = max(self._drawn_to, end)
        send(box, self._pixels[:end])

    def draw_ring(self, count: int, target: int, send: "Send") -> None:
        """Send the numbers, which are stored as pixels, but for the two that are on discs."""
        pixels = self._pixels
        self._seek(self._numbers)
        self._read(pixels[_NUMBERS_AT : self._drawn_to])
        self._drawn_to = _NUMBERS_AT
        for number in range(RING):
            if number != count and number != target:
                at = _NUMBERS_AT + number * CELL_BYTES
                send(CELLS[(count - number) % RING], pixels[at : at + CELL_BYTES])

    def _draw_glyphs(self, strip: "Any", x: int, y: int, item: "Item") -> None:
        face, source, palette, glyph = item[5], self._source, self._palette, self._glyph
        starts, source[0] = face.starts, glyph
        for slot in item[6]:
            size = 2 * (starts[slot + 1] - starts[slot])
            if size:
                self._seek(face.place + 2 * starts[slot])
                self._read(glyph[:size])
                source[1], source[2] = glyph[size - 2], glyph[size - 1]
                palette[0] = item[8] if slot == font.STAR else item[7]
                strip.blit(source, x + glyph[size - 4], y + glyph[size - 3], CLEAR, palette)
            x += face.widths[slot]

    def _draw_piece(self, strip: "Any", x: int, y: int, piece: memoryview) -> None:
        source = self._source
        source[0], source[1], source[2] = piece[HEAD:], piece[2], piece[3]
        self._palette[0] = piece[4:HEAD]
        strip.blit(source, x, y, CLEAR, self._palette)


def _draw_disc(strip: "Any", box: "Box", colour: int, halves: bytes) -> None:
    left, top, right, bottom = box
    if halves[max(MIDDLE - top, bottom - MIDDLE) - 1] >= max(MIDDLE - left, right - MIDDLE):
        strip.fill_rect(0, 0, right - left, bottom - top, colour)
        return
    reach = halves[max(0, left - MIDDLE, MIDDLE - right)] + 1
    for y in range(max(top, MIDDLE - reach), min(bottom, MIDDLE + reach)):
        half = halves[y - MIDDLE if y >= MIDDLE else MIDDLE - 1 - y]
        strip.fill_rect(MIDDLE - half - left, y - top, 2 * half, 1, colour)
