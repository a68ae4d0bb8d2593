"""The rules on one sheet, for playing without keys or a laptop."""

from reportlab.lib.units import mm

from shared_rules import round_points
from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS, hand_size, receivers
from wishkey.catalogue import Catalogue
from wishkey.printing.document import Box, Document
from wishkey.printing.shapes import FAINT, GREY, draw_symbol
from wishkey.printing.typeface import BOLD, INK, Style
from wishkey.wish import CATEGORIES

_ROUNDS = 3
_STEPS = ("deal", "give", "rank", "share", "score")
_EXAMPLE_STARS = [10, 10, 8, 3]

_MARGIN = 15 * mm
_INDENT = 28 * mm  # headings stand to the left of their text
_GAP = 2.6 * mm
_ROW = 5.4 * mm
_BODY = Style(11.5)
_HEADING = Style(12, BOLD)


def draw_rules(pdf: Document) -> None:
    page = pdf.begin_page().inset(_MARGIN)
    top = _draw_title(pdf, page)
    top = _draw_part(pdf, page, top, "start")
    top = _draw_divider(pdf, page, top, pdf.say("print.rules.round"))
    for number, step in enumerate(_STEPS, start=1):
        top = _draw_part(pdf, page, top, step, f"{number}. ")
        if step == "give":
            top = _draw_deals(pdf, page.left + _INDENT, top, page.width - _INDENT)
    top = _draw_divider(pdf, page, top, pdf.say("print.rules.after"))
    for part in ("end", "house"):
        top = _draw_part(pdf, page, top, part)
    pdf.canvas.showPage()


def gifts_by_round(players: int, say: Catalogue) -> list[str]:
    """Say whom to give to: once if it is always the same, else once for each round."""
    rounds = [receivers(0, players, index) for index in range(_ROUNDS)]
    if all(seats == rounds[0] for seats in rounds):
        return [say("print.deals.each", count=rounds[0].count(1))]
    return [
        say("print.deals.seats", round=number, seats=", ".join(map(str, seats)))
        for number, seats in enumerate(rounds, start=1)
    ]


def _draw_title(pdf: Document, page: Box) -> float:
    pdf.draw_line(pdf.say("print.rules.title"), page.left, page.top - 8 * mm, Style(26, BOLD))
    top = pdf.draw_paragraph(
        pdf.say("print.rules.aim"), page.left, page.top - 12 * mm, page.width, Style(12)
    )
    legend = Box(page.left, top - 9 * mm, page.width, 7 * mm)
    categories = (*CATEGORIES, None)
    for category, place in zip(categories, legend.grid(len(categories), 1), strict=True):
        draw_symbol(pdf.canvas, category, place.left + 2.5 * mm, place.middle, 4.5 * mm)
        name = Box(place.left + 6.5 * mm, place.bottom, place.width - 7 * mm, place.height)
        pdf.draw_in_box(pdf.say.category(category), name, _BODY, "left")
    return float(legend.bottom - _GAP)


def _draw_divider(pdf: Document, page: Box, top: float, text: str) -> float:
    style = Style(13, BOLD)
    pdf.draw_line(text, page.left, top - 4.5 * mm, style)
    pdf.set_pen(INK, 0.6)
    pdf.canvas.line(
        page.left + style.width(text) + 3 * mm, top - 3.4 * mm, page.right, top - 3.4 * mm
    )
    return float(top - 7.5 * mm)


def _draw_part(pdf: Document, page: Box, top: float, part: str, number: str = "") -> float:
    text = pdf.say(
        f"print.rules.{part}.text",
        rank=pdf.say("diary.rank"),
        score=pdf.say("diary.score"),
        stars=pdf.say.join(map(str, _EXAMPLE_STARS)),
        points=pdf.say.join(map(str, round_points(_EXAMPLE_STARS))),
        competition=pdf.say.join(map(str, round_points(_EXAMPLE_STARS, ties="competition"))),
    )
    heading = number + pdf.say(f"print.rules.{part}.heading")
    pdf.draw_paragraph(heading, page.left, top + 0.4, _INDENT - 2 * mm, _HEADING)
    bottom = pdf.draw_paragraph(text, page.left + _INDENT, top, page.width - _INDENT, _BODY)
    return float(bottom - _GAP)


def _draw_deals(pdf: Document, left: float, top: float, width: float) -> float:
    """Draw the table of hands and gifts, which is the deal that the keys follow too."""
    header = [pdf.say(f"print.deals.{name}") for name in ("players", "hand", "gifts")]
    rows = [
        [str(players), str(hand_size(players)), *gifts_by_round(players, pdf.say)]
        for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    ]
    for cells in (header, *rows):
        style = Style(10, BOLD) if cells is header else Style(10)
        top -= _ROW
        counts = Box(left, top, 42 * mm, _ROW)
        gifts = Box(counts.right, top, width - counts.width, _ROW)
        boxes = counts.grid(2, 1) + gifts.grid(len(cells) - 2, 1)
        for text, box in zip(cells, boxes, strict=True):
            pdf.draw_in_box(text, box, style, "left")
        pdf.set_pen(GREY if cells is header else FAINT, 0.5)
        pdf.canvas.line(left, top, left + width, top)
    note = pdf.say("print.deals.note")
    return float(pdf.draw_paragraph(note, left, top - 1.5 * mm, width, _BODY) - _GAP)
