"""Stars and the categories' symbols, which tell cards apart without their colours."""

from collections.abc import Sequence
from math import cos, pi, sin

from reportlab.pdfgen.canvas import Canvas

from wishkey.printing.typeface import INK

GREY = "#5c5966"
FAINT = "#b9b6c2"

_COLOURS = {"purple": "#6b3fc4", "orange": "#c2570c", "pink": "#c72a7b", "green": "#1b7f4b"}

# An outline in a square from -1 to 1: where it starts, then lines (x, y) and Bézier curves.
Outline = Sequence[tuple[float, ...]]

_STAR: Outline = [
    (radius * sin(pi * corner / 5), radius * cos(pi * corner / 5) - 0.08)
    for corner, radius in enumerate([1.05, 0.46] * 5)
]
_SYMBOLS: dict[str | None, Outline] = {
    "purple": [(0, 0.9), (1, -0.85), (-1, -0.85)],
    "orange": [
        (0, -0.92),
        (-1.75, 0.3, -0.55, 1.45, 0, 0.5),
        (0.55, 1.45, 1.75, 0.3, 0, -0.92),
    ],
    "pink": [
        (0, 1.1),
        (0.14, 0.3, 0.3, 0.14, 1.1, 0),
        (0.3, -0.14, 0.14, -0.3, 0, -1.1),
        (-0.14, -0.3, -0.3, -0.14, -1.1, 0),
        (-0.3, 0.14, -0.14, 0.3, 0, 1.1),
    ],
    "green": [(0, 1), (0.85, 0), (0, -1), (-0.85, 0)],
}


def colour_of(category: str | None) -> str:
    return _COLOURS.get(category or "", GREY)


def draw_symbol(canvas: Canvas, category: str | None, x: float, y: float, size: float) -> None:
    """Draw a triangle, heart, sparkle or diamond around (x, y); for any other category, a dot."""
    canvas.setFillColor(colour_of(category))
    if category in _SYMBOLS:
        _fill(canvas, _SYMBOLS[category], x, y, size)
    else:
        canvas.circle(x, y, 0.4 * size, stroke=False, fill=True)


def draw_stars(
    canvas: Canvas, count: int, x: float, y: float, size: float, colour: str = INK
) -> None:
    """Draw a row of stars around (x, y)."""
    canvas.setFillColor(colour)
    for index in range(count):
        _fill(canvas, _STAR, x + (index - (count - 1) / 2) * 1.15 * size, y, size)


def _fill(canvas: Canvas, outline: Outline, x: float, y: float, size: float) -> None:
    start, *steps = (
        [(x, y)[index % 2] + value * size / 2 for index, value in enumerate(step)]
        for step in outline
    )
    path = canvas.beginPath()
    path.moveTo(*start)
    for step in steps:
        (path.lineTo if len(step) == 2 else path.curveTo)(*step)
    path.close()
    canvas.drawPath(path, stroke=False, fill=True)
