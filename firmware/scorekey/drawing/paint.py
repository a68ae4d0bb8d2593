"""The key's two kinds of picture: a page of text, and the counter's ring."""

from math import cos, pi, sin

from scorekey.drawing import font
from scorekey.drawing.frame import PAGES, WIDTH, Frame
from scorekey.drawing.text import COLUMNS, LARGE_LINES, LINES, shorten, wrap
from shared_rules.scoring import RING

BESIDE_RING = 12  # letters a line
_BLANK = bytes(WIDTH)

# Sprites are columns of pixels, bit 0 on top.
_TICK = (0b11, 0b11)
_MARKER = (0b011110, 0b111111, 0b111111, 0b111111, 0b111111, 0b011110)
_TARGET = (0b011110, 0b100001, 0b100001, 0b100001, 0b100001, 0b011110)


def text_frame(
    title: str, badge: str, lines: list[str], chosen: int = -1, large: bool = False
) -> Frame:
    """Draw a title with a badge at its right, over lines of text; line `chosen` is inverted."""
    heading = _heading(title, badge)
    pages = _title_pages(heading)
    for row in range(LARGE_LINES if large else LINES):
        line = lines[row] if row < len(lines) else ""
        strips = font.enlarged(line, 2, 4, 24) if large else font.strips(line)
        if row == chosen:
            pages += [bytes([~byte & 0xFF for byte in _filled(b"\0" + strip)]) for strip in strips]
        else:
            pages += [_filled(b"\0" + strip) for strip in strips]
    return Frame(pages, [heading] + lines)


def ring_frame(title: str, text: str, count: int, target: int) -> Frame:
    """Draw the counter beside an instruction, with a hollow mark on the number to reach."""
    heading, lines = _heading(title, ""), wrap(text, BESIDE_RING)[:LINES]
    ring = _ring(48, count, target, font.enlarged(str(count), 2, -9, 48))
    beside = [strip for line in lines for strip in font.strips(line)] + [b""] * (2 * LINES)
    pages = [_filled(left + bytes(7) + right) for left, right in zip(ring, beside)]
    return Frame(_title_pages(heading) + pages, [heading, str(count)] + lines)


def counter_frame(count: int, hint: str) -> Frame:
    """Draw the counter as large as the screen allows, with a short hint in the corner."""
    lines = wrap(hint, 9)[-2:]
    ring = _ring(64, count, -1, font.enlarged(str(count), 3, -9, 64))
    beside = [b""] * (PAGES - 2 * len(lines))
    beside += [strip for line in lines for strip in font.strips(line)]
    pages = [
        bytes(8) + left + _BLANK[: WIDTH - 72 - len(right)] + right
        for left, right in zip(ring, beside)
    ]
    return Frame(pages, [str(count)] + lines)


def _heading(title: str, badge: str) -> str:
    if not badge:
        return shorten(title, COLUMNS)
    title = shorten(title, COLUMNS - len(badge) - 1)
    return title + " " * (COLUMNS - len(title) - len(badge)) + badge


def _title_pages(heading: str) -> list[bytes]:
    # The rule is on row 15, the last of the yellow rows on two-colour glass.
    upper, lower = font.strips(heading)
    return [_filled(b"\0" + upper), bytes([byte | 0x80 for byte in _filled(b"\0" + lower)])]


def _filled(strip: bytes) -> bytes:
    return (strip + _BLANK)[:WIDTH]


def _ring(size: int, count: int, target: int, digits: list[bytes]) -> list[bytes]:
    left = (size - len(digits[0])) // 2 + 1
    pages = [bytearray(bytes(left) + strip + bytes(size - left - len(strip))) for strip in digits]
    for number in range(RING):
        sprite = _MARKER if number == count else _TARGET if number == target else _TICK
        angle, reach = 2 * pi * number / RING, size / 2 - 4
        x = round(size / 2 + reach * sin(angle)) - len(sprite) // 2
        y = round(size / 2 - reach * cos(angle)) - len(sprite) // 2
        for column in sprite:
            column <<= y & 7
            pages[y >> 3][x] |= column & 0xFF
            if column > 0xFF:
                pages[(y >> 3) + 1][x] |= column >> 8
            x += 1
    return [bytes(page) for page in pages]
