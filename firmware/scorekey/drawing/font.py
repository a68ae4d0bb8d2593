"""Letters as pixels. A byte is a column of eight rows, bit 0 on top, as the screen takes it."""

from scorekey.drawing.glyphs import PIXELS, RANGES, SIGNS

WIDTH = 6
_SIZE = 2 * WIDTH


def _index(letter: str) -> int:
    code, skipped = ord(letter), 0
    for low, high in RANGES:
        if low <= code <= high:
            return skipped + code - low
        skipped += high - low + 1
    found = SIGNS.find(letter)
    return skipped + found if found >= 0 else -1


def has_letter(letter: str) -> bool:
    return _index(letter) >= 0


def strips(text: str) -> tuple[bytes, bytes]:
    """Return a line of text as its upper and its lower page."""
    # MicroPython interns each letter that it takes from a string, which is slow. So go by the
    # first byte of each letter in UTF-8, and take only the rare ones from the string.
    firsts = [byte for byte in text.encode("utf-8", "replace") if byte & 0xC0 != 0x80]
    glyphs = [_ASCII.get(first) or _glyph(text[at]) for at, first in enumerate(firsts)]
    return b"".join([glyph[0] for glyph in glyphs]), b"".join([glyph[1] for glyph in glyphs])


def enlarged(text: str, scale: int, top: int, rows: int) -> list[bytes]:
    """Return the pages of a line drawn `scale` times as large, `rows` rows of it from `top` on.

    `top` is a row of the enlarged line, and may be negative to leave room above.
    """
    columns = [upper | lower << 8 for upper, lower in zip(*strips(text))]
    tall = {column: _stretched(column, scale, top, rows) for column in set(columns)}
    wide = [tall[column] for column in columns for _ in range(scale)]
    return [bytes([column[page] for column in wide]) for page in range(rows // 8)]


def _stretched(column: int, scale: int, top: int, rows: int) -> bytes:
    tall, dot = 0, (1 << scale) - 1
    while column:
        if column & 1:
            tall |= dot
        column >>= 1
        dot <<= scale
    tall = tall >> top if top >= 0 else tall << -top
    return (tall & (1 << rows) - 1).to_bytes(rows // 8, "little")


def _glyph(letter: str) -> tuple[bytes, bytes]:
    at = _SIZE * _index(letter if has_letter(letter) else "?")
    return PIXELS[at : at + WIDTH], PIXELS[at + WIDTH : at + _SIZE]


def _cut_ascii() -> dict[int, tuple[bytes, bytes]]:
    """Slicing allocates, and would be most of the cost of a line. Equal halves are kept once."""
    halves: dict[bytes, bytes] = {}
    glyphs = {}
    for code in range(ord(" "), ord("z") + 1):
        upper, lower = _glyph(chr(code))
        glyphs[code] = halves.setdefault(upper, upper), halves.setdefault(lower, lower)
    return glyphs


_ASCII = _cut_ascii()
