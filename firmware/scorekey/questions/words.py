"""The key's words in one language: the `[key]` table of the laptop's catalogue."""

from scorekey.drawing.text import shorten
from scorekey.questions.steps import Notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LONGEST_NAME = 10


class Words:
    def __init__(self, table: dict[str, str]) -> None:
        self._table = table

    def __call__(self, message: str, **fields: "Any") -> str:
        if "name" in fields:
            fields["name"] = shorten(fields["name"], LONGEST_NAME)
        return self._table[message].format(**fields)

    def has(self, message: str) -> bool:
        return message in self._table

    def notice(
        self, message: str, press: "Any" = True, takes_hold: bool = False, **fields: "Any"
    ) -> Notice:
        """Make a screen of a message whose first line is its title."""
        title, _, text = self(message, **fields).partition("\n")
        return Notice(message, title, text, press, takes_hold)
