"""One page to remember a game by: who won, and what each player wished for most."""

from dataclasses import replace
from typing import Any

from reportlab.lib.units import mm

from shared_rules.ranking import SLOTS
from wishkey.catalogue import Catalogue
from wishkey.page_size import PageSize
from wishkey.printing.document import Box, Document, make_pdf
from wishkey.printing.shapes import GREY, colour_of, draw_stars, draw_symbol
from wishkey.printing.typeface import BOLD, INK, Style
from wishkey.record import Record

_MARGIN = 15 * mm
_NAME_WIDTH = 30 * mm
_HEADING, _NAME, _SMALL = Style(13, BOLD), Style(12, BOLD), Style(8, colour=GREY)
_TALLEST_CARD = 42 * mm

StandIns = set[tuple[str, int, int]]  # the kind, round and seat of a bot's moves for a person


def keepsake(
    record: Record,
    stand_ins: StandIns,
    title: str,
    outcome: str,
    say: Catalogue,
    page_size: PageSize,
) -> bytes:
    names = [player["name"] for player in record["players"]]

    def draw(pdf: Document) -> None:
        page = pdf.begin_page().inset(_MARGIN)
        draw_stars(
            pdf.canvas, SLOTS[-1], page.centre, page.top - 3 * mm, 6 * mm, colour_of("purple")
        )
        pdf.draw_line(title, page.centre, page.top - 13 * mm, Style(13, colour=GREY), "centre")
        headline = Box(page.left, page.top - 30 * mm, page.width, 15 * mm)
        pdf.draw_in_box(outcome, headline, Style(28, BOLD))
        top = _draw_points(pdf, record, names, _below(page, headline.bottom - 2 * mm))
        if any(round_["wishes"] for round_ in record["rounds"]):
            _draw_favourites(pdf, record, stand_ins, names, _below(page, top - 5 * mm))
        pdf.canvas.showPage()

    return make_pdf(draw, title, say, page_size)


def _below(page: Box, top: float) -> Box:
    return replace(page, height=top - page.bottom)


def _draw_heading(pdf: Document, text: str, room: Box) -> Box:
    pdf.draw_line(text, room.left, room.top - _HEADING.size, _HEADING)
    return _below(room, room.top - 7 * mm)


def _draw_points(pdf: Document, record: Record, names: list[str], room: Box) -> float:
    """Draw a bar for each player, in a piece for each round. Return where they end."""
    room, totals = _draw_heading(pdf, pdf.say("game.chart"), room), record["totals"]
    height: float = min(9 * mm, 42 * mm / len(names))
    point = (room.width - _NAME_WIDTH - 10 * mm) / max(1, *totals)
    for row, seat in enumerate(sorted(range(len(names)), key=lambda seat: -totals[seat]), start=1):
        name = Box(room.left, room.top - row * height, _NAME_WIDTH, height)
        pdf.draw_in_box(names[seat], replace(name, width=name.width - 2 * mm), _NAME, "left")
        left, fill = name.right, "#ffe9a8" if seat in record["winners"] else "#ffffff"
        for round_ in record["rounds"]:
            points = round_["points"][seat]
            piece = Box(left, name.bottom, points * point, height)
            _draw_frame(pdf, piece.inset(0.4 * mm), INK, fill)
            pdf.draw_in_box(f"+{points}", piece, Style(9))
            left = piece.right
        pdf.draw_in_box(str(totals[seat]), Box(left, name.bottom, 9 * mm, height), _NAME)
    return room.top - len(names) * height


def _draw_favourites(
    pdf: Document, record: Record, stand_ins: StandIns, names: list[str], room: Box
) -> None:
    """Draw the four-star wishes, in a row for each player and a column for each round."""
    room, rounds = _draw_heading(pdf, pdf.say("keepsake.favourites"), room), record["rounds"]
    height = min(room.height, len(names) * _TALLEST_CARD)
    rows = Box(room.left, room.top - height, room.width, height).grid(1, len(names))
    for seat, row in enumerate(rows):
        pdf.draw_in_box(names[seat], replace(row, width=_NAME_WIDTH - 2 * mm), _NAME, "left")
        cards = Box(row.left + _NAME_WIDTH, row.bottom, row.width - _NAME_WIDTH, row.height)
        for index, card in enumerate(cards.grid(len(rounds), 1)):
            if ("rank", index, seat) in stand_ins:
                pdf.draw_in_box(pdf.say("history.bot_ranked"), card.inset(1.5 * mm), _SMALL)
                continue
            received = [wish for wish in rounds[index]["wishes"] if wish["receiver"] == seat]
            wish = max(received, key=lambda wish: wish["stars"])
            is_a_bots = ("give", index, wish["giver"]) in stand_ins
            giver = pdf.say("history.a_bot") if is_a_bots else names[wish["giver"]]
            _draw_wish(pdf, wish, pdf.say("game.from", name=giver), card)


def _draw_wish(pdf: Document, wish: dict[str, Any], giver: str, card: Box) -> None:
    _draw_frame(pdf, card.inset(0.6 * mm), colour_of(wish["category"]))
    inner, foot = card.inset(1.5 * mm), 3.6 * mm
    draw_symbol(
        pdf.canvas, wish["category"], inner.left + foot / 2, inner.bottom + foot / 2, 2.6 * mm
    )
    credit = Box(inner.left + foot, inner.bottom, inner.width - foot, foot)
    pdf.draw_in_box(giver, credit, _SMALL, "right")
    face = Box(inner.left, credit.top, inner.width, inner.height - foot)
    pdf.draw_in_box(wish["text"], face, Style(12))


def _draw_frame(pdf: Document, box: Box, colour: str, fill: str = "#ffffff") -> None:
    pdf.set_pen(colour, 0.9)
    pdf.canvas.setFillColor(fill)
    pdf.canvas.roundRect(box.left, box.bottom, box.width, box.height, 1.5 * mm, fill=True)
