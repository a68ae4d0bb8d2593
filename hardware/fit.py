"""Checks on a key's geometry: what collides, is seen, crowds the antenna or prints in mid-air."""

from itertools import combinations
from math import cos, radians, sin
from types import SimpleNamespace as Sizes

import numpy as np
from manifold3d import JoinType, Manifold

from hardware.electronics import antenna, glass_top
from hardware.solids import Body, Point, block, union

# mm³. Faces that merely touch overlap by this little, since an STL rounds its coordinates.
TOUCHING = 0.02
LAYER = 0.2
LEDGE = 1.3  # mm that a printer lays out level from the layer below
NO_METAL = ("back", "front", "hood", "strap", "knob", "box", "door")


def overlap(a: Manifold, b: Manifold) -> float:
    return float((a ^ b).volume())


def hits(moving: Manifold, fixed: Manifold, way: Point = (0, 0, 1), distance: float = 0) -> bool:
    return overlap(moving.translate(tuple(distance * np.array(way))), fixed) > TOUCHING


def together(key: dict[str, Body], *names: str) -> Manifold:
    return union([key[name].solid for name in names])


def clashes(key: dict[str, Body]) -> dict[frozenset[str], float]:
    """Every pair of bodies that share space, with the volume that they share."""
    shared = {
        frozenset(pair): overlap(key[pair[0]].solid, key[pair[1]].solid)
        for pair in combinations(key, 2)
    }
    return {pair: volume for pair, volume in shared.items() if volume > TOUCHING}


def near_antenna(key: dict[str, Body], s: Sizes) -> dict[str, float]:
    """Whatever holds metal and is too near a Pico W's antenna, with its distance.

    The Pico's own pins stand beside the antenna, so a jumper's end on one is not counted.
    """
    found = {}
    for name, body in key.items():
        if name in NO_METAL or name == "Pico":
            continue
        solid = body.pieces[0][0] if name.endswith(" wire") else body.solid
        if name == "holder":
            limit = s.antenna_to_cells
        else:
            limit = s.antenna_to_screws if name.endswith(" screws") else s.antenna_to_wires
        if (gap := antenna(s).min_gap(solid, limit + 1)) < limit:
            found[name] = gap
    return found


def in_the_way(key: dict[str, Body], s: Sizes, tilt: float) -> list[str]:
    """What covers any of the lit area, for a player `tilt` degrees from straight above it."""
    z = glass_top(s) + 0.01
    length, width = s.screen_lit
    lit = block(s.screen_x, s.screen_lit_offset, length, width, z, z + 0.01)
    sight = Manifold.batch_hull([lit, lit.translate(_toward(tilt, 270))])
    return [name for name, body in key.items() if overlap(sight, body.solid) > TOUCHING]


def share_seen(blockers: Manifold, s: Sizes, tilt: float, bearing: float) -> float:
    """The share of the lit area in view. The player is at bearing 270; 0 is beyond the dial."""
    length, width = s.screen_lit
    pixels = [
        np.array([s.screen_x + u * length, s.screen_lit_offset + v * width, glass_top(s) + 0.01])
        for u in np.linspace(-0.5, 0.5, 16)
        for v in np.linspace(-0.5, 0.5, 8)
    ]
    eye = _toward(tilt, bearing)
    return sum(not blockers.ray_cast(tuple(p), tuple(p + eye)) for p in pixels) / len(pixels)


def needs_support(part: Manifold) -> list[float]:
    """The heights at which a part leans out by more than 45 degrees, short ledges aside."""
    heights = np.arange(LAYER / 2, part.bounding_box()[5], LAYER) + 0.003
    layers = [part.slice(z) for z in heights]
    found, on_ledge = [], False
    for z, below, layer in zip(heights[1:], layers, layers[1:], strict=False):
        # A ledge cannot carry another ledge: layer upon layer, that is a shallow slope.
        leaning, far_out = (
            (layer - below.offset(reach, JoinType.Round, 2, 32)).area() > 0.05
            for reach in (LAYER * 1.1, LEDGE)
        )
        if far_out or (leaning and on_ledge):
            found.append(round(float(z), 1))
        on_ledge = leaning
    return found


def _toward(tilt: float, bearing: float, distance: float = 200) -> tuple[float, float, float]:
    level = distance * sin(radians(tilt))
    return (
        level * cos(radians(bearing)),
        level * sin(radians(bearing)),
        distance * cos(radians(tilt)),
    )
