"""What a player's past games say about them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from statistics import fmean
from typing import Generic, TypeVar

from shared_rules.ranking import SLOTS
from wishkey.history.past import PastGame
from wishkey.store import people
from wishkey.store.people import Person
from wishkey.wish import Wish

T = TypeVar("T")


@dataclass(frozen=True)
class Favourite:
    wish: Wish
    giver: Person
    day: date


@dataclass(frozen=True)
class Average(Generic[T]):
    of: T
    stars: float
    wishes: int


class Portrait:
    """Shown the player's games one at a time, the latest first."""

    def __init__(self, person: Person) -> None:
        self.person = person
        self.finished = self.wins = 0
        self.favourites: list[Favourite] = []
        self._by_category: dict[str | None, list[int]] = defaultdict(list)
        self._by_giver: dict[Person, list[int]] = defaultdict(list)

    def add(self, game: PastGame) -> None:
        self.finished += game.record["finished"]
        self.wins += self.person in game.winners
        for gift in (gift for round_ in reversed(game.rounds) for gift in round_.gifts):
            if game.people[gift.receiver] != self.person:
                continue
            giver = game.people[gift.giver]
            self._by_category[gift.wish.category].append(gift.stars)
            if giver.kind != people.GUEST:  # "Player 2" is somebody else every time
                self._by_giver[giver].append(gift.stars)
            if gift.stars == SLOTS[-1]:
                self.favourites.append(Favourite(gift.wish, giver, game.day))

    @property
    def categories(self) -> list[Average[str | None]]:
        return _best_first(self._by_category)

    @property
    def givers(self) -> list[Average[Person]]:
        return _best_first(self._by_giver)


def _best_first(stars: Mapping[T, list[int]]) -> list[Average[T]]:
    averages = [Average(of, fmean(counts), len(counts)) for of, counts in stars.items()]
    return sorted(averages, key=lambda average: (-average.stars, -average.wishes))
