"""The script for a screen with nothing to choose: a press goes on, and a hold undoes."""

from scorekey.questions.steps import HELD, Step
from scorekey.questions.words import Words
from shared_rules import asks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.questions.dialogue import Script
    from shared_rules import views


def notice(view: "views.View", say: Words) -> "Script":
    ask = asks.named(view["ask"])
    return show(view, say, say.notice(ask.name, ask.press or None, **view.get("says", {})))


def show(view: "views.View", say: Words, step: Step) -> "Script":
    """Show a step whose answer is the kind of move to make."""
    ask = asks.named(view["ask"])
    if "finale" in view:  # the table's page has yet to say who has won
        yield say.notice("finale")
    step.takes_hold = ask.hold in view["moves"]
    answer = yield step
    if answer != HELD:
        return {"do": answer}
    if ask.hold != "back":  # a choice that took thought is not thrown away by one gesture
        yield say.notice("undo_gifts" if ask.name == "gave" else "undo_stars")
    return {"do": ask.hold}
