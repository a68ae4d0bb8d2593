"""The ESP32's radio. It finds a network's security for itself, and retries until told to stop."""

from scorekey.drivers.radio_chip import RadioChip
from scorekey.radio.joining import BUSY, DENIED, FAILED, IDLE, NOT_FOUND, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.pairing import Pairing

# No code says that an address is awaited. Any other is the reason for a disconnection.
_STATES = {1000: IDLE, 1001: BUSY, 1010: UP, 202: DENIED}
_NOT_FOUND = (201, 210, 211, 212)  # at all, or with the right security or signal


class Radio(RadioChip):
    def has_low_battery(self, pins: "dict[str, int]") -> bool:
        """No model has its battery wired to a pin."""
        return False

    def _status(self) -> int:
        code = self._wlan.status()
        return NOT_FOUND if code in _NOT_FOUND else _STATES.get(code, FAILED)

    def _connect(self, pairing: "Pairing") -> None:
        self._wlan.connect(pairing.network, pairing.password or None)

    def _reset(self) -> None:
        self._wlan.active(False)
