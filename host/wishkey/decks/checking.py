"""Checking a deck: how its wishes will look on a key, and whether it has enough to print."""

from collections.abc import Iterable, Iterator

from scorekey.drawing.oled.size import pages, size_of
from shared_rules.deal import FEWEST_PLAYERS, MOST_PLAYERS, cards_needed
from wishkey.decks.deck import Notice, excerpt
from wishkey.key_text import for_key, missing_letters
from wishkey.refusal import Refusal
from wishkey.wish import Wish

MOST_LARGE_SCREENS = 2


def key_warnings(wishes: Iterable[Wish]) -> tuple[Notice, ...]:
    """Warn of each wording that needs a second screen, a third in large text, or a stand-in."""
    return tuple(warning for wish in wishes for text in wish.texts for warning in _warnings(text))


def _warnings(text: str) -> Iterator[Notice]:
    shown = for_key(text)
    if (screens := len(pages(size_of(large=False).wrap(shown)))) > 1:
        yield Notice("warning.many_screens", {"text": excerpt(text), "screens": screens})
    elif (screens := len(pages(size_of(large=True).wrap(shown)))) > MOST_LARGE_SCREENS:
        yield Notice("warning.many_large_screens", {"text": excerpt(text), "screens": screens})
    if letters := missing_letters(text):
        details = {"text": excerpt(text), "letters": " ".join(letters), "shown": shown}
        yield Notice("warning.missing_letters", details)


def check_not_empty(wishes: int) -> None:
    if not wishes:
        raise Refusal("print_empty")


def size_warnings(wishes: int) -> tuple[Notice, ...]:
    """Warn if paper cards, which nothing tops up, could not deal some table a first round."""
    for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1):
        if wishes < (needed := cards_needed(players, rounds=1)):
            details = {"count": wishes, "players": players, "needed": needed}
            return (Notice("warning.few_cards", details),)
    return ()
