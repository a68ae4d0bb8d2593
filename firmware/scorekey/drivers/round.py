"""The round GC9A01 screen on SPI. It never answers, so a missing one goes unnoticed."""

from struct import pack_into
from time import ticks_ms  # type: ignore[attr-defined]

from framebuf import FrameBuffer
from machine import PWM, Pin

from scorekey import chip
from scorekey.clock import elapsed
from scorekey.drawing.round import font
from scorekey.drawing.round.canvas import Canvas
from scorekey.drawing.round.frame import Frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from scorekey.drawing.round.frame import Box

BRIGHT, DIM = 0xFFFF, 0x1000  # the backlight's duty
_SETTLE_MS = 121  # after a reset, and after going to sleep or waking

# Each is a command and its arguments.
_SET_UP = (
    b"\xfe",  # these two unlock the maker's registers
    b"\xef",
    b"\xb6\x00\x00",  # the order of scanning
    b"\x3a\x55",  # 16 bits a pixel
    b"\xc3\x13",  # voltages
    b"\xc4\x13",
    b"\xc9\x22",
    b"\xf0\x45\x09\x08\x08\x26\x2a",  # gamma
    b"\xf1\x43\x70\x72\x36\x37\x6f",
    b"\xf2\x45\x09\x08\x08\x26\x2a",
    b"\xf3\x43\x70\x72\x36\x37\x6f",
    b"\x66\x3c\x00\xcd\x67\x45\x45\x10\x00\x00\x00",  # the panel's timing
    b"\x67\x00\x3c\x00\x00\x00\x01\x54\x10\x32\x98",
    b"\x74\x10\x85\x80\x00\x00\x4e\x00",
    b"\x98\x3e\x07",
    b"\x35",
    b"\x21",  # the panel needs its colours inverted
)
_ORDER, _SLEEP, _WAKE, _ON = b"\x36", b"\x10", b"\x11", b"\x29"
_TURNS = (0x40, 0x20, 0x80, 0xE0)  # the order of memory, for each quarter turn clockwise
_MIRRORS = (0x40, 0x80)  # and the bit that mirrors it, for even turns and for odd
_BLUE_FIRST = 0x08
_READY, _WAKING, _ASLEEP, _IN_RESET = range(4)

# Made once, while the heap still has room for its buffer in one piece.
_canvas = Canvas(FrameBuffer, open(font.FILE, "rb"))  # noqa: SIM115


class Display:
    def __init__(self, settings: "dict[str, Any]", now_ms: int) -> None:
        pins, turns = settings["pins"], settings["turned"] % 4
        order = _TURNS[turns] ^ (_MIRRORS[turns % 2] if settings["mirrored"] else 0)
        self._order = _ORDER + bytes([order | (0 if settings["red_first"] else _BLUE_FIRST)])
        self._state, self._since = _IN_RESET, now_ms
        self._duty = 0
        self._shown: Frame | None = None
        self._later: list[Box] = []
        self._span = bytearray(4)
        try:
            self._write = chip.part("spi").screen_bus(pins["sck"], pins["mosi"]).write
            self._dc, self._cs = Pin(pins["dc"], Pin.OUT), Pin(pins["cs"], Pin.OUT, value=1)
            self._reset = Pin(pins["reset"], Pin.OUT, value=0)
            self._light = PWM(Pin(pins["light"]), freq=20_000, duty_u16=0)
            self.is_missing = False
        except (OSError, ValueError):  # pins that cannot carry SPI
            self.is_missing = True

    def show(self, frame: Frame, dim: bool, now_ms: int) -> None:
        """Send what has changed. A wish's picture is left for `draw_more`."""
        if self._state and not self.is_missing:
            self._start(frame, dim)
        if not self._duty:
            return
        if frame is not self._shown:
            self._draw(frame)
        if self._duty != (DIM if dim else BRIGHT):
            self._set_light(DIM if dim else BRIGHT)
            # A screen that lost power for an instant comes back dark and says nothing.
            # Waking is when that would be noticed, so waking sets it up afresh.
            if not (dim or self._state):
                self._state = _ASLEEP

    def draw_more(self) -> bool:
        """Send a strip of what `show` left for later. Return False if there was none."""
        if not (self._later and self._shown):
            return False
        self._cs(0)
        _canvas.draw_strip(self._shown, self._later.pop(0), self._send)
        self._cs(1)
        return True

    def has_started(self) -> bool:
        """Say whether the first frame is shown, or known to be impossible to show."""
        return self._shown is not None or self.is_missing

    def switch_off(self) -> None:
        """Put out the light and sleep, until a frame is next shown."""
        if self._duty:
            self._set_light(0)
            self._command(_SLEEP)
            self._state, self._since, self._later = _ASLEEP, ticks_ms(), []

    def _start(self, frame: Frame, dim: bool) -> None:
        """Take the next step when it is due, so that the key never waits for the screen."""
        # A pass's `now_ms` will not do: it is from before the frame was painted.
        if elapsed(ticks_ms(), self._since) < (1 if self._state == _IN_RESET else _SETTLE_MS):
            return
        if self._state == _IN_RESET:
            self._reset(1)
        elif self._state == _ASLEEP:
            for command in _SET_UP + (self._order, _WAKE):
                self._command(command)
        else:
            self._shown = None
            self._draw(frame)
            while self.draw_more():
                pass
            self._command(_ON)  # last, so that what the memory held is never seen
            self._set_light(DIM if dim else BRIGHT)
        self._state, self._since = self._state - 1, ticks_ms()

    def _draw(self, frame: Frame) -> None:
        strips, send = frame.changes_from(self._shown), self._send
        if self._later:
            strips = strips + [strip for strip in self._later if strip not in strips]
        self._shown, self._later = frame, []
        self._cs(0)
        for strip in strips:
            if strip[3] <= frame.picture_rows:
                self._later.append(strip)
            else:
                _canvas.draw_strip(frame, strip, send)
        if frame.ring and strips:
            _canvas.draw_ring(frame.ring[0], frame.ring[1], send)
        self._cs(1)

    def _send(self, box: "Box", pixels: memoryview) -> None:
        dc, write = self._dc, self._write
        dc(0)
        write(b"\x2a")  # columns
        dc(1)
        pack_into(">HH", self._span, 0, box[0], box[2] - 1)
        write(self._span)
        dc(0)
        write(b"\x2b")  # rows
        dc(1)
        pack_into(">HH", self._span, 0, box[1], box[3] - 1)
        write(self._span)
        dc(0)
        write(b"\x2c")
        dc(1)
        write(pixels)

    def _command(self, command: bytes) -> None:
        self._cs(0)
        self._dc(0)
        self._write(command[:1])
        if len(command) > 1:
            self._dc(1)
            self._write(command[1:])
        self._cs(1)

    def _set_light(self, duty: int) -> None:
        self._duty = duty
        self._light.duty_u16(duty)
