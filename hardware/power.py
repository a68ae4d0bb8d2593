"""Models of the parts that a key on batteries adds, in their places (see case/battery.scad)."""

from types import SimpleNamespace as Sizes

from manifold3d import Manifold

from hardware import electronics, jumpers, wiring
from hardware.electronics import BLACK, SCREW_CORE, STEEL
from hardware.solids import Body, Point, block, rod, union

CLEAR, ORANGE = "#d5dde3", "#f0741c"
DIODE_LEG = 0.8


def holder(s: Sizes, switch_side: int = -1) -> Body:
    """With the cells inside, lying on its lid so that the switch faces the door."""
    length, width, height = s.holder
    along, across, proud = s.holder_switch
    face = -s.box_floor - height
    x, y = s.holder_x - length / 2 + along, switch_side * (width / 2 - across)
    case = block(s.holder_x, 0, length, width, -s.box_floor, face)
    return Body([(case, BLACK), (block(x, y, 4, 7, face, face - proud), "#8d9096")])


def mouth(s: Sizes, lever: int, upper: bool) -> Point:
    """A hole of a lever connector, which is numbered as in wiring-batteries.yml."""
    z = s.wall + s.lever[1] / 2 + (0.5 if upper else -0.5) * s.lever_holes
    return s.rack_x, {1: 0, 2: -1, 3: 1}[lever] * s.rack_pitch, z


def levers(s: Sizes) -> Body:
    length, width, height = s.lever
    x = s.rack_x + length / 2
    pieces = []
    for lever in (1, 2, 3):
        holes = [mouth(s, lever, upper) for upper in (False, True)]
        arms = union([block(x - 2, y + height / 2 - 1, 14, 2, z - 2, z + 2) for _, y, z in holes])
        pieces += [
            (block(x, holes[0][1], length, height, s.wall, s.wall + width) - arms, CLEAR),
            (arms, ORANGE),
        ]
    bores = union(
        [
            rod(0, 0, 3.4, -1, 11, 12).rotate((0, 90, 0)).translate(mouth(s, lever, upper))
            for lever in (1, 2, 3)
            for upper in (False, True)
        ]
    )
    return Body([(piece - bores, paint) for piece, paint in pieces])


def diode(s: Sizes) -> Body:
    """Bent like a staple, from lever 1 to lever 2, which its band is toward."""
    across, length = s.diode_body
    (x, plain, z), (_, banded, _) = mouth(s, 1, False), mouth(s, 2, False)
    bend = [(x + 10, plain, z), (x - 5, plain, z), (x - 5, banded, z), (x + 10, banded, z)]

    def sleeve(diameter: float, start: float, end: float) -> Manifold:
        tube = rod(0, 0, diameter, start, end).rotate((90, 0, 0))
        return tube.translate((x - 5, (plain + banded) / 2, z))

    return Body(
        [
            (jumpers.strand(jumpers.round_corners(bend), DIODE_LEG), STEEL),
            (sleeve(across, -length / 2, length / 2), BLACK),
            (sleeve(across + 0.05, length / 2 - 1.4, length / 2 - 0.3), "#f4f4f4"),
        ]
    )


def routes(s: Sizes) -> dict[wiring.Wire, jumpers.Route]:
    """The two jumpers from the levers: over the wall, under the other nine."""
    level, down = s.rest_top + s.wire_diameter / 2, s.rest_x + 5
    found = {}
    for wire in wiring.battery_wires():
        x, y, z = mouth(s, int(wire.label), upper=True)
        lane = y * 0.6
        drop = [(down, lane, level), (down, lane, z), (down, y, z), (x, y, z)]
        found[wire] = jumpers.round_corners([*jumpers.leave_pico(s, wire, lane, level), *drop])
    return found


def lead_routes(s: Sizes) -> dict[str, jumpers.Route]:
    """The holder's own leads, from its end through both floors to the levers."""
    x, y, _ = s.lead_hole
    end, deep = s.holder_x - s.holder[0] / 2 - s.wire_diameter / 2, -s.box_floor - s.holder[2] / 2
    found = {}
    for code, lever, side, level in [("RD", 1, -1, s.wall + 6.5), ("BK", 3, 1, s.wall + 2)]:
        lane = y + side * (s.wire_diameter / 2 + 0.1)
        to_x, to_y, to_z = mouth(s, lever, upper=lever == 1)
        rise = [(end, lane, deep), (x, lane, deep), (x, lane, level), (to_x - 11, lane, level)]
        across = [(to_x - 11, to_y, level), (to_x - 7, to_y, to_z), (to_x, to_y, to_z)]
        found[code] = jumpers.round_corners([*rise, *across])
    return found


def leads(s: Sizes) -> dict[str, Body]:
    bodies = {}
    for code, route in lead_routes(s).items():
        colour, paint = wiring.COLOURS[code]
        bodies[f"holder's {colour} wire"] = Body([(jumpers.strand(route, s.wire_diameter), paint)])
    return bodies


def screws(s: Sizes, core: float = SCREW_CORE) -> dict[str, Body]:
    """All the screws of a key on batteries."""
    thread, length, head = s.door_screw
    (x, y), z = s.door_screw_at, s.box_bottom
    cone = Manifold.cylinder(head / 2, head / 2, 0, 24).translate((x, y, z))
    pico_seat = s.pico_z + s.pico_board[2]
    return {
        **electronics.screws(s, core),
        "Pico screws": electronics.screw_group(s, s.pico_w_screws, pico_seat, -1, core),
        "box screws": electronics.screw_group(s, s.box_screws, -s.box_seat, 1, core),
        "door screw": Body([(cone + rod(x, y, thread * core, z, z + length), STEEL)]),
    }


def lock_nut(s: Sizes) -> Body:
    """It turns with the door's screw, and keeps the screw in the door."""
    across, height = s.lock_nut
    (x, y), z = s.door_screw_at, s.door_seat + s.lock_nut_gap
    nut = rod(x, y, across, z, z + height, 6) - rod(x, y, s.door_screw[0], z - 1, z + height + 1)
    return Body([(nut, STEEL)])


def spare_room(s: Sizes) -> Body:
    """What the rack and the box's screws leave of the space under the dial."""
    return Body([(rod(0, 0, 34, s.wall + 1, 14), "#ffffff")])
