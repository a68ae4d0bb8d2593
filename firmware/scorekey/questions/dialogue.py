"""Runs a script of questions, and lets the player go back.

A script is a generator that yields steps, is sent their answers, and returns an outcome. Going
back is running it again with one answer fewer, so no script has to know how to undo itself.
"""

from scorekey.drawing.screen import Screen
from scorekey.questions.steps import HELD, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence
    from typing import Any

    from scorekey.drawing.screen import Frame, Page, Painter

    Script = Generator[Step, Any, dict[str, Any]]

_ONE_PAGE = ((0,),)


class Dialogue:
    def __init__(self, script: "Callable[[], Script]", painter: "Painter", large: bool) -> None:
        self.large = large
        self.cursor = 0
        self.shows_hint = False
        self.outcome: dict[str, Any] | None = None
        self._script, self._painter = script, painter
        self._given: list[tuple[Any, str, int]] = []  # each answer, its step's name, the cursor
        self._replay(-1)

    def turned(self, clicks: int) -> int:
        """Return where the cursor would be after these clicks."""
        return (self.cursor + clicks) % len(self.answers)

    def turn(self, clicks: int) -> None:
        self.cursor = self.turned(clicks)

    def press(self) -> None:
        if self.answers[self.cursor] is not None:
            self._answer(self.answers[self.cursor])

    def hold(self) -> bool:
        """Go back, or take the step's own way out. Return False if there is neither."""
        if self.step.takes_hold:
            self._answer(HELD)
        elif self._given:
            self._replay(self._given.pop()[2])
        else:
            return False
        return True

    def reopen(self) -> None:
        """Ask the last question again, after its outcome was refused."""
        self._replay(self._given.pop()[2] if self.outcome else self.cursor)

    def refresh(self, large: bool) -> bool:
        """Reword the questions from what the script now knows, keeping answers and choice.

        Return False if a press has come to mean something else.
        """
        name, answer = self.step.name, self.answers[self.cursor]
        page = self.cursor - self.answers.index(answer) if large == self.large else 0
        self.large = large
        self._replay(-1)
        # Rows come and go as others choose, so the cursor follows its row and not its place.
        if self.step.name == name and answer in self.answers:
            last_page = self.answers.count(answer) - 1
            self.cursor = self.answers.index(answer) + min(page, last_page)
        return bool(self.answers[self.cursor] == answer)

    def frame(self, cursor: int, warning: str = "") -> "Frame":
        """Draw the page at `cursor`, with any warning or hint in its title's place."""
        for screen, pages in self._laid_out:  # noqa: B007
            if cursor < len(pages):
                break
            cursor -= len(pages)
        if not isinstance(screen, Screen):
            screen = screen().parts[0][0]
            page = self._painter.lay_out(screen, self.large)[0]
            return self._painter.paint(screen, page, self.large, "")
        hint = warning or (self.step.hint if self.shows_hint else "")
        return self._painter.paint(screen, pages[cursor], self.large, hint)

    def _answer(self, answer: "Any") -> None:
        self._given.append((answer, self.step.name, self.cursor))
        self._advance(answer)
        if self.outcome is None:
            self._place_cursor(-1)

    def _replay(self, cursor: int) -> None:
        self.outcome = None
        self._running = self._script()
        self.step = next(self._running)
        for count, (answer, name, _) in enumerate(self._given):
            if self.outcome is not None or name != self.step.name:
                # The script has changed, and an answer must never go to another question.
                self._given, cursor = self._given[:count], -1
                break
            self._advance(answer)
        self._place_cursor(cursor)

    def _advance(self, answer: "Any") -> None:
        try:
            self.step = self._running.send(answer)
        except StopIteration as end:
            self.outcome = end.value

    def _place_cursor(self, cursor: int) -> None:
        self.answers: list[Any] = []  # what a press means at each position of the cursor
        self._laid_out: list[Any] = []
        for screen, answers in self.step.parts:
            pages: Sequence[Page] = _ONE_PAGE
            if isinstance(screen, Screen):
                pages = self._painter.lay_out(screen, self.large)
            self._laid_out.append((screen, pages))
            self.answers += [answers[page[0]] for page in pages]
        self.cursor = cursor if 0 <= cursor < len(self.answers) else self.step.start
