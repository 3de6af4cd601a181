"""Modelling a skinned body from tubes and patches."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats, Ints
from askway.scenes import Colour, Material, Mesh, Model
from askway.worlds.town.bodies._fabrics import REPEAT_M, patterned
from askway.worlds.town.bodies._outfit import Garment
from askway.worlds.town.bodies._skeleton import PARENTS
from askway.worlds.town.bodies._skinning import Skin

Paint = Colour | Garment
Follows = int | Callable[[Floats], dict[int, Floats]]
"""One joint, or a function that gives, for some points, how far they follow each of several."""

_PLAIN = Material()
_JOINTS_A_VERTEX = 4


class _Part(NamedTuple):
    points: Floats
    triangles: Ints
    colour: Colour
    follows: Follows
    uvs: Floats | None


def rings(rows: ArrayLike, sides: int, square: float = 1.0) -> Floats:
    """A grid of points from rows of z, x, y, half-width and half-depth. Each ring starts at the front and goes left.

    A `square` under 1 fills the rings out towards their corners.
    """
    table, (across, ahead) = np.asarray(rows, dtype=float), _circle(sides, square)
    grid = np.empty((len(table), sides, 3))
    grid[..., 0], grid[..., 1] = table[:, 1:2] + table[:, 3:4] * across, table[:, 2:3] + table[:, 4:5] * ahead
    grid[..., 2] = table[:, :1]
    return grid


def section(table: Floats, low: float, high: float) -> Floats:
    """The rows of a table, which rises in its first column, that lie between two heights, and rows at both."""
    heights = [low, *(z for z in table[:, 0].tolist() if low + 0.004 < z < high - 0.004), high]
    return rows_at(table, heights)


def rows_at(table: Floats, heights: ArrayLike) -> Floats:
    at = np.interp(np.asarray(heights), table[:, 0], np.arange(len(table)))
    below = np.minimum(at.astype(int), len(table) - 2)
    rows: Floats = table[below] + (at - below)[:, None] * (table[below + 1] - table[below])
    return rows


def on_rings(rows: Floats, sides: int, places: ArrayLike, lift: float, square: float = 1.0) -> Floats:
    """Points a little off the faces of `rings`. Places count corners from the front, for all rows or for each."""
    at, (across, ahead) = np.asarray(places) % sides, _circle(sides, square)
    x, y = (np.interp(at, np.arange(sides + 1), np.append(values, values[0])) for values in (across, ahead))
    x, y = rows[:, 1:2] + (rows[:, 3:4] + lift) * x, rows[:, 2:3] + (rows[:, 4:5] + lift) * y
    return np.stack([x, y, rows[:, :1] + 0 * x], axis=2)


@cache
def _circle(sides: int, square: float) -> tuple[Floats, Floats]:
    angles = np.arange(sides) * 2 * np.pi / sides
    across, ahead = (
        np.sign(values) * np.abs(values.round(9)) ** square for values in (-np.sin(angles), np.cos(angles))
    )
    return across, ahead


class Clay:
    """Gathers the parts of a body."""

    def __init__(self) -> None:
        self._parts: dict[Material, list[_Part]] = {}

    def tube(self, grid: Floats, paint: Paint, follows: Follows, caps: str = "") -> None:
        """Join rings, from the lowest up. `caps` may name the "first" and the "last" to be closed."""
        self._add(grid, _triangles(*grid.shape[:2], True, "first" in caps, "last" in caps), paint, follows)

    def patch(self, grid: ArrayLike, paint: Paint, follows: Follows) -> None:
        """Join rows of points."""
        points = np.asarray(grid, dtype=float)
        self._add(points, _triangles(*points.shape[:2], False, False, False), paint, follows)

    def ball(
        self, middle: Sequence[float], radii: Sequence[float], paint: Paint, follows: Follows, sides: int = 6
    ) -> None:
        (x, y, z), (wide, deep, high) = middle, radii
        outline = (-1, 0.4), (-0.4, 1), (0.4, 1), (1, 0.4)
        rows = [(z + up * high, x, y, out * wide, out * deep) for up, out in outline]
        self.tube(rings(rows, sides), paint, follows, "first last")

    def _add(self, grid: Floats, triangles: Ints, paint: Paint, follows: Follows) -> None:
        material, colour, uvs = _PLAIN, paint.colour if isinstance(paint, Garment) else paint, None
        if isinstance(paint, Garment) and paint.pattern:
            material, colour = patterned(paint.pattern, paint.colour, paint.second_colour), (1.0, 1.0, 1.0)
            # The pattern is mirrored about the middle, so that a ring needs no seam.
            x, y, _ = (grid - grid.mean(axis=1, keepdims=True)).transpose(2, 0, 1)
            around = np.arctan2(np.abs(x), y) * np.hypot(x, y).mean()
            uvs = np.column_stack([around.ravel(), grid[..., 2].ravel()]) / REPEAT_M
        self._parts.setdefault(material, []).append(_Part(grid.reshape(-1, 3), triangles, colour, follows, uvs))

    def fired(self, joints: Floats) -> tuple[Model, Skin]:
        """The model, and its skin on a skeleton whose joints rest at these points."""
        meshes = tuple(_mesh(material, parts) for material, parts in self._parts.items())
        vertices = np.concatenate([mesh.vertices for mesh in meshes])
        shares, start = np.zeros((len(vertices), len(joints)), np.float32), 0
        for points, _, _, follows, _ in (part for parts in self._parts.values() for part in parts):
            for joint, share in ({follows: 1.0} if isinstance(follows, int) else follows(points)).items():
                shares[start : start + len(points), joint] = share
            start += len(points)
        bindings = np.argsort(-shares, axis=1, kind="stable")[:, :_JOINTS_A_VERTEX]
        weights = np.take_along_axis(shares, bindings, axis=1)
        inverse_binds = np.tile(np.eye(4, dtype=np.float32), (len(joints), 1, 1))
        inverse_binds[:, :3, 3] = -joints
        return Model(meshes), Skin(
            parents=PARENTS,
            bound_joints=np.arange(len(joints), dtype=np.int32),
            inverse_binds=inverse_binds,
            vertices=vertices,
            normals=np.concatenate([mesh.normals for mesh in meshes if mesh.normals is not None]),
            bindings=bindings.astype(np.int32),
            weights=weights / weights.sum(axis=1, keepdims=True),
        )


@cache
def _triangles(rows: int, columns: int, is_closed: bool, caps_first: bool, caps_last: bool) -> Ints:
    triangles = []
    for row in range(rows - 1):
        for column in range(columns if is_closed else columns - 1):
            a, b = row * columns + column, row * columns + (column + 1) % columns
            # The diagonals are mirrored too, or the two sides of a face would differ.
            is_left = 2 * column < columns - (not is_closed)
            c, d = b + columns, a + columns
            triangles += [(a, b, c), (a, c, d)] if is_left else [(a, b, d), (b, c, d)]
    last = (rows - 1) * columns
    triangles += [(0, corner + 1, corner) for corner in range(1, columns - 1) if caps_first]
    triangles += [(last, last + corner, last + corner + 1) for corner in range(1, columns - 1) if caps_last]
    return np.array(triangles)


def _mesh(material: Material, parts: Sequence[_Part]) -> Mesh:
    counts, points = [len(part.points) for part in parts], np.concatenate([part.points for part in parts])
    firsts = np.repeat(np.cumsum([0, *counts[:-1]]), [len(part.triangles) for part in parts])
    triangles = np.concatenate([part.triangles for part in parts]) + firsts[:, None]
    a, b, c = points[triangles.T]
    faces = np.cross(b - a, c - a)
    normals = np.column_stack([np.bincount(triangles.ravel(), np.repeat(axis, 3), len(points)) for axis in faces.T])
    return Mesh(
        points,
        triangles[faces.any(axis=1)],
        material,
        normals=normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12),
        uvs=None if material is _PLAIN else np.concatenate([part.uvs for part in parts if part.uvs is not None]),
        colours=np.repeat([part.colour for part in parts], counts, axis=0),
    )
