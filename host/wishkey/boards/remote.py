"""Running code on a board through mpremote, as a process: its Python API is declared unstable."""

import errno
import json
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any

from wishkey.boards.onboard.reporting import REPORT_PREFIX
from wishkey.refusal import Refusal

ENTRY_S = 45.0  # to get into the REPL, which includes starting Python on a slow laptop
SILENCE_S = 90.0  # between two answers after that

_SCRIPTS = Path(__file__).parent / "onboard"
_ANSWER = "#wishkey "
# mpremote gets its arguments through a pipe: any program can read another's command line, which on
# Windows is also short. It keeps RTS off as `open_port` does, since it may be killed.
_MPREMOTE = """
import json, runpy, serial, sys
def open_without_rts(port, open_port=serial.Serial.open):
    port.rts = False
    open_port(port)
serial.Serial.open = open_without_rts
sys.argv[1:] = json.load(sys.stdin)
runpy.run_module("mpremote", run_name="__main__")
"""


class Remote:
    """The board on `port`. Each method stops what it is running; only `restart` starts it again."""

    def __init__(self, port: str) -> None:
        self.port = port

    def call(
        self,
        name: str,
        *args: object,
        on_start: Callable[[], None] = lambda: None,
        on_report: Callable[[Any], None] = lambda news: None,
        is_secret: bool = False,
    ) -> Any:
        """Return the result of a function in onboard/, named as `script.function`.

        The function may `report` progress, which `on_report` gets at once. If the call
        `is_secret`, a refusal does not quote mpremote, which may be quoting the call or its result.
        """
        script, function = name.split(".")
        commands = [
            ["run", "reporting.py"],
            ["run", f"{script}.py"],
            _answer("None"),
            _answer(f"{function}(*{args!a})"),
        ]
        with closing(self._run_mpremote(commands, _SCRIPTS, on_report, is_secret)) as answers:
            next(answers)
            on_start()
            [result] = answers
        return result

    def copy(self, files: Mapping[str, bytes], on_copied: Callable[[str], None]) -> None:
        with tempfile.TemporaryDirectory(prefix="wishkey-") as folder:
            commands = []
            # Numbered here, since a name on the board may be one that Windows forbids.
            for number, path in enumerate(files):
                Path(folder, str(number)).write_bytes(files[path])
                commands += [["cp", "--force", str(number), f":{path}"], _answer(ascii(path))]
            with closing(self._run_mpremote(commands, Path(folder))) as copied:
                for path in copied:
                    on_copied(path)

    def enter_loader(self) -> None:
        """Do what a Pico's BOOTSEL button does, or an ESP32's G0."""
        with suppress(Refusal):  # as in `restart`
            list(self._run_mpremote([["bootloader"]], _SCRIPTS))

    @contextmanager
    def restart_on_error(self) -> Iterator[None]:
        """Never leave a board stopped after an error, or after Ctrl-C."""
        try:
            yield
        except BaseException as error:
            if not (isinstance(error, Refusal) and error.name == "board_no_repl"):
                self.restart()
            raise

    def restart(self) -> None:
        """Reset the board hard, since a soft reset from the raw REPL would skip main.py."""
        # The port may vanish under mpremote. Only hearing from the key shows that this worked.
        with suppress(Refusal):
            list(self._run_mpremote([["reset"]], _SCRIPTS))

    def _run_mpremote(
        self,
        commands: Sequence[list[str]],
        folder: Path,
        on_report: Callable[[Any], None] = lambda news: None,
        is_secret: bool = False,
    ) -> Generator[Any, None, None]:
        """Run mpremote's commands from a folder, and yield each answer as it comes."""
        # Without `port:`, mpremote gives some names a meaning, and may pick any serial device.
        words = ["connect", f"port:{_absolute_port(self.port)}"]
        for command in (_answer("None"), *commands):
            words += ["+", *command]
        process = subprocess.Popen(
            [sys.executable, "-u", "-c", _MPREMOTE],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        assert process.stdin and process.stdout
        lines, entered, last = queued(process.stdout), False, ""
        try:
            with suppress(OSError), process.stdin:  # if it has ended already, that shows below
                json.dump(words, process.stdin)
            while (line := lines.get(timeout=SILENCE_S if entered else ENTRY_S)) is not None:
                if line.startswith(REPORT_PREFIX):
                    on_report(json.loads(line.removeprefix(REPORT_PREFIX)))
                elif not line.startswith(_ANSWER):
                    last = line.strip() or last
                elif entered:
                    yield json.loads(line.removeprefix(_ANSWER))
                else:
                    entered = True
            if process.wait():
                raise self._failure(entered, last, is_secret)
        except (Empty, json.JSONDecodeError):  # the latter if a line was cut short
            raise self._failure(entered, "") from None
        finally:
            process.kill()
            process.wait()

    def _failure(self, entered: bool, last_line: str, is_secret: bool = False) -> Refusal:
        if not entered:
            return Refusal("board_no_repl", port=self.port)
        if any(sign in last_line for sign in ("ENOSPC", "No space", f"OSError: {errno.ENOSPC}")):
            return Refusal("board_full", port=self.port)
        detail = "" if is_secret else last_line[:200]
        return Refusal("board_lost", port=self.port, detail=detail or "…")


def _absolute_port(port: str) -> str:
    """Return a name for a port that also holds in mpremote's working folder."""
    # Windows takes COM5 for a device in every folder, and cannot open it by such a path.
    is_path = sys.platform != "win32" and Path(port).is_char_device()
    return str(Path(port).absolute()) if is_path else port


def _answer(expression: str) -> list[str]:
    return ["exec", f"import json; print({_ANSWER!r} + json.dumps({expression}))"]


def queued(output: Iterable[str]) -> SimpleQueue[str | None]:
    """Read lines on a thread, as Windows cannot wait on a pipe with a time-out. None ends them."""
    lines: SimpleQueue[str | None] = SimpleQueue()

    def read() -> None:
        for line in output:
            lines.put(line)
        lines.put(None)

    threading.Thread(target=read, daemon=True).start()
    return lines
