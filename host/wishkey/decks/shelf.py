"""Which wishes the next game draws from: the decks in play, less what the family leaves out."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from random import Random

from wishkey.catalogue import wish_rows
from wishkey.decks.categories import folded
from wishkey.decks.deck import Deck, by_text
from wishkey.decks.own import OwnDecks
from wishkey.decks.packs import (
    BOX,
    PACKS,
    box_in,
    by_wording,
    dealt_with,
    every_wording,
    identity,
    packs_in,
)
from wishkey.refusal import Refusal
from wishkey.store import decks
from wishkey.store.database import Database
from wishkey.wish import Wish


@dataclass(frozen=True)
class Mix:
    builtin: bool = True  # whether the built-in deck of the table's language is in play
    left_out: tuple[str | None, ...] = ()  # categories
    packs: tuple[str, ...] = ()  # in play, in whichever language the table has

    def read_in(self, *languages: str) -> list[str]:
        """Return the packs in play that all these languages word."""
        return [pack for pack in self.packs if all(pack in packs_in(one) for one in languages)]


@dataclass(frozen=True)
class Pool:
    """Wishes by their case-folded text. `spare` is the rest of the built-in deck, to top up."""

    chosen: dict[str, Wish]
    spare: dict[str, Wish]

    def without(self, wishes: Iterable[Wish]) -> "Pool":
        texts = by_wording(map(_known_as, wishes))
        if not any(text in self.chosen or text in self.spare for text in texts):
            return self
        rest = Pool(self.chosen.copy(), self.spare.copy())
        for text in texts:
            rest.chosen.pop(text, None)
            rest.spare.pop(text, None)
        return rest

    def top_up(self, needed: int) -> int:
        """Return how many spare wishes a game takes. What was left out is never dealt instead."""
        short = max(0, needed - len(self.chosen))
        if short > len(self.spare):
            raise Refusal("too_few_wishes", missing=short - len(self.spare))
        return short

    def sample(self, needed: int, rng: Random) -> list[Wish]:
        """Draw a game's wishes, whatever has been dealt before."""
        short = self.top_up(needed)
        chosen, spare = list(self.chosen.values()), list(self.spare.values())
        return rng.sample(chosen, needed - short) + rng.sample(spare, short)


class Shelf:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.only: Deck | None = None  # named with --deck, for this run alone
        self.reload()

    def reload(self) -> None:
        self.own = OwnDecks(self._db)
        self._last: tuple[object, Pool] | None = None

    @property
    def mix(self) -> Mix:
        with self._db.reading():
            mix = Mix(**self._db.note("mix") or {})
            return replace(mix, left_out=tuple(mix.left_out), packs=tuple(mix.packs))

    def put_builtin_in_play(self, in_play: bool) -> None:
        self._db.keep_note("mix", asdict(replace(self.mix, builtin=in_play)))

    def put_pack_in_play(self, pack: str, in_play: bool) -> None:
        if pack not in PACKS:
            raise Refusal("no_such_deck")
        packs = tuple(one for one in PACKS if (in_play if one == pack else one in self.mix.packs))
        self._db.keep_note("mix", asdict(replace(self.mix, packs=packs)))

    def leave_out(self, category: str | None, is_out: bool) -> None:
        others = tuple(one for one in self.mix.left_out if folded(one) != folded(category))
        left_out = (*others, category) if is_out else others
        self._db.keep_note("mix", asdict(replace(self.mix, left_out=left_out)))

    def hidden(self) -> dict[str, str]:
        """Return each case-folded text that no deck may deal, with the id or text that hides it."""
        return by_wording(decks.hidden(self._db))

    def hidden_texts(self, language: str) -> list[str]:
        """Return each hidden wish once, in a language's words if it has them."""
        words, hidden = wish_rows(language), dict.fromkeys(map(identity, decks.hidden(self._db)))
        return [words[one]["text"] if one in words else every_wording(one)[0] for one in hidden]

    def hide(self, text: str, is_hidden: bool) -> None:
        wish, stored = identity(text), decks.hidden(self._db)
        same = [one for one in stored if identity(one).casefold() == wish.casefold()]
        if is_hidden and not same:
            decks.hide(self._db, wish)
        for one in () if is_hidden else same:
            decks.unhide(self._db, one)

    def in_play(self, language: str, readers: Collection[str] = ()) -> list[Mapping[str, Wish]]:
        """Return each deck in play by its case-folded texts, with nothing left out yet.

        A pack is passed over unless it is also worded in the `readers`' languages.
        """
        if self.only:
            return [by_text(self.only.wishes)]
        ours = [self.own.by_text(deck) for deck in self.own.listed() if deck.in_play]
        mix = self.mix
        built_in = {BOX: box_in(language)} if mix.builtin else {}
        built_in |= {pack: packs_in(language)[pack] for pack in mix.read_in(language, *readers)}
        return [*ours, *(by_text(dealt_with(deck, built_in)) for deck in built_in.values())]

    def pool(self, language: str, readers: Collection[str] = ()) -> Pool:
        # The lobby asks at every click of a dial, and a deck may be large.
        hidden, mix = decks.hidden(self._db), self.mix
        packs = mix.read_in(language, *readers)
        state = language, packs, id(self.only), self.own.edition, mix, hidden
        if self._last is None or self._last[0] != state:
            self._last = state, self._gather(language, readers)
        return self._last[1]

    def playable(self, *mixed: Mapping[str, Wish]) -> dict[str, Wish]:
        """Mix decks, less what is hidden or left out. A wish in two is taken from the first."""
        out = set(map(folded, self.mix.left_out))
        kept: dict[str, Wish] = {}
        for deck in reversed(mixed):
            if out:
                deck = {t: wish for t, wish in deck.items() if folded(wish.category) not in out}
            kept.update(deck)
        for text in self.hidden():
            kept.pop(text, None)
        return kept

    def draw(self, pile: Collection[Wish], needed: int, rng: Random) -> list[Wish]:
        """Return wishes that were never dealt, and then those that were dealt longest ago."""
        # A release noted texts, so one wish may stand under several. The latest counts.
        dealt = {identity(text): turn for text, turn in decks.dealt(self._db)}
        turns = [(wish, dealt.get(_known_as(wish))) for wish in pile]
        unseen = [wish for wish, turn in turns if turn is None]
        drawn = rng.sample(unseen, min(needed, len(unseen)))
        if len(drawn) < needed:
            seen = [(wish, turn) for wish, turn in turns if turn is not None]
            rng.shuffle(seen)  # chance decides among those of one game
            seen.sort(key=lambda one: one[1])
            drawn += [wish for wish, _ in seen[: needed - len(drawn)]]
        decks.note_dealt(self._db, map(_known_as, drawn), max(dealt.values(), default=0) + 1)
        return drawn

    def _gather(self, language: str, readers: Collection[str]) -> Pool:
        chosen = self.playable(*self.in_play(language, readers))
        spare = self.playable(by_text(box_in(language).wishes))
        return Pool(chosen, {text: wish for text, wish in spare.items() if text not in chosen})


def _known_as(wish: Wish) -> str:
    return wish.id or identity(wish.written)
