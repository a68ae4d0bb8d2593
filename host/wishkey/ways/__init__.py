"""The ways to play, beside the boxed game. General code calls what they declare."""

from collections.abc import Sequence
from functools import cache

from shared_rules.scoring import places
from wishkey.engine.game import Game
from wishkey.engine.setup import Rules, Setup
from wishkey.engine.views import RoundView, TableView
from wishkey.engine.way import Team, Way
from wishkey.ways.favourites import Favourites
from wishkey.ways.guessing import Guessing
from wishkey.ways.pair import Pair
from wishkey.ways.paper import Paper

WAYS: tuple[Way, ...] = (Paper(), Pair(), Guessing(), Favourites())


@cache
def ways_of(rules: Rules) -> tuple[Way, ...]:
    chosen = [way for way in WAYS if getattr(rules, way.rule)]
    is_dealt = all(way.deals for way in chosen)
    return tuple(way for way in chosen if is_dealt or not way.needs_deal)


def laptop_deals(rules: Rules) -> bool:
    return all(way.deals for way in ways_of(rules))


def new_game(setup: Setup) -> Game:
    return Game(setup, ways_of(setup.rules))


def teams(view: TableView, rounds: Sequence[RoundView]) -> list[Team]:
    """Return who plays against whom, each with its place after these rounds, the first first."""
    alone = [
        Team((seat,), [each.points[seat] for each in rounds if each.points])
        for seat in range(view.players)
    ]
    found = next(filter(None, (way.teams(view, rounds) for way in ways_of(view.rules))), alone)
    placed = zip(found, places([team.total for team in found]), strict=True)
    return sorted((team._replace(place=place) for team, place in placed), key=lambda one: one.place)


def verdict(view: TableView) -> tuple[str, bool] | None:
    return next(filter(None, (way.verdict(view) for way in ways_of(view.rules))), None)
