"""Runs a script of questions, and lets the player go back.

A script is a generator that yields steps, is sent their answers, and returns an outcome. Going
back is running it again with one answer fewer, so no script has to know how to undo itself.
"""

from scorekey.frame import Frame
from scorekey.steps import HELD, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import Any

    Script = Generator[Step, Any, dict[str, Any]]


class Dialogue:
    def __init__(self, script: "Callable[[], Script]", large: bool = False) -> None:
        self.large = large
        self.cursor = 0
        self.outcome: dict[str, Any] | None = None
        self._script = script
        self._given: list[tuple[Any, int]] = []  # each answer, and where the cursor stood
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
            self._replay(self._given.pop()[1])
        else:
            return False
        return True

    def reopen(self) -> None:
        """Ask the last question again, after its outcome was refused."""
        self._replay(self._given.pop()[1])

    def refresh(self, large: bool) -> None:
        """Reword the questions from what the script now knows, keeping answers and cursor."""
        cursor = self.cursor if large == self.large else -1
        self.large = large
        self._replay(cursor)

    def frame(self, cursor: int) -> Frame:
        return self.step.frame(cursor, self.large)

    def _answer(self, answer: "Any") -> None:
        self._given.append((answer, self.cursor))
        self._advance(answer)
        if self.outcome is None:
            self._place_cursor(-1)

    def _replay(self, cursor: int) -> None:
        self.outcome = None
        self._running = self._script()
        self.step = next(self._running)
        for answer, _ in self._given:
            if self.outcome is None:
                self._advance(answer)
        self._place_cursor(cursor)

    def _advance(self, answer: "Any") -> None:
        try:
            self.step = self._running.send(answer)
        except StopIteration as end:
            self.outcome = end.value

    def _place_cursor(self, cursor: int) -> None:
        self.answers = self.step.answers(self.large)
        self.cursor = cursor if 0 <= cursor < len(self.answers) else self.step.start
