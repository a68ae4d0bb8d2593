"""Making a PDF: its pages, the rectangles that lay them out, and the text in those."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from wishkey.catalogue import Catalogue
from wishkey.page_size import PageSize
from wishkey.printing.typeface import REGULAR, Style, printable

PAPERS: dict[PageSize, tuple[float, float]] = {PageSize.A4: A4, PageSize.LETTER: LETTER}

Align = Literal["left", "centre", "right"]

_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_BASELINE = 0.77  # how far down its line a letter stands

# ReportLab subsets one shared font file for each document, which is not thread-safe.
_ONE_AT_A_TIME = threading.Lock()


@dataclass(frozen=True, slots=True)
class Box:
    """A rectangle in points. As everywhere in a PDF, y grows upwards."""

    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def middle(self) -> float:
        return self.bottom + self.height / 2

    def inset(self, margin: float) -> "Box":
        return self.centred(self.width - 2 * margin, self.height - 2 * margin)

    def centred(self, width: float, height: float) -> "Box":
        return Box(self.centre - width / 2, self.middle - height / 2, width, height)

    def grid(self, columns: int, rows: int) -> list["Box"]:
        """Return equal parts in reading order."""
        width, height = self.width / columns, self.height / rows
        return [
            Box(self.left + column * width, self.top - (row + 1) * height, width, height)
            for row in range(rows)
            for column in range(columns)
        ]


@dataclass(frozen=True)
class Document:
    """A PDF that is being drawn, in the language of `say`."""

    canvas: Canvas
    say: Catalogue
    page_size: PageSize

    def begin_page(self, *, landscape: bool = False) -> Box:
        """Size the current page and return it. `canvas.showPage()` ends it."""
        width, height = sorted(PAPERS[self.page_size], reverse=landscape)
        self.canvas.setPageSize((width, height))
        return Box(0, 0, width, height)

    def set_pen(self, colour: str, width: float, dash: Sequence[float] = ()) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(width)
        self.canvas.setDash(list(dash))

    def draw_line(
        self, text: str, x: float, baseline: float, style: Style, align: Align = "left"
    ) -> None:
        self.canvas.setFont(style.font, style.size)
        self.canvas.setFillColor(style.colour)
        self.canvas.drawString(x - _SHIFT[align] * style.width(text), baseline, printable(text))

    def draw_paragraph(
        self, text: str, left: float, top: float, width: float, style: Style
    ) -> float:
        """Draw text downwards from `top`, and return where it ends."""
        for line in style.wrap(text, width):
            self.draw_line(line, left, top - _BASELINE * style.leading, style)
            top -= style.leading
        return top

    def draw_in_box(self, text: str, box: Box, style: Style, align: Align = "centre") -> None:
        """Draw text halfway up a box, as small as it must be to fit."""
        style = style.fitted(text, box.width, box.height)
        lines = style.wrap(text, box.width)
        top = box.middle + len(lines) * style.leading / 2
        x = box.left + _SHIFT[align] * box.width
        for index, line in enumerate(lines):
            self.draw_line(line, x, top - (index + _BASELINE) * style.leading, style, align)


def make_pdf(draw: Callable[[Document], None], title: str, say: Catalogue, size: PageSize) -> bytes:
    """Return the pages that `draw` makes. The same pages always give the same bytes."""
    with _ONE_AT_A_TIME:
        canvas = Canvas(None, invariant=True, lang=say.language, initialFontName=REGULAR)
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("wishkey")
        canvas.setViewerPreference("PrintScaling", "None")  # so that cards fit their slots
        draw(Document(canvas, say, size))
        return bytes(canvas.getpdfdata())
