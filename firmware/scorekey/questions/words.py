"""The key's words in one language: the `[key]` table of the laptop's catalogue."""

from scorekey.drawing.size import size_of
from scorekey.questions.steps import Menu, Notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Words:
    def __init__(self, table: dict[str, str], large: bool = False) -> None:
        self._table, self._large = table, large

    def in_size(self, large: bool) -> "Words":
        return Words(self._table, large)

    def __call__(self, message: str, **fields: "Any") -> str:
        return self.filled(self.unfilled(message), **fields)

    def unfilled(self, message: str) -> str:
        return self._table[message]

    def filled(self, text: str, **fields: "Any") -> str:
        if "name" in fields:
            fields["name"] = size_of(self._large).name(fields["name"])
        return text.format(**fields)

    def confirmation(self, question: str) -> Menu:
        return Menu("sure", self(question), [(False, self("no")), (True, self("yes"))])

    def has(self, message: str) -> bool:
        return message in self._table

    def notice(self, message: str, press: "Any" = True, **fields: "Any") -> Notice:
        """Make a screen of a message whose first line is its title."""
        title, _, text = self(message, **fields).partition("\n")
        return Notice(message, title, text, press)
