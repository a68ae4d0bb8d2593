"""The kinds of question that a key asks: screens as data, and what a press means on each."""

from scorekey.drawing.screen import CARDS, COUNTER, MENU, NOTICE, TARGET, Screen
from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from shared_rules.views import Breaks, Face

    Option = tuple[Any, Sequence[Any]]  # an answer, and the choice that stands for it
    Part = tuple[Screen | Callable[[], "Step"], Sequence[Any]]

HELD = "held"
NO_FACE = ("", "")


class Step:
    """One turn of the dial. Each of its `parts` is a screen, and an answer for each of its choices.

    An answer of None means that a press does nothing.
    """

    start = 0
    target = -1  # on the ring, the number to turn to
    takes_hold = False  # if so, a hold answers HELD instead of going back
    hint = ""  # for someone who seems stuck: only the title gives way to it
    lasts = False  # if so, a new turn with the same ask leaves it open
    wait_ms = 0  # for so long after it is asked, a press means nothing

    def __init__(self, name: str, parts: "list[Part]") -> None:
        self.name, self.parts = name, parts


def notice(name: str, title: str, text: str, press: "Any" = True, face: "Face" = NO_FACE) -> Step:
    """Give something to read. `press` is what a press answers."""
    screen = Screen(NOTICE, name, title, text, (), 0, face[0], face[1], None)
    return Step(name, [(screen, (press,))])


def cards(
    name: str,
    title: str,
    options: "Sequence[Option]",
    breaks: "Breaks | None" = None,
    face: "Face" = NO_FACE,
    stars: int = 0,
) -> Step:
    choices = [choice for _, choice in options]
    screen = Screen(CARDS, name, title, "", choices, stars, face[0], face[1], breaks)
    return Step(name, [(screen, [answer for answer, _ in options])])


def menu(
    name: str, title: str, rows: "Sequence[tuple[Any, ...]]", breaks: "Breaks | None" = None
) -> Step:
    """Offer a list. A row is an answer and a text, which a colour and a picture may follow."""
    screen = Screen(MENU, name, title, "", [row[1:] for row in rows], 0, "", "", breaks)
    return Step(name, [(screen, [row[0] for row in rows])])


def ring(
    name: str, title: str, texts: tuple[str, str], start: int, target: int, face: "Face" = NO_FACE
) -> Step:
    """Ask for the counter to be turned. `texts` are for on the way, and for when there."""
    screen = Screen(TARGET, name, title, "", texts, target, face[0], face[1], None)
    step = Step(name, [(screen, range(RING))])
    step.start, step.target = start, target
    return step


def counter(start: int, text: str) -> Step:
    """Show the counter on its own, as on the boxed game's key."""
    screen = Screen(COUNTER, "counter", "", text, (), 0, "", "", None)
    step = Step("counter", [(screen, [None] * RING)])
    step.start = start
    return step


def wheel(name: str, steps: list[Step], hint: str = "") -> Step:
    """Put several steps in one turn of the dial, each under its own title."""
    step = Step(name, [part for one in steps for part in one.parts])
    step.hint = hint
    return step


def offer(answer: "Any", one_page: "Callable[[], Step]") -> Step:
    """Add a page to a wheel that is seldom turned to, and so is worded only then."""
    return Step("", [(one_page, (answer,))])
