"""The colours of the pages' styles, for paper."""

NIGHT = "#1d1552"
VIOLET = "#3a2a8f"
GOLD = "#ffd166"
CREAM = "#fffaf0"
INK = "#2a2152"
GREY = "#625b85"
FAINT = "#bdb5e0"
LILAC = "#ebe6ff"

_CATEGORIES = {"purple": "#7a4be0", "orange": "#e8790c", "pink": "#e0408f", "green": "#1fa35f"}


def colour_of(category: str | None) -> str:
    return _CATEGORIES.get(category or "", "#3d8bd9")
