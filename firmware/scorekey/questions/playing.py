"""What a key asks at a table: one script for each `ask` that a view can carry."""

from scorekey.questions import choosing, counting, sharing, waiting
from scorekey.questions.steps import Menu
from scorekey.questions.words import Words
from shared_rules import asks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from scorekey.questions.dialogue import Script
    from shared_rules import views

NEW_PLAYER = 0


def script(view: "views.View", say: Words, counter: int) -> "Script":
    ask = asks.named(view["ask"])
    if ask.name == "zero":
        return counting.zero(view, say, counter)  # type: ignore[arg-type]
    return _SCRIPTS.get(ask.name, waiting.notice)(view, say)


def _name(view: "views.Name", say: Words) -> "Script":
    rows = view["people"] + [(NEW_PLAYER, say("name_new"))]
    person = yield Menu("name", say("name_title"), rows)
    return {"do": "name", "person": person or None}


_SCRIPTS: "dict[str, Callable[[Any, Words], Script]]" = {
    "name": _name,
    "give": choosing.give,
    "rank": choosing.rank,
    "floor": sharing.floor,
    "speak": sharing.speak,
    "guess": sharing.guess,
    "listen": sharing.listen,
    "reveal": sharing.reveal,
    "count": counting.count,
    "tally": counting.tally,
}
