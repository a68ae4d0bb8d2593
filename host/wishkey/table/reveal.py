"""When the seats learn a reveal's news: as the table page gets there, and not before.

Only what seats are shown waits. Nothing here is stored, so after a restart all is told at once.
"""

from collections.abc import Callable
from dataclasses import replace

from shared_rules.asks import REVEAL_MS
from wishkey.engine.views import Phase, SeatView, TableView


class Reveal:
    """Follows the views that a table announces. With no `wait_ms`, it changes nothing."""

    def __init__(self) -> None:
        self.wait_ms = 0
        self._now_ms: Callable[[], int] = lambda: 0
        self._last: TableView | None = None
        self._began_at: int | None = None
        self._before: TableView | None = None  # while the news is held back
        self._missed: dict[str, TableView] = {}  # a reveal that was cut short, by the next turns

    def use_clock(self, now_ms: Callable[[], int]) -> None:
        self._now_ms, self.wait_ms = now_ms, REVEAL_MS

    def follow(self, view: TableView | None, seat_view: Callable[[int], SeatView]) -> None:
        last, self._last = self._last, view
        if not (view and last and view.id == last.id and self.wait_ms):
            self._began_at, self._before, self._missed = None, None, {}
        elif view.phase is Phase.REVEAL and last.phase is not Phase.REVEAL:
            self._began_at, self._before = self._now_ms(), last
        elif view.phase is not Phase.REVEAL and last.phase is Phase.REVEAL:
            was_read = self._has_lasted(self.wait_ms * 3 // 2)  # the wait, and time to read
            seats = () if was_read else map(seat_view, range(view.players))
            # A ranking goes on through a reveal, and news would make a key begin it again.
            self._missed = {_question(one): last for one in seats if "rank" not in one.moves}
            self._began_at = self._before = None

    def copy_clock(self, other: "Reveal") -> None:
        self._now_ms, self.wait_ms = other._now_ms, other.wait_ms

    def forget(self) -> None:
        """Drop the earlier views, since a wish in them has been taken out."""
        self._before, self._missed = None, {}

    def tell_if_due(self) -> bool:
        """Stop holding the news back once its time has come. Return whether that is now."""
        is_due = self._before is not None and self._has_lasted(self.wait_ms)
        if is_due:
            self._before = None
        return is_due

    def as_told(self, view: SeatView) -> SeatView:
        """Return a seat's view, with its turn and moves but without what is still held back."""
        return replace(view, table=self.table_as_told(view.table)) if self._before else view

    def table_as_told(self, view: TableView) -> TableView:
        if self._before is None or view.phase is not Phase.REVEAL:
            return view
        return replace(view, rounds=self._before.rounds, by_way=self._before.by_way)

    def missed(self, view: SeatView) -> SeatView | None:
        """Return the reveal that someone pressed past, for as long as a seat's next turn lasts."""
        table = self._missed.get(_question(view))
        return replace(view, table=table) if table else None

    def _has_lasted(self, ms: int) -> bool:
        return self._began_at is None or self._now_ms() - self._began_at >= ms


def _question(view: SeatView) -> str:
    return f"{view.seat} {view.turn}"
