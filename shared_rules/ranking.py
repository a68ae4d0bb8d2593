"""Which stars a player may put on the wishes they received, and so may earn."""

from shared_rules.deal import receivers

MIDDLES = ("choice", "2", "3")
SLOTS = (1, 2, 3, 4)


def slot_choices(wishes: int, middle: str = "choice") -> list[list[int]]:
    """Return every set of slots that may be filled, each from the fewest stars up."""
    if middle not in MIDDLES:
        raise ValueError("middle must be 'choice', '2' or '3'")
    if wishes == len(SLOTS):
        return [list(SLOTS)]
    return [[1, stars, 4] for stars in (2, 3) if middle in ("choice", str(stars))]


def is_legal_ranking(stars: list[int], wishes: int, middle: str = "choice") -> bool:
    return sorted(stars) in slot_choices(wishes, middle)


def star_range(players: int) -> tuple[int, int]:
    """Return the fewest and the most stars that one player's gifts can earn."""
    # A receiver has one slot of each kind, so a second gift to them cannot earn the same.
    given = receivers(0, players, 0)
    counts = [given.count(receiver) for receiver in set(given)]
    return sum(sum(SLOTS[:n]) for n in counts), sum(sum(SLOTS[-n:]) for n in counts)
