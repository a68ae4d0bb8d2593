"""The Pico W's radio, whose pins also measure the cells."""

from scorekey.chips.rp2 import battery
from scorekey.drivers.radio_chip import RadioChip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.pairing import Pairing


class Radio(RadioChip):
    def has_low_battery(self, pins: "dict[str, int]") -> bool:
        contacts = [pins[name] for name in ("dial_a", "dial_b", "switch")]
        return not self.is_on() and battery.is_low(contacts)

    def _status(self) -> int:
        return int(self._wlan.status())

    def _connect(self, pairing: "Pairing") -> None:
        security = {"security": self._wlan.SEC_WPA2_WPA3} if pairing.is_wpa3 else {}
        self._wlan.connect(pairing.network, pairing.password or None, **security)

    def _reset(self) -> None:
        self._wlan.deinit()  # `active(False)` would not reset the chip
