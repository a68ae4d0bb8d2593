import os
import sys
from pathlib import Path

import pytest

from tools.lead import PluggedKey
from wishkey.boards import bootsel
from wishkey.boards.files import MAIN, write_files
from wishkey.cli import main
from wishkey.link import ports

REPL = str(Path(__file__).with_name("raw_repl.py"))


class StandInBoard(PluggedKey):
    """A MicroPython board: it runs its main.py until Ctrl-C, and again after a hard reset."""

    def _power_on(self, script):
        self.is_in_repl = script == REPL or not (self.flash / MAIN).exists()
        super()._power_on(REPL if self.is_in_repl else MAIN)

    def _to_key(self, data):
        if b"\x03" in data and not self.is_in_repl:
            self._power_off()
            self._power_on(REPL)
        super()._to_key(data)

    def _to_laptop(self, data):
        if data:
            super()._to_laptop(data)
        else:  # the program has ended, or the REPL was told to reset
            self._power_off()
            self._power_on(MAIN if self.is_in_repl else REPL)

    def files(self):
        paths = (path for path in self.flash.rglob("*") if path.is_file())
        return {path.relative_to(self.flash).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(autouse=True)
def attached(monkeypatch, tmp_path):
    """What is on USB, by port. No test may find a real board or drive."""
    attached = {}
    monkeypatch.setattr(ports, "_usb_ports", lambda: sorted(attached.items()))
    monkeypatch.setattr(bootsel, "_mounted", lambda: list(tmp_path.glob("drive*")))
    monkeypatch.setattr(bootsel, "USB_DEVICES", tmp_path / "usb")
    return attached


@pytest.fixture
def board(micropython, tmp_path, attached):
    """Plug in a board that has these files."""
    boards = []

    def board(files=None):
        flash = tmp_path / f"flash-{len(boards)}"
        flash.mkdir()
        write_files(files or {}, flash)
        boards.append(StandInBoard(micropython, flash, tmp_path / f"port-{len(boards)}"))
        attached[os.fspath(boards[-1].port)] = ports.PICO_USB_ID
        return boards[-1]

    yield board
    for one in boards:
        one.unplug()


@pytest.fixture
def command(monkeypatch, capsys):
    """Run `wishkey` in this process. Return whether it succeeded, and all that it said."""

    def command(*args, typed=()):
        answers = iter(typed)

        def ask(question):
            print(question)
            if (answer := next(answers, None)) is None:
                raise EOFError
            return answer

        monkeypatch.setenv("COLUMNS", "200")
        monkeypatch.setattr("builtins.input", ask)
        monkeypatch.setattr(sys, "argv", ["wishkey", *map(str, args)])
        with pytest.raises(SystemExit) as exit_:
            main()
        said, code = "".join(capsys.readouterr()), exit_.value.code
        return not code, said + (code if isinstance(code, str) else "")

    return command
