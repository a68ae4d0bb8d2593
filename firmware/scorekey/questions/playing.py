"""What a key asks at a table: one script for each `ask` that a view can carry."""

from scorekey.questions import choosing, counting, sharing, steps, waiting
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
    question = _SCRIPTS.get(ask.name, waiting.notice)(view, say)
    return sharing.after_news(view["news"], say, question) if "news" in view else question


def _name(view: "views.Name", say: Words) -> "Script":
    rows: list[tuple[Any, ...]] = [tuple(one) + tuple(say.face(one[1])) for one in view["people"]]
    rows.append((NEW_PLAYER, say("name_new")))
    person = yield steps.menu("name", say("name_title"), rows)
    return {"do": "name", "person": person or None}


def _choose(view: "views.Choose", say: Words) -> "Script":
    """Open on the question, where a press means nothing, so that no choice is made by accident."""
    says, face = view["says"], say.face(view["says"]["name"])
    title, _, text = say.filled(view["title"], **says).partition("\n")
    heading, options = say.filled(view["heading"], **says), list(enumerate(view["options"]))
    each = steps.cards("", heading, options, view.get("breaks"), face)
    opening = steps.notice("choose", title, text, None, face)
    step = steps.wheel("choose " + view["fact"], [opening, each], say("hint_pick"))
    return {"do": view["do"], view["fact"]: (yield step)}


def _guess(view: "Any", say: Words) -> "Script":
    """Take the one choice that a laptop without `choose` asks."""
    asked: Any = dict(view, options=view["wishes"], do="guess", fact="wish")
    asked["title"], asked["heading"] = say.unfilled("guess"), say.unfilled("guess_this")
    return _choose(asked, say)


_SCRIPTS: "dict[str, Callable[[Any, Words], Script]]" = {
    "name": _name,
    "give": choosing.give,
    "rank": choosing.rank,
    "floor": sharing.floor,
    "speak": sharing.speak,
    "choose": _choose,
    "guess": _guess,
    "listen": sharing.listen,
    "reveal": sharing.reveal,
    "count": counting.count,
    "tally": counting.tally,
}
