"""All that a game on paper needs, as one PDF."""

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from shared_rules.deal import MOST_PLAYERS
from wishkey.catalogue import Catalogue
from wishkey.decks.deck import Notice, excerpt
from wishkey.page_size import PageSize
from wishkey.printing.cards import draw_cards
from wishkey.printing.diary import draw_diary
from wishkey.printing.document import make_pdf
from wishkey.printing.rules import draw_rules
from wishkey.printing.typeface import STAND_IN, unprintable_letters
from wishkey.wish import Wish


def print_kit(wishes: Sequence[Wish], say: Catalogue, page_size: PageSize = PageSize.A4) -> bytes:
    """Return the rules, the cards and the diaries, which come last so that fewer are printed."""

    def draw(canvas: Canvas) -> None:
        draw_rules(canvas, say, page_size)
        draw_cards(canvas, wishes, say, page_size)
        for _ in range(MOST_PLAYERS):
            draw_diary(canvas, say, page_size)

    return make_pdf(draw, title=say("print.title"), language=say.language)


def print_warnings(wishes: Sequence[Wish]) -> tuple[Notice, ...]:
    """Return a warning for each card with a letter that the typeface lacks."""
    return tuple(
        Notice(
            "warning.unprintable",
            {"text": excerpt(wish.text), "letters": " ".join(letters), "mark": STAND_IN},
        )
        for wish in wishes
        if (letters := unprintable_letters(wish.text + (wish.category or "")))
    )
