"""The players' faces. Each has a colour of its own, and the bots have theirs."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Face(NamedTuple):
    emoji: str
    colour: str


# In the order in which they are handed out, so that the first eight differ the most.
_OF_PEOPLE = {
    "fox": Face("🦊", "#7fdcf5"),
    "frog": Face("🐸", "#ffb3d1"),
    "panda": Face("🐼", "#8fe388"),
    "octopus": Face("🐙", "#ffe066"),
    "lion": Face("🦁", "#c3a6ff"),
    "penguin": Face("🐧", "#ffab70"),
    "pig": Face("🐷", "#5fe0c4"),
    "unicorn": Face("🦄", "#ff8a8a"),
    "tiger": Face("🐯", "#8fb4ff"),
    "rabbit": Face("🐰", "#f59bf0"),
    "monkey": Face("🐵", "#d4f06e"),
    "koala": Face("🐨", "#fff0b8"),
    "dog": Face("🐶", "#52c4ff"),
    "cat": Face("🐱", "#e88bb8"),
    "owl": Face("🦉", "#c2f5e0"),
    "whale": Face("🐳", "#ffd3b8"),
}
_OF_BOTS = {  # by their names
    "Pixel": Face("👾", "#c8d4f0"),
    "Comet": Face("☄️", "#9aa7e8"),
    "Muffin": Face("🧁", "#e6d2c0"),
    "Turbo": Face("🚀", "#d5e6e8"),
    "Mango": Face("🥭", "#b5d6b8"),
    "Domino": Face("🎲", "#e0cbe8"),
    "Echo": Face("🎧", "#e8dfa8"),
    "Atlas": Face("🌍", "#e8c4c4"),
}
FACES = _OF_PEOPLE | _OF_BOTS | {"Deck": Face("🃏", "#b9a8ff"), "Audience": Face("🍿", "#fff6d6")}

# The tables of a class or a party, each with its picture in the letters that a key has.
TABLES = {
    "star": (Face("⭐", "#8fb4ff"), "★"),
    "heart": (Face("💖", "#fff0b8"), "♥"),
    "moon": (Face("🌙", "#b394ff"), "●"),
    "tent": (Face("⛺", "#8fe388"), "▲"),
    "diamond": (Face("💎", "#ffb3d1"), "◆"),
    "cactus": (Face("🌵", "#ffe066"), "Ψ"),
    "fish": (Face("🐠", "#5fe0c4"), "><>"),
    "sun": (Face("🌞", "#7fdcf5"), "¤"),
    "crab": (Face("🦀", "#d4f06e"), "Ж"),
    "snowman": (Face("⛄", "#ff8a8a"), "8"),
    "wave": (Face("🌊", "#ffd3b8"), "~"),
    "castle": (Face("🏰", "#f59bf0"), "Ш"),
}


def distinct(wanted: Sequence[str], spoken_for: Collection[str] = ()) -> list[str]:
    """Let the first who wants a face have it. Others get a free one, `spoken_for` last."""
    free = sorted((one for one in _OF_PEOPLE if one not in wanted), key=spoken_for.__contains__)
    return [
        face if face in FACES and face not in wanted[:at] else free.pop(0)
        for at, face in enumerate(wanted)
    ]


def by_number(number: int) -> str:
    return [*_OF_PEOPLE][(number - 1) % len(_OF_PEOPLE)]


def next_free(face: str, taken: Collection[str]) -> str:
    names = [*_OF_PEOPLE] * 2
    return next(one for one in names[names.index(face) :] if one not in taken)
