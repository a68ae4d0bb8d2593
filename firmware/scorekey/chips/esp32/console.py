"""Writing to the USB serial line, where nothing tells whether a write will stall.

A poll always promises room. If the port is open and unread, or the laptop sleeps, each write stalls
for half a second and its byte is lost. So bytes go singly and are timed, and a stall ends the
writing until the laptop speaks, or until another try will keep no player waiting.
"""

from time import ticks_ms  # type: ignore[attr-defined]

from scorekey.clock import elapsed
from scorekey.drivers.usb import Usb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

RETRY_MS = 5000
_STALL_MS = 450
_PASS_MS, _PASS_BYTES = 3, 32  # every byte also crosses a UART, which takes that long for as many


class Console(Usb):
    _stalled_at: "int | None" = None

    def read(self, is_urgent: "Callable[[], bool]" = bool) -> bytes:
        received = super().read(is_urgent)
        if received:
            self._stalled_at = None
        return received

    def may_have_laptop(self) -> bool:
        return True

    def flush_some(self) -> None:
        """Send the next few bytes of `unsent`, unless the laptop has stopped taking them."""
        began, sent = ticks_ms(), 0
        if self._stalled_at is not None:
            if elapsed(began, self._stalled_at) < RETRY_MS or not self._may_block(began):
                return
            self._stalled_at = None
        for byte in self.unsent[:_PASS_BYTES]:
            self._byte[0] = byte
            self._output.write(self._byte)
            taken_ms = elapsed(ticks_ms(), began)
            if taken_ms >= _STALL_MS:
                self._stalled_at = ticks_ms()
                break
            sent += 1
            if taken_ms > _PASS_MS:
                break
        self.unsent = self.unsent[sent:]
