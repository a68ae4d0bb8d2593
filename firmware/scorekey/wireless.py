"""Connects a paired key to its radio. No other key imports this, nor what it imports."""

from scorekey import chip
from scorekey import pairing as pairing_file
from scorekey.radio.carrier import Carrier
from scorekey.radio.wireless_key import WirelessKey

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Wireless:
    """Made once at power-on, since the socket and the cells' reading must outlive a crash."""

    def __init__(self, pins: dict[str, int]) -> None:
        self.pairing: pairing_file.Pairing | None = pairing_file.load()
        self._chip = chip.part("radio").Radio()
        self._has_low_battery: bool = self._chip.has_low_battery(pins)

    def new_key(self, *arguments: "Any") -> WirelessKey:
        """Take the arguments of `Key`, and give the key its `carrier`."""
        assert self.pairing
        self._key = WirelessKey(*arguments)
        self._key.has_low_battery = self._has_low_battery
        self.carrier = Carrier(self._key, self.pairing, self._chip, arguments[-1])
        return self._key

    def work(self, now_ms: int, may_block: bool) -> bool:
        if self._key.wants_unpairing:
            self._unpair(now_ms)
        return self.carrier.work(now_ms, may_block)

    def _unpair(self, now_ms: int) -> None:
        try:
            pairing_file.erase()
        except OSError:
            pass
        else:
            self.pairing = None
            self.carrier.stop()
        self._key.note_unpairing(self.pairing is None, now_ms)
