"""Who the bots are. Their words are in each language's `bots.toml`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Character:
    name: str
    tastes: tuple[str, ...]  # the four categories, the best loved first

    def liking(self, category: str | None) -> float:
        """Return 3 for the best loved category, down to 0. Anything else falls in the middle."""
        return 3 - self.tastes.index(category) if category in self.tastes else 1.5


CHARACTERS = {
    character.name: character
    for character in (
        Character("Pixel", ("green", "purple", "pink", "orange")),
        Character("Comet", ("pink", "purple", "orange", "green")),
        Character("Muffin", ("orange", "green", "pink", "purple")),
        Character("Turbo", ("purple", "pink", "green", "orange")),
        Character("Mango", ("pink", "orange", "green", "purple")),
        Character("Domino", ("green", "orange", "purple", "pink")),
        Character("Echo", ("orange", "pink", "purple", "green")),
        Character("Atlas", ("purple", "orange", "green", "pink")),
    )
}
