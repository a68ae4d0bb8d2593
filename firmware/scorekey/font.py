"""Letters as pixels. A byte is a column of eight rows, bit 0 on top, as the screen takes it."""

from scorekey.glyphs import PIXELS, RANGES, SIGNS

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
    unknown = _index("?")
    starts = [_SIZE * (index if index >= 0 else unknown) for index in map(_index, text)]
    return (
        b"".join([PIXELS[at : at + WIDTH] for at in starts]),
        b"".join([PIXELS[at + WIDTH : at + _SIZE] for at in starts]),
    )


def enlarged(text: str, scale: int, top: int, rows: int) -> list[bytes]:
    """Return the pages of a line drawn `scale` times as large, `rows` rows of it from `top` on.

    `top` is a row of the enlarged line, and may be negative to leave room above.
    """
    pages = [bytearray() for _ in range(rows // 8)]
    for upper, lower in zip(*strips(text)):
        column, tall, dot = upper | lower << 8, 0, (1 << scale) - 1
        while column:
            if column & 1:
                tall |= dot
            column >>= 1
            dot <<= scale
        tall = tall >> top if top >= 0 else tall << -top
        for page in pages:
            page.extend(bytes((tall & 0xFF,)) * scale)
            tall >>= 8
    return [bytes(page) for page in pages]
