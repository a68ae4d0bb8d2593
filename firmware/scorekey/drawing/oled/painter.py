"""Screens on the monochrome display: a title with a badge, over three lines of text."""

from scorekey.drawing.oled.frame import Frame
from scorekey.drawing.oled.size import COLUMNS, LINES, NORMAL, invert_line, pages, size_of
from scorekey.drawing.screen import CARDS, COUNTER, MENU, NOTICE, ON_RING, TARGET, Screen
from scorekey.drawing.text import shorten

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from scorekey.drawing.oled.size import Size
    from scorekey.drawing.screen import Page

_SYMBOLS = {"purple": "▲", "orange": "♥", "pink": "✦", "green": "◆"}


class Painter:
    def name(self, name: str, large: bool) -> str:
        return size_of(large).name(name)

    def lay_out(self, screen: Screen, large: bool) -> "Sequence[Page]":
        if screen.kind == NOTICE:
            return _notice_pages(screen, size_of(large))
        if screen.kind in (TARGET, COUNTER):
            return ON_RING
        if screen.kind == MENU and not large:  # in large text, a list shows one row at a time
            return [(row,) for row in range(len(screen.choices))]
        return _choice_pages(screen, size_of(large))

    def paint(self, screen: Screen, page: "Page", large: bool, hint: str) -> Frame:
        size, kind = size_of(large), screen.kind
        if kind == COUNTER:
            return size.counter_frame(page[0], screen.text)
        if kind == TARGET:
            text = screen.choices[page[0] == screen.count]
            return size.ring_frame(hint or screen.title, text, page[0], screen.count)
        if kind == MENU and not large:
            return _list_frame(screen, page[0], hint)
        return _text_frame(page, size, hint)


def _choice_pages(screen: Screen, size: "Size") -> "list[Page]":
    """Return each page's choice, title and lines, and the three parts of its badge."""
    laid_out, count = [], len(screen.choices)
    for number, choice in enumerate(screen.choices):
        mark = f"{screen.count}★" if screen.count else ""
        if not mark and screen.kind == CARDS and len(choice) > 1:  # plain words get no symbol
            mark = _SYMBOLS.get(choice[1], "●")
        place = f"{number + 1}/{count}" if count > 1 else ""
        parts = pages(size.wrap(choice[0], screen.breaks))
        for lines in parts:
            more = "" if lines is parts[-1] else "↓"
            laid_out.append((number, screen.title, lines, mark, place, more))
    return laid_out


def _notice_pages(screen: Screen, size: "Size") -> "list[Page]":
    # A title that is too wide runs on into the text, and line ends give way before a page does.
    heading = size.wrap(screen.title)
    lines = heading + size.wrap(screen.text)
    if len(lines) > 1 + LINES:
        lines = heading + size.wrap(screen.text.replace("\n", " "))
    if len(lines) <= 1 + LINES:
        return [(0, lines[0], lines[1:], "", "", "")]
    if not size.fits(lines[0], "↓") and " " in lines[0]:
        title, _, word = lines[0].rpartition(" ")
        lines = [title] + size.wrap(" ".join([word] + lines[1:]))
    parts = pages(lines[1:])
    return [(0, lines[0], part, "", "", "" if part is parts[-1] else "↓") for part in parts]


def _text_frame(page: "Page", size: "Size", hint: str) -> Frame:
    _, title, lines, mark, place, more = page
    title = hint or title
    badge = (mark + " " + place if mark and place else mark + place) + more
    if not size.fits(title, badge):  # a name matters more than a wish's number or symbol
        badge = mark + more if size.fits(title, mark + more) else more
    return size.text_frame(title, badge, lines)


def _list_frame(screen: Screen, cursor: int, hint: str) -> Frame:
    count = len(screen.choices)
    top = max(0, min(cursor - 1, count - LINES))
    rows = [shorten(row[0], COLUMNS) for row in screen.choices[top : top + LINES]]
    frame = NORMAL.text_frame(hint or screen.title, "↓" if top + LINES < count else "", rows)
    invert_line(frame, cursor - top)
    return frame
