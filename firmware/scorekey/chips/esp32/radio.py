"""The ESP32's radio. It finds a network's security for itself, and retries until told to stop."""

from time import ticks_ms  # type: ignore[attr-defined]

from scorekey.clock import elapsed
from scorekey.drivers.radio_chip import RadioChip
from scorekey.radio.joining import BUSY, DENIED, NOT_FOUND, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scorekey.pairing import Pairing

_UP = 1010
# Refused; not found at all, or with the right security or signal. No code says "no address".
_FAILURES = {202: DENIED, 201: NOT_FOUND, 210: NOT_FOUND, 211: NOT_FOUND, 212: NOT_FOUND}
_JOINING_MS = 10_000


class Radio(RadioChip):
    _asked_at = 0

    def has_low_battery(self, pins: "dict[str, int]") -> bool:
        """No model has its battery wired to a pin."""
        return False

    def _status(self) -> int:
        """The status is the reason for the last disconnection, even while a new join goes well.

        So a failure counts only once a join has had its time, and "idle" is never believed.
        """
        code = self._wlan.status()
        if code == _UP:
            return UP
        is_overdue = elapsed(ticks_ms(), self._asked_at) >= _JOINING_MS
        return _FAILURES.get(code, BUSY) if is_overdue else BUSY

    def _connect(self, pairing: "Pairing") -> None:
        self._asked_at = ticks_ms()
        self._wlan.connect(pairing.network, pairing.password or None)

    def _reset(self) -> None:
        self._wlan.active(False)
