"""A player's statistics over their past games."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from statistics import fmean
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar

from shared_rules.ranking import SLOTS
from wishkey.catalogue import Catalogue
from wishkey.decks.packs import themes_of
from wishkey.names import with_guests
from wishkey.store import people
from wishkey.store.people import Person
from wishkey.store.summaries import PlayerGame
from wishkey.wish import Wish

T = TypeVar("T")

_THEMES_SHOWN = 4
_CATEGORIES_SHOWN = 12


def display_names(seated: Sequence[Person], say: Catalogue) -> list[str]:
    """Return the names of a game's players. A guest's stored name is in one language only."""
    names = [None if person.kind == people.GUEST else person.name for person in seated]
    return with_guests(names, lambda number: say("lobby.guest", number=number))


class Summary(TypedDict):
    """One seat's game. It is stored: a change here needs a schema step that empties the table."""

    finished: bool
    won: bool
    points: int
    # Each wish that the player ranked in person, with its stars and its giver's seat. A giver
    # that is no player is named by a message.
    ranked: list[tuple[dict[str, Any], int, int | str]]


class Played(NamedTuple):
    game_id: str
    number: int
    started: datetime
    finished: bool
    won: bool
    points: int


class Ranked(NamedTuple):
    """A wish, and the stars that the player gave it."""

    wish: Wish
    stars: int
    giver: int | str
    seated: Sequence[Person]
    started: datetime

    def giver_name(self, say: Catalogue) -> str:
        if isinstance(self.giver, str):
            return say(self.giver)
        return display_names(self.seated, say)[self.giver]


@dataclass(frozen=True)
class Average(Generic[T]):
    of: T
    stars: float
    wishes: int


class PlayerStats:
    """Call `add` with each of the player's games, the latest first."""

    def __init__(self, person: Person) -> None:
        self.person = person
        self.games: list[Played] = []
        self.ranked: list[Ranked] = []
        self._by_category: dict[str | None, list[int]] = defaultdict(list)
        self._by_giver: dict[Person, list[int]] = defaultdict(list)

    def add(self, game: PlayerGame, summary: Summary) -> None:
        result = summary["finished"], summary["won"], summary["points"]
        self.games.append(Played(game.game_id, game.number, game.started, *result))
        for stored, stars, giver in reversed(summary["ranked"]):
            wish = Wish.from_json(stored)
            self.ranked.append(Ranked(wish, stars, giver, game.people, game.started))
            self._by_category[wish.category].append(stars)
            # "Player 2" is somebody else every time.
            if isinstance(giver, int) and game.people[giver].kind != people.GUEST:
                self._by_giver[game.people[giver]].append(stars)

    @property
    def finished(self) -> int:
        return sum(game.finished for game in self.games)

    @property
    def wins(self) -> int:
        return sum(game.won for game in self.games)

    @cached_property
    def favourites(self) -> list[Ranked]:
        return [wish for wish in self.ranked if wish.stars == SLOTS[-1]]

    @property
    def categories(self) -> list[Average[str | None]]:
        """Return those that the player has seen most of, since a deck may have thousands."""
        most_seen = sorted(self._by_category.items(), key=lambda one: -len(one[1]))
        return _best_first(dict(most_seen[:_CATEGORIES_SHOWN]))

    @property
    def themes(self) -> list[Average[str]]:
        """Return the few themes that have done best, of those seen twice and put above average."""
        stars: dict[str, list[int]] = defaultdict(list)
        for one in self.ranked:
            for theme in themes_of(one.wish):
                stars[theme].append(one.stars)
        loved = [one for one in _best_first(stars) if one.wishes > 1 and one.stars > fmean(SLOTS)]
        return loved[:_THEMES_SHOWN]

    @property
    def givers(self) -> list[Average[Person]]:
        return _best_first(self._by_giver)


def _best_first(stars: Mapping[T, list[int]]) -> list[Average[T]]:
    averages = [Average(of, fmean(counts), len(counts)) for of, counts in stars.items()]
    return sorted(averages, key=lambda average: (-average.stars, -average.wishes))
