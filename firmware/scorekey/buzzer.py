"""What a key with a buzzer plays, and when. No hardware here.

Everyone at the table hears it, so it follows only the dial and what is being asked, which the
table's page shows anyway. It never reads a wish, a choice, a number of stars or a place.
"""

from shared_rules import asks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.key import Key
    from shared_rules.views import View

    Notes = tuple[tuple[int, int], ...]  # each is its pitch in Hz, and its length in ms

# A buzzer this small is faint below 1 kHz, so the tunes are in C major from C6 up.
TICK: "Notes" = ((2637, 4),)
TURN: "Notes" = ((1319, 90), (1760, 160))
STARS: "Notes" = ((1047, 70), (1319, 70), (1568, 70), (2093, 160))
WIN: "Notes" = ((1047, 110), (1319, 110), (1568, 110), (2093, 220), (1568, 110), (2093, 380))


class Cues:
    def __init__(self) -> None:
        self._view: View | None = None
        self._cue: Notes = ()
        self._turns = 0

    def due(self, key: "Key") -> "Notes":
        """Return what should begin to sound now, if anything."""
        notes: Notes = ()
        if key.turns != self._turns:
            self._turns = key.turns
            notes = TICK if _may_tick(key.view) else ()
        if key.view is not self._view:
            self._view, before, self._cue = key.view, self._cue, _cue(key.view)
            if self._cue and self._cue != before:
                notes = self._cue
        return notes if key.settings["sound"] else ()


def _may_tick(view: "View | None") -> bool:
    """Where the dial can move among wishes, ticks would let a neighbour count the way to one."""
    fields = asks.named(view["ask"]).fields if view else ""
    return not ("wishes" in fields or "options" in fields or "earned" in fields)


def _cue(view: "View | None") -> "Notes":
    if not view:
        return ()
    ask = asks.named(view["ask"])
    # A phone may be further behind with a reveal or the finale than the table's page. So stars
    # sound once all have shared, and the end sounds alike on the winner's key and on every other.
    if ask.name == "count":
        return STARS
    if ask.press == "rematch" and "finale" not in view:
        return WIN
    return TURN if asks.SECRET in ask.marks or view.get("is_next") else ()
