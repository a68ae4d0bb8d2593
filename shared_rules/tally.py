"""Could a round with paper cards have ended with these stars?"""

from shared_rules.deal import gift_count, receivers
from shared_rules.ranking import SLOTS, slot_choices, star_range

# Up to here the deal is the same every round, and every ranking can be tried.
_MOST_PLAYERS_TRIED = 4


def is_possible(stars: list[int], middle: str = "choice") -> bool:
    """Say whether some ranking gives these stars; for five or more, only whether they add up."""
    players = len(stars)
    if players > _MOST_PLAYERS_TRIED:
        fewest, most = star_range(players)
        return sum(stars) == sum(SLOTS) * players and fewest <= min(stars) and max(stars) <= most
    diaries = [_ways_to_rank(receiver, players, middle) for receiver in range(players)]
    return _can_earn(stars, diaries)


def _can_earn(stars: list[int], diaries: list[set[tuple[int, ...]]]) -> bool:
    if len(diaries) == 1:
        return tuple(stars) in diaries[0]
    return min(stars) >= 0 and any(
        _can_earn([left - earned for left, earned in zip(stars, way)], diaries[1:])
        for way in diaries[0]
    )


def _ways_to_rank(receiver: int, players: int, middle: str) -> set[tuple[int, ...]]:
    """Return what each seat can earn from one receiver's diary."""
    givers = [
        seat for seat in range(players) for to in receivers(seat, players, 0) if to == receiver
    ]
    return {
        tuple(sum(n for giver, n in zip(givers, order) if giver == seat) for seat in range(players))
        for slots in slot_choices(gift_count(players), middle)
        for order in _orders(slots)
    }


def _orders(slots: list[int]) -> list[list[int]]:
    # MicroPython has no itertools.
    if not slots:
        return [[]]
    return [[first] + rest for first in slots for rest in _orders([n for n in slots if n != first])]
