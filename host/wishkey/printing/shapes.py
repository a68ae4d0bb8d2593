"""Stars and the categories' symbols, which tell cards apart without their colours."""

from collections.abc import Sequence
from math import cos, pi, sin

from reportlab.pdfgen.canvas import Canvas

from wishkey.printing.palette import CREAM, GOLD, INK, colour_of

# An outline in a square from -1 to 1: where it starts, then lines (x, y) and Bézier curves.
Outline = Sequence[tuple[float, ...]]

_STAR: Outline = [
    (radius * sin(pi * corner / 5), radius * cos(pi * corner / 5) - 0.08)
    for corner, radius in enumerate([1.05, 0.52] * 5)
]
_SYMBOLS: dict[str | None, Outline] = {
    "purple": [(0, 1.05), (0.95, -0.65), (-0.95, -0.65)],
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


def draw_badge(canvas: Canvas, category: str | None, x: float, y: float, size: float) -> None:
    """Draw a triangle, heart, sparkle or diamond on a disc; for any other category, a dot."""
    for colour, share in ((CREAM, 0.5), (colour_of(category), 0.44)):
        canvas.setFillColor(colour)
        canvas.circle(x, y, share * size, stroke=False, fill=True)
    canvas.setFillColor(CREAM)
    if category in _SYMBOLS:
        _fill(canvas, _SYMBOLS[category], x, y, 0.54 * size)
    else:
        canvas.circle(x, y, 0.17 * size, stroke=False, fill=True)


def draw_sparkle(canvas: Canvas, x: float, y: float, size: float, colour: str) -> None:
    canvas.setFillColor(colour)
    _fill(canvas, _SYMBOLS["pink"], x, y, size)


def draw_stars(canvas: Canvas, count: int, x: float, y: float, size: float) -> None:
    """Draw a row of stars around (x, y), outlined since gold is faint in black and white."""
    canvas.saveState()
    canvas.setFillColor(GOLD)
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(size / 18)
    canvas.setLineJoin(1)
    canvas.setDash([])
    for index in range(count):
        _fill(canvas, _STAR, x + (index - (count - 1) / 2) * 1.2 * size, y, size, stroke=True)
    canvas.restoreState()


def _fill(
    canvas: Canvas, outline: Outline, x: float, y: float, size: float, stroke: bool = False
) -> None:
    start, *steps = (
        [(x, y)[index % 2] + value * size / 2 for index, value in enumerate(step)]
        for step in outline
    )
    path = canvas.beginPath()
    path.moveTo(*start)
    for step in steps:
        (path.lineTo if len(step) == 2 else path.curveTo)(*step)
    path.close()
    canvas.drawPath(path, stroke=stroke, fill=True)
