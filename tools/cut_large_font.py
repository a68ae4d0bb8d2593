"""Cut the key's large font from Roboto Condensed: `make font`.

It needs Debian's fonts-roboto-unhinted, and fonts-dejavu-core for the signs that Roboto lacks.
"""

import sys
from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from scorekey.drawing.oled.glyphs import RANGES, SIGNS
from scorekey.drawing.oled.large.font import block_of

FONTS = Path("/usr/share/fonts/truetype")
TARGET = Path(__file__).parent.parent / "firmware/scorekey/drawing/oled/large"

_LETTERS = "roboto/unhinted/RobotoCondensed-Regular.ttf", 18
_SYMBOLS = "dejavu/DejaVuSans.ttf", 15
_AS_SYMBOLS = dict(zip("←→↓↻✓★▲♥✦◆●", "←→↓↻✓★▲♥✦◆○", strict=True))
# Two pages hold a line. Its last row stays dark, so that a g never touches the line below.
_ABOVE, _BELOW = 13, 2
_SPACE = 5
_CANVAS, _BASELINE = 40, 26

_HEADING = '''"""Large letters. Written by `make font`; do not edit.

Roboto Condensed, copyright Google Inc., made into pixels and changed to fit 16 rows. It is under
the Apache License 2.0, in LICENSE.txt beside this file. Arrows and symbols are among DejaVu Sans'
additions to Bitstream Vera, which are in the public domain.
"""
'''


def columns(letter: str, font: ImageFont.FreeTypeFont) -> list[int]:
    """Return a letter's columns, bit 0 on top, and the dark one that follows it."""
    canvas = Image.new("1", (_CANVAS, _CANVAS))
    # Pillow rounds a line's baseline by its tallest letter, so each has the same ones, off canvas.
    line = letter + " " * _CANVAS + "Ǻ|g"
    ImageDraw.Draw(canvas).text((8, _BASELINE), line, fill=1, font=font, anchor="ls")
    box = canvas.getbbox()
    if box is None:
        return [0] * _SPACE
    left, top, right, bottom = box
    rows = [
        [bool(canvas.getpixel((x, y))) for x in range(left, right)]
        for y in range(min(top, _BASELINE - _ABOVE), max(bottom, _BASELINE))
    ]
    above = len(rows) - max(0, bottom - _BASELINE)
    rows = _squeezed(rows[:above], _ABOVE) + rows[above:]
    del rows[_ABOVE + _BELOW - 1 : -1]  # a tail keeps its root, and the end that tells g from q
    return [sum(row[x] << y for y, row in enumerate(rows)) for x in range(right - left)] + [0]


def _squeezed(rows: list[list[bool]], height: int) -> list[list[bool]]:
    """Drop the rows that are most like the one above them, the lowest first."""
    rows = list(rows)
    while len(rows) > height:
        unlike = {
            y: sum(a != b for a, b in zip(rows[y], rows[y - 1], strict=True))
            for y in range(len(rows) - 1, 0, -1)
        }
        del rows[min(unlike, key=unlike.__getitem__)]
    return rows


def cut(fonts: Path) -> dict[str, str]:
    """Return each block's module, by its name."""
    letters, symbols = (
        ImageFont.truetype(fonts / name, size, layout_engine=ImageFont.Layout.BASIC)
        for name, size in (_LETTERS, _SYMBOLS)
    )
    blocks = {block_of(0): {chr(code): list[int]() for code in range(0x80)}}
    for one in [chr(code) for low, high in RANGES for code in range(low, high + 1)] + list(SIGNS):
        drawn = columns(_AS_SYMBOLS[one], symbols) if one in _AS_SYMBOLS else columns(one, letters)
        blocks.setdefault(block_of(ord(one)), {})[one] = drawn
    return {name: _module(glyphs) for name, glyphs in blocks.items()}


def _module(glyphs: dict[str, list[int]]) -> str:
    every = [column for glyph in glyphs.values() for column in glyph]
    starts = list(accumulate(map(len, glyphs.values()), initial=0))
    numbers = _in_lines([f"{start}, " for start in starts], 12)
    text = _HEADING + "\n# fmt: off\nSTARTS = (\n"
    text += "".join(f"    {line.rstrip()}\n" for line in numbers) + ")\n"
    letters = _in_lines([f"\\u{ord(letter):04x}" for letter in glyphs], 14)
    text += 'LETTERS = "\\\n' + "\\\n".join(letters) + '"\n'
    for name, values in (
        ("WIDTHS", map(len, glyphs.values())),
        ("UPPER", (column & 0xFF for column in every)),
        ("LOWER", (column >> 8 for column in every)),
    ):
        lines = _in_lines([f"\\x{value:02x}" for value in values], 24)
        text += f'{name} = b"\\\n' + "\\\n".join(lines) + '"\n'
    return text


def _in_lines(items: list[str], each: int) -> list[str]:
    return ["".join(items[at : at + each]) for at in range(0, len(items), each)]


if __name__ == "__main__":
    for block, source in cut(Path(sys.argv[1]) if sys.argv[1:] else FONTS).items():
        (TARGET / f"{block}.py").write_text(source, encoding="utf-8")
