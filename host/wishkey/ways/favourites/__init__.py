"""Just the favourites: a speaker shows the four-star wish alone. The rest come with the givers."""

from typing import Any

from wishkey.engine.game import Gift
from wishkey.engine.views import TableView
from wishkey.engine.way import Way


class Favourites(Way):
    rule = folder = "favourites"
    needs_deal = True

    def to_show(self, gifts: list[Gift]) -> list[Gift]:
        return gifts[-1:]

    def amend_record(self, record: dict[str, Any], view: TableView) -> None:
        if not record["rules"][self.rule]:
            del record["rules"][self.rule]
