"""The `SetupUI` of `wishkey flash`, `doctor` and `pair`."""

import getpass
import sys
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from wishkey.boards.models import Model
from wishkey.boards.ui import NO, YES, Pins, Question
from wishkey.boards.wifi import Login, checked_login, checked_network
from wishkey.catalogue import Catalogue
from wishkey.refusal import Refusal
from wishkey.wish import tidy

# Scripts answer these through a pipe. Any other question would take an answer meant for them.
_ALSO_BY_PIPE = (
    *("replace", "guided", "screen", "retry", "forget"),
    *("this_board", "erase", "save", "round_screen"),
)


class Terminal:
    def __init__(self, say: Catalogue) -> None:
        self.problems = 0
        self._say = say
        self._bar: Any = None
        self._showing_bar = ExitStack()
        self._last_marked: Refusal | None = None
        self._has_asked_network = False

    def explain(self, refusal: Refusal) -> str:
        """Return a refusal's message, with the command that fixes it if there is one."""
        self._showing_bar.close()
        command = f"terminal.fix.{refusal.name}"
        if command not in self._say.messages:
            return self._say.explain(refusal)
        return f"{self._say.explain(refusal)} {self._say(command, **refusal.details)}"

    def step(self, message: str, **fields: object) -> None:
        print(" ", self._say(message, **fields), flush=True)

    def success(self, message: str, **fields: object) -> None:
        print("✓", self._say(message, **fields), flush=True)

    def problem(self, refusal: Refusal) -> None:
        self.problems += 1
        self._mark(refusal)

    def progress(self, done: int, total: int) -> None:
        from rich.progress import Progress  # slow to import

        if not done:
            self._bar = self._showing_bar.enter_context(Progress())
            self._bar.add_task("", total=total)
        self._bar.update(self._bar.task_ids[0], completed=done)
        if done == total:
            self._showing_bar.close()

    def show_model(self, model: Model) -> None:
        """Only the page has pictures."""

    def ask(self, question: Question) -> str | None:
        if question.name not in _ALSO_BY_PIPE and not _is_interactive():
            return None
        if question.reason:
            self._mark(question.reason)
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

    def choose_network(self, nearby: Sequence[str], suggested: str | None) -> Login:
        """The first `suggested` one is from `--network`, and is taken without asking."""
        is_named = suggested is not None and not self._has_asked_network
        self._has_asked_network = True
        while True:
            try:
                network = suggested if is_named else self._network(nearby, suggested)
                return checked_login(network, self._password(checked_network(network)))
            except EOFError:
                print()
                raise Refusal("wifi_unanswered") from None
            except Refusal as refusal:
                if not _is_interactive():  # the next line may be the password, and no name
                    raise
                self._mark(refusal)

    def raise_if_cancelled(self) -> None:
        """Ctrl-C stops a command."""

    def show_inputs(self, pins: Pins, seen: Mapping[str, object]) -> None:
        """Only the outcome is printed."""

    def reserve_port(self, port: str) -> None:
        """A command has no port open but the one that it is working on."""

    def _mark(self, refusal: Refusal) -> None:
        if refusal is not self._last_marked:
            print("✗", self.explain(refusal), flush=True)
        self._last_marked = refusal

    def _network(self, nearby: Sequence[str], suggested: str | None) -> str:
        keys = {str(number): name for number, name in enumerate(nearby, start=1)}
        keys |= {"": suggested} if suggested else {}
        print(" ", self._say("question.network"), self._say("terminal.number_or_name"))
        for key, name in keys.items():
            print(f"  {key or 'Enter':>7}: {tidy(name)}")
        typed = input("  > ")
        return typed if typed in nearby else keys.get(typed.strip(), typed)

    def _password(self, network: str) -> str:
        prompt = f"  {self._say('terminal.password', network=tidy(network))} "
        if _is_interactive():
            return getpass.getpass(prompt)
        password = input(prompt)
        print()
        return password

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


def _is_interactive() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())
