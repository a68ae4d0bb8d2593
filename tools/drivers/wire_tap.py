"""Listens in on a key's cable, so that a test knows what the key holds without looking inside."""

from typing import Any

from shared_rules import wire


class Tap:
    def __init__(self) -> None:
        self.status: dict[str, Any] = {}
        self.views: list[dict[str, Any]] = []  # all that were sent
        self._down, self._up = wire.Reader(wire.TO_KEY), wire.Reader(wire.TO_LAPTOP)

    def to_key(self, data: bytes) -> None:
        self.views += [view for _, view in self._down.feed(data) if "view" in view]

    def to_laptop(self, data: bytes) -> None:
        for _, status in self._up.feed(data):
            self.status = status

    @property
    def view(self) -> dict[str, Any]:
        """Return the last view sent, once the key says that it has it; until then, nothing."""
        is_held = self.views and self.views[-1]["view"] == self.status.get("view")
        return self.views[-1] if is_held else {}
