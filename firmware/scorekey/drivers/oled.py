"""The SSD1306, SH1106 or SSD1309 screen on I2C. A missing or loose one is never an error."""

from machine import I2C, Pin

from scorekey.clock import elapsed
from scorekey.drawing.oled.frame import Frame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ADDRESSES = (0x3C, 0x3D)
POWER_UP_MS = 100
CHECK_MS = 1000  # how often to look for a missing screen, and to notice a loose one

_COMMANDS = b"\x00"
# Off; clock; 64 rows; no offset; start line; row wiring; precharge; show RAM; not inverted.
_SET_UP = b"\xae\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12\xd9\xf1\xa4\xa6"
# Each chip's own commands, and the column of its memory at which the panel starts.
_CHIPS = {
    "ssd1306": (b"\xdb\x40\x8d\x14\x20\x02\x2e", 0),  # VCOM; pump; page addressing; no scrolling
    "sh1106": (b"\xdb\x40\xad\x8b", 2),  # VCOM; pump; it has only page addressing
    "ssd1309": (b"\xdb\x34\x20\x02\x2e", 0),  # as the first, but it has no pump
}
_UPRIGHT, _UPSIDE_DOWN = b"\xa1\xc8", b"\xa0\xc0"
_BRIGHT, _DIM = b"\x81\xcf", b"\x81\x01"
_ON, _OFF = b"\xaf", b"\xae"
# Three single commands (80) give the page and the column's two halves; then come the pixels (40).
_PLACE = b"\x80\xb0\x80\x00\x80\x10\x40"


class Display:
    def __init__(self, settings: "dict[str, Any]", now_ms: int) -> None:
        self.address = 0  # while no screen answers
        self.is_missing = False  # not known until the screen has had time to power up
        self._sda, self._scl = settings["pins"]["sda"], settings["pins"]["scl"]
        commands, self._offset = _CHIPS[settings["screen"]]
        self._set_up = _SET_UP + commands + (_UPSIDE_DOWN if settings["upside_down"] else _UPRIGHT)
        self._place = bytearray(_PLACE)
        self._shown: Frame | None = None
        self._dim = False
        self._checked_at = now_ms - CHECK_MS + POWER_UP_MS

    def show(self, frame: Frame, dim: bool, now_ms: int) -> None:
        """Bring the screen up to date, sending only what has changed."""
        try:
            if self.address and self._dim and not dim:
                # A screen that lost power for an instant comes back dark and says nothing.
                # Waking is when that would be noticed, so waking sets it up afresh.
                self._start(frame)
            elif self.address and frame is not self._shown:
                self._draw(frame)
            if elapsed(now_ms, self._checked_at) >= CHECK_MS:
                self._checked_at = now_ms
                if not self.address:
                    self._start(frame)
                self._write(_COMMANDS + (_DIM if dim else _BRIGHT))
                self._dim = dim
        except (OSError, ValueError):  # the latter for pins that cannot carry I2C
            self.address, self.is_missing = 0, True

    def draw_more(self) -> bool:
        """Send a piece of what `show` left for later. This screen leaves nothing."""
        return False

    def has_started(self) -> bool:
        """Say whether the first frame is shown, or known to be impossible to show."""
        return bool(self.address or self.is_missing)

    def switch_off(self) -> None:
        """Blank the screen, until a frame is next shown bright."""
        if self.address and not self._dim:
            self._dim = True
            try:
                self._write(_COMMANDS + _OFF)
            except OSError:
                self.address, self.is_missing = 0, True

    def _start(self, frame: Frame) -> None:
        self._bus = I2C(self._sda >> 1 & 1, sda=Pin(self._sda), scl=Pin(self._scl), freq=400_000)
        for address in ADDRESSES:
            self.address = address
            try:
                self._write(_COMMANDS + self._set_up + _BRIGHT)
                break
            except OSError:
                if address == ADDRESSES[-1]:
                    raise
        self._shown, self._dim, self.is_missing = None, False, False
        self._draw(frame)
        self._write(_COMMANDS + _ON)  # last, so that what the memory held is never seen

    def _draw(self, frame: Frame) -> None:
        place = self._place
        for page, column, pixels in frame.changes_from(self._shown):
            column += self._offset
            place[1], place[3], place[5] = 0xB0 | page, column & 0x0F, 0x10 | column >> 4
            self._write(place + pixels)
        self._shown = frame

    def _write(self, data: "bytes | bytearray") -> None:
        if self._bus.writeto(self.address, data) != len(data):  # a refused byte raises nothing
            raise OSError
