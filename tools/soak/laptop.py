"""One run of the app, from start-up until it dies: the real room, under the referee's eye."""

from collections.abc import Callable

from tools.soak.disk import Disk
from tools.soak.referee import Referee
from tools.soak.world import World
from wishkey.engine.moves import Move
from wishkey.room import Room
from wishkey.table.seating import Holder
from wishkey.table.table import Dealer, Table


class WatchedTable(Table):
    def __init__(self, disk: Disk, dealer: Dealer, referee: Referee) -> None:
        super().__init__(disk, dealer=dealer)
        self._referee = referee
        self.on_change.append(lambda: referee.sees_announced(self))

    def play(self, holder: Holder, move: Move) -> None:
        self._watch(holder.id, move, lambda: Table.play(self, holder, move))

    def play_for_table(self, move: Move) -> None:
        self._watch("page", move, lambda: Table.play_for_table(self, move))

    def _watch(self, sender: str, move: Move, play: Callable[[], None]) -> None:
        self._referee.in_hand = sender, move
        try:
            play()
        finally:
            self._referee.in_hand = None


class Laptop(Room):
    def __init__(self, world: World, table: Table) -> None:
        self._world = world
        super().__init__(table)

    def now_ms(self) -> int:
        return self._world.now_ms
