"""The whole key, put together from the STL files that a maker prints and the bought parts."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace as Sizes

from hardware import electronics, jumpers, openscad, power, wiring
from hardware.solids import Body, load

STL = Path(__file__).parent / "stl"
SCREENS = (1.3, 0.96)
SIZED_PARTS = ("front", "hood", "strap")
OTHER_PARTS = ("back", "knob", "knob-knurled", "test-piece")
BATTERY_PARTS = ("battery-back", "battery-box", "battery-door")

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
        **_jumpers(s, jumpers.routes(s, wiring.wires())),
        "spare room": jumpers.spare_room(s),
    }


@cache
def assemble_on_batteries(screen: float) -> dict[str, Body]:
    """The cabled key, with what differs put in its place."""
    s = openscad.sizes(screen)
    back, box, door = (load(STL / stl_name(part, screen)) for part in BATTERY_PARTS)
    routes = jumpers.routes(s, wiring.wires(), over_antenna=True) | power.routes(s)
    return {
        **assemble(screen),
        "back": Body([(back, DEEP_PURPLE)]),
        "box": Body([(box.rotate((180, 0, 0)), PURPLE)]),
        "door": Body([(door, YELLOW)]).moved(z=s.box_bottom),
        "Pico": electronics.pico(s, radio=True),
        "holder": power.holder(s),
        "levers": power.levers(s),
        "diode": power.diode(s),
        "lock nut": power.lock_nut(s),
        **power.screws(s),
        **power.leads(s),
        **_jumpers(s, routes),
        "spare room": power.spare_room(s),
    }


def _jumpers(s: Sizes, routes: dict[wiring.Wire, jumpers.Route]) -> dict[str, Body]:
    return {
        f"{wire.module} {wire.label} wire": jumpers.jumper(s, wire, route)
        for wire, route in routes.items()
    }
