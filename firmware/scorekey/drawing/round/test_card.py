"""The doctor's picture, from which one answer tells how a screen is turned, mirrored and wired."""

from scorekey.drawing.round import items
from scorekey.drawing.round.colours import WHITE
from scorekey.drawing.round.frame import Frame

_BLACK, _RED = 0x000000, 0xFF0000


def frame() -> Frame:
    """Draw an arrow that points up, over a letter F and a red disc."""
    shapes = (items.ARROW, 58, WHITE), (items.LETTER_F, 122, WHITE), (items.FACE, 188, _RED)
    drawn = [items.shape(letter, items.MIDDLE, y, ink, _BLACK) for letter, y, ink in shapes]
    return Frame([items.fill(0, items.SIDE, _BLACK)] + drawn, ["↑", "F", "●"])
