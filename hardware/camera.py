"""Photographs bodies with a depth buffer, so that pictures need no display or graphics driver."""

from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageFilter

from hardware.solids import Point

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

OVERSAMPLE = 2
LIGHT = np.array([-0.35, 0.55, 0.76])  # right, up, toward the camera
GLOW = "#e6f6ff"  # the one colour that takes no shading: lit pixels


@dataclass(frozen=True)
class Photo:
    image: Image.Image
    axes: Floats
    scale: float
    origin: Floats

    def locate(self, point: Point) -> tuple[float, float]:
        x, y, _ = (self.axes @ point - self.origin) * self.scale
        return float(x), float(-y)


def photograph(
    pieces: list[tuple[Manifold, str]],
    bearing: float,
    tilt: float,
    scale: float,
    margin: tuple[int, int] = (30, 30),
) -> Photo:
    """A parallel view, `tilt` degrees from straight above, at `scale` pixels to the millimetre."""
    b, t = np.radians([bearing, tilt])
    toward = np.array([np.sin(t) * np.cos(b), np.sin(t) * np.sin(b), np.cos(t)])
    right = np.array([-np.sin(b), np.cos(b), 0])
    axes = np.array([right, np.cross(toward, right), toward])

    meshes = [solid.calculate_normals(35).to_mesh() for solid, _ in pieces]
    each = [np.asarray(mesh.vert_properties)[np.asarray(mesh.tri_verts)] for mesh in meshes]
    owners = np.repeat(np.arange(len(pieces)), [len(triangles) for triangles in each])
    triangles = np.concatenate(each)
    corners, normals = triangles[..., :3] @ axes.T, triangles[..., 3:6] @ axes.T

    # Whole millimetres, so that rounding on another machine cannot change the picture's size.
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    low, high = np.floor(low - 0.123), np.ceil(high + 0.123)
    origin = np.array([low[0] - margin[0] / scale, high[1] + margin[1] / scale, 0])
    # Round sizes would put edges exactly on pixels, where the last digit decides the colour.
    origin += (0.01371, 0.02913, 0)
    width, height = (int((high - low)[i] * scale) + 2 * margin[i] for i in range(2))
    corners = (corners - origin) * (scale * OVERSAMPLE, -scale * OVERSAMPLE, 1)
    corners[..., 2] += owners[:, None] * 1e-6  # of two faces in one plane, the later shows

    depth, normal, owner = _nearest(
        corners, normals, owners, width * OVERSAMPLE, height * OVERSAMPLE
    )
    pixels = _shade(depth, normal, owner, [paint for _, paint in pieces], scale * OVERSAMPLE)
    image = Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).reduce(OVERSAMPLE)
    return Photo(image, axes, scale, origin)


def _spread(starts: Floats, stops: Floats) -> tuple[Ints, Ints]:
    """Every whole number in each of the ranges, with the index of its range."""
    first = np.ceil(starts).astype(np.int64)
    counts = (np.ceil(stops).astype(np.int64) - first).clip(0)
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index)) + (first - counts.cumsum() + counts)[index]


def _nearest(
    corners: Floats, normals: Floats, owners: Ints, width: int, height: int
) -> tuple[Floats, Floats, Ints]:
    """The depth, normal and owner (-1: none) of the nearest surface at each pixel."""
    flat = np.concatenate([corners[..., :2], np.ones((len(corners), 3, 1))], axis=2)
    facing = np.linalg.det(flat) < -1e-4
    corners, owners = corners[facing], owners[facing]
    # Depth and normal across each triangle, as a·x + b·y + c.
    planes = np.linalg.solve(flat[facing], np.concatenate([corners[..., 2:], normals[facing]], 2))

    face, y = _spread(corners[..., 1].min(axis=1), corners[..., 1].max(axis=1))
    a, b = corners[face], np.roll(corners, 1, axis=1)[face]
    crossed = (a[..., 1] <= y[:, None]) != (b[..., 1] <= y[:, None])
    along = (y[:, None] - a[..., 1]) / np.where(crossed, b[..., 1] - a[..., 1], 1)
    at = a[..., 0] + along * (b[..., 0] - a[..., 0])
    row, x = _spread(np.where(crossed, at, width).min(1), np.where(crossed, at, 0).max(1))
    face, y = face[row], y[row]

    z = planes[face, 0, 0] * x + planes[face, 1, 0] * y + planes[face, 2, 0]
    depth = np.full((height, width), corners[..., 2].min() - 50)
    np.maximum.at(depth.ravel(), y * width + x, z)
    won = z >= depth[y, x]
    face, x, y = face[won], x[won], y[won]

    normal, owner = np.zeros((height, width, 3)), np.full((height, width), -1)
    found = np.einsum("ni,nij->nj", np.stack([x, y, np.ones_like(x)], 1), planes[face, :, 1:])
    normal[y, x] = found / np.linalg.norm(found, axis=1, keepdims=True).clip(1e-9)
    owner[y, x] = owners[face]
    return depth, normal, owner


def _shade(depth: Floats, normal: Floats, owner: Ints, paints: list[str], scale: float) -> Floats:
    light = 0.56 + 0.5 * (normal @ LIGHT).clip(0)

    # Whatever lies deeper than its surroundings is in their shadow.
    levels = ((depth - depth.min()) / np.ptp(depth) * 255).astype(np.uint8)
    blurred = np.asarray(Image.fromarray(levels).filter(ImageFilter.GaussianBlur(1.5 * scale)))
    light *= 1 - ((blurred - levels.astype(float) - 1) * np.ptp(depth) / 255 / 25).clip(0, 0.25)

    line = np.zeros(depth.shape, dtype=bool)
    for axis in (0, 1):
        step = np.abs(np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth) > 0.35
        crease = np.einsum("yxi,yxi->yx", normal, np.roll(normal, 1, axis)) < 0.8
        line |= step | crease
    light[line] *= 0.6

    light[np.array([*(paint == GLOW for paint in paints), True])[owner]] = 1
    colours = np.array([ImageColor.getrgb(paint) for paint in [*paints, "#ffffff"]], dtype=float)
    pixels: Floats = colours[owner] * light[..., None]
    return pixels
