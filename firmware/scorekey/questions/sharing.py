"""Scripts for the talk: taking the floor, speaking, listening, and the givers."""

from scorekey.questions import choosing, steps, waiting
from scorekey.questions.steps import HELD, Step
from scorekey.questions.words import Words
from shared_rules import asks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.questions.dialogue import Script
    from shared_rules import views


def floor(view: "views.Floor", say: Words) -> "Script":
    """Begin with one press in turn. Out of turn it takes a press, a click and a press."""
    is_next = view.get("is_next", True)
    message = "floor" if is_next else "floor_other"
    while True:
        step = say.notice(message, "take_floor", **view.get("says", {}))
        move = yield from waiting.show(view, say, step)
        if move["do"] != "take_floor":
            return move
        if is_next or (yield say.confirmation("floor_sure")):
            return {"do": "take_floor", "show": True}


def speak(view: "views.Speak", say: Words) -> "Script":
    """Hold the floor. The screen has the wish that was shown last, for the speaker to read."""
    ask = asks.named("speak")
    if view["wishes"]:
        title = say("speak_why", stars=view["stars"])
        step = choosing.pick(view, "speak", title, [0], say("hint_press"))
    elif "guessed" in view:
        step = say.notice("speak_guessing", count=view["guessed"])
    else:
        step = say.notice("speak")
    step.takes_hold = True
    answer = yield step
    return {"do": ask.hold if answer == HELD else asks.presses(ask, view["moves"])[0]}


def listen(view: "views.Listen", say: Words) -> "Script":
    if "earned" in view or "was_right" in view:
        return waiting.show(view, say, _givers(view, say, None))
    if not view.get("wishes"):
        return waiting.notice(view, say)
    return waiting.show(view, say, _ranked(view, say, view["wishes"][0], view["stars"], None))


def reveal(view: "views.Reveal", say: Words) -> "Script":
    has_news = "earned" in view or "was_right" in view
    step = _givers(view, say, "go_on") if has_news else say.notice("reveal", "go_on")
    step.wait_ms = asks.REVEAL_MS
    return waiting.show(view, say, step)


def after_news(news: "views.News", say: Words, question: "Script") -> "Script":
    """Tell what a reveal ended too soon to tell, and then ask the next question."""
    yield _news(say, news["name"], news["stars"], news.get("was_right"), "read")
    return (yield from question)


def _givers(view: "views.Reveal", say: Words, press: "str | None") -> Step:
    """Tell the news of a reveal. A turn shows this seat's gifts."""
    name, earned = view["says"]["name"], view.get("earned", [])
    parts = [_news(say, name, [count for count, _ in earned], view.get("was_right"), press)]
    parts += [_ranked(view, say, wish, count, press) for count, wish in earned]
    return steps.wheel("givers", parts)


def _ranked(
    view: "views.View", say: Words, wish: "views.Wish", stars: int, press: "str | None"
) -> Step:
    """Show one of the speaker's wishes. Each is a step of its own, and opens at its first page."""
    name = view["says"]["name"]
    title = say("listen_to", name=name, stars=stars)
    return steps.cards(f"listen{stars}", title, [(press, wish)], view.get("breaks"), say.face(name))


def _news(
    say: Words, name: str, earned: list[int], was_right: "bool | None", press: "str | None"
) -> Step:
    """Say what this seat's gifts to `name` earned, and how its guess went."""
    lines = []
    if earned:
        stars = " + ".join([f"{count}★" for count in earned])
        lines.append(say("earned_two" if len(earned) > 1 else "earned_one", stars=stars))
    if was_right is not None:
        lines.append(say("guessed_right" if was_right else "guessed_wrong"))
    if press:
        lines.append(say("hint_press"))
    title = say("earned_from" if earned else "guessed_for", name=name)
    return steps.notice("news", title, "\n".join(lines), press, say.face(name))
