"""A game's first event: its rules and all its chance."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from random import Random
from typing import Any, Self

from shared_rules.deal import cards_needed, gift_count, hand_size
from shared_rules.ranking import MIDDLES
from shared_rules.scoring import TIES
from wishkey.refusal import Refusal
from wishkey.wish import Wish

ROUNDS = range(1, 6)


@dataclass(frozen=True)
class Rules:
    rounds: int = 3
    ties: str = "dense"
    middle: str = "choice"
    paper: bool = False  # the cards are real, and only the stars are entered

    def __post_init__(self) -> None:
        if not (
            type(self.rounds) is int
            and self.rounds in ROUNDS
            and self.ties in TIES
            and self.middle in MIDDLES
            and isinstance(self.paper, bool)
        ):
            raise Refusal("bad_rules")


@dataclass(frozen=True)
class Deal:
    """One round's chance, by seat: the hand, and the order in which gifts will arrive."""

    hands: tuple[tuple[Wish, ...], ...] = ()
    shuffles: tuple[tuple[int, ...], ...] = ()


@dataclass(frozen=True)
class Setup:
    id: str
    rules: Rules
    players: int
    deals: tuple[Deal, ...]

    @classmethod
    def shuffled(
        cls, game_id: str, rules: Rules, players: int, wishes: Sequence[Wish], rng: Random
    ) -> Self:
        """Deal every round. Of `wishes`, the first that a game needs are all dealt."""
        if rules.paper:
            return cls(game_id, rules, players, (Deal(),) * rules.rounds)
        pile = list(wishes[: cards_needed(players, rules.rounds)])
        rng.shuffle(pile)
        gifts = gift_count(players)
        deals = [
            Deal(
                tuple(tuple(pile.pop() for _ in range(hand_size(players))) for _ in range(players)),
                tuple(tuple(rng.sample(range(gifts), gifts)) for _ in range(players)),
            )
            for _ in range(rules.rounds)
        ]
        return cls(game_id, rules, players, tuple(deals))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        deals = [
            Deal(
                tuple(tuple(Wish(**wish) for wish in hand) for hand in deal["hands"]),
                tuple(map(tuple, deal["shuffles"])),
            )
            for deal in data["deals"]
        ]
        return cls(data["id"], Rules(**data["rules"]), data["players"], tuple(deals))
