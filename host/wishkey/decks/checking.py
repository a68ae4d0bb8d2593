"""How wishes will look on a key, judged by the key's own layout and font."""

from collections.abc import Iterable, Iterator

from scorekey.drawing.size import size_of
from scorekey.drawing.text import pages
from wishkey.decks.deck import Notice, excerpt
from wishkey.key_text import for_key, missing_letters
from wishkey.wish import Wish

MOST_LARGE_SCREENS = 2


def key_warnings(wishes: Iterable[Wish]) -> tuple[Notice, ...]:
    """Warn of each wish that needs a second screen, a third in large text, or a stand-in."""
    return tuple(warning for wish in wishes for warning in _warnings(wish.text))


def _warnings(text: str) -> Iterator[Notice]:
    shown = for_key(text)
    if (screens := len(pages(size_of(large=False).wrap(shown)))) > 1:
        yield Notice("warning.many_screens", {"text": excerpt(text), "screens": screens})
    elif (screens := len(pages(size_of(large=True).wrap(shown)))) > MOST_LARGE_SCREENS:
        yield Notice("warning.many_large_screens", {"text": excerpt(text), "screens": screens})
    if letters := missing_letters(text):
        details = {"text": excerpt(text), "letters": " ".join(letters), "shown": shown}
        yield Notice("warning.missing_letters", details)
