"""Every built file: how it is made, and how to tell whether a copy of it is current.

Copies are compared by what they show. Their bytes depend on the versions of OpenSCAD and Graphviz
and on the machine's fonts.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from hardware import assembly, openscad, pictures, pin_picture, solids, wiring

IMAGES = Path(__file__).parent / "images"


@dataclass(frozen=True)
class Output:
    path: Path
    make: Callable[[Path], None]
    same: Callable[[Path, Path], bool]


def same_solid(a: Path, b: Path) -> bool:
    first, second = solids.load(a), solids.load(b)
    return bool((first - second).volume() + (second - first).volume() < 0.2)


def same_picture(a: Path, b: Path) -> bool:
    """The blur forgives stray pixels along an edge, but not a changed word or a moved part."""
    with Image.open(a) as first, Image.open(b) as second:
        if first.size != second.size:
            return False
        blurred = (image.filter(ImageFilter.BoxBlur(2)) for image in (first, second))
        return bool(np.asarray(ImageChops.difference(*blurred)).max() < 30)


def same_diagram(a: Path, b: Path) -> bool:
    """WireViz spells out both ends and the colour of each wire, so the words are the wiring."""
    return _words_by_box(a) == _words_by_box(b)


def _words_by_box(diagram: Path) -> list[list[str]]:
    boxes = ElementTree.parse(diagram).iterfind(".//{*}g[@class='node']")
    return sorted(
        [word for text in box.iterfind(".//{*}text") for word in (text.text or "").split()]
        for box in boxes
    )


def same_text(a: Path, b: Path) -> bool:
    return a.read_text("utf-8") == b.read_text("utf-8")


def _save_picture(name: str, path: Path) -> None:
    pictures.PICTURES[name]().save(path, optimize=True)


def _save_pins(path: Path, on_batteries: bool = False) -> None:
    wires = wiring.wires() + (wiring.battery_wires() if on_batteries else [])
    path.write_text(pin_picture.draw(wires), "utf-8", newline="\n")


def _mesh(part: str, screen: float) -> Output:
    path = assembly.STL / assembly.stl_name(part, screen)
    return Output(path, partial(openscad.export, part, screen=screen), same_solid)


MESHES = [
    *(_mesh(part, screen) for part in assembly.SIZED_PARTS for screen in assembly.SCREENS),
    *(_mesh(part, assembly.SCREENS[0]) for part in assembly.OTHER_PARTS),
    *(_mesh(part, assembly.SCREENS[0]) for part in assembly.BATTERY_PARTS),
]

# Meshes come first, since the pictures are taken of them.
OUTPUTS = [
    *MESHES,
    Output(IMAGES / "wiring.svg", wiring.draw_diagram, same_diagram),
    Output(IMAGES / "pico-pins.svg", _save_pins, same_text),
    Output(
        IMAGES / "wiring-batteries.svg",
        partial(wiring.draw_diagram, source=wiring.BATTERY_SOURCE),
        same_diagram,
    ),
    Output(IMAGES / "pico-pins-batteries.svg", partial(_save_pins, on_batteries=True), same_text),
    *(Output(IMAGES / n, partial(_save_picture, n), same_picture) for n in pictures.PICTURES),
]
