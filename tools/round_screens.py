"""Record every screen of a key with the round display, as part of `make screens`.

A recorded sheet is a small likeness, which carries a checksum of each screen's true pixels.
"""

import json
from pathlib import Path
from zlib import crc32

from PIL import Image, ImageDraw
from PIL.PngImagePlugin import PngInfo

from scorekey.drawing.round.items import SIDE
from tools.screens import FOLDER, SCREENS, SHEET, TO_LOOK_AT, key_showing
from wishkey.catalogue import languages
from wishkey.pictures.bitmaps import rendered
from wishkey.sim.round_screen import image_of, memory_of

MODEL = "m5dial"

_ACROSS, _GAP, _COLOURS = 12, 12, 48
_ON_SHEET = [
    "counter",
    "zero",
    "give_next",
    "give_to",
    "rank_middle",
    "give_review",
    "count",
    "won",
]
# A Dial from the front, in a square of 100. Its glass is 32 mm across, and its ring 51.
_BODY = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100">
<linearGradient id="lit" x2=".6" y2="1">
<stop stop-color="#aeb3bd"/><stop offset="1" stop-color="#686d78"/></linearGradient>
<circle cy="1.5" r="47.5" fill="#1d1552" opacity=".2"/><circle r="47" fill="url(#lit)"/>
<circle r="44.6" fill="none" stroke="#4a4e58" stroke-width="4" stroke-dasharray="1.1 2.403"
 opacity=".55"/>
<circle r="41.5" fill="#f07a22"/><circle r="35.5" fill="#c85a10"/><circle r="34.7" fill="#101016"/>
<rect x="-5" y="37.2" width="10" height="2.4" rx="1.2" fill="#fff"/></svg>"""


def drawn(language: str, large: bool) -> dict[str, bytes]:
    return {name: memory_of(key_showing(name, language, large, MODEL).frame()) for name in SCREENS}


def checksums(screens: dict[str, bytes]) -> dict[str, int]:
    return {name: crc32(screen) for name, screen in screens.items()}


def recorded(language: str, large: bool) -> dict[str, int]:
    with Image.open(_path(FOLDER, language, large)) as image:
        return dict(json.loads(image.info["checksums"]))


def sheet(screens: list[bytes], columns: int, ground: str = "#0b0820") -> Image.Image:
    pitch = SIDE + _GAP
    page = Image.new("RGBA", (columns * pitch, -(-len(screens) // columns) * pitch), ground)
    for number, screen in enumerate(screens):
        row, column = divmod(number, columns)
        page.alpha_composite(
            _cut_out(screen), (column * pitch + _GAP // 2, row * pitch + _GAP // 2)
        )
    return page


def dial(screen: bytes) -> Image.Image:
    body = rendered(_BODY, 368)
    body.alpha_composite(_cut_out(screen), ((body.width - SIDE) // 2,) * 2)
    return body


def _cut_out(screen: bytes) -> Image.Image:
    """Return a screen as a disc with a smooth edge."""
    mask, image = Image.new("L", (4 * SIDE, 4 * SIDE)), image_of(screen)
    ImageDraw.Draw(mask).ellipse((3, 3, 4 * SIDE - 4, 4 * SIDE - 4), 255)
    image.putalpha(mask.reduce(4))
    return image


def _path(folder: Path, language: str, large: bool) -> Path:
    return folder / f"round-{language}-{'large' if large else 'normal'}.png"


def main() -> None:
    TO_LOOK_AT.mkdir(parents=True, exist_ok=True)
    for language in languages():
        for large in (False, True):
            screens, notes = drawn(language, large), PngInfo()
            whole = sheet(list(screens.values()), _ACROSS).convert("RGB")
            whole.save(_path(TO_LOOK_AT, language, large), compress_level=1)
            notes.add_text("checksums", json.dumps(checksums(screens)), zip=True)
            likeness = whole.reduce(3).quantize(_COLOURS, Image.Quantize.FASTOCTREE)
            likeness.save(_path(FOLDER, language, large), pnginfo=notes, optimize=True)
    screens = drawn("en", False)
    shown = sheet([screens[name] for name in _ON_SHEET], 4, "#0000")
    shown.save(SHEET.with_name("dial-screens.png"), optimize=True)
    dial(screens["give_to"]).save(SHEET.with_name("dial.png"), optimize=True)


if __name__ == "__main__":
    main()
