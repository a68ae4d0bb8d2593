"""All that a game on paper needs, as one PDF."""

from collections.abc import Sequence

from shared_rules.deal import MOST_PLAYERS
from wishkey.catalogue import Catalogue
from wishkey.decks.deck import Notice, excerpt
from wishkey.page_size import PageSize
from wishkey.printing.cards import Card, draw_backs, draw_cards
from wishkey.printing.diary import draw_diary
from wishkey.printing.document import Document, make_pdf
from wishkey.printing.rules import draw_rules
from wishkey.printing.typeface import STAND_IN
from wishkey.wish import Wish


def print_kit(
    wishes: Sequence[Wish],
    say: Catalogue,
    page_size: PageSize = PageSize.A4,
    also: Catalogue | None = None,
) -> bytes:
    """Return the rules, cards, backs and diaries, which come last so that fewer are printed."""

    def draw(pdf: Document) -> None:
        draw_rules(pdf)
        draw_cards(pdf, [_card(wish, say, also) for wish in wishes])
        draw_backs(pdf)
        for _ in range(MOST_PLAYERS):
            draw_diary(pdf)

    return make_pdf(draw, say("print.title"), say, page_size)


def print_warnings(
    wishes: Sequence[Wish], say: Catalogue, also: Catalogue | None = None
) -> tuple[Notice, ...]:
    """Warn of the cards that lack the second language, and of each letter that cannot be set."""
    cards = [_card(wish, say, also) for wish in wishes]
    single = sum(not card.second for card in cards) if also else 0
    warnings = [Notice("print.one_language", {"count": single})] if single else []
    for card in cards:
        if letters := card.unprintable():
            details = {"text": excerpt(card.wish.text), "letters": " ".join(letters)}
            warnings.append(Notice("warning.unprintable", details | {"mark": STAND_IN}))
    return tuple(warnings)


def _card(wish: Wish, say: Catalogue, also: Catalogue | None) -> Card:
    """A built-in deck's name says its language. A family's wish follows `say` if it can."""
    first = wish if wish.id or say is also else say.worded(wish)
    second = also.worded(wish) if also else first
    has_two = also and second.language == also.language != first.language
    return Card(first, second if has_two else None)
