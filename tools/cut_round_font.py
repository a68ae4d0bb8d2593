"""Cut the round screen's letters from the pages' fonts, and draw its shapes: `make font`."""

from array import array
from importlib.resources import files
from itertools import accumulate
from math import cos, pi, sin
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from scorekey.drawing.round import colours, font, items, notices
from scorekey.drawing.round.canvas import LARGEST_GLYPH
from scorekey.drawing.round.font import PAD, Font
from scorekey.drawing.round.ring import CELL_WIDTH
from shared_rules.scoring import RING
from wishkey.pictures.bitmaps import FACE_SIDES, emoji_piece, rendered

Glyph = tuple[int, Image.Image]  # its width, and its line with PAD more on either side

_PLAIN = "font_source_sans_pro", "SourceSansPro-Semibold"
_ROUNDED = "font_fredoka_one", "FredokaOne-Regular"
_WESTERN = "".join(map(chr, range(256))) + font.SIGNS
_ALL = _WESTERN + "".join(chr(code) for low, high in font.RANGES for code in range(low, high + 1))
_DIGITS = "\0" * ord("0") + "0123456789"
_FONTS = {
    font.SMALL: (_PLAIN, 17, _ALL),
    font.TEXT: (_PLAIN, 21, _ALL),
    font.LARGE: (_PLAIN, 27, _ALL),
    font.TITLE: (_ROUNDED, 22, _WESTERN[:-2]),
    font.LARGE_TITLE: (_ROUNDED, 26, _WESTERN[:-2]),
    font.DIGITS: (_ROUNDED, 19, _DIGITS),
    font.HUGE_DIGITS: (_ROUNDED, 70, _DIGITS),
}
_STAND_INS = {"ſ": "f", "\xad": "-", "¯": "-"}
# The notices that have each emblem, unless they have a player's face.
_EMBLEMS = {
    "✨": "",
    "👋": "hello join away audience table",
    "🎁": "give_intro give_next give_again give_other gave undo_gifts rank_intro reveal",
    "⭐": "ranked undo_stars news counted result points_result",
    "💬": "floor speak shared",
    "🤔": "choose speak_guessing zero_wrong count_wrong tally_impossible forget_warning",
    "🎉": "start rematch placed",
    "🥁": "finale",
    "🏆": "won won_together beat_deck",
    "🃏": "deck_won",
    "⏳": "ready refused_still_writing wifi_joining",
    "💻": "spare update refused refused_storage",
    "🔎": "no_laptop wifi_no_laptop wifi_unanswered",
    "🧹": "forgotten",
    "🙈": "crashed not_forgotten wifi_broken",
    "📡": "wifi_linked wifi_refused wifi_no_network wifi_no_address wifi_weak",
    "🪫": "wifi_battery",
}


def _solid(path: str, rounding: int = 10) -> str:
    return f'<path d="{path}" stroke-width="{rounding}"/>'


def _stroked(path: str) -> str:
    return f'<path d="{path}" fill="none" stroke-width="15"/>'


_POINTS = [(21 if n % 2 else 46, n * pi / 5) for n in range(10)]
_DISC = '<circle cx="50" cy="50" r="50" stroke="none"/>'
# In a square of 100
_SIGNS = {
    "★": _solid("M" + " ".join(f"{50 + r * sin(a)} {54 - r * cos(a)}" for r, a in _POINTS) + "Z"),
    "←": _stroked("M88 52H14M44 20 12 52 44 84"),
    "→": _stroked("M12 52H86M56 20 88 52 56 84"),
    "↓": _stroked("M50 14V88M18 58 50 90 82 58"),
    "↻": _stroked("M84 68A36 36 0 1 1 76 28") + _solid("M92 10V44H58Z", 8),
    "✓": _stroked("M12 56 38 82 88 22"),
    "▲": _solid("M50 14 92 88H8Z"),
    "♥": _solid("M50 90C-22 42 22-8 50 32 78-8 122 42 50 90Z", 6),
    "✦": _solid("M50 5Q58 44 96 52 58 60 50 97 42 60 4 52 42 44 50 5Z", 6),
    "◆": _solid("M50 9 93 52 50 95 7 52Z"),
    "●": '<circle cx="50" cy="52" r="40" stroke="none"/>',
}
_SHAPES = {
    items.FACE: (FACE_SIDES[0][0], _DISC),
    items.SMALL_FACE: (FACE_SIDES[1][0], _DISC),
    items.MARKER: (30, _DISC),
    items.WINDOW: (42, _DISC),
    items.ARROW: (58, _solid("M50 6 88 48H62V94H38V48H12Z", 8)),
    items.LETTER_F: (58, _stroked("M30 90V10H76M30 48H64")),
    **{
        letter: (18, f'<circle cx="{x}" cy="{y}" r="100" stroke="none"/>')
        for letter, x, y in zip(items.CORNERS, (100, 0, 100, 0), (100, 100, 0, 0), strict=True)
    },
    **{letter: (44, _SIGNS[sign]) for letter, sign in zip(items.SYMBOLS, "▲♥✦◆●", strict=True)},
}


def _shape(shapes: str, side: int) -> Image.Image:
    style = 'stroke="#000" stroke-linejoin="round" stroke-linecap="round"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" {style}>{shapes}</svg>'
    return rendered(svg, side).getchannel("A")


def _letter(letter: str, cut: Font, face: ImageFont.FreeTypeFont) -> Glyph:
    if not letter.isprintable() and letter not in "\xa0\xad":
        return 0, Image.new("L", (1, 1))
    if letter in _SIGNS:
        side = round(face.size * (0.9 if letter == "★" else 0.8))
        image = Image.new("L", (side + 2 + 2 * PAD, cut.height))
        image.paste(_shape(_SIGNS[letter], side), (PAD + 1, cut.above + 1 + (letter == "★") - side))
        return side + 2, image
    letter, margin = _STAND_INS.get(letter, letter), cut.height
    width = round(face.getlength(letter)) + (3 if letter == "•" else 0)
    image = Image.new("L", (width + 2 * margin, 3 * margin))
    at = margin + (1 if letter == "•" else 0), margin + cut.above
    ImageDraw.Draw(image).text(at, letter, fill=255, font=face, anchor="ls")
    # What reaches beyond its line, such as the ring on Å, is squeezed into it.
    box = image.getbbox() or (margin,) * 4
    left, right = min(box[0], margin - PAD), max(box[2], margin + width + PAD)
    above = image.crop((left, min(box[1], margin), right, at[1]))
    below = image.crop((left, at[1], right, max(box[3], margin + cut.height)))
    line = Image.new("L", (width + 2 * PAD, cut.height))
    line.paste(above.resize((line.width, cut.above)))
    if cut.height > cut.above:
        line.paste(below.resize((line.width, cut.height - cut.above)), (0, cut.above))
    return width, line


def _letters(cut: Font) -> list[Glyph]:
    (package, name), size, letters = _FONTS[cut]
    path = str(files(package) / f"files/{name}.ttf")
    face = ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
    return [_letter(letter, cut, face) for letter in letters]


def _record(image: Image.Image) -> bytes:
    levels = image.point(lambda value: (value + 8) // 17)
    if not (box := levels.getbbox()):
        return b""
    ink = levels.crop(box)
    data = Image.frombytes("P", ink.size, ink.tobytes()).tobytes("raw", "P;4")
    record = data + bytes(len(data) % 2) + bytes([*box[:2], *ink.size])
    assert len(record) <= LARGEST_GLYPH
    return record


def _section(glyphs: list[Glyph]) -> bytes:
    glyphs = glyphs + [(0, Image.new("L", (1, 1)))] * (len(glyphs) % 2)  # so that starts are even
    records = [_record(image) for _, image in glyphs]
    starts = accumulate(map(len, records), initial=3 * len(glyphs) + 4)
    head = len(glyphs).to_bytes(2, "little") + bytes(width for width, _ in glyphs)
    return head + array("H", [start // 2 for start in starts]).tobytes() + b"".join(records)


def _numbers() -> bytes:
    """Return the ring's numbers as finished pixels."""
    digits, cells = _letters(font.DIGITS), b""
    for number in range(RING):
        glyphs = [digits[ord(digit)] for digit in str(number)]
        cell = Image.new("L", (CELL_WIDTH, font.DIGITS.height))
        x = CELL_WIDTH // 2 - sum(width for width, _ in glyphs) // 2 - PAD
        for width, image in glyphs:
            cell.paste(255, (x, 0), image)
            x += width
        shades = (
            colours.mixed(colours.VIOLET, colours.SOFT, (v + 8) // 16) for v in cell.tobytes()
        )
        cells += b"".join(colours.packed(shade).to_bytes(2, "little") for shade in shades)
    return cells


def cut() -> bytes:
    shapes = [(0, Image.new("L", (1, 1)))] * (ord(max(_SHAPES)) + 1)
    for letter, (side, drawing) in _SHAPES.items():
        shapes[ord(letter)] = side, _shape(drawing, side)
    sections = {one.section: _section(_letters(one)) for one in _FONTS} | {
        font.SHAPES.section: _section(shapes),
        font.NUMBERS: _numbers(),
        font.NAMES: "".join(f" {names} \n" for names in _EMBLEMS.values()).encode(),
        font.EMBLEMS: b"".join(
            emoji_piece(emoji, notices.EMBLEM_SIDE, 0, colours.NIGHT) for emoji in _EMBLEMS
        ),
    }
    parts = [sections[number] for number in range(len(sections))]
    places = accumulate(map(len, parts[:-1]), initial=4 * len(parts))
    return b"".join([*(place.to_bytes(4, "little") for place in places), *parts])


if __name__ == "__main__":
    Path(font.FILE).write_bytes(cut())
