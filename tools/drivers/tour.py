"""A page that is driven through a game, for pictures."""

from dataclasses import dataclass

from playwright.sync_api import Page

from tools.drivers.seeded_table import enter_stars, play_until, seat
from tools.drivers.served_app import Served
from wishkey.engine.setup import Rules
from wishkey.table.seating import Kind


@dataclass(frozen=True)
class Tour:
    """Drives one page through a game, and names each moment worth a picture."""

    app: Served
    page: Page

    def seat(self, *kinds: Kind, rules: Rules | None = None) -> list[str]:
        holders = self.app.do(lambda: seat(self.app.room.table, kinds, rules))
        self.app.do(self.app.room.tick)
        return [holder.id for holder in holders]

    def until(self, phase: str, round_number: int = 1, steps: int = 0) -> None:
        self.app.do(lambda: play_until(self.app.room.table, phase, round_number, steps))

    def visit(self, path: str = "") -> None:
        self.page.goto(self.app.site.address + path)

    def enter_stars(self, *stars: int) -> None:
        self.app.do(lambda: enter_stars(self.app.room.table, *stars))
