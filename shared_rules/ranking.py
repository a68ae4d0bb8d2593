"""Which stars a player may put on the wishes they received."""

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
