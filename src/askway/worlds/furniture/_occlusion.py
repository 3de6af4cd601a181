"""How much of its surroundings each vertex sees, from small depth maps of the model."""

import numpy as np

from askway._compiling import compiled
from askway.geometry import Floats
from askway.worlds.furniture._shape import Indices, cross, unit

_SIDE = 48
_DIRECTIONS = 26


def _views() -> Floats:
    """Two axes across and one towards the light, for directions spread over all but the lowest of the sphere."""
    index = np.arange(_DIRECTIONS)
    z, angle = 1 - 1.7 * (index + 0.5) / _DIRECTIONS, index * np.pi * (3 - np.sqrt(5))
    towards = np.stack([np.sqrt(1 - z * z) * np.cos(angle), np.sqrt(1 - z * z) * np.sin(angle), z], axis=1)
    right = unit(cross(towards, np.tile((0.0, 0.0, 1.0), (_DIRECTIONS, 1))))
    return np.stack([right, cross(towards, right), towards], axis=1)


_VIEWS = _views()


def openness(vertices: Floats, normals: Floats, triangles: Indices) -> Floats:
    """From 0 for a buried vertex to 1 for one that nothing shades."""
    low, high = vertices.min(axis=0), vertices.max(axis=0)
    in_pixels = (vertices - (low + high) / 2) * (_SIDE - 6) / np.linalg.norm(high - low)
    seen: Floats = _openness(in_pixels, normals, triangles, _VIEWS)
    return seen


@compiled
def _openness(vertices: Floats, normals: Floats, triangles: Indices, views: Floats) -> Floats:
    seen, possible = np.full(len(vertices), 0.02), np.full(len(vertices), 0.02)
    heights, points = np.empty((_SIDE, _SIDE)), np.empty_like(vertices)
    for view in views:
        for i in range(len(vertices)):
            for axis in range(3):
                points[i, axis] = _SIDE / 2 + _along(view, axis, vertices, i)
        heights[:] = 0
        for t in range(len(triangles)):
            _draw(heights, points, triangles[t, 0], triangles[t, 1], triangles[t, 2])
        for i in range(len(vertices)):
            facing = _along(view, 2, normals, i)
            if facing > 0:
                # A pixel out along the normal, so that a surface does not shade itself.
                column = int(points[i, 0] + _along(view, 0, normals, i) + 0.5)
                row = int(points[i, 1] + _along(view, 1, normals, i) + 0.5)
                possible[i] += facing
                seen[i] += facing * min(max(1 + points[i, 2] + facing - heights[row, column], 0.0), 1.0)
    seen /= possible
    return seen


@compiled
def _along(view: Floats, axis: int, rows: Floats, i: int) -> float:
    return float(view[axis, 0] * rows[i, 0] + view[axis, 1] * rows[i, 1] + view[axis, 2] * rows[i, 2])


@compiled
def _draw(heights: Floats, points: Floats, a: int, b: int, c: int) -> None:
    x, y, z = points[a, 0], points[a, 1], points[a, 2]
    bx, by, cx, cy = points[b, 0] - x, points[b, 1] - y, points[c, 0] - x, points[c, 1] - y
    area = bx * cy - by * cx
    if area < 1e-6:
        return
    for row in range(int(y + min(0.0, by, cy)) + 1, int(y + max(0.0, by, cy)) + 1):
        for column in range(int(x + min(0.0, bx, cx)) + 1, int(x + max(0.0, bx, cx)) + 1):
            u, v = (column - x) * cy - (row - y) * cx, (row - y) * bx - (column - x) * by
            if u >= 0 and v >= 0 and u + v <= area:
                height = z + (u * (points[b, 2] - z) + v * (points[c, 2] - z)) / area
                heights[row, column] = max(heights[row, column], height)
