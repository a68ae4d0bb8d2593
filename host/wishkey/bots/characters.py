"""Who the bots are. Players must find their tastes out: only the ending tells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wishkey.wish import Wish

ThemesOf = Callable[[Wish], Sequence[str]]

_BY_CATEGORY = (2, 0.5, -0.5, -2)


@dataclass(frozen=True)
class Character:
    name: str
    loves: tuple[str, ...]  # themes
    dislikes: str
    categories: tuple[str, ...]  # the best loved first

    def liking(self, category: str | None, themes: Sequence[str]) -> float:
        """Return 0 for a wish that leaves it cold. With themes, the category only breaks a tie."""
        is_known = category in self.categories
        by_category = _BY_CATEGORY[self.categories.index(category)] if is_known else 0
        if not themes:
            return by_category
        if self.dislikes in themes:
            return -3 + by_category / 5
        return 2 * sum(theme in self.loves for theme in themes) + by_category / 5


def _character(name: str, loves: str, dislikes: str, categories: str) -> Character:
    return Character(name, tuple(loves.split()), dislikes, tuple(categories.split()))


CHARACTERS = {
    character.name: character
    for character in (
        _character("Pixel", "science making magic", "nature", "green purple pink orange"),
        _character("Comet", "speed travel animals", "quiet", "pink purple orange green"),
        _character("Muffin", "food quiet company", "speed", "orange green pink purple"),
        _character("Turbo", "sport speed fame", "magic", "purple pink green orange"),
        _character("Mango", "animals nature food", "science", "pink orange green purple"),
        _character("Domino", "silly magic sport", "travel", "green orange purple pink"),
        _character("Echo", "music fame company", "animals", "orange pink purple green"),
        _character("Atlas", "travel nature science", "silly", "purple orange green pink"),
    )
}
