"""All that a game on paper needs, as one PDF."""

from collections.abc import Sequence

from shared_rules.deal import MOST_PLAYERS
from wishkey.catalogue import Catalogue
from wishkey.decks.deck import Notice, excerpt
from wishkey.page_size import PageSize
from wishkey.printing.cards import draw_backs, draw_cards
from wishkey.printing.diary import draw_diary
from wishkey.printing.document import Document, make_pdf
from wishkey.printing.rules import draw_rules
from wishkey.printing.typeface import STAND_IN, unprintable_letters
from wishkey.wish import Wish


def print_kit(wishes: Sequence[Wish], say: Catalogue, page_size: PageSize = PageSize.A4) -> bytes:
    """Return the rules, cards, backs and diaries, which come last so that fewer are printed."""

    def draw(pdf: Document) -> None:
        draw_rules(pdf)
        draw_cards(pdf, wishes)
        draw_backs(pdf)
        for _ in range(MOST_PLAYERS):
            draw_diary(pdf)

    return make_pdf(draw, say("print.title"), say, page_size)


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
