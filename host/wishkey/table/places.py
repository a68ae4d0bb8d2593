"""What a holder is asked: one answer for keys and touch pages alike."""

from dataclasses import dataclass

from wishkey.engine.views import Phase, SeatView


@dataclass(frozen=True)
class Place:
    """A holder's situation. `ask` names the screen; `view` is there only for a seat in a game."""

    ask: str
    turn: str
    moves: tuple[str, ...] = ()
    seat: int | None = None
    view: SeatView | None = None


# The screen that goes with a move, where the seat has that move. The first match counts.
_ASKS = (
    ("name", "name"),
    ("ready", "zero"),
    ("start", "start"),
    ("give", "give"),
    ("rank", "rank"),
    ("leave_floor", "speak"),
    ("take_floor", "floor"),
    ("nudge", "nudge"),
    ("enter", "tally"),
    ("count", "count"),
)
_WAITING = {
    Phase.GIVE: "gave",
    Phase.RANK: "ranked",
    Phase.REVEAL: "reveal",
    Phase.SCORE: "counted",
    Phase.RESULT: "result",
}


def ask(moves: tuple[str, ...], view: SeatView | None) -> str:
    for move, name in _ASKS:
        if move in moves:
            return name
    if view is None:
        return "ready"
    table = view.table
    if table.phase is Phase.SHARE:
        return "shared" if table.speaker is None else "listen"
    if table.phase is not Phase.END:
        return _WAITING[table.phase]
    if "rematch" not in moves:
        return "rematch"
    if view.seat not in table.winners:
        return "placed"
    return "won" if len(table.winners) == 1 else "won_together"
