"""From stars to points, and from points to winners."""

from shared_rules.deal import PAIR

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

TIES = ("dense", "competition")
PAR = 10  # half of the stars that a pair hands out in a round
RING = 16  # a key's counter runs from 0 to 15 and wraps


def round_points(stars: list[int], ties: str = "dense") -> list[int]:
    """Return each seat's points: 3 for the most stars, 2 for the next most, otherwise 1.

    Equal stars earn equal points. After a tie, `dense` still gives the next best 2 points,
    while `competition` counts every tied player as a place taken.
    """
    return [max(1, 4 - place) for place in places(stars, ties)]


def points_under(rules: "Mapping[str, Any]", stars: list[int]) -> list[int]:
    """Return a round's points under the house rules. Key and laptop both score through this."""
    if len(stars) == PAIR:
        return [2 + (sum(stars) > PAR) - (sum(stars) < PAR)] * PAIR
    return round_points(stars, rules["ties"])


def places(scores: list[int], ties: str = "competition") -> list[int]:
    """Return each seat's place, counting from 1 for the highest score."""
    if ties not in TIES:
        raise ValueError("ties must be 'dense' or 'competition'")
    rivals = set(scores) if ties == "dense" else scores
    return [1 + sum(1 for rival in rivals if rival > score) for score in scores]


def winners(totals: list[int]) -> list[int]:
    """Return the seats with the most points. A tie is a shared win."""
    return [seat for seat, place in enumerate(places(totals)) if place == 1]
