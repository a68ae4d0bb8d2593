"""The things that a frame is made of, and how much room the circle leaves for them.

An item is a tuple: its box (left, top, right, bottom), its kind, and what that kind needs.
"""

from math import sqrt

from scorekey.drawing.round import colours
from scorekey.drawing.round.font import PAD, SHAPES, STAR, slots_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.drawing.round.font import Font

    Item = tuple[Any, ...]

SIDE, MIDDLE = 240, 120
FILL, GLYPHS, BITMAP, STORED_BITMAP, DISC = range(5)
HEAD = 36  # of a bitmap's piece: left, top, width, height, and 16 colours. Its 4-bit pixels follow.

# Letters of SHAPES
SMALL_FACE, MARKER, WINDOW, FACE, ARROW, LETTER_F = "abcdef"
CORNERS, SYMBOLS = "ghij", "klmno"


def half_chord(radius: int, distance: int) -> int:
    return int(sqrt(radius * radius - distance * distance + 0.5)) if abs(distance) < radius else 0


def fill(top: int, bottom: int, colour: int, inset: int = 0) -> "Item":
    return inset, top, SIDE - inset, bottom, FILL, colours.packed(colour)


def disc(radius: int, colour: int) -> "Item":
    """Fill the middle. Its edge is not smoothed, so it suits only a colour near the ground's."""
    low, high = MIDDLE - radius, MIDDLE + radius
    # Half the width of each row, from the middle outwards. Roots are too slow to take for a click.
    halves = bytes([(half_chord(2 * radius, 2 * row + 1) + 1) // 2 for row in range(MIDDLE)])
    return low, low, high, high, DISC, colours.packed(colour), halves


def line(font: "Font", text: str, top: int, ink: int, ground: int, x: int = MIDDLE) -> "Item":
    """Centre a line on `x`. Its stars are gold, or amber among dark letters."""
    slots = slots_of(text)
    width, stars = sum(font.widths_of(slots)), None
    if type(slots) is list and STAR in slots:
        stars = colours.ramp(colours.AMBER if ink == colours.INK else colours.GOLD, ground)
    left, letters = x - width // 2 - PAD, colours.ramp(ink, ground)
    return left, top, left + width + 2 * PAD, top + font.height, GLYPHS, font, slots, letters, stars


def shape(letter: str, x: int, y: int, ink: int, ground: int) -> "Item":
    """Centre one of SHAPES on a point."""
    slots = slots_of(letter)
    half, palette = SHAPES.widths_of(slots)[0] // 2, colours.ramp(ink, ground)
    return x - half, y - half, x + half, y + half, GLYPHS, SHAPES, slots, palette, None


def pieces(bitmap: bytes, x: int = 0, y: int = 0) -> "list[Item]":
    """Return a bitmap's pieces, as far as they are whole."""
    found, at = [], 0
    while at + HEAD < len(bitmap):
        left, top, width, height = (
            x + bitmap[at],
            y + bitmap[at + 1],
            bitmap[at + 2],
            bitmap[at + 3],
        )
        end = at + HEAD + (width + 1) // 2 * height
        if end > len(bitmap) or not width * height:
            break
        found.append((left, top, left + width, top + height, BITMAP, bitmap, at))
        at = end
    return found


def face(size: str, x: int, y: int, colour: int, bitmap: bytes, ground: int) -> "list[Item]":
    """Centre a player's FACE or SMALL_FACE on a point. Until its bitmap comes, it is a disc."""
    behind, which = shape(size, x, y, colour, ground), int(size == SMALL_FACE)
    return [behind] + pieces(bitmap, behind[0], behind[1])[which : which + 1]
