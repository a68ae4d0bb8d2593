"""Sheets of cards to cut out."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from reportlab.lib.units import mm

from wishkey.printing.artwork import draw_credit
from wishkey.printing.card import (
    FULL_SIZE,
    draw_back,
    draw_blank,
    draw_card,
    draw_two_language_card,
)
from wishkey.printing.document import Box, Document
from wishkey.printing.palette import GREY, INK, VIOLET
from wishkey.printing.typeface import STAND_IN, Style, unprintable_letters
from wishkey.wish import Wish

# From cut to cut, with a little white around a card. Four by four fit both A4 and Letter, with the
# margins that home printers need.
CARD_WIDTH, CARD_HEIGHT = 44 * mm, 61 * mm
COLUMNS = ROWS = 4
FEWEST_BLANKS = 3

_PER_SHEET = COLUMNS * ROWS
_BLEED = 2 * mm  # of the backs, since no printer lines up both sides of a sheet
_NOTE = Style(8, colour=GREY)


class Card(NamedTuple):
    wish: Wish
    second: Wish | None  # the same wish in another language

    def unprintable(self) -> list[str]:
        second = self.second.text if self.second else ""
        return unprintable_letters(self.wish.text + second + (self.wish.category or ""))


def draw_cards(pdf: Document, cards: Sequence[Card]) -> None:
    """Draw every wish, then blanks to the end of the last sheet."""
    starts = range(0, len(cards) + FEWEST_BLANKS, _PER_SHEET)
    for number, start in enumerate(starts, start=1):
        on_sheet = cards[start : start + _PER_SHEET]
        note = pdf.say("print.cards.sheet", number=number, sheets=len(starts))
        if any(card.unprintable() for card in on_sheet):
            note += " " + pdf.say("print.cards.stand_in", mark=STAND_IN)
        sheet = _begin_sheet(pdf, note)
        for place, card in zip_longest(sheet.grid(COLUMNS, ROWS), on_sheet):
            box = place.centred(FULL_SIZE.width, FULL_SIZE.height)
            if not card:
                draw_blank(pdf, box)
            elif card.second:
                draw_two_language_card(pdf, box, card.wish, card.second)
            else:
                draw_card(pdf, box, card.wish)
        draw_credit(pdf, sheet.centre, sheet.bottom - 9.5 * mm)
        pdf.canvas.showPage()


def draw_backs(pdf: Document) -> None:
    """Draw one sheet, which fits the reverse of every sheet of cards."""
    sheet = _begin_sheet(pdf, pdf.say("print.cards.backs"))
    pdf.draw_box(sheet.inset(-_BLEED), _BLEED, VIOLET)
    for place in sheet.grid(COLUMNS, ROWS):
        draw_back(pdf, place.centred(FULL_SIZE.width, FULL_SIZE.height))
    pdf.canvas.showPage()


def _begin_sheet(pdf: Document, note: str) -> Box:
    page = pdf.begin_page()
    sheet = page.centred(COLUMNS * CARD_WIDTH, ROWS * CARD_HEIGHT)
    pdf.stamp("cut marks", page, lambda: _draw_cut_marks(pdf, sheet))
    pdf.draw_line(note, sheet.centre, sheet.top + 8 * mm, _NOTE, "centre")
    return sheet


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
