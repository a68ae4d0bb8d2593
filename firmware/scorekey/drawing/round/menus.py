"""A list that rolls past a button in the middle, where the circle is widest."""

from scorekey.drawing.round import colours, items, lines
from scorekey.drawing.round.colours import EDGE, GOLD, INK, NIGHT, SOFT, WHITE
from scorekey.drawing.round.font import LARGE, SMALL, TEXT, Font
from scorekey.drawing.round.frame import Frame
from scorekey.drawing.round.items import MIDDLE, SIDE, SMALL_FACE, fill, line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    from scorekey.drawing.round.items import Item
    from scorekey.drawing.screen import Screen

_BASELINE = 56  # of the title
_HIGHEST, _CENTRE, _LOWEST = 62, 122, 216  # rows of the list
_INSET, _CORNER, _ROOM, _FACE_ROOM = 10, 18, 200, 32
_MOST_LINES, _PITCH = 3, 32


def paint(screen: "Screen", cursor: int, large: bool, title: str, faces: dict[str, bytes]) -> Frame:
    font, title = lines.title_in(lines.room(TEXT, _BASELINE - TEXT.above, 116), title, large)
    drawn = [fill(0, SIDE, NIGHT), line(font, title, _BASELINE - font.above, GOLD, NIGHT)]
    choices, font = screen.choices, LARGE if large else TEXT
    text, colour, picture = _parts(choices[cursor])
    player = colours.of_player(colour)
    ground, ink = player or GOLD, INK
    if len(choices[cursor]) > 1 and colour != "" and not player:
        ground, ink = colours.of_category(colour)[0], WHITE
    widths = [_ROOM - _FACE_ROOM if player else _ROOM] * _MOST_LINES
    rows = lines.at_most(font, lines.flowed(font, text, widths, screen.breaks), widths) or [""]
    half = len(rows) * font.height // 2 + 8
    drawn += _button(_CENTRE - half, _CENTRE + half, ground)
    drawn += _row(font, rows, _CENTRE, ink, ground, player, faces.get(picture, b""))
    for way in (-1, 1):
        for step, (font, ink) in enumerate(((TEXT, SOFT), (SMALL, EDGE))):
            row, y = cursor + way * (step + 1), _CENTRE + way * (half + 19 + step * _PITCH)
            if 0 <= row < len(choices) and y - 12 >= _HIGHEST and y + 12 <= _LOWEST:
                drawn += _other_row(font, choices[row], y, ink, faces)
    return Frame(drawn, [title] + rows)


def _parts(choice: "Sequence[Any]") -> "tuple[str, str | None, str]":
    text, colour, picture = (tuple(choice) + ("", ""))[:3]
    return lines.starred(text), colour, picture


def _other_row(
    font: Font, choice: "Sequence[Any]", y: int, ink: int, faces: dict[str, bytes]
) -> "list[Item]":
    text, colour, picture = _parts(choice)
    player = colours.of_player(colour)
    width = lines.room(font, y - font.height // 2) - (_FACE_ROOM + 8 if player else 0)
    rows = [lines.shortened(font, text, width)]
    return _row(font, rows, y, ink, NIGHT, player, faces.get(picture, b""))


def _row(
    font: Font, rows: list[str], y: int, ink: int, ground: int, player: int, face: bytes
) -> "list[Item]":
    top, x = y - len(rows) * font.height // 2, MIDDLE + (_FACE_ROOM // 2 if player else 0)
    drawn = [line(font, row, top + at * font.height, ink, ground, x) for at, row in enumerate(rows)]
    if player:
        drawn += items.face(
            SMALL_FACE, min([one[0] for one in drawn]) - 17, y, player, face, ground
        )
    return drawn


def _button(top: int, bottom: int, colour: int) -> "list[Item]":
    near = _CORNER // 2
    xs, ys = (_INSET + near, SIDE - _INSET - near), (top + near, bottom - near)
    corners = zip(items.CORNERS, [(x, y) for y in ys for x in xs])
    return [
        fill(top, bottom, colour, _INSET + _CORNER),
        fill(top + _CORNER, bottom - _CORNER, colour, _INSET),
    ] + [items.shape(letter, x, y, colour, NIGHT) for letter, (x, y) in corners]
