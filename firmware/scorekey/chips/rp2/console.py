"""Writing to the USB serial line, so that it never blocks.

A poll promises only one byte, and a write to a port that nobody reads stalls for half a second. So
bytes move one at a time, a few on each pass of the main loop. Only a laptop that is seen to have
taken everything is given a whole packet.

While the laptop sleeps, a poll promises a byte even if there is no room, and that write never
returns before MicroPython 1.27. So a poll counts only if the bus was awake for it.
"""

from time import ticks_ms  # type: ignore[attr-defined]

from scorekey.chips.rp2.bus import Bus
from scorekey.drivers.usb import Usb

_WRITE_AT_ONCE = 32  # a click may have to wait for this many bytes
_PACKET = 64

_bus = Bus()  # what it has seen must outlive a crash


class Console(Usb):
    def may_have_laptop(self) -> bool:
        return _bus.may_have_laptop()

    def flush_some(self) -> None:
        """Send the next few bytes of `unsent`, if the laptop is taking them."""
        if not (self.unsent and any(self._writable(0))) or _bus.may_be_suspended():
            return
        if _bus.has_room_for_packet():
            self._output.write(self.unsent[:_PACKET])
            self.unsent = self.unsent[_PACKET:]
        else:
            self._trickle()

    def _trickle(self) -> None:
        unsent, writable, byte, write = self.unsent, self._writable, self._byte, self._output.write
        sent, most, has_any, checked_at = 0, min(len(unsent), _WRITE_AT_ONCE), any, -1
        while sent < most and has_any(writable(0)):
            if (now := ticks_ms()) != checked_at:
                if _bus.may_be_suspended():
                    break
                checked_at = now
            byte[0] = unsent[sent]
            write(byte)
            sent += 1
        self.unsent = unsent[sent:]
