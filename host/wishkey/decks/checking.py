"""How wishes will look on a key, judged by the key's own layout and font."""

from collections.abc import Iterable, Iterator

from scorekey.drawing.text import pages
from wishkey.decks.deck import Notice, excerpt
from wishkey.lettering import for_key, missing_letters
from wishkey.wish import Wish


def key_warnings(wishes: Iterable[Wish]) -> tuple[Notice, ...]:
    """Warn of each wish that needs more than one screen, or a letter that a key lacks."""
    return tuple(warning for wish in wishes for warning in _warnings(wish.text))


def _warnings(text: str) -> Iterator[Notice]:
    shown = for_key(text)
    if (screens := len(pages(shown))) > 1:
        yield Notice("warning.many_screens", {"text": excerpt(text), "screens": screens})
    if letters := missing_letters(text):
        details = {"text": excerpt(text), "letters": " ".join(letters), "shown": shown}
        yield Notice("warning.missing_letters", details)
