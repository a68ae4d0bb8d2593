"""Making a PDF, and the rectangles that lay out its pages."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from wishkey.page_size import PageSize
from wishkey.printing.typeface import REGULAR

PAPERS: dict[PageSize, tuple[float, float]] = {PageSize.A4: A4, PageSize.LETTER: LETTER}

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


def make_pdf(draw: Callable[[Canvas], None], *, title: str, language: str) -> bytes:
    """Return the pages that `draw` makes. The same pages always give the same bytes."""
    with _ONE_AT_A_TIME:
        canvas = Canvas(None, invariant=True, lang=language, initialFontName=REGULAR)
        canvas.setTitle(title)
        canvas.setAuthor("")
        canvas.setSubject("")
        canvas.setCreator("wishkey")
        canvas.setViewerPreference("PrintScaling", "None")  # so that cards fit their slots
        draw(canvas)
        return bytes(canvas.getpdfdata())


def begin_page(canvas: Canvas, page_size: PageSize, *, landscape: bool = False) -> Box:
    """Size the current page and return it. `canvas.showPage()` ends it."""
    width, height = sorted(PAPERS[page_size], reverse=landscape)
    canvas.setPageSize((width, height))
    return Box(0, 0, width, height)
