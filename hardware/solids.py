"""Solid shapes in millimetres, and the painted bodies that are made of them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh64, OpType

from hardware.openscad import BuildError

Point = tuple[float, float, float]


@dataclass(frozen=True)
class Body:
    """One thing that a builder can pick up, as pieces with a colour each."""

    pieces: list[tuple[Manifold, str]]

    @cached_property
    def solid(self) -> Manifold:
        return union([piece for piece, _ in self.pieces])

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Body":
        return Body([(piece.translate((x, y, z)), paint) for piece, paint in self.pieces])


def union(solids: list[Manifold]) -> Manifold:
    return Manifold.batch_boolean(solids, OpType.Add)


def block(x: float, y: float, length: float, width: float, z0: float, z1: float) -> Manifold:
    """A box centred on (x, y), between two heights in either order."""
    corner = (x - length / 2, y - width / 2, min(z0, z1))
    return Manifold.cube((length, width, abs(z1 - z0))).translate(corner)


def rod(x: float, y: float, diameter: float, z0: float, z1: float, sides: int = 24) -> Manifold:
    """An upright cylinder between two heights in either order."""
    cylinder = Manifold.cylinder(abs(z1 - z0), diameter / 2, diameter / 2, sides)
    return cylinder.translate((x, y, min(z0, z1)))


def load(path: Path) -> Manifold:
    mesh = trimesh.load_mesh(path)
    if mesh.is_empty or not mesh.is_volume:
        raise BuildError(f"{path.name} is not a watertight solid.")
    return Manifold(Mesh64(np.array(mesh.vertices), np.array(mesh.faces, dtype=np.uint64)))
