"""One page to remember a game by: who won, and what each player wished for most."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from reportlab.lib.units import mm

from wishkey.catalogue import Catalogue
from wishkey.page_size import PageSize
from wishkey.printing.artwork import draw_credit, draw_face, draw_logo
from wishkey.printing.card import FULL_SIZE, TALLNESS, draw_back, draw_card
from wishkey.printing.document import Box, Document, make_pdf
from wishkey.printing.palette import FAINT, GOLD, GREY, NIGHT, VIOLET
from wishkey.printing.podium import Player, draw_podium
from wishkey.printing.typeface import BOLD, ROUNDED, Style
from wishkey.wish import Wish

_MARGIN, _GAP, _FOOT = 13 * mm, 1.6 * mm, 3 * mm
_TITLE, _HEADING, _NAME, _CAPTION = 22 * mm, 12 * mm, 10 * mm, 5 * mm
_LOWEST_PODIUM, _HIGHEST_PODIUM = 52 * mm, 125 * mm


class Favourite(NamedTuple):
    wish: Wish | None  # none if a bot ranked for the player
    caption: str


def keepsake(
    players: Sequence[Player],
    favourites: Sequence[Sequence[Favourite]],
    title: str,
    outcome: str,
    say: Catalogue,
    page_size: PageSize,
    rivals: Sequence[Player] = (),
) -> bytes:
    """Return the page. `favourites` are by seat and round, and a game on paper has none.

    `rivals`, such as the deck, stand on the podium and have no panel.
    """
    rounds = len(favourites[0])

    def draw(pdf: Document) -> None:
        page = pdf.begin_page().inset(_MARGIN)
        most = page.height - _TITLE - _LOWEST_PODIUM - _HEADING - _FOOT
        columns, card = _layout(len(players), rounds, page.width, most)
        rows = ceil(len(players) / columns)
        panel_height = _NAME + 2 * _GAP + (card * TALLNESS + _CAPTION if rounds else 0)
        rise = min(_HIGHEST_PODIUM - _LOWEST_PODIUM, most - rows * panel_height)
        spare = most - rows * panel_height - rise
        head, body = page.centred(page.width, page.height - spare).split(_TITLE)
        _draw_title(pdf, title, outcome, head)
        podium, rest = body.split(_LOWEST_PODIUM + rise)
        draw_podium(pdf, [*players, *rivals], podium)
        if rounds or any(player.awards for player in players):
            heading, rest = rest.split(_HEADING)
            _draw_heading(pdf, say("keepsake.favourites" if rounds else "game.awards"), heading)
            panels: list[Box] = []
            for row in rest.split(rows * panel_height)[0].grid(1, rows):
                across = min(columns, len(players) - len(panels))
                panels += row.centred(row.width * across / columns, row.height).grid(across, 1)
            for player, theirs, panel in zip(players, favourites, panels, strict=True):
                _draw_panel(pdf, player, theirs, panel.inset(_GAP / 2), card)
        draw_credit(pdf, page.centre, page.bottom - 1 * mm)
        pdf.canvas.showPage()

    return make_pdf(draw, title, say, page_size)


def _layout(players: int, rounds: int, width: float, height: float) -> tuple[int, float]:
    """Return how many players' panels stand side by side, and the width of their cards."""
    if not rounds:
        return 2, 0
    cards = {}
    for columns in range(1, min(players, 4) + 1):
        across = (width / columns - 2 * _GAP) / rounds - _GAP
        down = (height / ceil(players / columns) - _NAME - _CAPTION - 2 * _GAP) / TALLNESS
        cards[columns] = min(across, down, FULL_SIZE.width)
    # More columns leave more room for the podium, which is worth slightly smaller cards.
    return max(one for one in cards.items() if one[1] >= 0.85 * max(cards.values()))


def _draw_title(pdf: Document, title: str, outcome: str, head: Box) -> None:
    line, below = head.split(7 * mm)
    style = Style(11, BOLD, GREY)
    left = line.centre - style.width(title) / 2 + 4 * mm
    draw_logo(pdf, left - 5.5 * mm, line.middle, 7 * mm)
    pdf.draw_line(title, left, line.middle - 1.2 * mm, style)
    pdf.draw_in_box(outcome, below, Style(30, ROUNDED, NIGHT))


def _draw_heading(pdf: Document, text: str, box: Box) -> None:
    style, y = Style(15, ROUNDED, NIGHT), box.bottom + 4 * mm
    pdf.draw_line(text, box.centre, y - 1.4 * mm, style, "centre")
    pdf.set_pen(GOLD, 2)
    clear = style.width(text) / 2 + 4 * mm
    pdf.canvas.lines([(box.left, y, box.centre - clear, y), (box.centre + clear, y, box.right, y)])


def _draw_panel(
    pdf: Document, player: Player, favourites: Sequence[Favourite], panel: Box, width: float
) -> None:
    pdf.set_pen(FAINT, 0.8)
    pdf.draw_box(panel, 3 * mm, None, outline=True)
    head, row = panel.split(_NAME + _GAP)
    draw_face(pdf, player.face, head.left + 6 * mm, head.middle, 8.6 * mm)
    words = Box(head.left + 12 * mm, head.bottom + _GAP / 2, head.width - 14 * mm, _NAME - 0.6 * mm)
    name, awards = words.split(5.4 * mm if player.awards else words.height)
    pdf.draw_in_box(player.name, name, Style(12, ROUNDED, NIGHT), "left")
    pdf.draw_in_box(" · ".join(player.awards), awards, Style(9, BOLD, VIOLET), "left")
    for index, (wish, caption) in enumerate(favourites):
        left = row.centre + (index - len(favourites) / 2) * (width + _GAP) + _GAP / 2
        card, below = Box(left, row.bottom, width, row.height).split(width * TALLNESS)
        if wish:
            draw_card(pdf, card, wish)
        else:
            draw_back(pdf, card)
        pdf.draw_in_box(caption, below.inset(0.3 * mm), Style(7.5, colour=GREY))
