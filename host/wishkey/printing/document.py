"""Making a PDF: its pages, the rectangles that lay them out, and the text in those."""

import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfbase.pdfdoc import PDFResourceDictionary
from reportlab.pdfgen.canvas import Canvas

from wishkey.catalogue import Catalogue
from wishkey.page_size import PageSize
from wishkey.printing.typeface import REGULAR, Style, font_for, printable

PAPERS: dict[PageSize, tuple[float, float]] = {PageSize.A4: A4, PageSize.LETTER: LETTER}

Align = Literal["left", "centre", "right"]

_SHIFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_BASELINE = 0.77  # how far down its line a letter stands

# ReportLab subsets one shared font file for each document, which is not thread-safe.
_ONE_AT_A_TIME = threading.Lock()

rl_config.useA85 = False  # it is slow, and makes a file a quarter larger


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

    def split(self, height: float) -> tuple["Box", "Box"]:
        """Return the top `height` of it, and the rest."""
        rest = replace(self, height=self.height - height)
        return Box(self.left, rest.top, self.width, height), rest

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
    _forms: dict[Hashable, str] = field(default_factory=dict)

    def begin_page(self, *, landscape: bool = False) -> Box:
        """Size the current page and return it. `canvas.showPage()` ends it."""
        width, height = sorted(PAPERS[self.page_size], reverse=landscape)
        self.canvas.setPageSize((width, height))
        return Box(0, 0, width, height)

    def set_pen(self, colour: str, width: float, dash: Sequence[float] = ()) -> None:
        self.canvas.setStrokeColor(colour)
        self.canvas.setLineWidth(width)
        self.canvas.setDash(list(dash))

    def draw_box(self, box: Box, radius: float, fill: str | None, outline: bool = False) -> None:
        if fill:
            self.canvas.setFillColor(fill)
        place = box.left, box.bottom, box.width, box.height
        self.canvas.roundRect(*place, radius, stroke=outline, fill=bool(fill))

    def draw_disc(self, x: float, y: float, size: float, fill: str, outline: bool = False) -> None:
        self.canvas.setFillColor(fill)
        self.canvas.circle(x, y, size / 2, stroke=outline, fill=True)

    @contextmanager
    def moved(self, x: float, y: float, scale: float = 1, tilt: float = 0) -> Iterator[None]:
        """Draw with the origin at (x, y), tilted clockwise."""
        self.canvas.saveState()
        self.canvas.transform(scale, 0, 0, scale, x, y)
        if tilt:
            self.canvas.rotate(-tilt)
        yield
        self.canvas.restoreState()

    def stamp(self, key: Hashable, bounds: Box, draw: Callable[[], None]) -> None:
        """Draw shapes that are stored once for each key, as a PDF form, however often they show."""
        canvas = self.canvas
        if key not in self._forms:
            self._forms[key] = str(len(self._forms))
            canvas.beginForm(self._forms[key], bounds.left, bounds.bottom, bounds.right, bounds.top)
            draw()
            # ReportLab leaves a form's opacities out of its resources, which makes them opaque.
            resources = PDFResourceDictionary(
                ExtGState=canvas._extgstate.getState() or {},
                XObject=canvas._doc.xobjDict(canvas._formsinuse),
            )
            resources.basicFonts()
            canvas.endForm(Resources=resources)
        canvas.doForm(self._forms[key])

    def draw_line(
        self, text: str, x: float, baseline: float, style: Style, align: Align = "left"
    ) -> None:
        self.canvas.setFont(font_for(text, style.font), style.size)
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
