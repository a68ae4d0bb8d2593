"""Pictures for a key's round screen: each emoji is a piece with 16 colours of its own.

A piece is its left, top, width and height in a byte each, its palette, and its 4-bit pixels. Its
edges are blended with the colour that the key will draw behind it.
"""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from scorekey.drawing.round import colours
from scorekey.drawing.round.cards import RIBBON
from scorekey.drawing.round.items import MIDDLE
from shared_rules.pictures import LARGEST
from wishkey.pictures.emoji import emoji_of, emoji_svg

FACE_SIDES = (58, 42), (28, 22)  # of the disc and its emoji: in a notice, and beside a name

_SIDES = {1: (64,), 2: (60, 46), 3: (62, 44, 38)}  # the subject first; all shrink until they fit
_DRAWN_AT = 192
_FAINTEST = 24  # of 255; anything fainter is left clear


@lru_cache(maxsize=512)
def wish_bitmap(picture: str, category: str | None) -> bytes:
    """Stand a picture's emoji side by side above a card's ribbon, the subject in the middle."""
    found, tint = emoji_of(picture), colours.of_category(category)[1]
    if not found:
        return b""
    shrink = 0
    while True:
        sides = [side - shrink for side in _SIDES[len(found)]]
        images = [_cropped(_drawn(emoji, side)) for emoji, side in zip(found, sides, strict=True)]
        if sum(36 + (one.width + 1) // 2 * one.height for one in images) <= LARGEST:
            break
        shrink += 1
    row = images[2:] + images[:2]
    x, bitmap = MIDDLE - (sum(one.width + 3 for one in row) - 3) // 2, b""
    for image in row:
        lift = (sides[0] - image.height) // (2 if image is images[0] else 5)
        bitmap += piece(image, x, RIBBON - 4 - lift - image.height, tint)
        x += image.width + 3
    return bitmap


@lru_cache(maxsize=64)
def face_bitmap(emoji: str, colour: str) -> bytes:
    """Draw a face in both its sizes. The key draws the disc behind it."""
    return b"".join(
        emoji_piece(emoji, side, (disc - side) // 2, colours.of_player(colour))
        for disc, side in FACE_SIDES
    )


def emoji_piece(emoji: str, side: int, inset: int, ground: int) -> bytes:
    return piece(_drawn(emoji, side), inset, inset, ground)


def piece(image: Image.Image, left: int, top: int, ground: int) -> bytes:
    flat = Image.new("RGB", image.size, f"#{ground:06x}")
    flat.paste(image, mask=image)
    rgb, alpha = flat.tobytes(), image.getchannel("A").tobytes()
    seen = [at for at, opacity in enumerate(alpha) if opacity >= _FAINTEST]
    dots = Image.frombytes("RGB", (len(seen), 1), b"".join(rgb[3 * at : 3 * at + 3] for at in seen))
    reduced = dots.quantize(15, Image.Quantize.MAXCOVERAGE, kmeans=1)
    values = bytes(reduced.getpalette() or ()).ljust(45, b"\0")
    shades = [colours.packed(int.from_bytes(values[at : at + 3])) for at in range(0, 45, 3)]
    palette = [colours.CLEAR] + [0 if shade == colours.CLEAR else shade for shade in shades]
    indexes = bytearray(len(alpha))
    for at, index in zip(seen, reduced.tobytes(), strict=True):
        indexes[at] = index + 1
    nibbles = Image.frombytes("P", image.size, bytes(indexes)).tobytes("raw", "P;4")
    head = bytes([left, top, *image.size]) + b"".join(one.to_bytes(2, "little") for one in palette)
    return head + nibbles


def rendered(svg: str, side: int) -> Image.Image:
    from resvg_py import svg_to_bytes  # only a table with a round screen needs it

    png = svg_to_bytes(svg, width=side, height=side, skip_system_fonts=True)
    return Image.open(BytesIO(png)).convert("RGBA")


def _drawn(emoji: str, side: int) -> Image.Image:
    return _large(emoji).resize((side, side), Image.Resampling.HAMMING)


@lru_cache(maxsize=4)
def _large(emoji: str) -> Image.Image:
    return rendered(emoji_svg(emoji), _DRAWN_AT)


def _cropped(image: Image.Image) -> Image.Image:
    return image.crop(image.getchannel("A").point(lambda one: one >= _FAINTEST).getbbox())
