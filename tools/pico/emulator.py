"""A Pico under rp2040py, stepped in emulated time.

This reaches into rp2040py's private attributes, which is why its version is pinned. Flash cache
misses and erase stalls are not modelled, so processor times are lower bounds.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from random import Random

from rp2040py.boards import BoardSpec
from rp2040py.device.base_device import BaseDevice, ResetCause
from rp2040py.peripherals.i2c import R_TX_EMPTY

from tools.drivers.oled import Oled
from tools.pico.flash_memory import PICO, pack, unpack
from tools.pico.usb_host import UsbHost
from wishkey.sim.edges import Edge, edges
from wishkey.sim.gestures import Gesture

_FLASH_START = 0x10000000
_CYCLE_NS = 8  # at 125 MHz
_CLOCKS_PER_BYTE = 9
_LEAP_MS = 40  # MicroPython gives up on an I2C transfer after 50


class Pico:
    """One board, just powered on. `received` and `to_send` are the laptop's end of its USB line.

    `screen` answers at `screen_address`. With `laptop` false, the cable carries only power.
    """

    file_system = PICO

    def __init__(self, image: Path, files: Mapping[str, bytes], laptop: bool = True) -> None:
        self.received, self.to_send = bytearray(), bytearray()
        self.screen = Oled()
        self.screen_address: int | None = 0x3C
        self.last_pixel_ms = 0.0
        self.on_millisecond: Callable[[], None] = lambda: None
        self.on_time: Callable[[float], None] = lambda now_ms: None
        self.on_pixels: Callable[[], None] = lambda: None
        self._device = BaseDevice(board=BoardSpec(image=image))
        self._mcu = self._device.mcu
        self._simulator = self._device.simulator
        self._clock = self._simulator.clock
        self._pause = self._clock.create_alarm(self._simulator.stop)
        self._rng = Random(0)
        self._mcu.flash[self.file_system] = pack(files, self.file_system)
        self._usb = UsbHost(self._device, self.received.extend, laptop)
        self._attach_screen()
        self._mcu.core.pc = _FLASH_START

    @property
    def now_ms(self) -> float:
        return float(self._clock.nanos) / 1e6

    def files(self) -> dict[str, bytes]:
        return unpack(bytes(self._mcu.flash[self.file_system]))

    def cut_power(self) -> None:
        """Lose everything but the flash, and start again."""
        self._device.hard_reset(cause=ResetCause.POWER_ON)
        self.screen.power_on()

    # Time

    def wait(self, ms: float) -> None:
        end = self.now_ms + ms
        while (left := end - self.now_ms) > 1e-6:
            self._exchange()
            self._simulator.stopped = False
            self._pause.schedule(min(1, left) * 1e6)
            while not self._simulator.stopped:
                self._simulator._execute_batch()

    def skip(self, ms: float) -> None:
        """Let time pass cheaply for an idle key, which runs for only a little of it."""
        end = self.now_ms + ms
        while (left := end - self.now_ms) > 0:
            self._clock.tick(min(left, _LEAP_MS) * 1e6)
            self.wait(2)

    def wait_until(self, condition: Callable[[], object], most_ms: float = 10_000) -> None:
        end = self.now_ms + most_ms
        while not condition():
            if self.now_ms > end:
                raise TimeoutError(f"the Pico last said {bytes(self.received[-300:])!r}")
            self.wait(1)

    # The laptop

    def stop_reading(self) -> None:
        """Leave the port open but unread, until the laptop next wakes."""
        self._usb.stop_reading()

    def suspend(self) -> None:
        """Put the laptop to sleep: the port stays open and powered, but nothing crosses it."""
        self._usb.suspend()

    def wake(self, reset_bus: bool = False) -> None:
        """Resume the bus, or reset it and open the port anew. Laptops do either."""
        self._usb.wake(reset_bus)

    # Pins

    def do(self, gesture: Gesture) -> None:
        self.drive(edges(gesture, self._rng))

    def drive(self, script: Iterable[Edge]) -> None:
        for pin, level, then_us in script:
            self._mcu.gpio[pin].set_input_value(bool(level))
            self.wait(then_us / 1000)

    # The REPL

    def read_until(self, token: bytes) -> bytes:
        self.wait_until(lambda: token in self.received)
        text, _, self.received[:] = self.received.partition(token)
        return bytes(text)

    def interrupt(self) -> None:
        """Stop the running program with Ctrl-C, and enter the raw REPL."""
        self.wait_until(lambda: self._usb.is_open)
        self.to_send += b"\r\x03"
        self.read_until(b">>> ")
        self.to_send += b"\x01"
        self.read_until(b"CTRL-B to exit\r\n>")

    def start(self, source: str) -> None:
        """Begin running source in the raw REPL."""
        self.to_send += source.encode() + b"\x04"
        self.read_until(b"OK")

    def execute(self, source: str) -> str:
        """Run source in the raw REPL, and return what it prints."""
        self.start(source)
        output, _, error = self.read_until(b"\x04>").decode().partition("\x04")
        if error:
            raise RuntimeError(error)
        return output.strip()

    # Inside

    def _exchange(self) -> None:
        self.on_time(self.now_ms)
        self.on_millisecond()
        self._usb.feed(self.to_send)

    def _attach_screen(self) -> None:
        """Answer the address and each byte after nine clocks: the emulated bus takes no time."""
        bus, transfer = self._mcu.i2c[0], bytearray()
        found = self._clock.create_alarm(lambda: bus.complete_connect(True))

        def byte_ns() -> int:
            return int(_CLOCKS_PER_BYTE * _CYCLE_NS * (bus.scl_low_period + bus.scl_high_period))

        def on_connect(address: int, _mode: int) -> None:
            if address == self.screen_address:
                found.schedule(byte_ns())
            else:
                bus.complete_connect(False)
                # The chip says so when an abort empties its queue, and the SDK waits to hear it.
                bus._set_interrupts(R_TX_EMPTY)

        def on_byte(byte: int) -> None:
            transfer.append(byte)
            taken.schedule(byte_ns())
            self._mcu.core.waiting = True  # it would only poll, which is dear to emulate

        def on_taken() -> None:
            self._mcu.core.waiting = False
            bus.complete_write(True)

        def on_stop() -> None:
            before = self.screen.pixels_received
            self.screen.receive(bytes(transfer))
            if self.screen.pixels_received != before:
                self.last_pixel_ms = self.now_ms
                self.on_pixels()
            transfer.clear()
            bus.complete_stop()

        taken = self._clock.create_alarm(on_taken)
        bus.on_connect, bus.on_write_byte, bus.on_stop = on_connect, on_byte, on_stop
