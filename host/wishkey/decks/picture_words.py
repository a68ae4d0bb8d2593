"""Finding emoji by the words in a language's `pictures.txt`, and suggesting a wish's picture."""

from collections.abc import Iterator
from functools import cache, cached_property

from wishkey.catalogue import DEFAULT, FOLDER
from wishkey.decks.categories import bare_words, unaccented
from wishkey.pictures.emoji import MOST_EMOJI, emoji_of

_LONGEST_PHRASE = 4  # words
_SHORTEST_STEM = 2  # letters; of a word that has an ending
_SHORTEST_PART = 4  # of a compound word


class PictureWords:
    def __init__(self, text: str) -> None:
        lines = (line.strip().partition(" ") for line in text.splitlines())
        lists = {head: rest.split(",") for head, _, rest in lines if rest and head != "#"}
        self._endings = [*filter(None, map(bare_words, lists.pop("endings", ())))]
        self._skipped = {*map(bare_words, lists.pop("skip", ()))}
        self.names = {emoji: words[0].strip() for emoji, words in lists.items()}
        self._emoji: dict[str, list[str]] = {}  # by word, the best first
        placed = ((at, word, emoji) for emoji in lists for at, word in enumerate(lists[emoji]))
        for _, word, emoji in sorted(placed, key=lambda one: one[0]):
            self._emoji.setdefault(bare_words(word), []).append(emoji)

    @cached_property
    def _unaccented(self) -> dict[str, str]:
        return {word: unaccented(word) for word in self._emoji}

    def search(self, typed: str) -> list[str]:
        """Return the emoji for some words, of which the last may be half typed, the best first."""
        if not (phrase := bare_words(typed)):
            return emoji_of(typed)  # any emoji can be pasted, also one that has no words
        words = [word for word in self._stems(phrase) if word in self._emoji]
        known, plain = self._unaccented.items(), unaccented(phrase)
        stems = {*self._stems(plain)}
        words += sorted((word for word, bare in known if bare.startswith(plain)), key=len)
        words += [word for word, bare in known if bare in stems or f" {plain}" in bare]
        words += self._words_in(phrase)
        words += [word for word, bare in known if len(plain) > 2 and plain in bare]
        return [*dict.fromkeys(emoji for word in words for emoji in self._emoji[word])]

    def suggest(self, wish: str) -> str:
        """Return a picture of the first things that a wish names, or nothing."""
        found = dict.fromkeys(self._emoji[word][0] for word in self._words_in(bare_words(wish)))
        return "".join([*found][:MOST_EMOJI])

    def _words_in(self, text: str) -> Iterator[str]:
        """Yield the known words of a text in order. "Ice cream" is one, and "catfish" is "fish"."""
        rest = text.split()
        while rest:
            for size in range(min(len(rest), _LONGEST_PHRASE), 0, -1):
                if (phrase := " ".join(rest[:size])) in self._skipped:
                    break
                if word := self._known(phrase):
                    yield word
                    break
            else:
                yield from self._parts(rest[0])
            del rest[:size]

    def _parts(self, compound: str) -> list[str]:
        """Return the longest known words that it starts and ends with."""
        sizes = range(len(compound) - _SHORTEST_PART + 1, _SHORTEST_PART - 1, -1)
        heads = (compound[:size] for size in sizes if compound[:size] in self._emoji)
        tails = (self._known(compound[-size:]) for size in sizes)
        long_tails = (word for word in tails if len(word) >= _SHORTEST_PART)
        return [word for word in (next(heads, ""), next(long_tails, "")) if word]

    def _known(self, phrase: str) -> str:
        return next((stem for stem in self._stems(phrase) if stem in self._emoji), "")

    def _stems(self, phrase: str) -> Iterator[str]:
        """Yield what it may be a form of. A vowel can replace an e: "baking", "kaka"."""
        yield phrase
        for ending in self._endings:
            if phrase.endswith(ending) and len(stem := phrase[: -len(ending)]) >= _SHORTEST_STEM:
                yield from (stem, stem + "e") if ending[0] in "aeiou" else (stem,)


@cache
def picture_words(language: str) -> PictureWords:
    """Return a language's words. As in the catalogue, English stands in if it has none."""
    files = (FOLDER / one / "pictures.txt" for one in (language, DEFAULT))
    return PictureWords(next(file for file in files if file.exists()).read_text("utf-8-sig"))
