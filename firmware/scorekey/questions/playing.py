"""What a key asks at a table: one script for each `ask` that a view can carry."""

from scorekey.questions import choosing, counting
from scorekey.questions.steps import HELD, Menu, Pick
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
    return _SCRIPTS.get(ask.name, _notice)(view, say)


def _notice(view: "views.View", say: Words) -> "Script":
    """Show an ask that has nothing to choose."""
    ask = asks.named(view["ask"])
    says = view.get("says", {})
    answer = yield say.notice(ask.name, ask.press or None, ask.hold in view["moves"], **says)
    if answer != HELD:
        return {"do": answer}
    if ask.hold != "back":  # a choice that took thought is not thrown away by one gesture
        yield say.notice("undo_gifts" if ask.name == "gave" else "undo_stars")
    return {"do": ask.hold}


def _name(view: "views.Name", say: Words) -> "Script":
    rows = view["people"] + [(NEW_PLAYER, say("name_new"))]
    person = yield Menu("name", say("name_title"), rows)
    return {"do": "name", "person": person or None}


def _speak(view: "views.Speak", say: Words) -> "Script":
    """Hold the floor. The screen has the wish that was shown last, for the speaker to read."""
    ask = asks.named("speak")
    step: Pick = say.notice("speak")
    if view["wishes"]:
        title = say("speak_why", stars=view["stars"])
        step = Pick("speak", title, choosing.options(view["wishes"], [0]))
    step.takes_hold = True
    answer = yield step
    return {"do": ask.hold if answer == HELD else asks.presses(ask, view["moves"])[0]}


def _guess(view: "views.Guess", say: Words) -> "Script":
    wishes = view["wishes"]
    options = choosing.options(wishes, list(range(len(wishes))))
    return {"do": "guess", "wish": (yield Pick("guess", say("guess", **view["says"]), options))}


_SCRIPTS: "dict[str, Callable[[Any, Words], Script]]" = {
    "name": _name,
    "give": choosing.give,
    "rank": choosing.rank,
    "speak": _speak,
    "guess": _guess,
    "count": counting.count,
    "tally": counting.tally,
}
