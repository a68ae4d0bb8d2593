"""The counter: a ring of numbers that turns with the dial, under a gold window at the top."""

from math import cos, pi, sin

from scorekey.drawing.round import items, lines
from scorekey.drawing.round.colours import GOLD, INK, MINT, NIGHT, SOFT, VIOLET, WHITE, of_player
from scorekey.drawing.round.font import DIGITS, HUGE_DIGITS, LARGE, LARGE_TITLE, SMALL, TEXT
from scorekey.drawing.round.frame import Frame
from scorekey.drawing.round.items import MIDDLE, SIDE, line, shape
from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.drawing.round.frame import Box
    from scorekey.drawing.round.items import Item
    from scorekey.drawing.screen import Screen

CELL_WIDTH = 22
CELL_BYTES = 2 * CELL_WIDTH * DIGITS.height
_NUMBERS_AT, _HUB = 102, 85  # from the middle
_BASELINE, _RAISED, _LOWEST = 100, 84, 184  # of the title, raised for three large lines; of all


def _cell(place: int) -> "Box":
    angle = 2 * pi * place / RING
    left = MIDDLE + round(_NUMBERS_AT * sin(angle)) - CELL_WIDTH // 2
    top = MIDDLE - round(_NUMBERS_AT * cos(angle)) - DIGITS.height // 2
    return left, top, left + CELL_WIDTH, top + DIGITS.height


CELLS = [_cell(place) for place in range(RING)]  # clockwise from the top
_GROUND = [items.fill(0, SIDE, VIOLET), items.disc(_HUB, NIGHT)]


class RingPainter:
    """It keeps the items in the middle from one click to the next."""

    def __init__(self) -> None:
        self._about: object = None
        self._middle: list[Item] = []
        self._words: list[str] = []

    def counter(self, screen: "Screen", count: int) -> Frame:
        if self._about != screen.text:
            self._about, self._words = screen.text, [screen.text.replace("\n", " ")]
            hint = lines.shortened(SMALL, self._words[0], lines.room(SMALL, 156, _HUB))
            self._middle = [line(SMALL, hint, 156, SOFT, NIGHT)]
        # Each digit has a place of its own, so that from 10 to 15 only one of them is sent.
        digits = [(count, MIDDLE)] if count < 10 else [(1, 96), (count - 10, 135)]
        number = [line(HUGE_DIGITS, str(digit), 90, WHITE, NIGHT, x) for digit, x in digits]
        drawn = _GROUND + self._middle + number + _marked(count, 0, GOLD)
        return _with_ring(Frame(drawn, [str(count)] + self._words), count, -1)

    def target(self, screen: "Screen", count: int, large: bool, title: str, face: bytes) -> Frame:
        is_there = count == screen.count
        about = title, screen.choices[is_there], large, screen.colour, face
        if self._about != about:
            self._about = about
            is_raised = large and screen.choices[0].count("\n") > 1
            self._write(title, screen.choices[is_there], large, _RAISED if is_raised else _BASELINE)
            if (colour := of_player(screen.colour)) and not is_raised:
                self._middle += items.face(items.SMALL_FACE, MIDDLE, 64, colour, face, NIGHT)
        colour = MINT if is_there else GOLD
        drawn = _GROUND + self._middle + [shape(items.WINDOW, MIDDLE, 23, colour, VIOLET)]
        drawn.append(line(LARGE_TITLE, str(count), 8, INK, colour))
        if not is_there:
            drawn += _marked(screen.count, (count - screen.count) % RING, MINT)
        words = self._words[:1] + [str(count)] + self._words[1:]
        return _with_ring(Frame(drawn, words), count, screen.count)

    def _write(self, title: str, text: str, large: bool, baseline: int) -> None:
        font, title = lines.title_in(lines.room(TEXT, baseline - TEXT.above, _HUB), title, large)
        self._middle, top = [line(font, title, baseline - font.above, GOLD, NIGHT)], baseline + 6
        for font in (LARGE, TEXT, SMALL)[not large :]:
            widths = lines.rooms(font, top, _LOWEST, _HUB - 1)
            rows = lines.flowed(font, text, widths)
            if len(rows) <= len(widths):
                break
        rows = lines.at_most(font, rows, widths)
        for number, row in enumerate(rows):
            self._middle.append(line(font, row, top + number * font.height, WHITE, NIGHT))
        self._words = [title] + rows


def _marked(number: int, place: int, colour: int) -> "list[Item]":
    left, top, _, _ = CELLS[place]
    x, y = left + CELL_WIDTH // 2, top + DIGITS.height // 2
    return [
        shape(items.MARKER, x, y, colour, VIOLET),
        line(DIGITS, str(number), top, INK, colour, x),
    ]


def _with_ring(frame: Frame, count: int, target: int) -> Frame:
    frame.ring = count, target
    return frame
