"""The counter's ring of marks, with its number in the middle."""

from math import cos, pi, sin

from scorekey.drawing.oled import font
from shared_rules.scoring import RING

# Sprites are columns of pixels, bit 0 on top.
_TICK = (0b11, 0b11)
_MARKER = (0b011110, 0b111111, 0b111111, 0b111111, 0b111111, 0b011110)
_TARGET = (0b011110, 0b100001, 0b100001, 0b100001, 0b100001, 0b011110)
_ABOVE_DIGITS = 9  # rows


class RingPicture:
    """A square of `size` pixels. Sines and large digits are too slow to make for each click."""

    def __init__(self, size: int, scale: int) -> None:
        self._size = size
        middle, reach = size / 2, size / 2 - 4
        angles = [2 * pi * number / RING for number in range(RING)]
        self._xs = bytes([round(middle + reach * sin(angle)) for angle in angles])
        self._ys = bytes([round(middle - reach * cos(angle)) for angle in angles])
        kept: dict[bytes, bytes] = {}  # equal strips, once
        digits = [font.enlarged(str(digit), scale, -_ABOVE_DIGITS, size) for digit in range(10)]
        self._digits = [[kept.setdefault(strip, strip) for strip in digit] for digit in digits]

    def pages(self, count: int, target: int) -> list[bytes]:
        """Draw a full mark at `count`, and a hollow one at `target`."""
        strips = self._digits[count % 10]
        if count >= 10:
            strips = [tens + ones for tens, ones in zip(self._digits[count // 10], strips)]
        room = self._size - len(strips[0])
        left, right = bytes(room // 2 + 1), bytes(room - room // 2 - 1)
        pages = [bytearray(b"".join((left, strip, right))) for strip in strips]
        for number in range(RING):
            sprite = _MARKER if number == count else _TARGET if number == target else _TICK
            half = len(sprite) // 2
            x, y = self._xs[number] - half, self._ys[number] - half
            page, shift = pages[y >> 3], y & 7
            for column in sprite:
                column <<= shift
                page[x] |= column & 0xFF
                if column > 0xFF:
                    pages[(y >> 3) + 1][x] |= column >> 8
                x += 1
        return [bytes(page) for page in pages]
