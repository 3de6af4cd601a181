"""Shapes with corners: bevelled boxes, cushions, extrusions and flat pictures."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from askway.geometry import Floats
from askway.worlds.furniture._rounds import creased
from askway.worlds.furniture._shape import Axis, Indices, Shape, grid_triangles, skin, unit

Span = float | tuple[float, float]
"""From and to, or a length centred on zero."""

_SHADING_CELL_CM = 22
"""Long faces are divided about this finely, since shading is kept at vertices."""


def ends(span: Span) -> tuple[float, float]:
    return (min(span), max(span)) if isinstance(span, tuple) else (-span / 2, span / 2)


def box(x: Span, y: Span, z: Span, radius: float = 0) -> Shape:
    """A box, with its edges rounded to a radius."""
    return _placed(x, y, z, radius, 0)


def cushion(x: Span, y: Span, z: Span, radius: float = 4, puff: float = 0.3) -> Shape:
    """A rounded box whose two large faces bulge: at its edges it is thinner by the share `puff`."""
    return _placed(x, y, z, radius, puff)


def _placed(x: Span, y: Span, z: Span, radius: float, puff: float) -> Shape:
    (x0, x1), (y0, y1), (z0, z1) = ends(x), ends(y), ends(z)
    half = (round((x1 - x0) / 2, 4), round((y1 - y0) / 2, 4), round((z1 - z0) / 2, 4))
    shape = _centred_box(half, min(radius, 0.98 * min(half)), puff)
    vertices = shape.vertices + np.array(((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2))
    return Shape(vertices, *shape[1:])


@lru_cache(maxsize=1024)
def _centred_box(half: tuple[float, float, float], radius: float, puff: float) -> Shape:
    thin = half.index(min(half))
    lines: list[float] = []
    counts = []
    for axis, reach in enumerate(half):
        flat = reach - radius
        cells = min(math.ceil(2 * flat / _SHADING_CELL_CM), 6)
        cells = max(cells, 4) if puff and axis != thin else cells
        edge = [flat + 0.42 * radius, reach] if radius >= 4 else [reach] if radius else []
        line = [-at for at in edge[::-1]] + [flat * (2 * cell / cells - 1) for cell in range(cells + 1)] + edge
        lines += line
        counts.append(len(line))
    picks, normals, uv_picks, triangles = _cube(*counts)
    vertices = np.array(lines)[picks]
    uvs = vertices.ravel()[uv_picks] * (0.01, -0.01) + sum(half) * 0.137
    if radius:
        limit = np.array(half) - radius
        core = np.minimum(np.maximum(vertices, -limit), limit)
        normals = unit(vertices - core)
        vertices = core + radius * normals
    if puff:
        a, b = (axis for axis in range(3) if axis != thin)
        s, t = vertices[:, a] / half[a], vertices[:, b] / half[b]
        swell = 1 - puff + puff * (1 - s * s) * (1 - t * t)
        lift = 2 * puff * vertices[:, thin] * normals[:, thin] / swell
        normals[:, a] += lift * s * (1 - t * t) / half[a]
        normals[:, b] += lift * t * (1 - s * s) / half[b]
        normals[:, thin] /= swell
        vertices[:, thin] *= swell
    return Shape(vertices, normals, uvs, triangles)


@cache
def _cube(*counts: int) -> tuple[Indices, Floats, Indices, Indices]:
    """Six gridded faces: which lines each vertex lies on, its normal, which coordinates are its uv, and triangles."""
    picks, normals, uv_axes, triangles = [], [], [], []
    total = 0
    for axis, (u, v) in enumerate(((1, 2), (0, 2), (0, 1))):
        for sign in (-1, 1):
            face = np.zeros((counts[u] * counts[v], 3), np.int64)
            face[:, v], face[:, u] = np.divmod(np.arange(len(face)), counts[u])
            face[:, axis] = counts[axis] - 1 if sign > 0 else 0
            picks.append(face + np.array((0, counts[0], counts[0] + counts[1])))
            normals.append(np.tile(np.eye(3)[axis] * sign, (len(face), 1)))
            uv_axes.append(np.tile((u, v), (len(face), 1)))
            triangles.append(total + grid_triangles(counts[v], counts[u])[:, :: -sign if axis == 1 else sign])
            total += len(face)
    uv_picks = np.concatenate(uv_axes) + 3 * np.arange(total)[:, None]
    return np.concatenate(picks), np.concatenate(normals), uv_picks, np.concatenate(triangles)


def prism(outline: Sequence[Sequence[float]] | Floats, axis: Axis, span: Span) -> Shape:
    """An outline drawn in the other two axes, and extruded. All of it must be in sight of its points' mean."""
    corners = np.array(outline, dtype=float)
    middle = corners.mean(axis=0)
    following = np.roll(corners, -1, axis=0)
    if ((corners[:, 0] * following[:, 1] - corners[:, 1] * following[:, 0]).sum() < 0) != (axis == "y"):
        corners = corners[::-1]
    # The seam lies in the middle of an edge, so that every corner may be a crease.
    seam = (corners[0] + corners[-1]) / 2
    ring = creased(np.vstack([seam, corners, seam]))
    along = "xyz".index(axis)
    plane = [other for other in range(3) if other != along]
    points = np.empty((6, len(ring), 3))
    points[..., plane] = middle + (ring - middle) * np.array([1e-5, 1, 1, 1, 1, 1e-5])[:, None, None]
    points[..., along] = np.repeat(ends(span), 3)[:, None]
    shape = skin(points)
    uvs = shape.uvs.reshape(6, -1, 2)
    uvs[[0, 1, 4, 5]] = points[[0, 1, 4, 5]][..., plane] * (0.01, -0.01)
    return shape


def panel(x: Span, y: float, z: Span) -> Shape:
    """A rectangle that faces the front and shows a whole picture."""
    (right, left), (bottom, top) = ends(x), ends(z)
    vertices = np.array([(left, y, bottom), (right, y, bottom), (left, y, top), (right, y, top)], dtype=float)
    # Textures repeat, so the outermost pixels would blend with the far side's.
    uvs = np.array([(0.01, 0.99), (0.99, 0.99), (0.01, 0.01), (0.99, 0.01)])
    return Shape(vertices, np.array([(0.0, 1.0, 0.0)] * 4), uvs, grid_triangles(2, 2))


def lying_panel(x: Span, y: Span, z: float) -> Shape:
    """A rectangle that faces up and shows a whole picture, the right way round from the front."""
    back, front = ends(y)
    return panel(x, z, (-front, -back)).turned("x", 90)


def dial(radius: float, x: float, y: float, z: float, sides: int = 32) -> Shape:
    """A disc that faces the front and shows the round middle of a picture."""
    angles = np.arange(sides) * 2 * np.pi / sides
    rim = np.stack([-np.cos(angles), np.zeros(sides), np.sin(angles)], axis=1)
    fan = np.stack([np.zeros(sides - 2, np.int64), np.arange(1, sides - 1), np.arange(2, sides)], axis=1)
    return Shape(rim * radius, np.tile((0.0, 1.0, 0.0), (sides, 1)), 0.5 - 0.495 * rim[:, ::2], fan).at(x, y, z)
