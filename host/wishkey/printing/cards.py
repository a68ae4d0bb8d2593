"""Sheets of cards to cut out."""

from collections.abc import Sequence
from itertools import zip_longest

from reportlab.lib.units import mm

from wishkey.printing.document import Box, Document
from wishkey.printing.shapes import FAINT, GREY, colour_of, draw_symbol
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


def draw_cards(pdf: Document, wishes: Sequence[Wish]) -> None:
    """Draw every wish, then blanks to the end of the last sheet."""
    starts = range(0, len(wishes) + FEWEST_BLANKS, _PER_SHEET)
    for number, start in enumerate(starts, start=1):
        on_sheet = wishes[start : start + _PER_SHEET]
        sheet = pdf.begin_page().centred(COLUMNS * CARD_WIDTH, ROWS * CARD_HEIGHT)
        _draw_cut_marks(pdf, sheet)
        for card, wish in zip_longest(sheet.grid(COLUMNS, ROWS), on_sheet):
            if wish:
                face = _draw_frame(pdf, card, wish.category, pdf.say.category(wish.category))
                pdf.draw_in_box(wish.text, face, _WISH)
            else:
                _draw_blank(pdf, card)

        note = pdf.say("print.cards.sheet", number=number, sheets=len(starts))
        if any(unprintable_letters(wish.text + (wish.category or "")) for wish in on_sheet):
            note += " " + pdf.say("print.cards.stand_in", mark=STAND_IN)
        pdf.draw_line(note, sheet.centre, sheet.bottom - 9.5 * mm, _NOTE, "centre")
        pdf.canvas.showPage()


def _draw_blank(pdf: Document, card: Box) -> None:
    face = _draw_frame(pdf, card, None, pdf.say("print.cards.blank"))
    pdf.set_pen(FAINT, 0.5)
    for line in face.grid(1, 5)[:-1]:
        pdf.canvas.line(line.left, line.bottom, line.right, line.bottom)


def _draw_frame(pdf: Document, card: Box, category: str | None, label: str) -> Box:
    """Draw what surrounds a wish, and return the room that is left for it."""
    frame = card.inset(_CUT_ALLOWANCE)
    colour = colour_of(category)
    pdf.set_pen(colour, 1.2)
    pdf.canvas.roundRect(frame.left, frame.bottom, frame.width, frame.height, 3 * mm)
    draw_symbol(pdf.canvas, category, frame.centre, frame.top - 6.5 * mm, 6.5 * mm)
    inner = frame.inset(2.2 * mm)
    foot = Box(inner.left, inner.bottom - 0.8 * mm, inner.width, 6 * mm)
    pdf.draw_in_box(label, foot, Style(8.5, BOLD, colour))
    return Box(inner.left, foot.top, inner.width, inner.top - 8.5 * mm - foot.top)


def _draw_cut_marks(pdf: Document, sheet: Box) -> None:
    """Mark each cut in the margins for a ruler, and where cuts cross for scissors."""
    xs = [sheet.left + column * CARD_WIDTH for column in range(COLUMNS + 1)]
    ys = [sheet.bottom + row * CARD_HEIGHT for row in range(ROWS + 1)]
    near, far, arm = 2.5 * mm, 6 * mm, 1.5 * mm
    pdf.set_pen(INK, 0.5)
    for x in xs:
        pdf.canvas.line(x, sheet.top + near, x, sheet.top + far)
        pdf.canvas.line(x, sheet.bottom - near, x, sheet.bottom - far)
    for y in ys:
        pdf.canvas.line(sheet.left - near, y, sheet.left - far, y)
        pdf.canvas.line(sheet.right + near, y, sheet.right + far, y)
    pdf.set_pen(GREY, 0.3)
    for x in xs:
        for y in ys:
            pdf.canvas.lines([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)])
