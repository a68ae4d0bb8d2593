"""The whole key, put together from the STL files that a maker prints and the bought parts."""

from functools import cache
from pathlib import Path

from hardware import electronics, jumpers, openscad, wiring
from hardware.solids import Body, load

STL = Path(__file__).parent / "stl"
SCREENS = (1.3, 0.96)
SIZED_PARTS = ("front", "hood", "strap")
OTHER_PARTS = ("back", "knob", "knob-knurled", "test-piece")

PURPLE, DEEP_PURPLE, YELLOW = "#9474e0", "#6c4fbd", "#ffc53d"


def stl_name(part: str, screen: float) -> str:
    return f"{part}-{screen}in.stl" if part in SIZED_PARTS else f"{part}.stl"


@cache
def assemble(screen: float) -> dict[str, Body]:
    s = openscad.sizes(screen)
    back, front, hood, strap, knob = (
        load(STL / stl_name(part, screen)) for part in ("back", "front", "hood", "strap", "knob")
    )
    # Each printed part is turned back from the way that it lies on the bed (see case/key.scad).
    strap = strap.translate((0, 0, -s.strap_width / 2)).rotate((-90, 0, 0))
    return {
        "back": Body([(back, DEEP_PURPLE)]),
        "front": Body([(front.rotate((180, 0, 0)), PURPLE)]).moved(z=s.height),
        "hood": Body([(hood, YELLOW)]).moved(z=s.height),
        "strap": Body([(strap, YELLOW)]),
        "knob": Body([(knob.rotate((180, 0, 0)), YELLOW)]).moved(z=s.knob_top),
        "Pico": electronics.pico(s),
        "screen": electronics.screen(s),
        "dial": electronics.dial(s),
        "nut": electronics.nut(s),
        "USB plug": electronics.usb_plug(s),
        **electronics.screws(s),
        **{
            f"{wire.module} {wire.label} wire": jumpers.jumper(s, wire, route)
            for wire, route in jumpers.routes(s, wiring.wires()).items()
        },
        "spare room": jumpers.spare_room(s),
    }
