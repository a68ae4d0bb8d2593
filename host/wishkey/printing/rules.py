"""The rules on one sheet, for playing without keys or a laptop."""

from reportlab.lib.units import mm

from shared_rules import round_points
from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS, hand_size, receivers
from wishkey.catalogue import Catalogue
from wishkey.printing.artwork import draw_credit, draw_emoji, draw_logo
from wishkey.printing.document import Box, Document
from wishkey.printing.examples import draw_example_hand
from wishkey.printing.palette import CREAM, FAINT, GOLD, GREY, NIGHT, VIOLET
from wishkey.printing.shapes import draw_badge
from wishkey.printing.typeface import BOLD, ROUNDED, Style
from wishkey.wish import CATEGORIES

_ROUNDS = 3
_STEPS = ("deal", "give", "rank", "share", "score")
_EMOJI = {
    "start": "✂️", "deal": "🤲", "give": "🎁", "rank": "🤩",
    "share": "🗣️", "score": "⭐", "end": "🏆", "pair": "🃏", "house": "🏡",
}  # fmt: skip
_EXAMPLE_STARS = [10, 10, 8, 3]

_MARGIN = 15 * mm
_INDENT = 38 * mm  # headings stand to the left of their text
_GAP = 2.4 * mm
_ROW = 4.8 * mm
_BODY = Style(10)
_HEADING = Style(12, ROUNDED, VIOLET)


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
    for part in ("end", "pair", "house"):
        top = _draw_part(pdf, page, top, part)
    draw_credit(pdf, page.centre, page.bottom - 4 * mm)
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
    head, _ = page.split(page.height - 211 * mm)  # what the rules leave of the paper
    words = Box(head.left, head.middle - 19 * mm, 72 * mm, 40 * mm)
    draw_logo(pdf, words.left + 9 * mm, words.top - 11 * mm, 18 * mm)
    title = Box(words.left + 21 * mm, words.top - 22 * mm, words.width - 21 * mm, 22 * mm)
    pdf.draw_in_box(pdf.say("print.rules.title"), title, Style(24, ROUNDED, NIGHT), "left")
    aim = pdf.say("print.rules.aim")
    pdf.draw_paragraph(aim, words.left, title.bottom - 2 * mm, words.width, Style(11, BOLD))
    draw_example_hand(pdf, head.right - 51 * mm, head.middle + 3 * mm, 23.5 * mm)
    legend = Box(page.left, head.bottom - 8 * mm, page.width, 7 * mm)
    categories = (*CATEGORIES, None)
    for category, place in zip(categories, legend.grid(len(categories), 1), strict=True):
        draw_badge(pdf.canvas, category, place.left + 3.5 * mm, place.middle, 7 * mm)
        name = Box(place.left + 8 * mm, place.bottom, place.width - 8 * mm, place.height)
        pdf.draw_in_box(pdf.say.category(category), name, Style(10.5, BOLD), "left")
    return float(legend.bottom - 4 * mm)


def _draw_divider(pdf: Document, page: Box, top: float, text: str) -> float:
    style, top = Style(15, ROUNDED, NIGHT), top - 1 * mm
    pdf.draw_line(text, page.left, top - 4.5 * mm, style)
    pdf.set_pen(GOLD, 2)
    pdf.canvas.line(
        page.left + style.width(text) + 3 * mm, top - 3.4 * mm, page.right, top - 3.4 * mm
    )
    return float(top - 8.5 * mm)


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
    draw_emoji(pdf, _EMOJI[part], page.left + 3.5 * mm, top - 2.8 * mm, 6.5 * mm)
    name = Box(page.left + 9 * mm, top - 5.4 * mm, _INDENT - 12 * mm, 5.4 * mm)
    pdf.draw_in_box(heading, name, _HEADING, "left")
    bottom = pdf.draw_paragraph(text, page.left + _INDENT, top, page.width - _INDENT, _BODY)
    return float(min(bottom, top - 6 * mm) - _GAP)


def _draw_deals(pdf: Document, left: float, top: float, width: float) -> float:
    """Draw the table of hands and gifts, which is the deal that the keys follow too."""
    header = [pdf.say(f"print.deals.{name}") for name in ("players", "hand", "gifts")]
    rows = [
        [str(players), str(hand_size(players)), *gifts_by_round(players, pdf.say)]
        for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    ]
    pdf.draw_box(Box(left, top - (len(rows) + 1) * _ROW, width, (len(rows) + 1) * _ROW), 0, CREAM)
    for cells in (header, *rows):
        style = Style(9.5, ROUNDED, VIOLET) if cells is header else Style(9.5)
        top -= _ROW
        counts = Box(left + 2 * mm, top, 45 * mm, _ROW)
        gifts = Box(counts.right, top, left + width - counts.right, _ROW)
        boxes = counts.grid(2, 1) + gifts.grid(len(cells) - 2, 1)
        for text, box in zip(cells, boxes, strict=True):
            pdf.draw_in_box(text, box, style, "left")
        pdf.set_pen(GREY if cells is header else FAINT, 0.5)
        pdf.canvas.line(left, top, left + width, top)
    note = pdf.say("print.deals.note")
    return float(pdf.draw_paragraph(note, left, top - 1.5 * mm, width, _BODY) - _GAP)
