"""Letters as pixels. A byte is a column of eight rows, bit 0 on top, as the screen takes it."""

from scorekey.drawing.oled.glyphs import PIXELS, RANGES, SIGNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WIDTH = 6
_SIZE = 2 * WIDTH
_SIGN_CODES = [ord(sign) for sign in SIGNS]


def _index(code: int) -> int:
    skipped = 0
    for low, high in RANGES:
        if low <= code <= high:
            return skipped + code - low
        skipped += high - low + 1
    return skipped + _SIGN_CODES.index(code) if code in _SIGN_CODES else -1


def has_letter(letter: str) -> bool:
    return _index(ord(letter)) >= 0


def strips(text: str) -> tuple[bytes, bytes]:
    """Return a line of text as its upper and its lower page."""
    # MicroPython interns each letter that it takes from a string, which is slow. So go by UTF-8.
    data, at = text.encode("utf-8", "replace"), 0
    upper: list[Any] = list(map(_UPPERS.get, data))
    lower: list[Any] = list(map(_LOWERS.get, data))
    for _ in range(upper.count(None) if len(data) > len(text) else 0):
        at = upper.index(None, at)
        upper[at], lower[at] = _glyph(code_at(data, at)) if data[at] >= 0xC0 else (b"", b"")
    return b"".join(upper), b"".join(lower)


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


def code_at(data: bytes, at: int) -> int:
    """Decode a letter of two or three bytes. The font has none of four."""
    first, second = data[at], data[at + 1] & 0x3F
    if first < 0xE0:
        return (first & 0x1F) << 6 | second
    return (first & 0x0F) << 12 | second << 6 | data[at + 2] & 0x3F if first < 0xF0 else 0


def _glyph(code: int) -> tuple[bytes, bytes]:
    index = _index(code)
    at = _SIZE * (index if index >= 0 else _index(ord("?")))
    return PIXELS[at : at + WIDTH], PIXELS[at + WIDTH : at + _SIZE]


def _cut_ascii(half: int) -> dict[int, bytes]:
    """Return half a glyph for each letter of ASCII, in a dict so that `map` can look it up in C.

    Slicing allocates, and would be most of the cost of a line. Equal halves are kept once.
    """
    kept: dict[bytes, bytes] = {}
    halves = [_glyph(code)[half] for code in range(0x80)]
    return {code: kept.setdefault(one, one) for code, one in enumerate(halves)}


_UPPERS, _LOWERS = _cut_ascii(0), _cut_ascii(1)
