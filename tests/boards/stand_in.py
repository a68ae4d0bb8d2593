"""Boards as MicroPython's unix port plays them, and the images that they take."""

import json
import os
import select
import shutil
import struct
import threading
from pathlib import Path
from random import Random

from tests.boards.esp32_loader import SIZE, Loader
from tools.drivers.plugged_key import PluggedKey
from wishkey.boards.firmware import ABOUT, MAIN
from wishkey.boards.images import BOARDS
from wishkey.boards.models import PICO
from wishkey.sim.edges import edges
from wishkey.usb import ports

REPL = str(Path(__file__).with_name("raw_repl.py"))
WITHOUT_SCREEN = str(Path(__file__).with_name("without_screen.py"))
NETWORK, PASSWORD = " Blåbær <i>'{0}' ", ' hush-hush "\\ + ø🔑 '
OLDER = {ABOUT: json.dumps({"build": "old", "languages": {"en": "En"}, "model": PICO}).encode()}
FAMILIES = {"RP2040": 0xE48BFF56, "RP2350": 0xE48BFF59, "SAMD21": 0x68ED2B88}
LOADER_USB_ID = (0x303A, 0x1001)
ESP32_IMAGE = Random(0).randbytes(40_000).hex().encode()  # several blocks, even when compressed
MAKERS_DEMO = b"the maker's demo" * (SIZE // 16)
STOCK = ["Generic ESP32S3 module with ESP32S3", [1, 27, 0]]


def uf2(chip, blocks=3, payload=b""):
    return b"".join(
        struct.pack("<8I", 0x0A324655, 0x9E5D5157, 0x2000, 256 * n, 256, n, blocks, FAMILIES[chip])
        + payload.ljust(476, b"\0")
        + struct.pack("<I", 0x0AB16F30)
        for n in range(blocks)
    )


def image_for(board):
    """Return a UF2 file that tells a StandInPico which of BOARDS it is for."""
    return uf2(BOARDS[board].chip, payload=board.encode())


class StandInBoard(PluggedKey):
    """A MicroPython board: it runs its main.py until Ctrl-C, and again after a hard reset.

    `wires` leads a pin of the guide's to another GPIO. With a file `no-screen`, it has no screen.
    """

    def __init__(self, *args):
        self.wires = {}
        super().__init__(*args)

    def do(self, gesture):
        script = edges(gesture, Random(0), self.board.model)
        self.board.drive((self.wires.get(pin, pin), *rest) for pin, *rest in script)

    def _power_on(self, script):
        self.is_in_repl = script == REPL or not (self.flash / MAIN).exists()
        main = WITHOUT_SCREEN if (self.flash / "no-screen").exists() else MAIN
        super()._power_on(REPL if self.is_in_repl else main)

    def _to_key(self, data):
        if b"\x03" in data and not self.is_in_repl:
            self._power_off()
            self._power_on(REPL)
        super()._to_key(data)

    def _to_laptop(self, data):
        if data and self.is_in_repl:
            # A script's `print` waits for the laptop, as on a board, though not for ever.
            while data and select.select([], [self._near], [], 5)[1]:
                data = data[os.write(self._near, data) :]
        elif data:
            super()._to_laptop(data)
        else:  # the program has ended, or the REPL was told to reset
            self._power_off()
            self._power_on(MAIN if self.is_in_repl else REPL)

    def files(self):
        paths = (path for path in self.flash.rglob("*") if path.is_file())
        return {path.relative_to(self.flash).as_posix(): path.read_bytes() for path in paths}


class StandInPico(StandInBoard):
    """A board with a boot ROM too: a drive that takes an image, where another one wipes its files.

    `attached` is what is on USB. Without an `image` it starts in BOOTSEL mode.
    """

    def __init__(self, program, flash, port, attached, chip, image=None, version=None):
        self.drive, self.image = flash.with_name(f"drive-{flash.name}"), image
        self._attached, self._chip = attached, chip
        self._identity, self._asked_for_rom = (flash.with_suffix(e) for e in (".json", ".rom"))
        self._gone = threading.Event()
        self._run_image(image, version)
        super().__init__(program, flash, port)
        if image is None:
            self._enter_rom()
        self._rom = threading.Thread(target=self._be_the_rom, daemon=True)
        self._rom.start()

    def plug_in(self):
        super().plug_in()
        self._attached[str(self.port)] = ports.PICO_USB_ID

    def unplug(self):
        self._attached.pop(str(self.port), None)
        super().unplug()

    def throw_away(self):
        self._gone.set()
        self._rom.join()
        self.unplug()

    def _run_image(self, image, version=None):
        board = BOARDS[image or "pico"]
        machine = f"Raspberry Pi {board.name} with {board.chip}"
        self._identity.write_text(json.dumps([machine, version or board.version]))

    def _enter_rom(self):
        self.unplug()
        self.drive.mkdir()
        name = "RPI-RP2" if self._chip == "RP2040" else self._chip
        (self.drive / "INFO_UF2.TXT").write_text(f"UF2 Bootloader\r\nBoard-ID: {name}\r\n")

    def _be_the_rom(self):
        while not self._gone.wait(0.05):
            if self._asked_for_rom.exists():
                self._asked_for_rom.unlink()
                self._enter_rom()
            for file in self.drive.glob("*.uf2"):
                if image := next((b for b in BOARDS if image_for(b) == file.read_bytes()), None):
                    shutil.rmtree(self.drive)
                    if self.image not in (None, image):
                        shutil.rmtree(self.flash)
                        self.flash.mkdir()
                    self.image = image
                    self._run_image(image)
                    self.plug_in()


class StandInEsp32(StandInBoard):
    """An ESP32 on its own USB: `loader_port` until its flash holds ESP32_IMAGE, and then `port`.

    Unless it `runs` some MicroPython, it has its maker's demo. If it `needs_g0`, no loader answers
    until it is plugged in holding G0. `on_event` hears what the loader does.
    """

    def __init__(self, program, flash, port, attached, runs=None, chip="ESP32-S3", needs_g0=False):
        self.loader_port, self.loader = port.with_name(f"{port.name}-loader"), None
        self.memory = bytearray(MAKERS_DEMO)
        self.on_event = lambda event: None
        self._attached, self._chip, self._needs_g0, self._runs = attached, chip, needs_g0, runs
        self._identity, self._asked_for_rom = (flash.with_suffix(e) for e in (".json", ".rom"))
        self._is_running, self._leaves_by = False, ()
        self._gone, self._lock = threading.Event(), threading.RLock()
        super().__init__(program, flash, port)
        self._rom = threading.Thread(target=self._be_the_rom, daemon=True)
        self._rom.start()

    def plug_in(self, holding_g0=False):
        with self._lock:
            self.unplug()
            if self.memory == ESP32_IMAGE.ljust(SIZE, b"\xff"):
                self._runs = STOCK
            if holding_g0:
                self._enter_loader(leaves_by=("watchdog",))
            elif not self._runs:
                self._enter_loader(("hard", "watchdog"), listening=not self._needs_g0)
            else:
                self._identity.write_text(json.dumps(self._runs))
                super().plug_in()
                self._is_running, self._attached[str(self.port)] = True, ports.ESP32_USB_ID

    def unplug(self):
        with self._lock:
            for port in (self.port, self.loader_port):
                self._attached.pop(str(port), None)
            if self._is_running:
                super().unplug()
            elif self.loader:
                self.loader.close()
            self._is_running = False

    def throw_away(self):
        self._gone.set()
        self._rom.join()
        self.unplug()

    def _enter_loader(self, leaves_by, listening=True):
        self.unplug()
        self._leaves_by = leaves_by
        self.loader = Loader(self.loader_port, self.memory, self._chip, self._hear, listening)
        self._attached[str(self.loader_port)] = LOADER_USB_ID

    def _hear(self, event):
        if event == "erase":
            self._runs = None
            shutil.rmtree(self.flash)
            self.flash.mkdir()
        if event in self._leaves_by:
            threading.Timer(0.1, self.plug_in).start()
        self.on_event(event)

    def _be_the_rom(self):
        while not self._gone.wait(0.05):
            if self._asked_for_rom.exists():
                self._asked_for_rom.unlink()
                with self._lock:
                    self._enter_loader(leaves_by=("hard",))
