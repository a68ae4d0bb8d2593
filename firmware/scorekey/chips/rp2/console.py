"""Writing to the USB serial line, so that it never blocks.

A poll promises only one byte, and a write to a port that nobody reads stalls for half a second. So
bytes move one at a time, a few on each pass of the main loop. Only a laptop that is seen to have
taken everything is given a whole packet.

While the laptop sleeps, a poll promises a byte even if there is no room, and that write never
returns before MicroPython 1.27. So a poll counts only if the bus was awake for it.

MicroPython does not say so, but the chip's registers do: a laptop starts a frame every millisecond,
and a bus that has had none for three is suspended.
"""

import sys
from time import ticks_ms  # type: ignore[attr-defined]

import machine

from scorekey.clock import elapsed
from scorekey.drivers.usb import Usb

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FRAME_NUMBER = 0x50110048  # the register SOF_RD, on both chips
# EP2_IN_CONTROL and EP2_IN_BUFFER_CONTROL, of the endpoint that the serial line sends on
_SET_UP, _OUTGOING = 0x50100010, 0x50100090
_UNTAKEN = 1 << 10  # the latter's flag AVAILABLE
_CHIPS = ("RP2040", "RP2350")
_SUSPEND_MS = 3
_SLEEP_MS = 20  # with no frame, beyond any doubt
_WAKING_MS = 50  # a reset may follow the first frames, and until then nothing written is taken
_WRITE_AT_ONCE = 32  # a click may have to wait for this many bytes
_PACKET = 64


class Bus:
    def __init__(self) -> None:
        board = getattr(sys.implementation, "_machine", "")
        is_pico = any(chip in board for chip in _CHIPS)
        self._memory: Any = getattr(machine, "mem32", None) if is_pico else None
        self._frame = 0
        self._has_had_frames = self._was_clear = False
        self._slept_at: int | None = None  # the last poll of a suspend, until the bus has woken
        self._looked_at = ticks_ms() - _SUSPEND_MS
        self._awake_at = self._looked_at  # a frame is known to have begun after this

    def may_be_suspended(self) -> bool:
        """Return False only if the bus is not suspended before this millisecond's tick is over.

        Without the register, or until a first frame, there is no laptop that could be asleep.
        """
        if self._memory is None:
            return False
        now = began = ticks_ms()
        if self._poll_frame(now):
            # That frame may have been the last, and long ago. If not, the next is due within 1 ms.
            while elapsed(now, self._awake_at) >= _SUSPEND_MS > elapsed(now, began):
                now = ticks_ms()
                self._poll_frame(now)
        silent_ms = elapsed(now, self._awake_at) if self._has_had_frames else 0
        if silent_ms >= _SLEEP_MS:
            self._slept_at = now
        elif self._slept_at is not None and elapsed(now, self._slept_at) >= _WAKING_MS:
            self._slept_at = None
        return silent_ms >= _SUSPEND_MS or self._slept_at is not None

    def has_room_for_packet(self) -> bool:
        """Say whether the laptop has taken all that was written, now and when last asked.

        After a backlog the endpoint may be empty while the buffer is not, until one more write.
        """
        memory, was_clear = self._memory, self._was_clear
        is_set_up = memory is not None and memory[_SET_UP] != 0  # not on a charger, or at a reset
        self._was_clear = is_set_up and not memory[_OUTGOING] & _UNTAKEN
        return was_clear and self._was_clear

    def may_have_laptop(self) -> bool:
        """Return False only if no frame has come and nothing is set up, as on cells."""
        if self._memory is None or self._has_had_frames:
            return True
        return self._poll_frame(ticks_ms()) or self._memory[_SET_UP] != 0

    def _poll_frame(self, now_ms: int) -> bool:
        """Say whether a frame has begun since the last poll."""
        frame, before, self._looked_at = self._memory[_FRAME_NUMBER], self._looked_at, now_ms
        if frame == self._frame:
            return False
        self._frame, self._awake_at, self._has_had_frames = frame, before, True
        return True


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
