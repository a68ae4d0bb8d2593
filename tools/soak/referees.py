"""A referee for each table, and the checks that are about the whole room."""

from typing import Any

from tools.soak.referee import Referee, check_seatless
from tools.soak.world import Failure, World
from wishkey.store.database import Database
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table
from wishkey.table.tables import Tables


class Referees:
    def __init__(self, world: World, tables: int) -> None:
        self.committed_at = 0
        self._world = world
        self._made: list[tuple[str, dict[str, Any]]] = []
        self.all = [Referee(world, number, self._made) for number in range(tables)]

    @property
    def has_begun(self) -> bool:
        return any(referee.setup for referee in self.all)

    def at(self, table: Table) -> Referee:
        return self.all[table.number]

    def asking(self, turn: str) -> Referee:
        """Return the referee of the game that a turn belongs to."""
        return next(one for one in self.all if one.setup and turn.startswith(one.setup.id))

    def sees_made(self, sender: str, move: dict[str, Any]) -> None:
        self._made.append((sender, move))

    def sees_commit(self, db: Database) -> None:
        self.committed_at = self._world.now_ms
        for referee in self.all:
            referee.sees_commit(db)

    def sees_sent(self, tables: Tables, key_id: str, line: bytes, view: dict[str, Any]) -> None:
        """Check a line on its way to the key that really is at the other end."""
        holder = Holder(Kind.KEY, key_id)
        own = [table for table in tables.all if table.seating.has(holder)]
        if len(own) > 1:
            raise Failure(f"a key is at two tables: {view}")
        if own:
            self.at(own[0]).sees_sent(own[0], holder, line, view)
        else:
            check_seatless(view)
