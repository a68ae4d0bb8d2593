"""A game's first event: its rules and all its chance."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, make_dataclass
from random import Random
from typing import Any, Self

from shared_rules.deal import cards_needed, gift_count, hand_size
from shared_rules.house_rules import HOUSE_RULES, is_allowed
from shared_rules.scoring import points_under
from wishkey.refusal import Refusal
from wishkey.wish import Wish


def _check(rules: object) -> None:
    if not all(is_allowed(rule, getattr(rules, rule.name)) for rule in HOUSE_RULES):
        raise Refusal("bad_rules")


_fields = [(rule.name, type(rule.default), rule.default) for rule in HOUSE_RULES]
_Fields: Any = make_dataclass("Rules", _fields, namespace={"__post_init__": _check}, frozen=True)


class Rules(_Fields):  # type: ignore[misc]
    """A value for each of the house rules. Only those that the laptop looks at need a type here."""

    rounds: int
    middle: str

    def points(self, stars: Sequence[int]) -> list[int]:
        return points_under(vars(self), list(stars))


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
        """Deal every round. Of `wishes`, the first that a game needs are all dealt, if any."""
        if not wishes:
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
