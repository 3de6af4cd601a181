"""A piece of surface, in centimetres, and the ways to move it."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Floats

Axis = Literal["x", "y", "z"]
Point = Sequence[float] | Floats
Indices = NDArray[np.int64]


class Shape(NamedTuple):
    """Normals need not be of unit length. A `closed` shape is never seen from behind."""

    vertices: Floats
    normals: Floats
    uvs: Floats
    triangles: Indices
    closed: bool = True

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return Shape(self.vertices + np.array((x, y, z)), *self[1:])

    def scaled(self, x: float = 1, y: float = 1, z: float = 1) -> "Shape":
        """About the origin. A negative factor mirrors it."""
        factors = np.array((x, y, z))
        triangles = self.triangles if x * y * z > 0 else self.triangles[:, ::-1]
        return Shape(self.vertices * factors, self.normals / factors, self.uvs, triangles, self.closed)

    def turned(self, axis: Axis, degrees: float, about: Point = (0, 0, 0)) -> "Shape":
        """Anticlockwise as seen from the axis's tip. About x, that leans the top backwards."""
        first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        turn, pivot = np.eye(3), np.array(about)
        turn[first, first], turn[first, second], turn[second, first], turn[second, second] = cos, sin, -sin, cos
        return Shape((self.vertices - pivot) @ turn + pivot, self.normals @ turn, *self[2:])

    def facing(self, x: float, y: float, z: float) -> "Shape":
        """Tipped so that its top points to the front, and then moved."""
        return self.turned("x", -90).at(x, y, z)

    def flat_textured(self) -> "Shape":
        """With its texture laid on from above, and not wrapped round it."""
        return self._replace(uvs=self.vertices[:, :2] / 100)

    def around(self, count: int, start_degrees: float = 0) -> list["Shape"]:
        """Copies spaced evenly round the z axis."""
        return [self.turned("z", start_degrees + 360 * index / count) for index in range(count)]


def cross(a: Floats, b: Floats) -> Floats:
    """As `np.cross`, at a third of its cost on small arrays."""
    product = np.empty(a.shape)
    for i, j, k in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        product[..., i] = a[..., j] * b[..., k] - a[..., k] * b[..., j]
    return product


def lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))


def unit(vectors: Floats) -> Floats:
    return vectors / (lengths(vectors)[..., None] + 1e-30)


@cache
def grid_triangles(rows: int, columns: int) -> Indices:
    """They face the viewer when columns run to the right and rows upwards."""
    corner = (np.arange(rows - 1)[:, None] * columns + np.arange(columns - 1)).reshape(-1, 1)
    triangles: Indices = corner + np.array([0, 1, columns + 1, 0, columns + 1, columns])
    return triangles.reshape(-1, 3)


@cache
def neighbours(count: int, wraps: bool = False) -> tuple[Indices, Indices]:
    """The index after and before each. Where a row wraps, its last point repeats its first."""
    after, before = np.arange(1, count + 1), np.arange(-1, count - 1)
    after[-1], before[0] = (1, count - 2) if wraps else (count - 1, 0)
    return after, before


def skin(points: Floats, *, closed: bool = True, wraps: bool = True) -> Shape:
    """A smooth surface through a grid of points. A repeated row or column makes a crease.

    For a closed shape the rows are rings, which run anticlockwise as seen from the last of them.
    """
    rows, columns, _ = points.shape
    (above, below), (right, left) = neighbours(rows), neighbours(columns, wraps)
    along, up = points[:, right] - points[:, left], points[above] - points[below]
    uvs = np.empty((rows, columns, 2))
    uvs[..., 0] = lengths(along).max(axis=0).cumsum() / 200
    uvs[..., 1] = lengths(points - points[below]).max(axis=1).cumsum()[:, None] / -100
    normals = cross(along, up).reshape(-1, 3)
    return Shape(points.reshape(-1, 3), normals, uvs.reshape(-1, 2), grid_triangles(rows, columns), closed)
