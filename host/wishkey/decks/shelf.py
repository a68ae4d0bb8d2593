"""Which wishes the next game draws from: the decks in play, less what the family leaves out."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from random import Random

from wishkey.catalogue import DEFAULT
from wishkey.decks.deck import Deck
from wishkey.decks.loading import builtin_names, load_deck
from wishkey.decks.own import OwnDecks
from wishkey.refusal import Refusal
from wishkey.store import decks
from wishkey.store.database import Database
from wishkey.wish import Wish


@dataclass(frozen=True)
class Mix:
    builtin: bool = True  # whether the built-in deck of the table's language is in play
    left_out: tuple[str | None, ...] = ()  # categories


@dataclass(frozen=True)
class Pool:
    """No text is here twice. `spare` is the rest of the built-in deck, for topping up."""

    chosen: tuple[Wish, ...]
    spare: tuple[Wish, ...]

    def without(self, wishes: Iterable[Wish]) -> "Pool":
        texts = {wish.text.casefold() for wish in wishes}
        if not texts:
            return self
        parts = (self.chosen, self.spare)
        return Pool(*(tuple(w for w in part if w.text.casefold() not in texts) for part in parts))

    def top_up(self, needed: int) -> int:
        """Return how many spare wishes a game takes. What was left out is never dealt instead."""
        short = max(0, needed - len(self.chosen))
        if short > len(self.spare):
            raise Refusal("too_few_wishes", missing=short - len(self.spare))
        return short

    def sample(self, needed: int, rng: Random) -> list[Wish]:
        """Draw a game's wishes, whatever has been dealt before."""
        short = self.top_up(needed)
        return rng.sample(self.chosen, needed - short) + rng.sample(self.spare, short)


class Shelf:
    def __init__(self, db: Database) -> None:
        self.own = OwnDecks(db)
        self._db = db
        self.only: Deck | None = None  # named with --deck, for this run alone
        self._last: tuple[object, Pool] | None = None

    @property
    def mix(self) -> Mix:
        with self._db.reading():
            mix = Mix(**self._db.note("mix") or {})
            return replace(mix, left_out=tuple(mix.left_out))

    def put_builtin_in_play(self, in_play: bool) -> None:
        self._db.keep_note("mix", asdict(replace(self.mix, builtin=in_play)))

    def leave_out(self, category: str | None, is_out: bool) -> None:
        others = tuple(one for one in self.mix.left_out if one != category)
        left_out = (*others, category) if is_out else others
        self._db.keep_note("mix", asdict(replace(self.mix, left_out=left_out)))

    def hidden(self) -> dict[str, str]:
        """Return the texts that no deck may deal, by their case-folded form."""
        return {text.casefold(): text for text in decks.hidden(self._db)}

    def hide(self, text: str, is_hidden: bool) -> None:
        stored = self.hidden().get(text.casefold())
        if is_hidden and stored is None:
            decks.hide(self._db, text)
        elif not is_hidden and stored is not None:
            decks.unhide(self._db, stored)

    def in_play(self, language: str) -> list[Wish]:
        """Return the wishes of the decks in play, with nothing left out yet."""
        if self.only:
            return list(self.only.wishes)
        chosen = [deck for deck in self.own.listed() if deck.in_play]
        wishes = [wish for deck in chosen for wish in self.own.wishes(deck).values()]
        return [*wishes, *builtin(language).wishes] if self.mix.builtin else wishes

    def pool(self, language: str) -> Pool:
        # The lobby asks at every click of a dial, and a deck may be large.
        state = language, id(self.only), self._db.changes
        if self._last is None or self._last[0] != state:
            self._last = state, self._gather(language)
        return self._last[1]

    def draw(self, pile: Sequence[Wish], needed: int, rng: Random) -> list[Wish]:
        """Return wishes that have not been dealt lately; reshuffle when too few are left."""
        dealt = decks.dealt(self._db)
        left = [wish for wish in pile if wish.text not in dealt]
        if len(left) < needed:
            decks.forget_dealt(self._db, pile)
            left = list(pile)
        drawn = rng.sample(left, needed)
        decks.note_dealt(self._db, drawn)
        return drawn

    def _gather(self, language: str) -> Pool:
        left_out, seen = set(self.mix.left_out), set(self.hidden())

        def new(wishes: Iterable[Wish]) -> Iterable[Wish]:
            for wish in wishes:
                if wish.category not in left_out and wish.text.casefold() not in seen:
                    seen.add(wish.text.casefold())
                    yield wish

        return Pool(tuple(new(self.in_play(language))), tuple(new(builtin(language).wishes)))


@cache
def builtin(language: str) -> Deck:
    return load_deck(language if language in builtin_names() else DEFAULT)
