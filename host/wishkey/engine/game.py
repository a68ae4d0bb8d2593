"""The state of a game, and what follows from it."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from shared_rules.deal import gift_count, receivers
from wishkey.engine.setup import Deal, Setup
from wishkey.engine.way import Way
from wishkey.wish import Wish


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
    giver: int
    receiver: int
    stars: int


@dataclass
class Round:
    """What has happened in one round. The dicts are by seat."""

    index: int
    deal: Deal
    by_way: dict[str, dict[int, Any]]  # what each way to play keeps, by its rule
    given: dict[int, list[int]] = field(default_factory=dict)  # a card of the hand per receiver
    rankings: dict[int, list[int]] = field(default_factory=dict)  # stars per wish received
    shown: dict[int, int] = field(default_factory=dict)
    handed_back: list[int] = field(default_factory=list)
    speaker: int | None = None
    passed: int | None = None  # who left the floor to others, until someone takes it
    counted: set[int] = field(default_factory=set)


class Game:
    def __init__(self, setup: Setup, ways: Sequence[Way] = ()) -> None:
        self.setup, self.ways = setup, ways
        self.rules = setup.rules
        self.seats = range(setup.players)
        self.gift_count = gift_count(setup.players)
        self.rounds: list[Round] = []
        self.events = 0  # applied since the setup
        self.turns = [0] * setup.players  # the event at which each seat's question last changed
        self.open_since = [0] * setup.players  # each seat's last move, or the phase's beginning
        self.laptop_turn = 0
        self.begin_round()

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def begin_round(self) -> None:
        index = len(self.rounds)
        self.rounds.append(Round(index, self.setup.deals[index], {w.rule: {} for w in self.ways}))
        first = (way.first_phase for way in self.ways if way.first_phase)
        self.phase: str = next(first, Phase.GIVE)

    def all_in(self, done: Sized) -> bool:
        return len(done) == len(self.seats)

    def received(self, round_: Round, seat: int) -> list[tuple[Wish, int]]:
        """Return the wishes delivered to a seat, shuffled, each with its giver."""
        arrived = [
            (round_.deal.hands[giver][card], giver)
            for giver in self.seats
            for card, receiver in zip(
                round_.given[giver], receivers(giver, len(self.seats), round_.index), strict=True
            )
            if receiver == seat
        ]
        return [arrived[number] for number in round_.deal.shuffles[seat]]

    def ranked(self, round_: Round, seat: int) -> list[Gift]:
        """Return a seat's RANK side, from the fewest stars up."""
        pairs = zip(self.received(round_, seat), round_.rankings[seat], strict=True)
        gifts = [Gift(wish, giver, seat, stars) for (wish, giver), stars in pairs]
        return sorted(gifts, key=lambda gift: gift.stars)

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
            stars[gift.giver] += gift.stars
        return stars

    def points(self, round_: Round) -> list[int]:
        return self.rules.points(self.stars(round_))
