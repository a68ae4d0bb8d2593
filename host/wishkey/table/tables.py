"""All of a household's open tables, and who is at which."""

from collections.abc import Callable
from functools import partial
from typing import cast

from shared_rules.deal import MOST_PLAYERS
from wishkey.pictures.faces import TABLES
from wishkey.refusal import Refusal
from wishkey.table import audience
from wishkey.table.seating import Holder, Onlooker
from wishkey.table.table import Table

MOST_TABLES = len(TABLES)
MOST_PEOPLE = MOST_TABLES * MOST_PLAYERS  # with the audience


def open_tables(first: Table) -> list[Table]:
    """Return as many tables as the settings say, loading those that are not open yet."""
    household = first.household
    del household.tables[household.settings.tables :]
    while len(household.tables) < household.settings.tables:
        Table(household, first.dealer, len(household.tables)).reveal.copy_clock(first.reveal)
    return cast("list[Table]", list(household.tables))


class Tables:
    """`on_change` hears of a change at any table, and is given that table."""

    def __init__(self, first: Table) -> None:
        self.first, self.household = first, first.household
        self.all: list[Table] = []
        self.on_change: list[Callable[[Table], None]] = []
        self._follow(first)

    def _follow(self, changed: Table) -> None:
        if len(self.all) != self.household.settings.tables:
            known, self.all = self.all, open_tables(self.first)
            for table in self.all[len(known) :]:
                table.on_change.append(partial(self._follow, table))
            for table in known[len(self.all) :]:  # so that its pages learn that it has closed
                table.announce()
        for listener in self.on_change:
            listener(changed)

    @property
    def are_several(self) -> bool:
        return len(self.all) > 1

    def numbered(self, number: object) -> Table:
        """Return a table by its number as people count, from 1."""
        for table in self.all:
            if str(table.number + 1) == str(number):
                return table
        raise Refusal("no_such_table")

    def holding(self, holder: Holder) -> Table | None:
        return next((table for table in self.all if table.seating.has(holder)), None)

    def of(self, holder: Holder) -> Table:
        """Return a holder's table, or else the one that it would join."""
        return self.holding(holder) or self.for_newcomer()

    def for_newcomer(self) -> Table:
        """Return the emptiest table that has room, or else the emptiest."""
        return min(self.all, key=lambda table: (not audience.has_room(table), _people(table)))

    def check_door(self) -> None:
        if self.household.settings.is_locked:
            raise Refusal("door_locked")
        if sum(map(_people, self.all)) >= MOST_PEOPLE:
            raise Refusal("room_full", most=MOST_PEOPLE)

    def seat(self, seat_id: object) -> tuple[Table, int]:
        for table in self.all:
            if any(seat.id == seat_id for seat in table.seating.seats):
                return table, table.seating.number(seat_id)
        raise Refusal("no_such_seat")

    def onlooker(self, onlooker_id: object) -> tuple[Table, Onlooker]:
        for table in self.all:
            for one in table.seating.audience:
                if one.id == onlooker_id:
                    return table, one
        raise Refusal("stale_turn")


def _people(table: Table) -> int:
    return sum(not seat.is_a_bots for seat in table.seating.seats) + len(table.seating.audience)
