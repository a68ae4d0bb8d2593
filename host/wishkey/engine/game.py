"""The state of a game, and what follows from it."""

from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256

from shared_rules.deal import gift_count, receivers
from wishkey.engine.setup import Deal, Setup
from wishkey.wish import Wish


class Phase(StrEnum):
    GIVE = "give"
    RANK = "rank"
    SHARE = "share"
    REVEAL = "reveal"  # a speaker's wishes have just gone back to their givers
    TALLY = "tally"  # with paper cards: entering stars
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
    given: dict[int, list[int]] = field(default_factory=dict)  # a card of the hand per receiver
    rankings: dict[int, list[int]] = field(default_factory=dict)  # stars per wish received
    shown: dict[int, int] = field(default_factory=dict)
    handed_back: list[int] = field(default_factory=list)
    speaker: int | None = None
    passed: int | None = None  # who left the floor to others, until someone takes it
    guesses: dict[int, dict[int, int]] = field(default_factory=dict)  # by speaker, then guesser
    entered: dict[int, int] = field(default_factory=dict)  # stars, with paper cards
    counted: set[int] = field(default_factory=set)


class Game:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.seats = range(setup.players)
        self.gift_count = gift_count(setup.players)
        self.rounds: list[Round] = []
        self.events = 0  # applied since the setup
        self.turns = [0] * setup.players  # the event at which each seat's question last changed
        self.laptop_turn = 0
        self.begin_round()

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def begin_round(self) -> None:
        index = len(self.rounds)
        self.rounds.append(Round(index, self.setup.deals[index]))
        self.phase = Phase.TALLY if self.rules.paper else Phase.GIVE

    def all_in(self, done: dict[int, list[int]] | dict[int, int] | set[int] | list[int]) -> bool:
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

    @property
    def is_guessing(self) -> bool:
        """Say whether the speaker's favourite may be guessed, as it may until a wish is shown."""
        speaker = self.round.speaker
        return self.rules.guess and speaker is not None and speaker not in self.round.shown

    def to_guess_among(self, round_: Round, seat: int) -> list[Wish]:
        """Return a seat's gifts in an order that follows from their words alone.

        The order of arrival would not do: a player in a hurry gives the first one four stars.
        """
        wishes = [wish for wish, _ in self.received(round_, seat)]
        return sorted(wishes, key=lambda one: sha256((self.setup.id + one.text).encode()).digest())

    def returned(self, round_: Round) -> list[Gift]:
        """Return the wishes that have gone back to their givers' SCORE sides."""
        return [gift for seat in round_.handed_back for gift in self.ranked(round_, seat)]

    def stars(self, round_: Round) -> list[int]:
        """Return each seat's stars so far."""
        if self.rules.paper:
            return [round_.entered.get(seat, 0) for seat in self.seats]
        stars = [0] * len(self.seats)
        for gift in self.returned(round_):
            stars[gift.giver] += gift.stars
        return stars

    def points(self, round_: Round) -> list[int]:
        return self.rules.points(self.stars(round_))
