"""A model of the round screen's controller: SPI bytes in, pixels out."""

from array import array

from PIL import Image

from wishkey.sim.round_screen import image_of

SIDE = 240

# How many bytes follow each command, for those that are modelled or known to be harmless.
_ARGUMENTS = {
    0x10: 0, 0x11: 0, 0x20: 0, 0x21: 0, 0x28: 0, 0x29: 0, 0x2A: 4, 0x2B: 4, 0x35: 0, 0x36: 1,
    0x3A: 1, 0x66: 10, 0x67: 10, 0x74: 7, 0x98: 2, 0xB6: 2, 0xC3: 1, 0xC4: 1, 0xC9: 1, 0xEF: 0,
    0xF0: 6, 0xF1: 6, 0xF2: 6, 0xF3: 6, 0xFE: 0,
}  # fmt: skip
_WRITE = 0x2C
_ROWS_REVERSED, _COLUMNS_REVERSED, _EXCHANGED, _BLUE_FIRST = 0x80, 0x40, 0x20, 0x08
_WAKING_MS = 120


class Gc9a01:
    """The controller behind a usual panel, which is mirrored, inverted, and has blue first.

    `faults` lists whatever was sent that the controller would not take.
    """

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.pixels_received = 0
        self.memory = array("H", b"\xa5\x5a" * SIDE * SIDE)  # which a reset does not clear
        self.reset(0)

    def reset(self, now_ms: float) -> None:
        self.is_awake = self.is_on = self._is_inverted = False
        self._registers = {0x2A: b"\0\0\0\xef", 0x2B: b"\0\0\0\xef", 0x36: b"\0", 0x3A: b"\x66"}
        self._command, self._data, self._written = 0xFE, b"", 0
        self._ready_at = now_ms + _WAKING_MS

    def receive(self, is_data: bool, transfer: bytes, now_ms: float) -> None:
        """Take bytes that came while chip select was low. `is_data` is the level of DC."""
        if not is_data:
            for command in transfer:
                self._begin(command, now_ms)
        elif self._command == _WRITE:
            self._write(self._data + transfer)
        else:
            self._data += transfer
            self._registers[self._command] = self._data

    def glass(self) -> Image.Image:
        """Return what the panel shows, given its backlight."""
        if not (self.is_on and self.is_awake):
            return image_of(bytes(2 * SIDE * SIDE))
        pixels = self.memory.tobytes()
        if not self._is_inverted:
            pixels = pixels.translate(bytes(range(255, -1, -1)))
        image = image_of(pixels).transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._registers[0x36][0] & _BLUE_FIRST:
            return image
        return Image.merge("RGB", image.split()[::-1])

    def _begin(self, command: int, now_ms: float) -> None:
        if len(self._data) != _ARGUMENTS.get(self._command, 0):
            self.faults.append(f"{self._command:02X} had {len(self._data)} bytes")
        self._command, self._data, self._written = command, b"", 0
        if command in (0x10, 0x11, 0x29) and now_ms < self._ready_at:
            self.faults.append(f"{command:02X} came too soon")
        elif command in (0x10, 0x11):
            self.is_awake, self._ready_at = command == 0x11, now_ms + _WAKING_MS
        elif command in (0x28, 0x29):
            self.is_on = command == 0x29
        elif command in (0x20, 0x21):
            self._is_inverted = command == 0x21
        elif command == _WRITE and self._registers[0x3A][0] & 7 != 5:
            self.faults.append("pixels are not set to 16 bits")
        elif command != _WRITE and command not in _ARGUMENTS:
            self.faults.append(f"{command:02X} is unknown")

    def _write(self, data: bytes) -> None:
        """Fill the window row by row, and keep half a pixel for the next transfer."""
        whole = len(data) & ~1
        pixels, self._data = array("H", data[:whole]), data[whole:]
        (left, right), (top, bottom) = self._span(0x2A), self._span(0x2B)
        width = right + 1 - left
        if max(right, bottom) >= SIDE or self._written + len(pixels) > width * (bottom + 1 - top):
            self.faults.append("pixels fell outside the window")
            return
        self.pixels_received += len(pixels)
        step, done = self._address(1, 0) - self._address(0, 0), 0
        while done < len(pixels):
            row, column = divmod(self._written, width)
            count = min(width - column, len(pixels) - done)
            start = self._address(left + column, top + row)
            end = start + count * step
            self.memory[start : end if end >= 0 else None : step] = pixels[done : done + count]
            done, self._written = done + count, self._written + count

    def _span(self, register: int) -> tuple[int, int]:
        value = self._registers[register]
        return int.from_bytes(value[:2]), int.from_bytes(value[2:])

    def _address(self, x: int, y: int) -> int:
        order = self._registers[0x36][0]
        column, row = (y, x) if order & _EXCHANGED else (x, y)
        column = SIDE - 1 - column if order & _COLUMNS_REVERSED else column
        return SIDE * (SIDE - 1 - row if order & _ROWS_REVERSED else row) + column
