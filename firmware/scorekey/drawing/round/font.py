"""Smooth letters. Their pixels stay in flash, in the file that `make font` writes.

The file begins with the place of each section, in four bytes. A font's section has the number of
its slots, each slot's width, and where each glyph starts, in pairs of bytes from the section's
start. A glyph is its 4-bit pixels, and then its left + PAD, top, width and height.
"""

from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

FILE = __file__[: __file__.rfind("font.")] + "glyphs.bin"
PAD = 2  # by which a letter may overhang on either side

# Latin-1 has the first 256 slots, and these follow.
SIGNS = "★•←→↓↻✓▲♥✦◆●–—‘’‚“”„…€Ґґ"
RANGES = ((0x100, 0x17F), (0x218, 0x21B), (0x386, 0x3CE), (0x400, 0x45F))
STAR = 256
NUMBERS, NAMES, EMBLEMS = 8, 9, 10  # the sections after the fonts

_SIGN_CODES = [ord(sign) for sign in SIGNS]


def slots_of(text: str) -> "Sequence[int]":
    # MicroPython interns each letter that it takes from a string, which is slow. So go by UTF-8.
    data = text.encode("utf-8", "replace")
    if len(data) == len(text):
        return data
    slots, code, missing = [], 0, 0
    for byte in data:
        if byte < 0x80:
            slots.append(byte)
        elif byte >= 0xC0:
            missing = 1 if byte < 0xE0 else 2 if byte < 0xF0 else 3
            code = byte & 0x3F >> missing
        else:
            code, missing = code << 6 | byte & 0x3F, missing - 1
            if not missing:
                slots.append(code if code < 256 else _slot(code))
    return slots


def _slot(code: int) -> int:
    if code in _SIGN_CODES:
        return 256 + _SIGN_CODES.index(code)
    skipped = 256 + len(_SIGN_CODES)
    for low, high in RANGES:
        if low <= code <= high:
            return skipped + code - low
        skipped += high - low + 1
    return ord("?")


def read(place: int, size: int) -> bytes:
    with open(FILE, "rb") as file:
        file.seek(place)
        return file.read(size)


def place_of(section: int) -> int:
    return int.from_bytes(read(4 * section, 4), "little")


class Font:
    """A line is `height` rows, of which `above` are above the baseline."""

    widths = b""  # by slot; a font takes no heap until it first measures

    def __init__(self, section: int, height: int, above: int) -> None:
        self.section, self.height, self.above = section, height, above

    def measure(self, text: str) -> list[int]:
        """Return each letter's width."""
        return self.widths_of(slots_of(text))

    def widths_of(self, slots: "Sequence[int]") -> list[int]:
        widths = self.widths or self._load()
        return [widths[slot] for slot in slots]

    def has(self, text: str) -> bool:
        return max(slots_of(text) or b"\0") < len(self.widths or self._load())

    def _load(self) -> bytes:
        self.place = place_of(self.section)
        count = int.from_bytes(read(self.place, 2), "little")
        self.starts = array("H", read(self.place + 2 + count, 2 * count + 2))
        self.widths = read(self.place + 2, count)
        return self.widths


SMALL, TEXT, LARGE = Font(0, 20, 15), Font(1, 24, 19), Font(2, 30, 24)
TITLE, LARGE_TITLE = Font(3, 26, 20), Font(4, 30, 24)  # only Latin-1 and SIGNS
DIGITS, HUGE_DIGITS = Font(5, 14, 14), Font(6, 52, 51)
SHAPES = Font(7, 0, 0)  # each as high as it is wide
