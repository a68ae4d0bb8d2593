"""The kinds of question that a key asks. Each is a screen with a cursor that the dial moves.

A step holds no cursor of its own, so the key can ask what any position would look like.
"""

from scorekey.drawing.frame import Frame
from scorekey.drawing.size import NORMAL, invert_line, size_of
from scorekey.drawing.text import COLUMNS, LINES, pages, shorten
from shared_rules.scoring import RING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from shared_rules.views import Breaks

    Page = tuple[Any, str, list[str], str, str, str]  # answer, title, lines, and a badge's parts

HELD = "held"


class Step:
    """`answers` has what a press means at each position of the cursor; None means nothing."""

    name = ""  # which question this is
    start = 0
    takes_hold = False  # if so, a hold answers HELD instead of going back
    hint = ""  # for someone who seems stuck: only the title gives way to it
    lasts = False  # if so, a new turn with the same ask leaves it open
    wait_ms = 0  # for so long after it is asked, a press means nothing

    def answers(self, large: bool) -> "list[Any]":
        raise NotImplementedError

    def frame(self, cursor: int, large: bool, hint: str = "") -> Frame:
        raise NotImplementedError


class Pick(Step):
    """One option at a time, each as (answer, text, mark). A long one has several pages."""

    def __init__(
        self,
        name: str,
        title: str,
        options: "list[tuple[Any, str, str]]",
        breaks: "Breaks | None" = None,
    ) -> None:
        self.name = name
        self._title = title
        self._options = options
        self._breaks = breaks
        self._laid_out: dict[bool, list[Page]] = {}

    def answers(self, large: bool) -> "list[Any]":
        return [page[0] for page in self.pages(large)]

    def pages(self, large: bool) -> "list[Page]":
        if large not in self._laid_out:
            self._laid_out[large] = self._lay_out(large)
        return self._laid_out[large]

    def _lay_out(self, large: bool) -> "list[Page]":
        laid_out, size, count = [], size_of(large), len(self._options)
        for number, (answer, text, mark) in enumerate(self._options):
            place = f"{number + 1}/{count}" if count > 1 else ""
            parts = pages(size.wrap(text, self._breaks))
            for lines in parts:
                more = "" if lines is parts[-1] else "↓"
                laid_out.append((answer, self._title, lines, mark, place, more))
        return laid_out

    def frame(self, cursor: int, large: bool, hint: str = "") -> Frame:
        _, title, lines, mark, place, more = self.pages(large)[cursor]
        title, size = hint or title, size_of(large)
        badge = (mark + " " + place if mark and place else mark + place) + more
        if not size.fits(title, badge):  # a name matters more than a wish's number or symbol
            badge = mark + more if size.fits(title, mark + more) else more
        return size.text_frame(title, badge, lines)


class Wheel(Step):
    """Several steps in one turn of the dial, each under its own title."""

    def __init__(self, name: str, parts: list[Step], hint: str = "") -> None:
        self.name, self.hint, self._parts = name, hint, parts

    def answers(self, large: bool) -> "list[Any]":
        return [answer for part in self._parts for answer in part.answers(large)]

    def frame(self, cursor: int, large: bool, hint: str = "") -> Frame:
        for part in self._parts:
            if cursor < (count := len(part.answers(large))):
                break
            cursor -= count
        return part.frame(cursor, large, hint)


class Offer(Step):
    """One screen of a wheel that is seldom turned to, and so is worded only then."""

    def __init__(self, answer: "Any", notice: "Callable[[], Step]") -> None:
        self._answer, self._notice = answer, notice

    def answers(self, large: bool) -> "list[Any]":
        return [self._answer]

    def frame(self, cursor: int, large: bool, hint: str = "") -> Frame:
        return self._notice().frame(cursor, large)


class Notice(Pick):
    """Something to read. `press` is what a press answers."""

    def __init__(self, name: str, title: str, text: str, press: "Any" = True) -> None:
        super().__init__(name, title, [(press, text, "")])

    def _lay_out(self, large: bool) -> "list[Page]":
        size, (press, text, _) = size_of(large), self._options[0]
        # A title that is too wide runs on into the text, and line ends give way before a page does.
        heading = size.wrap(self._title)
        lines = heading + size.wrap(text)
        if len(lines) > 1 + LINES:
            lines = heading + size.wrap(text.replace("\n", " "))
        if len(lines) <= 1 + LINES:
            return [(press, lines[0], lines[1:], "", "", "")]
        if not size.fits(lines[0], "↓") and " " in lines[0]:
            title, _, word = lines[0].rpartition(" ")
            lines = [title] + size.wrap(" ".join([word] + lines[1:]))
        parts = pages(lines[1:])
        return [(press, lines[0], part, "", "", "" if part is parts[-1] else "↓") for part in parts]


class Menu(Pick):
    """A list of (answer, row), three rows at a time; in large text, one at a time."""

    def __init__(
        self, name: str, title: str, rows: "list[tuple[Any, str]]", breaks: "Breaks | None" = None
    ) -> None:
        super().__init__(name, title, [(answer, row, "") for answer, row in rows], breaks)

    def answers(self, large: bool) -> "list[Any]":
        return super().answers(large) if large else [answer for answer, _, _ in self._options]

    def frame(self, cursor: int, large: bool, hint: str = "") -> Frame:
        if large:
            return super().frame(cursor, large, hint)
        count = len(self._options)
        top = max(0, min(cursor - 1, count - LINES))
        rows = [shorten(row, COLUMNS) for _, row, _ in self._options[top : top + LINES]]
        badge = "↓" if top + LINES < count else ""
        frame = NORMAL.text_frame(hint or self._title, badge, rows)
        invert_line(frame, cursor - top)
        return frame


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

    def frame(self, cursor: int, large: bool, hint: str = "") -> Frame:
        text = self._texts[cursor == self.target]
        return size_of(large).ring_frame(hint or self._title, text, cursor, self.target)


class Counter(Step):
    """The counter on its own, as on the boxed game's key."""

    name = "counter"

    def __init__(self, start: int, hint: str) -> None:
        self.start = start
        self._hint = hint

    def answers(self, large: bool) -> "list[Any]":
        return [None] * RING

    def frame(self, cursor: int, large: bool, hint: str = "") -> Frame:
        return size_of(large).counter_frame(cursor, self._hint)
