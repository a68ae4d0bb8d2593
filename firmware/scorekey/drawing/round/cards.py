"""A wish as a card: its picture, a ribbon with the title, its words on paper, and a foot."""

from scorekey.drawing.round import colours, items, lines
from scorekey.drawing.round.colours import INK, PAPER, WHITE
from scorekey.drawing.round.font import LARGE, SMALL, TEXT, TITLE
from scorekey.drawing.round.frame import Frame
from scorekey.drawing.round.items import MIDDLE, SIDE, fill, line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.drawing.round.items import Item
    from scorekey.drawing.screen import Page, Screen

RIBBON, _PAPER, _FOOT = 76, 106, 210  # the row at which each begins
ROOMS = (208, 208, 192, 152), (222, 212, 174)  # in normal and in large text
_TITLE_ROOM, _FACE_ROOM = 212, 34
_MOST_DOTS = 9


def pages(screen: "Screen", large: bool) -> "list[Page]":
    """Return each page's choice, its lines, and whether more of them follow."""
    laid_out, font, widths = [], LARGE if large else TEXT, ROOMS[large]
    for number, choice in enumerate(screen.choices):
        rows = lines.flowed(font, choice[0], widths, screen.breaks) or [""]
        for first in range(0, len(rows), len(widths)):
            end = first + len(widths)
            laid_out.append((number, [row for row in rows[first:end] if row], end < len(rows)))
    return laid_out


def paint(
    screen: "Screen", page: "Page", large: bool, title: str, pictures: dict[str, bytes]
) -> Frame:
    number, rows, has_more = page
    _, category, picture = (tuple(screen.choices[number]) + (None, ""))[:3]
    colour, tint, symbol = colours.of_category(category)
    drawn = [fill(_PAPER, _FOOT, PAPER), fill(RIBBON, _PAPER, colour), fill(_FOOT, SIDE, colour)]
    drawn.append(fill(0, RIBBON, tint))
    font, top = LARGE if large else TEXT, _PAPER + 3
    top += lines.slack(font, rows, top, (_FOOT - 4 - top - len(rows) * font.height) // 2)
    drawn += [line(font, row, top + at * font.height, INK, PAPER) for at, row in enumerate(rows)]
    title = _add_title(drawn, screen, title, large, colour, pictures)
    drawn.append(_foot(screen, number, has_more, symbol, colour))
    bitmap = pictures.get(picture, b"")
    if player := colours.of_player(category):
        drawn += items.face(items.FACE, MIDDLE, 42, player, bitmap, tint)
    else:
        letter = items.SYMBOLS["▲♥✦◆●".index(symbol)]
        drawn += items.pieces(bitmap) or [items.shape(letter, MIDDLE, 43, colour, tint)]
    frame = Frame(drawn, [title + (f" {screen.count}★" if screen.count else "")] + rows)
    frame.picture_rows = RIBBON
    return frame


def _add_title(
    drawn: "list[Item]",
    screen: "Screen",
    title: str,
    large: bool,
    ground: int,
    pictures: dict[str, bytes],
) -> str:
    player = colours.of_player(screen.colour)
    beside = _FACE_ROOM if player else 0
    font, title = lines.title_in(_TITLE_ROOM - beside, title, large)
    top = RIBBON + (_PAPER - RIBBON - font.height + 1) // 2
    drawn.append(line(font, title, top, WHITE, ground, MIDDLE + beside // 2))
    if player:
        x, face = drawn[-1][0] - 17, pictures.get(screen.picture, b"")
        drawn += items.face(items.SMALL_FACE, x, (RIBBON + _PAPER) // 2, player, face, ground)
    return title


def _foot(screen: "Screen", number: int, has_more: bool, symbol: str, ground: int) -> "Item":
    """Show the card's stars, or its symbol among a dot for each other card."""
    count = len(screen.choices)
    if screen.count:
        return line(TITLE, "★" * screen.count + "↓" * has_more, _FOOT, WHITE, ground)
    if has_more:
        text = "↓"
    elif count > _MOST_DOTS:
        text = f"{symbol} {number + 1}/{count}"
    else:
        text = "•" * number + symbol + "•" * (count - 1 - number)
    return line(SMALL, text, _FOOT + 3, WHITE, ground)
