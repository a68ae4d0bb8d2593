"""The terminal as the front of setting up a key, for `wishkey flash` and `wishkey doctor`."""

import sys
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Any

from wishkey.boards.front import NO, YES, Pins, Question
from wishkey.catalogue import Catalogue
from wishkey.refusal import Refusal

# Scripts answer these through a pipe. Any other question would take an answer meant for them.
_ALSO_BY_PIPE = ("replace", "guided", "screen")


class Terminal:
    def __init__(self, say: Catalogue) -> None:
        self.problems = 0
        self._say = say
        self._bar: Any = None
        self._showing_bar = ExitStack()

    def explain(self, refusal: Refusal) -> str:
        """Return a refusal's words, with the command that mends it if there is one."""
        self._showing_bar.close()
        command = f"terminal.fix.{refusal.name}"
        if command not in self._say.messages:
            return self._say.explain(refusal)
        return f"{self._say.explain(refusal)} {self._say(command, **refusal.details)}"

    def tell(self, message: str, **fields: object) -> None:
        print(" ", self._say(message, **fields), flush=True)

    def well(self, message: str, **fields: object) -> None:
        print("✓", self._say(message, **fields), flush=True)

    def problem(self, refusal: Refusal) -> None:
        self.problems += 1
        print("✗", self.explain(refusal), flush=True)

    def progress(self, done: int, total: int) -> None:
        from rich.progress import Progress  # slow to import

        if not done:
            self._bar = self._showing_bar.enter_context(Progress())
            self._bar.add_task("  " + self._say("flash.copying"), total=total)
        self._bar.update(self._bar.task_ids[0], completed=done)
        if done == total:
            self._showing_bar.close()

    def ask(self, question: Question) -> str | None:
        if question.name not in _ALSO_BY_PIPE and not (sys.stdin and sys.stdin.isatty()):
            return None
        text = "  " + self._say(f"question.{question.name}", **question.fields)
        try:
            if question.answers == (YES, NO):
                return self._yes_or_no(text, question)
            return self._one_of(text, question)
        except EOFError:
            print()
            return None

    def choose_pins(self, pins: Pins) -> Pins:
        return pins

    def show_inputs(self, pins: Pins, seen: Mapping[str, object]) -> None:
        """Only the outcome is printed."""

    def borrow(self, port: str) -> None:
        """A command has no port open but the one that it is working on."""

    def _yes_or_no(self, text: str, question: Question) -> str | None:
        typed = input(f"{text} {self._say(f'terminal.default_{question.default}')} ").strip()
        if not typed:
            return question.default
        return YES if typed.lower() in self._say("terminal.yes").split() else NO

    def _one_of(self, text: str, question: Question) -> str:
        numbered = [answer for answer in question.answers if answer != question.default]
        keys = {str(number): answer for number, answer in enumerate(numbered, start=1)}
        if question.default:
            keys[""] = question.default
        print(text)
        for key, answer in keys.items():
            print(f"  {key or 'Enter':>7}: {self._say(f'answer.{question.name}.{answer}')}")
        while (typed := input("  > ").strip()) not in keys:
            print(" ", self._say("terminal.pick_a_number"))
        return keys[typed]
