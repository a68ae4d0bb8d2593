"""The build guide's pictures, all taken of the same models that the fit check uses."""

from collections.abc import Callable, Iterable

import numpy as np
from manifold3d import Manifold
from PIL import Image, ImageDraw, ImageFont

from hardware import assembly, electronics, openscad, power
from hardware.camera import GLOW, Photo, photograph
from hardware.solids import Body, Point, block, load

INK = "#2b2540"
SHOWN = 1.3
OUTSIDE = ("back", "front", "hood", "knob", "screen", "dial", "nut", "case screws", "Pico")

Pieces = list[tuple[Manifold, str]]


def whole_key() -> Image.Image:
    pieces = _pieces(assembly.assemble(SHOWN), [*OUTSIDE, "USB plug"]) + _lit_words(SHOWN)
    return photograph(pieces, 273, 30, 5).image


def every_side() -> Image.Image:
    large = _pieces(assembly.assemble(SHOWN), OUTSIDE) + _lit_words(SHOWN)
    small = _pieces(assembly.assemble(0.96), OUTSIDE) + _lit_words(0.96)
    views = [
        ("Front, 1.3 inch screen", large, 270, 0),
        ("Front, 0.96 inch screen", small, 270, 0),
        ("Back", large, 270, 180),
        ("What a neighbour sees", large, 145, 60),
        ("Player's side", large, 270, 90),
        ("Far side", large, 90, 90),
        ("Tip", large, 180, 90),
        ("Bow", large, 0, 90),
    ]
    sheet = Image.new("RGB", (1000, 1000), "white")
    for i, (title, pieces, bearing, tilt) in enumerate(views):
        view = photograph(pieces, bearing, tilt, 2.6, (4, 4)).image
        x, y = 250 + i % 2 * 500, (105, 385, 665, 875)[i // 2]
        sheet.paste(view, (x - view.width // 2, y - view.height // 2))
        _write(sheet, (x, y + view.height // 2 + 14), title, "mm")
    return sheet


def exploded() -> Image.Image:
    s, key = openscad.sizes(SHOWN), assembly.assemble(SHOWN)
    lifts = {
        "case screws": -32, "back": 0, "USB plug": 0, "Pico": 34, "Pico screws": 50,
        "hood screws": 38, "strap": 50, "screen": 70, "dial": 52, "front": 118, "hood": 140,
        "nut": 140, "knob": 162,
    }  # fmt: skip
    apart = {name: key[name].moved(z=lift) for name, lift in lifts.items()}
    apart["USB plug"] = key["USB plug"].moved(x=-14)
    photo = photograph(_pieces(apart, apart), 285, 66, 4, (110, 24))
    marks: list[tuple[str, str, Point, int]] = [
        ("knob", "Knob", (12, 0, s.knob_top - 8), 90),
        ("nut", "Dial's nut", (5, 0, s.height + 1), 120),
        ("hood", "Hood", (s.screen_x - 21, 0, s.height + 8), -90),
        ("front", "Front", (s.tip_x + 3, -10, 20), -60),
        ("screen", "Screen", (s.screen_x - 17, 0, s.screen_back + 1), -80),
        ("dial", "Dial", (8, 0, s.dial_top - 7), 90),
        ("strap", "Strap and 2 screws", (s.screen_x - 23, 0, s.ceiling), -60),
        ("Pico", "Pico and 4 screws", (s.pico_x, -8, s.pico_z), -50),
        ("back", "Back", (s.bow_radius, 0, 5), 40),
        ("case screws", "5 screws", (1, -28, 9), 80),
    ]
    for name, words, (x, y, z), reach in marks:
        _label(photo, words, (x, y, z + lifts[name]), (reach, 0))
    return photo.image


def inside_back() -> Image.Image:
    s, key = openscad.sizes(SHOWN), assembly.assemble(SHOWN)
    photo = photograph(_pieces(key, ["back", "Pico", "Pico screws"]), 262, 30, 5, (40, 30))
    _label(photo, "Socket in its cradle", (s.pico_x - 1, 0, s.pico_z), (20, -160))
    _label(photo, "Pins up, 4 screws", (*s.pico_screws[2], s.pico_z + 2), (40, 120))
    return photo.image


def inside_front() -> Image.Image:
    s, key = openscad.sizes(SHOWN), assembly.assemble(SHOWN)
    names = ["front", "screen", "strap", "hood screws", "dial", "hood"]
    photo = photograph(_pieces(key, names), 90, 168, 5, (40, 40))
    _label(photo, "Screen's pins away from the teeth", electronics.screen_pin(s, 1), (25, -75))
    _label(photo, "Strap", (s.screen_x, 0, s.strap_z - 2), (70, 150))
    _label(photo, "Dial's pins toward the screen", electronics.dial_pin(s, 0), (45, 165))
    return photo.image


def wired() -> Image.Image:
    key = assembly.assemble(SHOWN)
    wires = [name for name in key if name.endswith(" wire")]
    names = ["Pico", "screen", "dial", "knob", "USB plug", *wires]
    return photograph(_pieces(key, names) + _lit_words(SHOWN), 262, 52, 5.4).image


def print_bed() -> Image.Image:
    places = {
        "back": (0, 0), "front": (0, 80), "hood": (-56, -66), "strap": (60, -82),
        "knob": (-52, -72), "test-piece": (-28, -88),
    }  # fmt: skip
    paints = {"back": assembly.DEEP_PURPLE, "front": assembly.PURPLE}
    pieces = [
        (
            load(assembly.STL / assembly.stl_name(part, SHOWN)).translate((x, y, 0)),
            paints.get(part, assembly.YELLOW),
        )
        for part, (x, y) in places.items()
    ]
    return photograph(pieces, 270, 35, 4).image


def battery_exploded() -> Image.Image:
    s, key = openscad.sizes(SHOWN), assembly.assemble_on_batteries(SHOWN)
    drops = {
        "back": 0, "front": 0, "hood": 0, "knob": 0, "case screws": 0, "box": -30,
        "box screws": -80, "holder": -98, "lock nut": -122, "door": -142, "door screw": -165,
    }  # fmt: skip
    apart = {name: key[name].moved(z=drop) for name, drop in drops.items()}
    photo = photograph(_pieces(apart, apart), 255, 116, 3.4, (110, 20))
    end = s.holder_x - s.holder[0] / 2
    marks: list[tuple[str, str, Point, int]] = [
        ("back", "Battery back", (s.pico_x + 20, 0, 0), -20),
        ("box", "Box", (s.bay_to, -s.bay_half - s.box_wall, -12), 60),
        ("box screws", "4 screws", (*s.box_screws[0], 0), 80),
        ("holder", "Holder, switch down", (end + 8, -15, s.door_seat - 1), -90),
        ("lock nut", "Lock nut", (*s.door_screw_at, s.door_seat + 4), -60),
        ("door", "Door", (s.bay_to - 8, -10, s.box_bottom), 70),
        ("door screw", "Door's screw", (*s.door_screw_at, s.box_bottom + 4), -60),
    ]
    for name, words, (x, y, z), reach in marks:
        _label(photo, words, (x, y, z + drops[name]), (reach, 70 if name == "back" else 0))
    return photo.image


def battery_inside() -> Image.Image:
    s, key = openscad.sizes(SHOWN), assembly.assemble_on_batteries(SHOWN)
    wires = [name for name in key if name.startswith(("Lever ", "holder's "))]
    names = ["back", "Pico", "Pico screws", "levers", "diode", *wires]
    photo = photograph(_pieces(key, names), 250, 24, 5.6, (20, 40))
    for lever, reach in [(3, (-30, -130)), (1, (170, 190)), (2, (110, 170))]:
        x, y, _ = power.mouth(s, lever, upper=True)
        _label(photo, f"Lever {lever}", (x + 12, y - 1, s.wall + s.lever[1]), reach)
    x, y, z = power.mouth(s, 2, upper=False)
    _label(photo, "Diode's band toward lever 2", (x - 5, y + 1, z), (20, 190))
    _label(photo, "Knot here", (*s.lead_hole[:2], s.wall), (-10, 150))
    _label(photo, "Every jumper over this wall", (s.rest_x, 10, s.rest_top + 4), (-10, -150))
    _label(photo, "Antenna: pegs, no screws", (*s.pico_w_pegs[1], s.pico_z + 2), (-110, -75))
    return photo.image


PICTURES: dict[str, Callable[[], Image.Image]] = {
    "key.png": whole_key,
    "sides.png": every_side,
    "exploded.png": exploded,
    "inside-back.png": inside_back,
    "inside-front.png": inside_front,
    "wired.png": wired,
    "printing.png": print_bed,
    "battery-inside.png": battery_inside,
    "battery-exploded.png": battery_exploded,
}


def _pieces(key: dict[str, Body], names: Iterable[str]) -> Pieces:
    return [piece for name in names for piece in key[name].pieces]


def _lit_words(screen: float) -> Pieces:
    """Sample words on the glass, pixel by pixel."""
    s = openscad.sizes(screen)
    frame = Image.new("1", (128, 64))
    words = "For Maja          1/4\nFloat over the hills\nin a hot-air balloon\nat sunrise"
    ImageDraw.Draw(frame).text((1, 2), words, 1, ImageFont.load_default_imagefont(), spacing=5)
    size, z = s.screen_lit[0] / 128, electronics.glass_top(s)
    dots = [
        block((x - 64) * size, (32 - y) * size, size, size, z, z + 0.02)
        for y, x in np.argwhere(np.asarray(frame))
    ]
    return [(dot.translate((s.screen_x, s.screen_lit_offset, 0)), GLOW) for dot in dots]


def _label(photo: Photo, words: str, point: Point, reach: tuple[int, int]) -> None:
    x, y = (round(value) for value in photo.locate(point))
    end = (x + reach[0], y + reach[1])
    pen = ImageDraw.Draw(photo.image)
    pen.line([(x, y), end], INK, 2)
    pen.circle((x, y), 4, "white", INK, 2)
    if reach[0] > 0:
        _write(photo.image, (end[0] + 6, end[1]), words, "lm")
    else:
        _write(photo.image, (end[0] - 6, end[1]), words, "rm")


def _write(image: Image.Image, at: tuple[int, int], words: str, anchor: str) -> None:
    # Pillow's own font, which is the same on every machine.
    ImageDraw.Draw(image).text(at, words, INK, ImageFont.load_default(19), anchor)
