"""Whether the USB bus is awake. MicroPython does not say, so this watches the chip's frame number.

A laptop starts a frame every millisecond, and a bus that has had none for three is suspended.
"""

import sys
from time import ticks_ms  # type: ignore[attr-defined]

import machine

from scorekey.clock import elapsed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FRAME_NUMBER = 0x50110048  # the register SOF_RD, on both chips
_CHIPS = ("RP2040", "RP2350")
_SUSPEND_MS = 3


class Bus:
    def __init__(self) -> None:
        board = getattr(sys.implementation, "_machine", "")
        is_pico = any(chip in board for chip in _CHIPS)
        self._memory: Any = getattr(machine, "mem32", None) if is_pico else None
        self._frame = 0
        self._has_had_frames = False
        self._awake_at = ticks_ms() - _SUSPEND_MS  # a frame is known to have begun after this

    def may_be_suspended(self) -> bool:
        """Return False only if the bus was not suspended just before the call.

        Without the register, or until a first frame, there is no laptop that could be asleep.
        """
        memory, now = self._memory, ticks_ms()
        if memory is None or elapsed(now, self._awake_at) < _SUSPEND_MS:
            return False
        frame = memory[_FRAME_NUMBER]
        if frame == self._frame:
            return self._has_had_frames
        self._frame, self._has_had_frames = frame, True
        # That frame may have been the last, and long ago. If not, the next is due within 1 ms.
        while elapsed(ticks_ms(), now) < _SUSPEND_MS:
            if memory[_FRAME_NUMBER] != frame:
                self._frame, self._awake_at = memory[_FRAME_NUMBER], now
                return False
        return True
