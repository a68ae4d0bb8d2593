"""Text on the page."""

from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from wishkey.printing.document import Box
from wishkey.printing.typeface import Style, printable

Align = Literal["left", "centre", "right"]

_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_BASELINE = 0.77  # how far down its line a letter stands


def draw_line(
    canvas: Canvas, text: str, x: float, baseline: float, style: Style, align: Align = "left"
) -> None:
    canvas.setFont(style.font, style.size)
    canvas.setFillColor(style.colour)
    canvas.drawString(x - _SHIFT[align] * style.width(text), baseline, printable(text))


def draw_paragraph(
    canvas: Canvas, text: str, left: float, top: float, width: float, style: Style
) -> float:
    """Draw text downwards from `top`, and return where it ends."""
    for line in style.wrap(text, width):
        draw_line(canvas, line, left, top - _BASELINE * style.leading, style)
        top -= style.leading
    return top


def draw_in_box(canvas: Canvas, text: str, box: Box, style: Style, align: Align = "centre") -> None:
    """Draw text halfway up a box, as small as it must be to fit."""
    style = style.fitted(text, box.width, box.height)
    lines = style.wrap(text, box.width)
    top = box.middle + len(lines) * style.leading / 2
    x = box.left + _SHIFT[align] * box.width
    for index, line in enumerate(lines):
        draw_line(canvas, line, x, top - (index + _BASELINE) * style.leading, style, align)
