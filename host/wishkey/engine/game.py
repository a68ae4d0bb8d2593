"""The state of a game, and what follows from it."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any

from shared_rules.deal import gift_count, receivers
from wishkey.engine.setup import Deal, Setup
from wishkey.engine.way import Way
from wishkey.wish import Wish

_MISSED = 1  # point, for a round that a seat did not play


class Phase(StrEnum):
    GIVE = "give"
    RANK = "rank"
    SHARE = "share"
    REVEAL = "reveal"  # a speaker's wishes have just gone back to their givers
    SCORE = "score"
    RESULT = "result"
    END = "end"
    ABANDONED = "abandoned"


@dataclass(frozen=True)
class Gift:
    wish: Wish
    giver: int | None  # None for the deck
    receiver: int
    stars: int


@dataclass
class Round:
    """What has happened in one round. The dicts are by seat."""

    index: int
    seats: tuple[int, ...]  # those that play it
    deal: Deal
    by_way: dict[str, dict[int, Any]]  # what each way to play keeps, by its rule
    given: dict[int, list[int]] = field(default_factory=dict)  # a card of the hand per receiver
    rankings: dict[int, list[int]] = field(default_factory=dict)  # stars per wish received
    shown: dict[int, int] = field(default_factory=dict)
    handed_back: list[int] = field(default_factory=list)
    speaker: int | None = None
    passed: int | None = None  # who left the floor to others, until someone takes it
    counted: set[int] = field(default_factory=set)
    stand_ins: set[tuple[str, int]] = field(default_factory=set)  # a bot's moves for a person

    @property
    def gift_count(self) -> int:
        return gift_count(len(self.seats))

    def all_in(self, done: Sized) -> bool:
        return len(done) == len(self.seats)

    def receivers(self, giver: int) -> tuple[int, ...]:
        return _receivers(self.seats, self.index, giver)


@cache
def _receivers(seats: tuple[int, ...], round_index: int, giver: int) -> tuple[int, ...]:
    return tuple(seats[place] for place in receivers(seats.index(giver), len(seats), round_index))


class Game:
    def __init__(self, setup: Setup, ways: Sequence[Way] = ()) -> None:
        self.setup, self.ways = setup, ways
        self.rules = setup.rules  # with fewer rounds, while the game is to end early
        self.seats = range(0)  # all that have played a round
        self.to_deal = list(setup.deals)
        self.rounds: list[Round] = []
        self.events = 0  # applied since the setup
        self.turns: dict[int, int] = {}  # the event at which each seat's question last changed
        self.open_since: dict[int, int] = {}  # each seat's last move, or the phase's beginning
        self.laptop_turn = 0
        self.begin_round(range(setup.players))

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def begin_round(self, seats: Sequence[int]) -> None:
        by_way: dict[str, dict[int, Any]] = {way.rule: {} for way in self.ways}
        self.rounds.append(Round(len(self.rounds), tuple(seats), self.to_deal.pop(0), by_way))
        self.seats = range(max(len(self.seats), max(seats) + 1))
        for seat in self.seats:
            self.turns[seat] = self.open_since[seat] = self.events
        first = (way.first_phase for way in self.ways if way.first_phase)
        self.phase: str = next(first, Phase.GIVE)

    def received(self, round_: Round, seat: int) -> list[tuple[Wish, int | None]]:
        """Return the wishes delivered to a seat, shuffled, each with its giver."""
        arrived: list[tuple[Wish, int | None]] = [
            (round_.deal.hands[giver][card], giver)
            for giver in round_.seats
            for card, receiver in zip(round_.given[giver], round_.receivers(giver), strict=True)
            if receiver == seat
        ]
        if round_.deal.from_deck:
            arrived += [(wish, None) for wish in round_.deal.from_deck[seat]]
        return [arrived[number] for number in round_.deal.shuffles[seat]]

    def ranked(self, round_: Round, seat: int) -> list[Gift]:
        """Return a seat's RANK side, from the fewest stars up."""
        pairs = zip(self.received(round_, seat), round_.rankings[seat], strict=True)
        gifts = [Gift(wish, giver, seat, stars) for (wish, giver), stars in pairs]
        return sorted(gifts, key=lambda gift: gift.stars)

    def to_show(self, round_: Round, seat: int) -> list[Gift]:
        """Return the gifts that a seat shows one by one, before it hands all of them back."""
        gifts = self.ranked(round_, seat)
        for way in self.ways:
            gifts = way.to_show(gifts)
        return gifts

    def returned(self, round_: Round) -> list[Gift]:
        """Return the wishes that have gone back to their givers' SCORE sides."""
        return [gift for seat in round_.handed_back for gift in self.ranked(round_, seat)]

    def stars(self, round_: Round) -> list[int]:
        """Return each seat's stars so far."""
        for way in self.ways:
            if stars := way.stars(self, round_):
                return stars
        stars = [0] * len(self.seats)
        for gift in self.returned(round_):
            if gift.giver is not None:
                stars[gift.giver] += gift.stars
        return stars

    def points(self, round_: Round) -> list[int]:
        stars = self.stars(round_)
        earned = self.rules.points([stars[seat] for seat in round_.seats])
        by_seat = dict(zip(round_.seats, earned, strict=True))
        return [by_seat.get(seat, _MISSED) for seat in self.seats]
