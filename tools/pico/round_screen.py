"""A round screen on an emulated Pico's SPI bus, which by itself would take no time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.dma import BUSY

from tools.drivers.gc9a01 import Gc9a01
from tools.pico.emulator import Pico
from wishkey.boards.models import MODELS

MODEL = "pico-round"

_PINS = MODELS[MODEL]["pins"]
_DATA_REGISTER, _RAM = 0x4003C008, 0x20000000
_CLOCK_HZ = 48e6  # which MicroPython gives the bus to divide; rp2040py assumes the processor's


def attach(pico: Pico) -> Gc9a01:
    """Wire a screen to a Pico that has not run yet. It sets `last_pixel_ms` as the OLED does."""
    return _Bus(pico).screen


class _Bus:
    """Each byte takes eight clocks. A DMA transfer is taken whole, which is quicker to emulate."""

    def __init__(self, pico: Pico) -> None:
        self.screen, self._pico, self._mcu = Gc9a01(), pico, pico._mcu
        self._spi, self._data = self._mcu.spi[0], b""
        self._channels: list[Any] = []
        self._sent = pico._clock.create_alarm(self._finish)
        self._spi.on_transmit = lambda byte: self._send(bytes([byte]))
        for channel in self._mcu.dma.channels:
            channel.start = partial(self._start, channel, channel.start)  # type: ignore[method-assign]
        self._mcu.gpio[_PINS["reset"]].add_listener(lambda *_: self.screen.reset(pico.now_ms))

    def _start(self, channel: Any, as_usual: Callable[[], None]) -> None:
        if _DATA_REGISTER not in (channel._read_addr, channel._write_addr):
            as_usual()
            return
        channel._ctrl |= BUSY
        self._channels.append(channel)
        if channel._write_addr == _DATA_REGISTER:
            start = channel._read_addr - _RAM
            self._send(bytes(self._mcu.sram[start : start + channel._trans_count_reload]))
            self._mcu.core.waiting = True  # it would only poll

    def _send(self, data: bytes) -> None:
        self._data = data
        self._sent.schedule(
            8e9 * len(data) * self._mcu.clk_peri / self._spi.clock_frequency / _CLOCK_HZ
        )

    def _finish(self) -> None:
        pico, before = self._pico, self.screen.pixels_received
        if not self._is_high("cs"):
            self.screen.receive(self._is_high("dc"), self._data, pico.now_ms)
        if self.screen.pixels_received != before:
            pico.last_pixel_ms = pico.now_ms
            pico.on_pixels()
        if not self._channels:
            self._spi.complete_transmit(0)
            return
        self._mcu.core.waiting = False
        while self._channels:
            self._channels.pop()._ctrl &= ~BUSY

    def _is_high(self, pin: str) -> bool:
        return bool(self._mcu.gpio[_PINS[pin]].value == GPIOPinState.HIGH)
