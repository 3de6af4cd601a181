"""From a triangle's corners to the planes that say which pixels it covers, and how near each is.

A plane is a change across, a change down, and a value at the triangle's origin. The three edges' planes are the
corners' shares of a pixel. Each triangle of a cluster has a column of `Buffers.set_ups`, whose rows are named here.
"""

import math
from typing import Any

import numpy as np

from askway.render.cpu._buffers import TILE_ROWS, Buffers, Lens
from askway.render.cpu._lanes import (
    WIDTH,
    Lanes,
    Triple,
    absolute,
    ceil,
    cross,
    dot,
    floor,
    greater,
    inlined,
    lesser,
    mask_bits,
    to_ints,
)
from askway.render.cpu._memory import item, load, prefetch, put, store
from askway.render.cpu._packing import BATCH, CLUSTER, F32, ONE_SIDED, PADDING, Shapes

Row = tuple[Any, Any, Any, Any]
Matrix = tuple[Row, Row, Row]

ORIGIN, EDGES, PLANE, NEAREST, WEIGHTS, TILES, FLAGS = (row * CLUSTER for row in (0, 2, 11, 14, 15, 18, 22))
NEAR_M = 0.005
# Triangles grow by this many pixels, so that rounding opens no cracks between them.
_OVERLAP = 1e-3
# Single precision is that exact only for triangles up to this size.
_LARGEST_PX = 2000.0


@inlined
def apply(row: Row, x: Any, y: Any, z: Any) -> Any:
    return row[0] * x + row[3] + row[1] * y + row[2] * z


@inlined
def pixels_within(left: float, right: float, top: float, bottom: float, lens: Lens) -> tuple[int, int, int, int]:
    return (
        math.ceil(min(max(left - _OVERLAP, 0.0), lens.width)),
        math.floor(max(min(right + _OVERLAP, lens.width - 1), -1.0)),
        math.ceil(min(max(top - _OVERLAP, 0.0), lens.height)),
        math.floor(max(min(bottom + _OVERLAP, lens.height - 1), -1.0)),
    )


@inlined
def set_up_eight(
    shapes: Shapes, lens: Lens, buffers: Buffers, matrix: Matrix, handedness: int, first: int, index: int
) -> tuple[int, int]:
    """Two sets of bits: the triangles that are now set up, and those that need `set_up_exactly`."""
    at = ((first + index) >> 3) * BATCH
    a, b, c = _lanes_at(shapes, matrix, at), _lanes_at(shapes, matrix, at + 24), _lanes_at(shapes, matrix, at + 48)
    flags = load(shapes.corners, at + 72)
    wa, wb, wc = 1 / a[2], 1 / b[2], 1 / c[2]
    ax, bx, cx = a[0] * wa + lens.column, b[0] * wb + lens.column, c[0] * wc + lens.column
    ay, by, cy = a[1] * wa + lens.row, b[1] * wb + lens.row, c[1] * wc + lens.row
    x0, x1, y0, y1 = _least(ax, bx, cx), _most(ax, bx, cx), _least(ay, by, cy), _most(ay, by, cy)
    left, right = ceil(greater(x0 - _OVERLAP, 0)), floor(lesser(x1 + _OVERLAP, lens.width - 1))
    top, bottom = ceil(greater(y0 - _OVERLAP, 0)), floor(lesser(y1 + _OVERLAP, lens.height - 1))
    bx, by, cx, cy = bx - ax, by - ay, cx - ax, cy - ay
    area = bx * cy - by * cx
    real, covers = mask_bits(flags < PADDING), mask_bits((right >= left) & (bottom >= top))
    ahead, small = mask_bits(_least(a[2], b[2], c[2]) > NEAR_M), mask_bits(greater(x1 - x0, y1 - y0) < _LARGEST_PX)
    faces = mask_bits(((to_ints(flags) & ONE_SIDED) == 0) | (area * handedness < 0))
    plain = real & ahead & small & covers & faces & mask_bits(absolute(area) > 1e-9)
    awkward = real & ahead & ~small & covers
    if real & ~ahead:
        awkward |= real & ~ahead & _may_be_in_view(a, b, c, lens)
    if plain:
        prefetch(shapes.triangles, 4 * (first + index))
        prefetch(shapes.triangles, 4 * (first + index + WIDTH) - 1)
        scale, out = 1 / area, buffers.set_ups
        across, down = (cy * scale, 0 - by * scale), (0 - cx * scale, bx * scale)
        _store_rows(out, ORIGIN + index, (ax, ay))
        _store_rows(out, EDGES + index, _grown(0 - across[0] - across[1], 0 - down[0] - down[1], 1.0))
        _store_rows(out, EDGES + 3 * CLUSTER + index, _grown(across[0], down[0], 0.0))
        _store_rows(out, EDGES + 6 * CLUSTER + index, _grown(across[1], down[1], 0.0))
        plane = across[0] * (wb - wa) + across[1] * (wc - wa), down[0] * (wb - wa) + down[1] * (wc - wa), wa
        _store_rows(out, PLANE + index, (*plane, _most(wa, wb, wc), wa, wb, wc))
        _store_rows(out, TILES + index, (left / WIDTH, right / WIDTH, top / TILE_ROWS, bottom / TILE_ROWS, flags))
    return plain, awkward


@inlined
def _lanes_at(shapes: Shapes, matrix: Matrix, at: int) -> Triple:
    x, y, z = load(shapes.corners, at), load(shapes.corners, at + WIDTH), load(shapes.corners, at + 2 * WIDTH)
    return apply(matrix[0], x, y, z), apply(matrix[1], x, y, z), apply(matrix[2], x, y, z)


@inlined
def _least(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return lesser(lesser(a, b), c)


@inlined
def _most(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return greater(greater(a, b), c)


@inlined
def _grown(across: Lanes, down: Lanes, value: float) -> Triple:
    return across, down, value + _OVERLAP * (absolute(across) + absolute(down))


@inlined
def _store_rows(set_ups: F32, at: int, rows: tuple[Lanes, ...]) -> None:
    for row in range(len(rows)):
        store(set_ups, at + row * CLUSTER, rows[row])


@inlined
def _may_be_in_view(a: Triple, b: Triple, c: Triple, lens: Lens) -> int:
    inside = _most(a[2], b[2], c[2]) > NEAR_M
    for axis, middle, size in ((0, lens.column, lens.width), (1, lens.row, lens.height)):
        low, high = middle + 1, size - middle
        inside = inside & (_most(a[2] * low + a[axis], b[2] * low + b[axis], c[2] * low + c[axis]) > 0)
        inside = inside & (_most(a[2] * high - a[axis], b[2] * high - b[axis], c[2] * high - c[axis]) > 0)
    bits: int = mask_bits(inside)
    return bits


@inlined
def set_up_exactly(
    shapes: Shapes, lens: Lens, buffers: Buffers, matrix: Matrix, handedness: int, first: int, index: int
) -> bool:
    """For one huge triangle, or one that reaches behind the camera. False if it cannot show."""
    at = ((first + index) >> 3) * BATCH + (index & 7)
    a, b = _in_space(shapes, lens, matrix, at), _in_space(shapes, lens, matrix, at + 24)
    c, flags = _in_space(shapes, lens, matrix, at + 48), item(shapes.corners, at + 72)
    edges = cross(b, c), cross(c, a), cross(a, b)
    volume = dot(edges[0], a)
    if not abs(volume) > 1e-12 or (int(flags) & ONE_SIDED and volume * handedness > 0):
        return False
    left, right, top, bottom = _clipped_rect(a, b, c, lens)
    if left > right or top > bottom:
        return False
    out, plane = buffers.set_ups, (0.0, 0.0, 0.0)
    for number, edge in enumerate(edges):
        across, down, value = edge[0] / volume, edge[1] / volume, (edge[0] * left + edge[1] * top + edge[2]) / volume
        grown = value + _OVERLAP * (abs(across) + abs(down))
        _put_rows(out, EDGES + 3 * number * CLUSTER + index, (across, down, grown))
        plane = plane[0] + across, plane[1] + down, plane[2] + value
    _put_rows(out, ORIGIN + index, (left, top))
    _put_rows(out, PLANE + index, (*plane, 1 / max(min(a[2], b[2], c[2]), NEAR_M), 1.0, 1.0, 1.0))
    _put_rows(out, TILES + index, (left // WIDTH, right // WIDTH, top // TILE_ROWS, bottom // TILE_ROWS))
    put(out, FLAGS + index, flags)
    return True


@inlined
def _put_rows(set_ups: F32, at: int, rows: tuple[float, ...]) -> None:
    for row in range(len(rows)):
        put(set_ups, at + row * CLUSTER, rows[row])


@inlined
def _in_space(shapes: Shapes, lens: Lens, matrix: Matrix, at: int) -> Triple:
    """Column and row times depth, and depth: a form that holds behind the camera too, so nothing needs clipping."""
    x, y, z = item(shapes.corners, at), item(shapes.corners, at + WIDTH), item(shapes.corners, at + 2 * WIDTH)
    depth = np.float64(apply(matrix[2], x, y, z))
    return apply(matrix[0], x, y, z) + depth * lens.column, apply(matrix[1], x, y, z) + depth * lens.row, depth


@inlined
def _clipped_rect(a: Triple, b: Triple, c: Triple, lens: Lens) -> tuple[int, int, int, int]:
    left, right, top, bottom = np.inf, -np.inf, np.inf, -np.inf
    for start, end in ((a, b), (b, c), (c, a), (b, a), (c, b), (a, c)):
        if start[2] > NEAR_M or end[2] > NEAR_M:
            share = (NEAR_M - start[2]) / (end[2] - start[2]) if start[2] < NEAR_M else 0.0
            depth = start[2] + share * (end[2] - start[2])
            column = (start[0] + share * (end[0] - start[0])) / depth
            row = (start[1] + share * (end[1] - start[1])) / depth
            left, right, top, bottom = min(left, column), max(right, column), min(top, row), max(bottom, row)
    return pixels_within(left, right, top, bottom, lens)
