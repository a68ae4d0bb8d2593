"""One run of the app, from start-up until it dies: the real room, under the referee's eye."""

from tools.soak.referee import Referee
from tools.soak.world import World
from wishkey.engine.moves import Move
from wishkey.room import Room
from wishkey.table.playing import play
from wishkey.table.seating import Holder
from wishkey.table.table import Table


class Laptop(Room):
    def __init__(self, world: World, table: Table, referee: Referee) -> None:
        self._world, self._referee = world, referee
        table.on_change.append(lambda: referee.sees_announced(table))
        super().__init__(table)
        self.switchboard.play = self._play  # type: ignore[method-assign]

    def now_ms(self) -> int:
        return self._world.now_ms

    def _play(self, holder: Holder, move: Move) -> None:
        with self._referee.watching(holder.id, move):
            play(self.table, holder, move)
