"""The key's two kinds of picture: a page of text, and the counter's ring."""

from scorekey.drawing import font
from scorekey.drawing.frame import PAGES, WIDTH, Frame
from scorekey.drawing.ring import RingPicture
from scorekey.drawing.text import COLUMNS, LINES, shorten, wrap

BESIDE_RING = 12  # letters a line
_DARK = bytes(WIDTH)
_GAP = bytes(7)  # between the ring and those letters

# A page as one large number is changed in C, four times as fast as a byte at a time.
_ALL_ROWS = int.from_bytes(b"\xff" * WIDTH, "little")
_LAST_ROW = int.from_bytes(b"\x80" * WIDTH, "little")

_SMALL_RING, _LARGE_RING = RingPicture(48, 2), RingPicture(64, 3)


def text_frame(title: str, badge: str, lines: list[str], chosen: int = -1) -> Frame:
    """Draw a title with a badge at its right, over lines of text; line `chosen` is inverted."""
    heading = _heading(title, badge)
    pages = _title_pages(heading)
    for row, line in enumerate(lines[:LINES]):
        strips = font.strips(line)
        if row == chosen:
            pages += [_page(_number(_filled(strip)) ^ _ALL_ROWS) for strip in strips]
        else:
            pages += [_filled(strip) for strip in strips]
    return Frame(pages + [_DARK] * (PAGES - len(pages)), [heading] + lines)


def ring_frame(title: str, text: str, count: int, target: int) -> Frame:
    """Draw the counter beside an instruction, with a hollow mark on the number to reach."""
    heading, lines = _heading(title, ""), wrap(text, BESIDE_RING)[:LINES]
    ring = _SMALL_RING.pages(count, target)
    beside = [strip for line in lines for strip in font.strips(line)] + [b""] * (2 * LINES)
    pages = [_filled(right, left + _GAP) for left, right in zip(ring, beside)]
    return Frame(_title_pages(heading) + pages, [heading, str(count)] + lines)


def counter_frame(count: int, hint: str) -> Frame:
    """Draw the counter as large as the screen allows, with a short hint in the corner."""
    lines = wrap(hint, 9)[-2:]
    ring = _LARGE_RING.pages(count, -1)
    beside = [b""] * (PAGES - 2 * len(lines))
    beside += [strip for line in lines for strip in font.strips(line)]
    pages = [
        b"".join((bytes(8), left, bytes(WIDTH - 72 - len(right)), right))
        for left, right in zip(ring, beside)
    ]
    return Frame(pages, [str(count)] + lines)


def _heading(title: str, badge: str) -> str:
    if not badge:
        return shorten(title, COLUMNS)
    title = shorten(title, COLUMNS - len(badge) - 1)
    return title + " " * (COLUMNS - len(title) - len(badge)) + badge


def _title_pages(heading: str) -> list[bytes]:
    # The rule is on row 15, the last of the yellow rows on a two-colour screen.
    upper, lower = font.strips(heading)
    return [_filled(upper), _page(_number(_filled(lower)) | _LAST_ROW)]


def _filled(strip: bytes, before: bytes = b"\0") -> bytes:
    """Return a whole page: a strip, with a margin before it."""
    room = WIDTH - len(before) - len(strip)
    return b"".join((before, strip, bytes(room))) if room >= 0 else (before + strip)[:WIDTH]


def _number(page: bytes) -> int:
    return int.from_bytes(page, "little")


def _page(number: int) -> bytes:
    return number.to_bytes(WIDTH, "little")
