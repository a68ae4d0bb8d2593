"""The unmodified firmware in a MicroPython process, behind a pseudo-terminal. Not on Windows."""

import json
import os
import shutil
import socket
import subprocess
import threading
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random

from scorekey import settings
from wishkey.boards.firmware import ABOUT, MAIN, board_files, write_files
from wishkey.boards.models import MODELS, PICO, Model
from wishkey.refusal import Refusal
from wishkey.sim.edges import Edge, edges
from wishkey.sim.gestures import Gesture

STANDINS = Path(__file__).parent / "standins"
_PATIENCE_S = 20
_ESP32_HEAP = "330K"  # what `chips/esp32/` asks for, where objects are 1.8 times larger


def new_flash(
    folder: Path, radio: Mapping[str, object] | None = None, model: str = "pico", **stored: object
) -> Path:
    """Fill a folder as the flash of a key with these settings and this pairing, and return it."""
    files = board_files(model) | {settings.FILE: json.dumps(stored).encode()}
    if radio is not None:
        files[settings.PAIRING_FILE] = json.dumps({"format": 1, **radio}).encode()
    write_files(files, folder)
    return folder


def model_of(folder: Path) -> Model:
    """Return the model that a flash was filled for. A release's, or an empty one, is a Pico."""
    try:
        return MODELS[json.loads((folder / ABOUT).read_bytes())["model"]["name"]]
    except (OSError, ValueError, KeyError):
        return PICO


def _arguments(model: Model, script: str) -> list[str]:
    if model["chip"] == "rp2":
        return [script]
    return ["-X", f"heapsize={_ESP32_HEAP}", "-c", f"import esp32_port; execfile({script!r})"]


class MicroPythonKey:
    """A key whose flash is `folder`. pyserial opens `port`, and `on_i2c` gets what it draws.

    `script` runs there: the firmware's `main.py`, unless a test or a benchmark names another.
    `on_output` gets the rest, as a listener of `standins/machine.py` would; SPI with its time.
    `env` is laid over the process's environment.
    """

    def __init__(
        self,
        program: str,
        folder: Path,
        script: str = MAIN,
        env: Mapping[str, str] | None = None,
        on_i2c: Callable[[bytes], None] = lambda transfer: None,
        on_output: Callable[..., None] = lambda *news: None,
    ) -> None:
        try:
            import pty
            import tty
        except ImportError:
            raise Refusal("no_pseudo_terminals") from None
        found = shutil.which(program)
        if found is None:
            raise Refusal("no_micropython", program=program)
        self._program, self._on_i2c, self._rng = program, on_i2c, Random(0)
        self.model, self._on_output = model_of(folder), on_output
        self._undone, self._ended = 0, False
        self._progress = threading.Condition()
        usb, self.terminal = pty.openpty()
        tty.setraw(self.terminal)
        self.port = os.ttyname(self.terminal)
        self._world, theirs = socket.socketpair()
        with theirs:
            try:
                self.process = subprocess.Popen(
                    [os.path.abspath(found), *_arguments(self.model, script)],  # noqa: PTH100
                    cwd=folder,
                    stdin=usb,
                    stdout=usb,
                    stderr=subprocess.DEVNULL,
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,  # Ctrl-C is for the laptop app, which ends its keys
                    env={
                        "MICROPYPATH": f"{STANDINS}:.",
                        "WISHKEY_WORLD": str(theirs.fileno()),
                        **(env or {}),
                    },
                )
            except OSError:
                raise Refusal("no_micropython", program=program) from None
            finally:
                os.close(usb)
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def do(self, gesture: Gesture) -> None:
        self.drive(edges(gesture, self._rng, self.model))

    def wait(self, ms: int) -> None:
        self.drive([(-1, 0, 1000 * ms)])

    def drive(self, script: Iterable[Edge]) -> None:
        """Play edges on the key's pins, and return once it has processed them."""
        self.tell([f"{pin} {level} {then_us}\n" for pin, level, then_us in script])

    def tell(self, lines: list[str]) -> None:
        """Send lines that `standins/time.py` understands."""
        with self._progress:
            self._undone += len(lines)
        try:
            self._world.sendall("".join(lines).encode())
        except OSError:
            raise Refusal("micropython_stopped", program=self._program) from None
        with self._progress:
            self._progress.wait_for(lambda: self._undone <= 0 or self._ended, _PATIENCE_S)
            if self._undone > 0:
                raise Refusal("micropython_stopped", program=self._program)

    def unplug(self) -> None:
        """Cut the key's power, which also closes its port."""
        if self._world.fileno() >= 0:
            self.process.kill()
            self.process.wait()
            self._listener.join(1)
            self._world.close()
            os.close(self.terminal)

    def _listen(self) -> None:
        try:
            stream = self._world.makefile("rb")
            while (line := stream.readline()).endswith(b"\n"):
                kind, *values = line.decode().split()
                if kind == "i2c":
                    self._on_i2c(bytes.fromhex(values[0]))
                elif kind == "spi":
                    self._on_output(kind, stream.read(int(values[1])), int(values[0]))
                elif kind != "done":
                    self._on_output(kind, *map(int, values))
                else:
                    with self._progress:
                        self._undone -= 1
                        self._progress.notify_all()
        except OSError:
            pass  # the process was killed with input unread
        with self._progress:
            self._ended = True
            self._progress.notify_all()
