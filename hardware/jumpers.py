"""Models of the jumper wires in wiring.yml, each on a route of its own through the case."""

from itertools import pairwise
from types import SimpleNamespace as Sizes

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray

from hardware import electronics
from hardware.solids import Body, Point, block, rod, union
from hardware.wiring import Wire

BEND_RADIUS = 2.2

Route = NDArray[np.float64]


def routes(s: Sizes, wires: list[Wire], over_antenna: bool = False) -> dict[Wire, Route]:
    """Each wire's centre line, between its two plastic ends."""
    # A lane each, between the Pico's rows. Wires from one row keep to that row's side.
    by_lane = sorted(wires, key=lambda wire: (wire.pin <= 20, wire.pin))
    spacing = s.wire_diameter + 0.1
    return {
        wire: round_corners(_corners(s, wire, (i - (len(wires) - 1) / 2) * spacing, over_antenna))
        for i, wire in enumerate(by_lane)
    }


def strand(route: Route, diameter: float) -> Manifold:
    ball = Manifold.sphere(diameter / 2, 8)
    balls = [ball.translate(tuple(point)) for point in route]
    return union([Manifold.batch_hull(list(pair)) for pair in pairwise(balls)])


def jumper(s: Sizes, wire: Wire, route: Route) -> Body:
    """The strand is the first piece, and the plastic ends are the second."""
    ends = _end(s, (0, 0, 0), electronics.pico_pin(s, wire.pin))
    if wire.module == "Screen":
        ends += _end(s, (180, 0, 0), electronics.screen_pin(s, wire.place))
    elif wire.module == "Dial":
        ends += _end(s, (0, -90, 0), electronics.dial_pin(s, wire.place))
    return Body([(strand(route, s.wire_diameter), wire.paint), (ends, electronics.BLACK)])


def leave_pico(s: Sizes, wire: Wire, lane: float, level: float) -> list[Point]:
    """The corners from a wire's plastic end on the Pico to the start of its lane."""
    x, y, z = electronics.pico_pin(s, wire.pin)
    top = z + _turn(s)
    return [(x, y, z + s.jumper_length), (x, y, top), (x, lane, top), (x, lane, level)]


def spare_room(s: Sizes) -> Body:
    """The space under the dial in which the wires' spare length is coiled."""
    return Body([(rod(-4, 0, 42, s.wall + 1, 14), "#ffffff")])


def _end(s: Sizes, turn: Point, at: Point) -> Manifold:
    side, socket = s.pitch - 0.04, electronics.PIN_WIDTH + 0.2
    plastic = block(0, 0, side, side, 0, s.jumper_length)
    plastic -= block(0, 0, socket, socket, -1, electronics.PIN_LENGTH + 1)
    return plastic.rotate(turn).translate(at)


def _turn(s: Sizes) -> float:
    return float(s.jumper_length + s.jumper_bend - s.wire_diameter / 2 - 0.3)


def _corners(s: Sizes, wire: Wire, lane: float, over_antenna: bool) -> list[Point]:
    turn = _turn(s)
    if over_antenna:
        # On top of the cells' two wires. The screen is just above, so lanes are changed downward.
        level, step, change = s.rest_top + 1.5 * s.wire_diameter + 0.2, -2, s.screen_x + 7
    else:
        level, step, change = electronics.pico_pin(s, wire.pin)[2] + 3, 3, s.screen_x + 2
    start = leave_pico(s, wire, lane, level)
    if wire.module == "Screen":
        x, y, z = electronics.screen_pin(s, wire.place)
        under = [(x, lane, level), (x, lane, z - turn), (x, y, z - turn)]
        return [*start, *under, (x, y, z - s.jumper_length)]
    x, y, z = electronics.dial_pin(s, wire.place)
    # Each changes lane at its own X: between the lanes and the wires that have changed.
    change += 3 * wire.place
    over = [(change, lane, level), (change, lane, level + step), (change, y, level + step)]
    onward = [(change, y, level + 2 * step), (x - turn, y, level + 2 * step), (x - turn, y, z)]
    return [*start, *over, *onward, (x - s.jumper_length, y, z)]


def round_corners(corners: list[Point]) -> Route:
    points = np.array(corners)
    line = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        start, end = (
            corner + (other - corner) * min(0.5, BEND_RADIUS / np.linalg.norm(other - corner))
            for other in (before, after)
        )
        line += [(1 - t) ** 2 * start + 2 * t * (1 - t) * corner + t**2 * end for t in (0, 0.5, 1)]
    return np.array([*line, points[-1]])
