"""A size of text: how much fits a line, and how its pictures are drawn."""

from scorekey.drawing.oled import font
from scorekey.drawing.oled.frame import PAGES, WIDTH, Frame
from scorekey.drawing.oled.ring import RingPicture
from scorekey.drawing.text import shorten, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shared_rules.views import Breaks

COLUMNS, LINES = 21, 3  # under the title line
LONGEST_NAME = 10
BESIDE_RING = 12  # letters a line
_DARK = bytes(WIDTH)
_GAP = bytes(7)  # between the ring and those letters

# A page as one large number is changed in C, four times as fast as a byte at a time.
_ALL_ROWS = int.from_bytes(b"\xff" * WIDTH, "little")
_LAST_ROW = int.from_bytes(b"\x80" * WIDTH, "little")

_SMALL_RING, _LARGE_RING = RingPicture(48, 2), RingPicture(64, 3)


class Size:
    """The normal size. `large/size.py` has the other."""

    def wrap(self, text: str, breaks: "Breaks | None" = None) -> list[str]:
        return wrap(text, COLUMNS, breaks)

    def fits(self, title: str, badge: str = "") -> bool:
        return len(title) + len(badge) + bool(badge) <= COLUMNS

    def name(self, name: str) -> str:
        """Return a name that leaves room for other words in its line."""
        return shorten(name, LONGEST_NAME)

    def text_frame(self, title: str, badge: str, lines: list[str]) -> Frame:
        """Draw a title with a badge at its right, over lines of text."""
        heading = _heading(title, badge)
        pages = _title_pages(heading)
        pages += [_filled(strip) for line in lines[:LINES] for strip in font.strips(line)]
        return Frame(pages + [_DARK] * (PAGES - len(pages)), [heading] + lines)

    def ring_frame(self, title: str, text: str, count: int, target: int) -> Frame:
        """Draw the counter beside an instruction, with a hollow mark on the number to reach."""
        heading, lines = _heading(title, ""), wrap(text, BESIDE_RING)[:LINES]
        ring = _SMALL_RING.pages(count, target)
        beside = [strip for line in lines for strip in font.strips(line)] + [b""] * (2 * LINES)
        pages = [_filled(right, left + _GAP) for left, right in zip(ring, beside)]
        return Frame(_title_pages(heading) + pages, [heading, str(count)] + lines)

    def counter_frame(self, count: int, hint: str) -> Frame:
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


NORMAL = Size()


def size_of(large: bool) -> Size:
    if not large:
        return NORMAL
    from scorekey.drawing.oled.large.size import LARGE  # only now does it take any heap

    return LARGE


def pages(lines: list[str]) -> list[list[str]]:
    return [lines[top : top + LINES] for top in range(0, len(lines), LINES)]


def invert_line(frame: Frame, row: int) -> None:
    """Mark one of the lines under the title as chosen. Each line is two pages."""
    for page in (2 + 2 * row, 3 + 2 * row):
        inverted = int.from_bytes(frame.pages[page], "little") ^ _ALL_ROWS
        frame.pages[page] = inverted.to_bytes(WIDTH, "little")


def _heading(title: str, badge: str) -> str:
    if not badge:
        return shorten(title, COLUMNS)
    title = shorten(title, COLUMNS - len(badge) - 1)
    return title + " " * (COLUMNS - len(title) - len(badge)) + badge


def _title_pages(heading: str) -> list[bytes]:
    # The rule is on row 15, the last of the yellow rows on a two-colour screen.
    upper, lower = font.strips(heading)
    ruled = int.from_bytes(_filled(lower), "little") | _LAST_ROW
    return [_filled(upper), ruled.to_bytes(WIDTH, "little")]


def _filled(strip: bytes, before: bytes = b"\0") -> bytes:
    """Return a whole page: a strip, with a margin before it."""
    room = WIDTH - len(before) - len(strip)
    return b"".join((before, strip, bytes(room))) if room >= 0 else (before + strip)[:WIDTH]
