"""Turns a move into the gestures that make it, for every demo and test."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from scorekey.key import SETTLE_MS, settle_ms
from scorekey.questions import playing
from scorekey.questions.choosing import SEND
from scorekey.questions.counting import CONFIRM
from scorekey.questions.dialogue import Dialogue
from scorekey.questions.steps import Step
from scorekey.questions.words import Words
from shared_rules.asks import ASKS
from wishkey.boards.firmware import key_words
from wishkey.engine.moves import Move
from wishkey.sim.gestures import HOLD, PRESS, Gesture, Touchable
from wishkey.sim.simulated_key import new_painter

View = Any  # one of `shared_rules.views`, as a key has read it

_BY_HOLD = {ask.hold for ask in ASKS}
_LONGEST_WAY = 40  # gestures; far more than any move takes


def perform(
    key: Touchable, views: Sequence[View], move: Move, counter: int, model: str = "pico"
) -> None:
    """Make a move on a key that shows `counter`, and has been given these views of one turn."""
    key.wait(settle_ms(_copy(views, counter, model)))
    deliberately(key, gestures(views, move, counter, model))


def deliberately(key: Touchable, sequence: Iterable[Gesture]) -> None:
    """Make gestures, leaving time to see each screen that one of them brings before pressing."""
    is_new_screen = False
    for gesture in sequence:
        if is_new_screen and gesture == PRESS:
            key.wait(SETTLE_MS)
        key.do(gesture)
        is_new_screen = gesture.kind != "turn"


def _copy(views: Sequence[View], counter: int, model: str) -> Dialogue:
    """Copy the key's dialogue, since a key in another process cannot be looked into."""
    shown, painter = deque(views), new_painter(model)
    words = Words(key_words(views[-1]["lang"]), painter)

    def is_large() -> bool:
        return bool(shown[0].get("large"))

    dialogue = Dialogue(
        lambda: playing.script(shown[0], words.at_table(shown[0], is_large()), counter),
        painter,
        is_large(),
    )
    while len(shown) > 1:  # the cursor has followed its row through each of them
        shown.popleft()
        dialogue.refresh(is_large())
    return dialogue


def gestures(
    views: Sequence[View], move: Move, counter: int, model: str = "pico"
) -> Iterator[Gesture]:
    dialogue = _copy(views, counter, model)
    for _ in range(_LONGEST_WAY):
        if dialogue.outcome:
            return
        gesture = next_gesture(dialogue, move)
        yield gesture
        if gesture.kind == "turn":
            dialogue.turn(gesture.clicks)
        elif gesture.kind == "press":
            dialogue.press()
        else:
            dialogue.hold()
    raise ValueError(f"a key that asks {views[-1]['ask']!r} cannot make the move {move.kind!r}")


def next_gesture(dialogue: Dialogue, move: Move) -> Gesture:
    """Return the gesture that brings a dialogue closer to making the move."""
    if move.kind in _BY_HOLD and dialogue.step.takes_hold:
        return HOLD
    wanted = _wanted(dialogue.step, move)
    if wanted is None or dialogue.answers[dialogue.cursor] == wanted:
        return PRESS
    return Gesture(
        "turn", (dialogue.answers.index(wanted) - dialogue.cursor) % len(dialogue.answers)
    )


def _wanted(step: Step, move: Move) -> Any:
    """Return the answer to give at a step, or None where any press will do."""
    facts = move.facts
    if step.target >= 0:
        return step.target
    if step.name.startswith("card"):
        number = int(step.name.removeprefix("card"))
        if move.kind == "give":
            return facts["cards"][number]
        return facts["stars"].index(sorted(facts["stars"], reverse=True)[number])
    if step.name.startswith("choose "):
        return facts[step.name.removeprefix("choose ")]
    match step.name:
        case "review":
            return SEND
        case "sure":
            return True
        case "middle":
            return sorted(facts["stars"])
        case "name":
            return facts.get("person") or playing.NEW_PLAYER
        case "whose":
            return CONFIRM if move.kind == "confirm" else facts["whose"]
        case "stars":
            return facts["stars"]
    return None
