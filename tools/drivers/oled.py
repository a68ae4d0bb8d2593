"""A model of the display controller, written from its datasheets: I2C bytes in, pixels out."""

from scorekey.drawing.oled.frame import PAGES, WIDTH

# Commands that take one argument.
_WITH_ARGUMENT = {0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB}
_ONLY = {"ssd1306": {0x8D, 0x20}, "sh1106": {0xAD}, "ssd1309": {0x20}}
_HARMLESS = {0x2E, 0x40, 0xA4, 0xA6, 0xE3}
_COLUMNS = {"ssd1306": 128, "sh1106": 132, "ssd1309": 128}


class Oled:
    """An SSD1306, SH1106 or SSD1309 in page addressing. `undefined` lists commands it lacks."""

    def __init__(self, chip: str = "ssd1306") -> None:
        self.chip = chip
        self.undefined: list[int] = []
        self.pixels_received = 0  # in bytes, each a column of eight
        self.power_on()

    def power_on(self) -> None:
        # Memory is not cleared by a reset.
        self._memory = [bytearray(b"\xa5" * _COLUMNS[self.chip]) for _ in range(PAGES)]
        self.is_on, self.contrast = False, 0x7F
        self._pump_on = self.chip != "ssd1306"  # an SSD1309's module makes the voltage itself
        self._mirrored = self._rows_reversed = False
        self._page = self._column = 0
        self._awaiting: int | None = None

    def receive(self, transfer: bytes) -> None:
        """Take the bytes of one I2C write, after the address."""
        rest = transfer
        while rest:
            control = rest[0]
            end = 2 if control & 0x80 else len(rest)  # bit 7: one byte, then another control byte
            for byte in rest[1:end]:
                if control & 0x40:
                    self._pixels(byte)
                else:
                    self._command(byte)
            rest = rest[end:]

    def glass(self) -> list[bytes]:
        """Return what is lit, as eight pages, with the module's pins at the top."""
        if not (self.is_on and self._pump_on):
            return [bytes(WIDTH)] * PAGES
        margin = (_COLUMNS[self.chip] - WIDTH) // 2
        pages = [bytes(page[margin : margin + WIDTH]) for page in self._memory]
        if not self._mirrored:
            pages = [page[::-1] for page in pages]
        if not self._rows_reversed:
            pages = [bytes(int(f"{byte:08b}"[::-1], 2) for byte in page) for page in pages[::-1]]
        return pages

    def _pixels(self, byte: int) -> None:
        self._memory[self._page][self._column % _COLUMNS[self.chip]] = byte
        self._column += 1
        self.pixels_received += 1

    def _command(self, byte: int) -> None:
        if self._awaiting is not None:
            self._argument(self._awaiting, byte)
            self._awaiting = None
        elif byte in _WITH_ARGUMENT or byte in _ONLY[self.chip]:
            self._awaiting = byte
        elif byte < 0x10:
            self._column = self._column & 0xF0 | byte
        elif byte < 0x20:
            self._column = (byte & 0x0F) << 4 | self._column & 0x0F
        elif 0xB0 <= byte < 0xB0 + PAGES:
            self._page = byte & 0x07
        elif byte in (0xAE, 0xAF):
            self.is_on = byte == 0xAF
        elif byte in (0xA0, 0xA1):
            self._mirrored = byte == 0xA1
        elif byte in (0xC0, 0xC8):
            self._rows_reversed = byte == 0xC8
        elif byte not in _HARMLESS or (byte == 0x2E and self.chip == "sh1106"):
            self.undefined.append(byte)

    def _argument(self, command: int, value: int) -> None:
        if command == 0x81:
            self.contrast = value
        elif command == 0x8D:
            self._pump_on = bool(value & 0x04)
        elif command == 0xAD:
            self._pump_on = bool(value & 0x01)
        elif command == 0x20 and value != 0x02:
            raise NotImplementedError("only page addressing is modelled")
