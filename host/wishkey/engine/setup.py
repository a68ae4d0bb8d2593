"""A game's first event: its rules and its chance. Only a change of players deals again."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, make_dataclass, replace
from random import Random
from typing import Any, Self

from shared_rules.deal import cards_needed, from_deck, gift_count, hand_size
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
    from_deck: tuple[tuple[Wish, ...], ...] = ()  # gifts that nobody chose

    @property
    def wishes(self) -> list[Wish]:
        return [wish for some in (*self.hands, *self.from_deck) for wish in some]

    def with_wishes(self, change: Callable[[Wish], Wish]) -> Self:
        hands, from_deck = _each(change, self.hands), _each(change, self.from_deck)
        return replace(self, hands=hands, from_deck=from_deck)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            _each(Wish.from_json, data["hands"]),
            _each(int, data["shuffles"]),
            _each(Wish.from_json, data.get("from_deck", ())),
        )


def _each(change: Callable[[Any], Any], by_seat: Sequence[Any]) -> tuple[tuple[Any, ...], ...]:
    return tuple(tuple(map(change, some)) for some in by_seat)


def deal_rounds(
    seats: Sequence[int], rounds: int, wishes: Sequence[Wish], rng: Random
) -> tuple[Deal, ...]:
    """Deal to some seats. Of `wishes`, the first that the rounds need are all dealt, if any."""
    if not wishes:
        return (Deal(),) * rounds
    pile = list(wishes[: cards_needed(len(seats), rounds)])
    rng.shuffle(pile)
    gifts, every = gift_count(len(seats)), range(max(seats) + 1)

    def take(count: int) -> tuple[tuple[Wish, ...], ...]:
        return tuple(tuple(pile.pop() for _ in range(count * (seat in seats))) for seat in every)

    return tuple(
        Deal(
            take(hand_size(len(seats))),
            tuple(tuple(rng.sample(range(gifts), gifts)) for _ in every),
            take(from_deck(len(seats))),
        )
        for _ in range(rounds)
    )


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
        return cls(game_id, rules, players, deal_rounds(range(players), rules.rounds, wishes, rng))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        deals = tuple(map(Deal.from_json, data["deals"]))
        return cls(data["id"], Rules(**data["rules"]), data["players"], deals)
