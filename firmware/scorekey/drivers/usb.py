"""The USB serial line, used so that it never blocks.

A poll promises only one byte in either direction, and a write to a port that nobody reads stalls
for half a second. So bytes move one at a time, a few on each pass of the main loop.

While the laptop sleeps, a poll promises a byte even if there is no room, and that write never
returns before MicroPython 1.27. So a poll counts only if the bus was awake for it.
"""

import select
import sys

from scorekey.drivers.bus import Bus

_READ_AT_ONCE = 128
_WRITE_AT_ONCE = 8  # a click may have to wait for this many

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
        self.unsent = b""

    def read(self) -> bytes:
        data = b""
        while len(data) < _READ_AT_ONCE and any(self._readable(0)):
            byte = self._input.read(1)
            if not byte:
                break
            data += byte
        return data

    def flush_some(self) -> None:
        """Send the next few bytes of `unsent`, if the laptop is taking them."""
        sent, most = 0, min(len(self.unsent), _WRITE_AT_ONCE)
        while sent < most and any(self._writable(0)) and not _bus.may_be_suspended():
            self._output.write(self.unsent[sent : sent + 1])
            sent += 1
        if sent:  # a slice is a copy, and a laptop may sleep all night
            self.unsent = self.unsent[sent:]
