"""`wishkey doctor`: say what is wrong with each key, and teach it its own wiring."""

import sys
from typing import Annotated

import typer

from wishkey.boards import bootsel
from wishkey.boards.examining import examine
from wishkey.catalogue import Catalogue
from wishkey.cli.options import Lang, speak
from wishkey.link import ports
from wishkey.refusal import Refusal


def doctor(
    port: Annotated[
        list[str] | None, typer.Option(metavar="DEV", help="Only this serial port. Repeatable.")
    ] = None,
    lang: Lang = None,
) -> None:
    """Check ports, permissions, firmware and wiring."""
    say = speak(lang)
    terminal = _Terminal(say)
    drives, devices = ([], port) if port else (bootsel.drives(), ports.pico_ports())
    if not drives and not devices:
        raise bootsel.why_no_board()
    for drive in drives:
        terminal.problem(Refusal("drive_bare", drive=drive.folder))
    for device in devices:
        print(say("doctor.board", port=device), flush=True)
        try:
            examine(device, terminal)
        except Refusal as refusal:
            terminal.problem(refusal)
    if terminal.problems:
        sys.exit(say("doctor.problems", count=terminal.problems))
    print(say("doctor.no_problems"))


class _Terminal:
    def __init__(self, say: Catalogue) -> None:
        self.problems = 0
        self._say = say

    def tell(self, message: str, **fields: object) -> None:
        print(" ", self._say(f"doctor.{message}", **fields), flush=True)

    def well(self, message: str, **fields: object) -> None:
        print("✓", self._say(f"doctor.{message}", **fields), flush=True)

    def problem(self, refusal: Refusal) -> None:
        self.problems += 1
        print("✗", self._say.explain(refusal), flush=True)

    def agrees(self, question: str) -> bool:
        return self._ask(question) in ("", *self._say("flash.yes").split())

    def choice(self, question: str) -> str:
        return self._ask(question) or ""

    def _ask(self, question: str) -> str | None:
        """Return None if nobody is there to answer."""
        try:
            return input("  " + self._say(f"doctor.{question}")).strip().lower()
        except EOFError:
            print()
            return None
