"""Opening a board's port, restarting a key, and waiting for its status line."""

import time
from collections.abc import Callable, Generator
from contextlib import closing, suppress

from shared_rules import wire
from wishkey.boards.firmware import build
from wishkey.boards.remote import Remote
from wishkey.boards.ui import SetupUI
from wishkey.link.status import Status
from wishkey.refusal import Refusal
from wishkey.usb import ports
from wishkey.usb.serial_port import open_port

RESTART_S = 90.0  # ModemManager may hold a new port for 20 s, and an emulated board is slow
PROMPT_S = 8.0  # after which the user is asked to help a board that has not come back
_HEARTBEATS_S = 1.5
_POLL_S = 0.05
_RESET_DELAY_S = 0.3  # on Linux, a board whose port is held open as it resets gets another name


def check_port(port: str) -> None:
    """Refuse a port that cannot be opened, saying why."""
    try:
        open_port(port).close()
    except Exception as error:  # termios.error is no OSError, and Windows cannot name it
        raise Refusal(f"board_{ports.why_unopened(error)}", port=port) from None


def take_port(port: str, ui: SetupUI) -> None:
    """Get ready to talk to MicroPython on a port, or refuse it."""
    if ports.is_new_esp32(ports.usb_id(port)):
        raise Refusal("esp32_not_a_key", port=port)
    ui.reserve_port(port)
    check_port(port)


def connect(port: str, ui: SetupUI) -> Remote:
    take_port(port, ui)
    ui.step("flash.looking", port=port)
    return Remote(port)


def listen(port: str) -> Status | None:
    """Return the first status line that comes within a few heartbeats."""
    with suppress(Refusal), closing(status_lines(port, _HEARTBEATS_S)) as lines:
        return next(lines)
    time.sleep(ports.SCAN_S)  # the board may not be there yet, or have just left
    return None


def status_lines(port: str, silence_s: float = RESTART_S) -> Generator[Status, None, None]:
    """Yield each status line of a running key, until it is unplugged or falls silent."""
    reader, heard_at = wire.Reader(wire.TO_LAPTOP), time.monotonic()
    try:
        with open_port(port) as line:
            while time.monotonic() - heard_at < silence_s:
                for message in reader.feed(line.read(wire.LONGEST_LINE)):
                    yield Status.parse(*message)
                    heard_at = time.monotonic()
    except Exception:  # as above
        raise Refusal("board_gone") from None
    raise Refusal("board_silent", port=port)


def restart_key(remote: Remote, ui: SetupUI) -> str:
    """Restart a key that has this firmware, and return the port on which it has been heard."""
    watcher = PortWatcher(remote.port)
    remote.restart()
    time.sleep(_RESET_DELAY_S)
    deadline = time.monotonic() + RESTART_S
    while time.monotonic() < deadline:
        time.sleep(_POLL_S)
        for port in watcher.ports():
            ui.reserve_port(port)
            status = listen(port)
            if status and status.build in (build(), ""):  # others are from before the restart
                if status.crash:
                    raise Refusal("board_crashed", port=port, crash=status.crash)
                return port
    raise Refusal("board_silent", port=remote.port)


class PortWatcher:
    """Watches for a board that is about to restart, and come back with USB ids of some `kind`.

    `port` is where it is now, if it has one.
    """

    def __init__(
        self, port: str | None = None, kind: Callable[[ports.UsbId], bool] = ports.has_micropython
    ) -> None:
        ids = ports.usb_id(port) if port else ports.PICO_USB_ID
        self._kind = lambda other: kind(other) and other[0] == ids[0]
        # A port that the board does not make itself, such as a bridge's, stays as it is.
        self._fixed = [port] if port and not (ports.is_pico(ids) or ports.is_esp32(ids)) else []
        self._others = set(ports.ports_that(self._kind)) - ports.names_of(port or "")
        self._serial = ports.serial_number(port) if port else ""

    def ports(self) -> list[str]:
        """Return where it may be. Another key that is plugged in meanwhile has another number."""
        new = sorted(set(ports.ports_that(self._kind)) - self._others)
        return self._fixed or [port for port in new if not self._serial or self._is_the_same(port)]

    def first_to_open(self, ui: SetupUI, failure: Refusal, prompt: str | None = None) -> str:
        began = time.monotonic()
        while (waited := time.monotonic() - began) < RESTART_S:
            for port in self.ports():
                ui.reserve_port(port)
                try:
                    check_port(port)
                except Refusal as refusal:  # the system may still be setting it up
                    failure = refusal
                else:
                    return port
            if prompt and waited > PROMPT_S:
                ui.step(prompt)
                prompt = None
            time.sleep(ports.SCAN_S)
        raise failure

    def _is_the_same(self, port: str) -> bool:
        return ports.serial_number(port) in (self._serial, "")
