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


def routes(s: Sizes, wires: list[Wire]) -> dict[Wire, NDArray[np.float64]]:
    """Each wire's centre line, between its two plastic ends."""
    # A lane each, between the Pico's rows. Wires from one row keep to that row's side.
    by_lane = sorted(wires, key=lambda wire: (wire.pin <= 20, wire.pin))
    spacing = s.wire_diameter + 0.1
    return {
        wire: _round_corners(_corners(s, wire, (lane - (len(wires) - 1) / 2) * spacing))
        for lane, wire in enumerate(by_lane)
    }


def jumper(s: Sizes, wire: Wire, route: NDArray[np.float64]) -> Body:
    ball = Manifold.sphere(s.wire_diameter / 2, 8)
    balls = [ball.translate(tuple(point)) for point in route]
    strand = union([Manifold.batch_hull(list(pair)) for pair in pairwise(balls)])
    ends = _end(s, (0, 0, 0), electronics.pico_pin(s, wire.pin))
    if wire.module == "Screen":
        ends += _end(s, (180, 0, 0), electronics.screen_pin(s, wire.place))
    else:
        ends += _end(s, (0, -90, 0), electronics.dial_pin(s, wire.place))
    return Body([(strand, wire.paint), (ends, electronics.BLACK)])


def spare_room(s: Sizes) -> Body:
    """The space under the dial in which the wires' spare length is coiled."""
    return Body([(rod(-4, 0, 42, s.wall + 1, 14), "#ffffff")])


def _end(s: Sizes, turn: Point, at: Point) -> Manifold:
    side, socket = s.pitch - 0.04, electronics.PIN_WIDTH + 0.2
    plastic = block(0, 0, side, side, 0, s.jumper_length)
    plastic -= block(0, 0, socket, socket, -1, electronics.PIN_LENGTH + 1)
    return plastic.rotate(turn).translate(at)


def _corners(s: Sizes, wire: Wire, lane: float) -> list[Point]:
    x, y, z = electronics.pico_pin(s, wire.pin)
    turn = s.jumper_length + s.jumper_bend - s.wire_diameter / 2 - 0.3
    level = z + 3
    start = [(x, y, z + s.jumper_length), (x, y, z + turn), (x, lane, z + turn), (x, lane, level)]
    if wire.module == "Screen":
        x, y, z = electronics.screen_pin(s, wire.place)
        under = [(x, lane, level), (x, lane, z - turn), (x, y, z - turn)]
        return [*start, *under, (x, y, z - s.jumper_length)]
    x, y, z = electronics.dial_pin(s, wire.place)
    # Each changes lane at its own X: above the lanes, and below the wires that have changed.
    change = s.screen_x + 2 + 3 * wire.place
    over = [(change, lane, level), (change, lane, level + 3), (change, y, level + 3)]
    onward = [(change, y, level + 6), (x - turn, y, level + 6), (x - turn, y, z)]
    return [*start, *over, *onward, (x - s.jumper_length, y, z)]


def _round_corners(corners: list[Point]) -> NDArray[np.float64]:
    points = np.array(corners)
    line = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        start, end = (
            corner + (other - corner) * min(0.5, BEND_RADIUS / np.linalg.norm(other - corner))
            for other in (before, after)
        )
        line += [(1 - t) ** 2 * start + 2 * t * (1 - t) * corner + t**2 * end for t in (0, 0.5, 1)]
    return np.array([*line, points[-1]])
