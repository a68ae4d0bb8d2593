"""What a key asks at a table: one script for each `ask` that a view can carry."""

from scorekey import choosing, counting
from scorekey.steps import HELD, Menu, Pick
from scorekey.words import Words

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.dialogue import Script

NEW_PLAYER = 0

# Screens with nothing to choose, and the move that a press makes on each where it is legal.
_PRESSES = {
    "hello": None,
    "join": "join",
    "spare": None,
    "away": "come_back",
    "ready": None,
    "start": "start",
    "gave": None,
    "ranked": None,
    "floor": "take_floor",
    "listen": None,
    "shared": None,
    "nudge": "nudge",
    "reveal": "go_on",
    "counted": None,
    "result": "go_on",
    "won": "rematch",
    "won_together": "rematch",
    "placed": "rematch",
    "rematch": None,
}


def script(view: "dict[str, Any]", say: Words, counter: int) -> "Script":
    ask = view["ask"]
    if ask == "zero":
        return counting.zero(view, say, counter)
    if ask in _PRESSES:
        return _notice(view, say)
    return _SCRIPTS.get(ask, _unknown)(view, say)


def _notice(view: "dict[str, Any]", say: Words) -> "Script":
    ask, moves = view["ask"], view["moves"]
    undo = "back" in moves or "take_back" in moves
    answer = yield say.notice(ask, _PRESSES[ask], undo, **view.get("says", {}))
    if answer != HELD:
        return {"do": answer}
    if "back" in moves:
        return {"do": "back"}
    yield say.notice("take_back_gifts" if ask == "gave" else "take_back_ranking")
    return {"do": "take_back"}


def _name(view: "dict[str, Any]", say: Words) -> "Script":
    rows = [(person, name) for person, name in view["people"]] + [(NEW_PLAYER, say("name_new"))]
    person = yield Menu("name", say("name_title"), rows)
    return {"do": "name", "person": person or None}


def _speak(view: "dict[str, Any]", say: Words) -> "Script":
    """Hold the floor. The screen has the wish that was shown last, for the speaker to read."""
    move = "show" if "show" in view["moves"] else "hand_back"
    step: Pick = say.notice("speak")
    if view["wishes"]:
        title = say("speak_why", stars=view["stars"])
        step = Pick("speak", title, choosing.options(view["wishes"], [0]))
    step.takes_hold = True
    answer = yield step
    return {"do": "leave_floor" if answer == HELD else move}


def _unknown(view: "dict[str, Any]", say: Words) -> "Script":
    while True:
        yield say.notice("update", None)


_SCRIPTS = {
    "name": _name,
    "give": choosing.give,
    "rank": choosing.rank,
    "speak": _speak,
    "count": counting.count,
    "tally": counting.tally,
}
