"""The kinds of question that a key asks. Each is a screen with a cursor that the dial moves.

A step holds no cursor of its own, so the key can ask what any position would look like.
"""

from scorekey.drawing import paint
from scorekey.drawing.frame import Frame
from scorekey.drawing.text import COLUMNS, LINES, pages, shorten
from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HELD = "held"


class Step:
    """`answers` has what a press means at each position of the cursor; None means nothing."""

    name = ""  # which question this is
    start = 0
    takes_hold = False  # if so, a hold answers HELD instead of going back

    def answers(self, large: bool) -> "list[Any]":
        raise NotImplementedError

    def frame(self, cursor: int, large: bool) -> Frame:
        raise NotImplementedError


class Pick(Step):
    """One option at a time, each as (answer, text, badge). A long one has several pages."""

    def __init__(self, name: str, title: str, options: "list[tuple[Any, str, str]]") -> None:
        self.name = name
        self._title = title
        self._options = options
        self._laid_out: dict[bool, list[tuple[Any, list[str], str]]] = {}

    def answers(self, large: bool) -> "list[Any]":
        return [answer for answer, _, _ in self._pages(large)]

    def frame(self, cursor: int, large: bool) -> Frame:
        _, lines, badge = self._pages(large)[cursor]
        return paint.text_frame(self._title, badge, lines, large=large)

    def _pages(self, large: bool) -> "list[tuple[Any, list[str], str]]":
        if large not in self._laid_out:
            self._laid_out[large] = laid_out = []
            for number, (answer, text, badge) in enumerate(self._options):
                if len(self._options) > 1:
                    badge += f"{number + 1}/{len(self._options)}"
                parts = pages(text, large)
                for lines in parts:
                    laid_out.append((answer, lines, badge if lines is parts[-1] else badge + "↓"))
        return self._laid_out[large]


class Notice(Pick):
    """Something to read. `press` is what a press answers."""

    def __init__(
        self, name: str, title: str, text: str, press: "Any" = True, takes_hold: bool = False
    ) -> None:
        super().__init__(name, title, [(press, text, "")])
        self.takes_hold = takes_hold


class Menu(Pick):
    """A list of (answer, row), three rows at a time; in large text, one at a time."""

    def __init__(self, name: str, title: str, rows: "list[tuple[Any, str]]") -> None:
        super().__init__(name, title, [(answer, row, "") for answer, row in rows])

    def answers(self, large: bool) -> "list[Any]":
        return super().answers(large) if large else [answer for answer, _, _ in self._options]

    def frame(self, cursor: int, large: bool) -> Frame:
        if large:
            return super().frame(cursor, large)
        count = len(self._options)
        top = max(0, min(cursor - 1, count - LINES))
        rows = [shorten(row, COLUMNS) for _, row, _ in self._options[top : top + LINES]]
        badge = "↓" if top + LINES < count else ""
        return paint.text_frame(self._title, badge, rows, chosen=cursor - top)


class Ring(Step):
    """The counter, with a number to turn to. `texts` are for on the way, and for when there."""

    def __init__(
        self, name: str, title: str, texts: tuple[str, str], start: int, target: int
    ) -> None:
        self.name = name
        self.start = start
        self.target = target
        self._title = title
        self._texts = texts

    def answers(self, large: bool) -> "list[Any]":
        return list(range(RING))

    def frame(self, cursor: int, large: bool) -> Frame:
        text = self._texts[cursor == self.target]
        return paint.ring_frame(self._title, text, cursor, self.target)


class Counter(Step):
    """The counter on its own, as on the boxed game's key."""

    name = "counter"

    def __init__(self, start: int, hint: str) -> None:
        self.start = start
        self._hint = hint

    def answers(self, large: bool) -> "list[Any]":
        return [None] * RING

    def frame(self, cursor: int, large: bool) -> Frame:
        return paint.counter_frame(cursor, self._hint)
