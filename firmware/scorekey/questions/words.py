"""The key's words in one language: the `[key]` table of the laptop's catalogue."""

from scorekey.questions import steps
from scorekey.questions.steps import NO_FACE, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.about import WordTable
    from scorekey.drawing.screen import Painter
    from shared_rules.views import Face, View

    Table = dict[str, str] | WordTable


class Words:
    def __init__(self, table: "Table", painter: "Painter") -> None:
        self._table, self._painter = table, painter
        self._large = False
        self._faces: dict[str, Face] = {}

    def at_table(self, view: "View", large: bool) -> "Words":
        """Return these words with names cut for a size of text, and with the view's faces."""
        words = Words(self._table, self._painter)
        words._large, words._faces = large, view.get("faces", self._faces)
        return words

    def __call__(self, message: str, **fields: "Any") -> str:
        return self.filled(self.unfilled(message), **fields)

    def unfilled(self, message: str) -> str:
        return self._table[message]

    def filled(self, text: str, **fields: "Any") -> str:
        if "name" in fields:
            fields["name"] = self._painter.name(fields["name"], self._large)
        return text.format(**fields) if "{" in text else text  # a new string is slow

    def face(self, name: str) -> "Face":
        return self._faces.get(name, NO_FACE)

    def confirmation(self, question: str) -> Step:
        return steps.menu("sure", self(question), [(False, self("no")), (True, self("yes"))])

    def has(self, message: str) -> bool:
        try:
            return bool(self._table[message])
        except KeyError:
            return False

    def notice(self, message: str, press: "Any" = True, **fields: "Any") -> Step:
        """Make a screen of a message whose first line is its title."""
        unfilled = self.unfilled(message)
        title, _, text = self.filled(unfilled, **fields).partition("\n")
        face = self.face(fields["name"]) if "{name}" in unfilled else NO_FACE
        return steps.notice(message, title, text, press, face)
