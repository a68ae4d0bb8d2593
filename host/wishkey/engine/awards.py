"""Something true and kind about every player of a finished game."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from statistics import fmean

from shared_rules.ranking import SLOTS
from wishkey.engine.views import Gift, TableView
from wishkey.engine.way import Way
from wishkey.wish import Wish

_FAVOURITE, _LIKED = SLOTS[-1], SLOTS[-2]


@dataclass(frozen=True)
class Award:
    kind: str  # its words are `award.<kind>.text`
    seats: tuple[int, ...]
    count: int = 0
    other: int | None = None  # the seat at the other end of `wish`, unless that is the deck
    wish: Wish | None = None
    earlier: int = 0  # awards of its kind in this game

    @property
    def title(self) -> str:
        """Return the name of a message that no other award of the game has."""
        return f"award.{self.kind}.title" + (f"_{self.earlier + 1}" if self.earlier else "")


def awards(view: TableView, ways: Sequence[Way]) -> list[Award]:
    """Return the rarest first, and each only if it brings in someone who has none yet."""
    chosen: list[Award] = []
    for award in _candidates(view, ways):
        if set(award.seats) - {seat for one in chosen for seat in one.seats}:
            chosen.append(replace(award, earlier=sum(one.kind == award.kind for one in chosen)))
    return chosen


def _candidates(view: TableView, ways: Sequence[Way]) -> Iterator[Award]:
    gifts = [gift for round_ in view.rounds for gift in round_.gifts]
    foreseen = {wish for way in ways for wish in way.foreseen(view)}
    favourites = [gift for gift in reversed(gifts) if gift.stars == _FAVOURITE]
    yield from sole_leader("mind_reader", [(giver, one.wish) for giver, one in _chosen(favourites)])
    yield from _best_pair(gifts, view.players)
    for way in ways:
        yield from way.awards(view)
    surprises = [gift for gift in favourites if _was_unlikely(gift, gifts, foreseen)]
    liked = [gift for gift in reversed(gifts) if gift.stars >= _LIKED]
    liked.sort(key=lambda gift: -gift.stars)
    for kind, some in (("surprise", _chosen(surprises)[:1]), ("best_gift", _chosen(liked))):
        for giver, gift in some:
            yield Award(kind, (giver,), gift.stars, gift.receiver, gift.wish)
    for gift in favourites:  # everyone has one
        yield Award("dreamer", (gift.receiver,), gift.stars, gift.giver, gift.wish)


def _chosen(gifts: list[Gift]) -> list[tuple[int, Gift]]:
    """Return the gifts that a player gave, each after its giver."""
    return [(gift.giver, gift) for gift in gifts if gift.giver is not None]


def sole_leader(kind: str, hits: Sequence[tuple[int, Wish]]) -> Iterator[Award]:
    """Yield the award for the seat that leads alone, and by more than one lucky hit."""
    counts = Counter(seat for seat, _ in hits)
    most = max(counts.values(), default=0)
    seats = tuple(seat for seat, count in counts.items() if count == most)
    if most > 1 and len(seats) == 1:
        yield Award(kind, seats, most, wish=next(wish for seat, wish in hits if seat in seats))


def _best_pair(gifts: list[Gift], players: int) -> Iterator[Award]:
    """Yield the two whose gifts to each other did best, alone and better than chance."""
    pairs = []
    for pair in combinations(range(players), 2):
        between = [gift for gift in gifts if {gift.giver, gift.receiver} == set(pair)]
        if len({gift.giver for gift in between}) == len(pair):
            stars = [gift.stars for gift in between]
            pairs.append((fmean(stars), sum(stars), pair))
    average, total, pair = max(pairs, default=(0, 0, (0, 0)))
    if average > fmean(SLOTS) and sum(one[0] == average for one in pairs) == 1:
        between = [gift for gift in gifts if {gift.giver, gift.receiver} == set(pair)]
        yield Award("pair", pair, total, wish=max(between, key=lambda gift: gift.stars).wish)


def _was_unlikely(favourite: Gift, gifts: list[Gift], foreseen: Container[Wish]) -> bool:
    """Say whether its receiver cared little for others of its kind, and nobody saw it coming."""
    alike = [
        gift.stars
        for gift in gifts
        if gift != favourite
        and (gift.receiver, gift.wish.category) == (favourite.receiver, favourite.wish.category)
    ]
    return bool(alike) and max(alike) < _LIKED and favourite.wish not in foreseen
