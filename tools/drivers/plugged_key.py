"""A USB lead for a key under MicroPython: a port that can be listened in on, and pulled out."""

import json
import os
import pty
import select
import threading
import tty
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tools.drivers.gc9a01 import Gc9a01
from tools.drivers.key_player import Hand
from tools.drivers.oled import Oled
from tools.drivers.wire_tap import Tap
from wishkey.boards.firmware import MAIN
from wishkey.sim.gestures import Gesture
from wishkey.sim.micropython_key import STANDINS, MicroPythonKey, model_of

_CHUNK = 4096
_PATH = f"{Path(__file__).with_name('standins')}:{STANDINS}:."  # ours has a Wi-Fi that can fail


class PluggedKey:
    """A key with `flash` as its files. While it is plugged in, the link `port` is its port."""

    wifi: Mapping[str, object] | None = None  # the access point that it finds at power-on

    def __init__(self, program: str, flash: Path, port: Path, script: str = MAIN) -> None:
        self.flash, self.port = flash, port
        self.hand = Hand(self, Tap(), model=model_of(flash)["name"])
        self._program, self._script = program, script
        self.plug_in()

    def do(self, gesture: Gesture) -> None:
        self.board.do(gesture)

    def wait(self, ms: int) -> None:
        self.board.wait(ms)

    def change_wifi(self, **fields: object) -> None:
        self.board.tell([f"wifi {json.dumps(fields)}\n"])

    def plug_in(self) -> None:
        self.hand.tap = Tap()
        self._near, self._far = pty.openpty()
        tty.setraw(self._far)
        os.set_blocking(self._near, False)
        self._power_on(self._script)
        self._pulled = threading.Event()
        self._carrier = threading.Thread(target=self._carry, daemon=True)
        self._carrier.start()
        self.port.symlink_to(os.ttyname(self._far))

    def unplug(self) -> None:
        if not self._pulled.is_set():
            self._pulled.set()
            self._carrier.join()
            self.port.unlink()
            self._power_off()
            os.close(self._near)
            os.close(self._far)

    def _power_on(self, script: str) -> None:
        self.screen, self.round_screen = Oled(), Gc9a01()
        self._pins = model_of(self.flash)["pins"]
        self._levels: dict[int, int] = {}
        self.outputs: list[tuple[object, ...]] = []  # its pins, tones and stalls
        env = {
            "MICROPYPATH": _PATH,
            "WISHKEY_WIFI": json.dumps(self.wifi or {}, ensure_ascii=False),
        }
        self.board = MicroPythonKey(
            self._program, self.flash, script, env, self.screen.receive, self._note
        )
        self._usb = os.dup(self.board.terminal)  # its name is gone if the program has ended

    def _note(self, kind: str, *values: Any) -> None:
        if kind == "pin":
            self._levels[values[0]] = values[1]
        if kind != "spi":
            self.outputs.append((kind, *values))
        elif self._levels[self._pins["reset"]] and not self._levels[self._pins["cs"]]:
            self.round_screen.receive(bool(self._levels[self._pins["dc"]]), *values)

    def _power_off(self) -> None:
        os.close(self._usb)
        self.board.unplug()

    def _carry(self) -> None:
        while not self._pulled.is_set():
            ready, _, _ = select.select([self._near, self._usb], [], [], 0.02)
            with suppress(OSError):  # as on USB, what nobody reads is lost
                if self._usb in ready:
                    self._to_laptop(os.read(self._usb, _CHUNK))
                elif ready:
                    self._to_key(os.read(self._near, _CHUNK))

    def _to_key(self, data: bytes) -> None:
        self.hand.tap.to_key(data)
        os.write(self._usb, data)

    def _to_laptop(self, data: bytes) -> None:
        self.hand.tap.to_laptop(data)
        os.write(self._near, data)
