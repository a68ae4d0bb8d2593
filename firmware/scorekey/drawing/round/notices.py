"""Something to read: a face or an emblem, a gold title, and the words."""

from scorekey.drawing.round import font as fonts
from scorekey.drawing.round import items, lines
from scorekey.drawing.round.colours import GOLD, NIGHT, SOFT, WHITE, of_player
from scorekey.drawing.round.font import LARGE, LARGE_TITLE, SMALL, TEXT, TITLE
from scorekey.drawing.round.frame import Frame
from scorekey.drawing.round.items import MIDDLE, SIDE, line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.drawing.screen import Page, Screen

EMBLEM_SIDE = 54
_EMBLEM_BYTES = items.HEAD + EMBLEM_SIDE * EMBLEM_SIDE // 2
_UNDER_EMBLEM, _HIGHEST, _LOWEST = 76, 34, 218  # rows
_GAP = 4  # under the title
_WIDEST = 210
# Rather than take a second page, a notice gives up its emblem, its line ends, and then size.
_TRIES = (
    (
        (_UNDER_EMBLEM, TITLE, TEXT, True),
        (_HIGHEST, TITLE, TEXT, True),
        (_HIGHEST, TITLE, TEXT, False),
    ),
    (
        (_UNDER_EMBLEM, LARGE_TITLE, LARGE, True),
        (_HIGHEST, LARGE_TITLE, LARGE, True),
        (_HIGHEST, LARGE_TITLE, LARGE, False),
        (_HIGHEST, TITLE, LARGE, False),
        (_HIGHEST, TITLE, TEXT, False),
    ),
)


def pages(screen: "Screen", large: bool) -> "list[Page]":
    """Return each page's top, its title's font and lines, the text's, and whether more follow."""
    title, text = lines.starred(screen.title), lines.starred(screen.text)
    for top, bold, font, keeps_ends in _TRIES[large]:
        bold = bold if bold.has(title) else font
        widths = lines.rooms(bold, top, top + 2 * bold.height)
        heading = lines.at_most(bold, lines.flowed(bold, title, widths), widths)
        widths = lines.rooms(font, top + len(heading) * bold.height + _GAP, _LOWEST)
        if font is TEXT:  # a line from edge to edge could not be moved down to centre the rest
            widths = [min(width, _WIDEST) for width in widths]
        rows = lines.flowed(font, text if keeps_ends else text.replace("\n", " "), widths)
        if len(rows) <= len(widths):
            return [(0, top, bold, heading, font, rows, False)]
    each = len(widths)
    return [
        (0, top, bold, heading, font, rows[first : first + each], first + each < len(rows))
        for first in range(0, len(rows), each)
    ]


def paint(screen: "Screen", page: "Page", large: bool, hint: str, face: bytes) -> Frame:
    _, top, bold, heading, font, rows, has_more = page
    has_emblem = top == _UNDER_EMBLEM
    under = top + len(heading) * bold.height + _GAP
    spare = SIDE - under - len(rows) * font.height - (16 if has_emblem else _HIGHEST)
    lower = 0 if has_more else lines.slack(font, rows, under, spare // 2 - 4)
    drawn = [items.fill(0, SIDE, NIGHT)]
    if hint:
        top = under - _GAP - bold.height
        bold, hint = lines.title_in(lines.room(bold, top), hint, large)
        heading = [hint]
    for at, row in enumerate(heading):
        drawn.append(line(bold, row, lower + top + at * bold.height, GOLD, NIGHT))
    for at, row in enumerate(rows):
        drawn.append(line(font, row, lower + under + at * font.height, WHITE, NIGHT))
    if has_more:
        drawn.append(line(SMALL, "↓", _LOWEST, SOFT, NIGHT))
    if has_emblem and (colour := of_player(screen.colour)):
        drawn += items.face(items.FACE, MIDDLE, lower + 43, colour, face, NIGHT)
    elif has_emblem:
        left, top, place = MIDDLE - EMBLEM_SIDE // 2, lower + 16, _place_of_emblem(screen.name)
        drawn.append((left, top, left + EMBLEM_SIDE, top + EMBLEM_SIDE, items.STORED_BITMAP, place))
    return Frame(drawn, heading + rows)


def _place_of_emblem(name: str) -> int:
    """Find a notice's line in the list before the emblems. The first is for any other."""
    start, end = fonts.place_of(fonts.NAMES), fonts.place_of(fonts.EMBLEMS)
    names = fonts.read(start, end - start)
    return end + _EMBLEM_BYTES * names.count(b"\n", 0, names.find(f" {name} ".encode()) + 1)
