"""The USB serial line, used so that it never blocks.

A poll promises only one byte in either direction, and a write to a port that nobody reads stalls
for half a second. So bytes move one at a time, a few on each pass of the main loop. Only
a laptop that is seen to have taken everything is given a whole packet.

While the laptop sleeps, a poll promises a byte even if there is no room, and that write never
returns before MicroPython 1.27. So a poll counts only if the bus was awake for it.
"""

import select
import sys
from time import ticks_ms  # type: ignore[attr-defined]

from scorekey.drivers.bus import Bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PIECE = _WRITE_AT_ONCE = 32  # a click may have to wait for this many bytes
_MOST_PIECES = 24
_PACKET = 64

_bus = Bus()  # what it has seen must outlive a crash


class Usb:
    def __init__(self) -> None:
        # The `.buffer` streams leave line ends alone.
        self._input, self._output = sys.stdin.buffer, sys.stdout.buffer
        readable, writable = select.poll(), select.poll()
        readable.register(self._input, select.POLLIN)
        writable.register(self._output, select.POLLOUT)
        # Unlike `poll`, `ipoll` allocates nothing.
        self._readable = readable.ipoll  # type: ignore[attr-defined]
        self._writable = writable.ipoll  # type: ignore[attr-defined]
        self._byte, self._piece = bytearray(1), memoryview(bytearray(_PIECE))
        self._slots = tuple(self._piece[at : at + 1] for at in range(_PIECE))
        self.unsent = b""

    def has_input(self) -> bool:
        return any(self._readable(0))

    def may_have_laptop(self) -> bool:
        return _bus.may_have_laptop()

    def read(self, is_urgent: "Callable[[], bool]" = bool) -> bytes:
        """Return what has come, or only a piece of it if something else `is_urgent`."""
        pieces = []
        for _ in range(_MOST_PIECES):
            count = self._fill()
            pieces.append(bytes(self._piece if count == _PIECE else self._piece[:count]))
            if count < _PIECE or is_urgent():
                break
        return b"".join(pieces)

    def _fill(self) -> int:
        # The loop runs for every byte of a question, so it uses only locals and allocates nothing.
        readable, count = self._readable, 0
        read_into = self._input.readinto  # type: ignore[union-attr]
        for slot in self._slots:
            for _ in readable(0):
                count += read_into(slot)
                break
            else:
                break
        return count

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
