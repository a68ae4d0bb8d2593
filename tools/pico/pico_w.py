"""A Pico W under rp2040py, whose radio reaches only an `AccessPoint`.

rp2040py's own `Cyw43439` is not used: it would carry the board's traffic to real addresses.
"""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from rp2040py.external.cyw43.bus import GSPIBus
from rp2040py.gpio_pin import GPIOPinState

from scorekey.settings import PAIRING_FILE
from tools.pico.access_point import AccessPoint
from tools.pico.emulator import Pico
from tools.pico.flash_memory import PICO_W

_POWER, _DATA, _SELECT, _CLOCK = 23, 24, 25, 29
_SUPPLY_CHANNEL = 3


def pairing_file(secret: bytes) -> dict[str, bytes]:
    fields = {"format": 1, "network": "Home", "password": "password", "secret": secret.hex()}
    return {PAIRING_FILE: json.dumps(fields).encode()}


class PicoW(Pico):
    """`on_air` is called every millisecond, as `on_millisecond` is for the cable."""

    file_system = PICO_W

    def __init__(
        self, image: Path, files: Mapping[str, bytes], laptop: bool = True, host: str = "127.0.0.2"
    ) -> None:
        super().__init__(image, files, laptop)
        self.on_air: Callable[[], None] = lambda: None
        bus = GSPIBus()
        bus.attach_gpio(self._mcu, clk=_CLOCK, data=_DATA, cs=_SELECT)
        self.access_point = AccessPoint(host, bus.queue_rx_ethernet_frame)
        bus.nat_bridge = self.access_point  # type: ignore[assignment]

        def on_power(level: GPIOPinState, before: GPIOPinState) -> None:
            if before == GPIOPinState.HIGH != level:
                bus.power_off()

        self._mcu.gpio[_POWER].add_listener(on_power)

    @property
    def radio_has_power(self) -> bool:
        return bool(self._mcu.gpio[_POWER].value == GPIOPinState.HIGH)

    def supply(self, volts: float) -> None:
        """Set VSYS, a third of which the converter reads in 12 bits of 3.3 V."""
        self._mcu.adc.channel_values[_SUPPLY_CHANNEL] = round(volts / 3 / 3.3 * 4095)

    def _exchange(self) -> None:
        super()._exchange()
        self.on_air()
