"""The ways to play, beside the boxed game. General code calls what they declare."""

from functools import cache

from wishkey.engine.game import Game
from wishkey.engine.setup import Rules, Setup
from wishkey.engine.way import Way
from wishkey.ways.favourites import Favourites
from wishkey.ways.guessing import Guessing
from wishkey.ways.paper import Paper

WAYS: tuple[Way, ...] = (Paper(), Guessing(), Favourites())


@cache
def ways_of(rules: Rules) -> tuple[Way, ...]:
    chosen = [way for way in WAYS if getattr(rules, way.rule)]
    is_dealt = all(way.deals for way in chosen)
    return tuple(way for way in chosen if is_dealt or not way.needs_deal)


def laptop_deals(rules: Rules) -> bool:
    return all(way.deals for way in ways_of(rules))


def new_game(setup: Setup) -> Game:
    return Game(setup, ways_of(setup.rules))
