"""Fitting lines of text into a circle."""

from scorekey.drawing.round.font import LARGE, LARGE_TITLE, SMALL, TEXT, TITLE, Font
from scorekey.drawing.round.items import MIDDLE, half_chord
from scorekey.drawing.text import reach, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shared_rules.views import Breaks

_RADIUS = 113  # which keeps letters clear of the bezel

_TITLE_FONTS = (TITLE, TEXT, SMALL), (LARGE_TITLE, TITLE, LARGE, TEXT, SMALL)


def room(font: Font, top: int, radius: int = _RADIUS) -> int:
    """Return how wide a line may be. Only accents and tails come nearer to the edge."""
    upper, lower = top + font.above // 3, top + font.above + 1
    return 2 * half_chord(radius, max(MIDDLE - upper, lower - MIDDLE))


def rooms(font: Font, top: int, bottom: int, radius: int = _RADIUS) -> list[int]:
    return [room(font, y, radius) for y in range(top, bottom - font.height + 1, font.height)]


def flowed(
    font: Font, text: str, widths: "Sequence[int]", breaks: "Breaks | None" = None
) -> list[str]:
    """Break text into lines of these widths, which begin again on each further page."""
    rows = wrap(text, widths[0], breaks, font.measure, widths) if text else []
    for at in range(1, min(len(rows), len(widths))):  # a word on its own is given company
        if " " not in rows[at] and rows[at - 1].count(" ") > 1:
            rest, _, word = rows[at - 1].rpartition(" ")
            joined = word + " " + rows[at]
            if rows[at] and joined in text and sum(font.measure(joined)) <= widths[at]:
                rows[at - 1], rows[at] = rest, joined
    return rows


def slack(font: Font, rows: list[str], top: int, wanted: int) -> int:
    """Return how far lines can move down, up to `wanted`, and still be within the circle."""
    for at, row in enumerate(rows):
        baseline = top + at * font.height + font.above + 1
        if baseline + wanted > MIDDLE:
            wanted = min(
                wanted, MIDDLE + half_chord(_RADIUS, sum(font.measure(row)) // 2) - baseline
            )
    return max(0, wanted)


def shortened(font: Font, text: str, width: int) -> str:
    widths = font.measure(text)
    if sum(widths) <= width:
        return text
    return text[: reach(widths, 0, width - font.measure("…")[0])].rstrip() + "…"


def at_most(font: Font, lines: list[str], widths: "Sequence[int]") -> list[str]:
    """Keep a line for each width, and end in an ellipsis if there were more."""
    last = len(widths) - 1
    if len(lines) <= len(widths):
        return lines
    return lines[:last] + [shortened(font, lines[last] + "…", widths[last])]


def title_in(width: int, text: str, large: bool) -> tuple[Font, str]:
    """Return the boldest font in which a title fits one line, and the title as it is drawn."""
    for drawn in (starred(text), text):
        for font in _TITLE_FONTS[large][: None if drawn is text else -1]:
            if font.has(drawn) and sum(font.measure(drawn)) <= width:
                return font, drawn
    return SMALL, shortened(SMALL, text, width)


def starred(text: str) -> str:
    """Write out a wish's stars: 3★ becomes ★★★. A sum of them would be too wide."""
    if "★" in text and "★ +" not in text:
        for count in range(1, 5):
            text = text.replace(f"{count}★", "★" * count)
    return text
