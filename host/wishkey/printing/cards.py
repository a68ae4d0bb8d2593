"""Sheets of cards to cut out."""

from collections.abc import Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from wishkey.catalogue import Catalogue
from wishkey.page_size import PageSize
from wishkey.printing.document import Box, begin_page
from wishkey.printing.shapes import FAINT, GREY, colour_of, draw_symbol, set_pen
from wishkey.printing.text import draw_in_box, draw_line
from wishkey.printing.typeface import BOLD, INK, STAND_IN, Style, unprintable_letters
from wishkey.wish import Wish

# Four by four of these fit both A4 and Letter, with the margins that home printers need.
CARD_WIDTH, CARD_HEIGHT = 46 * mm, 61 * mm
COLUMNS = ROWS = 4
FEWEST_BLANKS = 3

_PER_SHEET = COLUMNS * ROWS
_CUT_ALLOWANCE = 2.5 * mm  # between a cut and the frame, so that a crooked cut spoils nothing
_WISH = Style(14)
_NOTE = Style(8, colour=GREY)


def draw_cards(canvas: Canvas, wishes: Sequence[Wish], say: Catalogue, page_size: PageSize) -> None:
    """Draw every wish, then blanks to the end of the last sheet."""
    starts = range(0, len(wishes) + FEWEST_BLANKS, _PER_SHEET)
    for number, start in enumerate(starts, start=1):
        on_sheet = wishes[start : start + _PER_SHEET]
        sheet = begin_page(canvas, page_size).centred(COLUMNS * CARD_WIDTH, ROWS * CARD_HEIGHT)
        _draw_cut_marks(canvas, sheet)
        for index, card in enumerate(sheet.grid(COLUMNS, ROWS)):
            if index < len(on_sheet):
                _draw_card(canvas, on_sheet[index], card, say)
            else:
                _draw_blank(canvas, card, say)

        note = say("print.cards.sheet", number=number, sheets=len(starts))
        if any(unprintable_letters(wish.text + (wish.category or "")) for wish in on_sheet):
            note += " " + say("print.cards.stand_in", mark=STAND_IN)
        draw_line(canvas, note, sheet.centre, sheet.bottom - 9.5 * mm, _NOTE, "centre")
        canvas.showPage()


def _draw_card(canvas: Canvas, wish: Wish, card: Box, say: Catalogue) -> None:
    face = _draw_frame(canvas, card, wish.category, say.category(wish.category))
    draw_in_box(canvas, wish.text, face, _WISH)


def _draw_blank(canvas: Canvas, card: Box, say: Catalogue) -> None:
    face = _draw_frame(canvas, card, None, say("print.cards.blank"))
    set_pen(canvas, FAINT, 0.5)
    for line in face.grid(1, 5)[:-1]:
        canvas.line(line.left, line.bottom, line.right, line.bottom)


def _draw_frame(canvas: Canvas, card: Box, category: str | None, label: str) -> Box:
    """Draw what surrounds a wish, and return the room that is left for it."""
    frame = card.inset(_CUT_ALLOWANCE)
    colour = colour_of(category)
    set_pen(canvas, colour, 1.2)
    canvas.roundRect(frame.left, frame.bottom, frame.width, frame.height, 3 * mm)
    draw_symbol(canvas, category, frame.centre, frame.top - 6.5 * mm, 6.5 * mm)
    inner = frame.inset(2.2 * mm)
    foot = Box(inner.left, inner.bottom - 0.8 * mm, inner.width, 6 * mm)
    draw_in_box(canvas, label, foot, Style(8.5, BOLD, colour))
    return Box(inner.left, foot.top, inner.width, inner.top - 8.5 * mm - foot.top)


def _draw_cut_marks(canvas: Canvas, sheet: Box) -> None:
    """Mark each cut in the margins for a ruler, and where cuts cross for scissors."""
    xs = [sheet.left + column * CARD_WIDTH for column in range(COLUMNS + 1)]
    ys = [sheet.bottom + row * CARD_HEIGHT for row in range(ROWS + 1)]
    near, far, arm = 2.5 * mm, 6 * mm, 1.5 * mm
    set_pen(canvas, INK, 0.5)
    for x in xs:
        canvas.line(x, sheet.top + near, x, sheet.top + far)
        canvas.line(x, sheet.bottom - near, x, sheet.bottom - far)
    for y in ys:
        canvas.line(sheet.left - near, y, sheet.left - far, y)
        canvas.line(sheet.right + near, y, sheet.right + far, y)
    set_pen(canvas, GREY, 0.3)
    for x in xs:
        for y in ys:
            canvas.lines([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)])
