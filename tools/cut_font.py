"""Cut the key's font from misc-fixed 6x13 (Debian's xfonts-base): `make font`."""

import gzip
import struct
import sys
from pathlib import Path

SOURCE = Path("/usr/share/fonts/X11/misc/6x13.pcf.gz")
TARGET = Path(__file__).parent.parent / "firmware/scorekey/drawing/oled/glyphs.py"

# ASCII comes first because the key searches in this order.
RANGES = [(0x20, 0x7E), (0xA1, 0x17F), (0x218, 0x21B), (0x386, 0x3CE), (0x400, 0x45F)]
SIGNS = "Ґґ–—‘’‚“”„…€←→↓↻✓★▲♥✦◆●"
WIDTH, TOP = 6, 1  # a 13-row glyph starts on row 1 of its two 8-row pages

# The category symbols must differ at a glance, which the font's own do not at this size.
DRAWN = {
    "▲": ["..#..", "..#..", ".###.", ".###.", "#####", "#####", "....."],
    "♥": [".#.#.", "#####", "#####", "#####", ".###.", "..#..", "....."],
    "✦": ["..#..", "..#..", "..#..", "##.##", "..#..", "..#..", "..#.."],
    "◆": ["..#..", "..#..", ".###.", "#####", ".###.", "..#..", "..#.."],
    "●": [".....", ".###.", "#...#", "#...#", "#...#", ".###.", "....."],
    "★": ["..#..", "..#..", "#####", ".###.", ".###.", "##.##", "#...#"],
}
DRAWN_TOP = 3

_BITMAPS, _ENCODINGS = 8, 32


def read_pcf(data: bytes) -> dict[int, list[int]]:
    """Return each code point's rows, leftmost pixel in bit 7.

    Pillow's PCF reader stops at 256 code points. This one reads only the layout that Debian
    builds: big-endian, rows padded to four bytes, every glyph a full cell.
    """
    (count,) = struct.unpack_from("<i", data, 4)
    tables = {kind: at for kind, _, _, at in struct.iter_unpack("<4i", data[8 : 8 + 16 * count])}
    (glyphs,) = struct.unpack_from(">i", data, tables[_BITMAPS] + 4)
    offsets = struct.unpack_from(f">{glyphs}i", data, tables[_BITMAPS] + 8)
    bitmaps = tables[_BITMAPS] + 8 + 4 * glyphs + 16
    low, high, first, last = struct.unpack_from(">4H", data, tables[_ENCODINGS] + 4)
    codes = [row << 8 | col for row in range(first, last + 1) for col in range(low, high + 1)]
    indices = struct.unpack_from(f">{len(codes)}H", data, tables[_ENCODINGS] + 14)
    return {
        code: list(data[bitmaps + offsets[index] :][: 13 * 4 : 4])
        for code, index in zip(codes, indices, strict=True)
        if index != 0xFFFF
    }


def pages(rows: list[int]) -> bytes:
    """Return a glyph as the screen takes it: six bytes of upper page, then six of lower."""
    columns = [
        sum((row >> (7 - x) & 1) << (y + TOP) for y, row in enumerate(rows)) for x in range(WIDTH)
    ]
    return bytes(column & 0xFF for column in columns) + bytes(column >> 8 for column in columns)


def cut(source: Path) -> str:
    font = read_pcf(gzip.decompress(source.read_bytes()))
    for sign, art in DRAWN.items():
        rows = [int(row.replace(".", "0").replace("#", "1"), 2) << 3 for row in art]
        font[ord(sign)] = [0] * (DRAWN_TOP + 1) + rows
    codes = [code for low, high in RANGES for code in range(low, high + 1)] + list(map(ord, SIGNS))
    data = b"".join(pages(font.get(code, font[ord("?")])) for code in codes)
    lines = [
        "".join(f"\\x{byte:02x}" for byte in data[at : at + 12]) for at in range(0, len(data), 12)
    ]
    # One long literal a line would not fit; thousands of joined ones are slow to compile.
    body = "\\\n".join("".join(lines[at : at + 2]) for at in range(0, len(lines), 2))
    return (
        '"""The key\'s letters. Written by `make font`; do not edit.\n\n'
        "Cut from misc-fixed 6x13, as packaged in Debian's xfonts-base, whose licence reads:\n"
        '"Public domain font. Share and enjoy."\n"""\n\n'
        f"RANGES = {tuple(RANGES)}\n"
        f'SIGNS = "{SIGNS}"\n'
        f'PIXELS = b"\\\n{body}"\n'
    )


if __name__ == "__main__":
    TARGET.write_text(cut(Path(sys.argv[1]) if sys.argv[1:] else SOURCE), encoding="utf-8")
