"""Working a board through mpremote, as a process: its Python API is declared unstable."""

import errno
import json
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from wishkey.boards.files import write_files
from wishkey.refusal import Refusal

ENTRY_S = 20.0  # to get into the REPL
SILENCE_S = 90.0  # between two answers after that

_SCRIPTS = Path(__file__).parent / "onboard"
_ANSWER = "#wishkey "


class Remote:
    """The board on `port`. Each method stops what it is running; only `restart` starts it again."""

    def __init__(self, port: str) -> None:
        self.port = port

    def call(self, name: str, *args: object, on_start: Callable[[], None] = lambda: None) -> Any:
        """Return the result of a function in onboard/, named as `script.function`."""
        script, function = name.split(".")
        commands = [["run", f"{script}.py"], _answer("None"), _answer(f"{function}(*{args!a})")]
        answers = self._converse(commands, _SCRIPTS)
        next(answers)
        on_start()
        [result] = answers
        return result

    def copy(self, files: Mapping[str, bytes], on_copied: Callable[[str], None]) -> None:
        commands = []
        for path in files:
            commands += [["cp", "--force", path, f":{path}"], _answer(ascii(path))]
        with tempfile.TemporaryDirectory(prefix="wishkey-") as folder:
            write_files(files, Path(folder))
            for path in self._converse(commands, Path(folder)):
                on_copied(path)

    def restart(self) -> None:
        """Reset the board hard, since a soft reset from the raw REPL would skip main.py."""
        # The port may vanish under mpremote. Only hearing from the key shows that this worked.
        with suppress(Refusal):
            list(self._converse([["reset"]], _SCRIPTS))

    def _converse(self, commands: Sequence[list[str]], folder: Path) -> Iterator[Any]:
        """Run mpremote's commands from a folder, and yield each answer as it comes."""
        # Without `port:`, mpremote gives some names a meaning, and may pick any serial device.
        words = ["connect", f"port:{_from_anywhere(self.port)}"]
        for command in (_answer("None"), *commands):
            words += ["+", *command]
        process = subprocess.Popen(
            [sys.executable, "-u", "-m", "mpremote", *words],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        assert process.stdout is not None
        lines, entered, last = _queued(process.stdout), False, ""
        try:
            while (line := lines.get(timeout=SILENCE_S if entered else ENTRY_S)) is not None:
                if not line.startswith(_ANSWER):
                    last = line.strip() or last
                elif entered:
                    yield json.loads(line.removeprefix(_ANSWER))
                else:
                    entered = True
            if process.wait():
                raise self._failure(entered, last)
        except Empty:
            raise self._failure(entered, "") from None
        finally:
            process.kill()
            process.wait()

    def _failure(self, entered: bool, last_line: str) -> Refusal:
        if not entered:
            return Refusal("board_no_repl", port=self.port)
        if any(sign in last_line for sign in ("ENOSPC", "No space", f"OSError: {errno.ENOSPC}")):
            return Refusal("board_full", port=self.port)
        return Refusal("board_lost", port=self.port, detail=last_line[:200] or "…")


def _from_anywhere(port: str) -> str:
    """Return a name for a port that also holds in mpremote's working folder."""
    # Windows takes COM5 for a device in every folder, and cannot open it by such a path.
    is_path = sys.platform != "win32" and Path(port).is_char_device()
    return str(Path(port).absolute()) if is_path else port


def _answer(expression: str) -> list[str]:
    return ["exec", f"import json; print({_ANSWER!r} + json.dumps({expression}))"]


def _queued(output: Iterable[str]) -> SimpleQueue[str | None]:
    """Read lines on a thread, as Windows cannot wait on a pipe with a time-out. None ends them."""
    lines: SimpleQueue[str | None] = SimpleQueue()

    def read() -> None:
        for line in output:
            lines.put(line)
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    return lines
