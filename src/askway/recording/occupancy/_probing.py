"""Collision checks between small balls and triangles."""

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats

_Vector = tuple[float, float, float]


@compiled
def _minus(a: _Vector, b: _Vector) -> _Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@compiled
def _dot(a: _Vector, b: _Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@compiled
def _cross(a: _Vector, b: _Vector) -> _Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@compiled
def _to_edge(point: _Vector, start: _Vector, end: _Vector, normal: _Vector) -> tuple[float, bool]:
    """The squared distance, and whether the point is on the triangle's side of it."""
    edge, offset = _minus(end, start), _minus(point, start)
    share = min(max(_dot(offset, edge) / (_dot(edge, edge) + 1e-12), 0.0), 1.0)
    gap = _minus(offset, (share * edge[0], share * edge[1], share * edge[2]))
    return _dot(gap, gap), _dot(_cross(edge, offset), normal) > 0


@compiled
def _is_within(point: _Vector, a: _Vector, b: _Vector, c: _Vector, normal: _Vector, reach: float) -> bool:
    if _dot(_minus(point, a), normal) ** 2 > reach**2 * _dot(normal, normal):
        return False
    first, second, third = _to_edge(point, a, b, normal), _to_edge(point, b, c, normal), _to_edge(point, c, a, normal)
    return (first[1] and second[1] and third[1]) or min(first[0], second[0], third[0]) <= reach**2


@compiled
def probe(corners: Floats, samples: Floats, reach: float, hits: NDArray[np.uint32]) -> None:
    """Set a voxel's bit for each of its sample points that has a triangle within reach.

    Lengths are in voxels. `samples` has several sets of points in the unit cube, and each voxel draws one.
    """
    whole = np.uint32((1 << samples.shape[1]) - 1)
    for number in range(len(corners)):
        row = corners[number]
        a, b, c = (
            (row[0, 0], row[0, 1], row[0, 2]),
            (row[1, 0], row[1, 1], row[1, 2]),
            (row[2, 0], row[2, 1], row[2, 2]),
        )
        normal = _cross(_minus(b, a), _minus(c, a))
        for x in _span(a[0], b[0], c[0], reach, hits.shape[0]):
            for y in _span(a[1], b[1], c[1], reach, hits.shape[1]):
                for z in _span(a[2], b[2], c[2], reach, hits.shape[2]):
                    if hits[x, y, z] == whole or not _is_within(
                        (x + 0.5, y + 0.5, z + 0.5), a, b, c, normal, reach + 0.87
                    ):
                        continue
                    own = samples[(x * 73856093 ^ y * 19349663 ^ z * 83492791) % len(samples)]
                    for bit in range(len(own)):
                        point = x + own[bit, 0], y + own[bit, 1], z + own[bit, 2]
                        if not hits[x, y, z] >> bit & 1 and _is_within(point, a, b, c, normal, reach):
                            hits[x, y, z] |= np.uint32(1 << bit)


@compiled
def _span(a: float, b: float, c: float, reach: float, count: int) -> range:
    return range(int(max(min(a, b, c) - reach, 0.0)), int(min(max(a, b, c) + reach + 1, count)))
