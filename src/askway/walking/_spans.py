"""Voxelising: which heights are solid in each column of the grid.

A column is a linked list of spans, lowest first. Spans with too little room between them for the body are merged, so
the top of every span is a surface with headroom. Which way a triangle faces plays no part.
"""

import math

import numpy as np

from askway.geometry import Floats
from askway.walking._nodes import STEP_X, STEP_Y, Float32s, Int32s, kernel


@kernel
def clip(polygon: Floats, count: int, axis: int, low: float, high: float, scratch: Floats, out: Floats) -> int:
    """Write the part of a convex polygon that lies between two planes to `out`, and give its number of corners."""
    return _clip_side(scratch, _clip_side(polygon, count, axis, low, 1.0, scratch), axis, high, -1.0, out)


@kernel
def _clip_side(polygon: Floats, count: int, axis: int, bound: float, sign: float, out: Floats) -> int:
    kept, a = 0, count - 1
    for b in range(count):
        inside_a, inside_b = sign * (polygon[a, axis] - bound), sign * (polygon[b, axis] - bound)
        if (inside_a >= 0) != (inside_b >= 0):
            share = inside_a / (inside_a - inside_b)
            for k in range(3):
                out[kept, k] = polygon[a, k] + share * (polygon[b, k] - polygon[a, k])
            kept += 1
        if inside_b >= 0:
            for k in range(3):
                out[kept, k] = polygon[b, k]
            kept += 1
        a = b
    return kept


@kernel
def extent(polygon: Floats, count: int, axis: int) -> tuple[float, float]:
    low, high = math.inf, -math.inf
    for corner in range(count):
        low, high = min(low, polygon[corner, axis]), max(high, polygon[corner, axis])
    return low, high


@kernel
def load(triangles: Float32s, number: int, out: Floats) -> None:
    for corner in range(3):
        for axis in range(3):
            out[corner, axis] = triangles[number, corner, axis]


@kernel
def voxelise(triangles: Float32s, height_m: float, heads: Int32s, spans: Float32s, above: Int32s) -> int:
    """Add every cell that a triangle touches. Gives the number of spans used, or -1 if there is no room for them."""
    triangle, strip, scratch = np.empty((3, 3)), np.empty((12, 3)), np.empty((12, 3))
    used = 0
    for number in range(len(triangles)):
        load(triangles, number, triangle)
        south, north = extent(triangle, 3, 1)
        bottom, top = extent(triangle, 3, 2)
        for y in range(int(south + 0.5), int(north + 0.5) + 1):
            count = clip(triangle, 3, 1, y - 0.5, y + 0.5, scratch, strip)
            if count == 0:
                continue
            west, east = extent(strip, count, 0)
            if used + east - west + 2 > len(spans):
                return -1
            for x in range(int(west + 0.5), int(east + 0.5) + 1):
                low, high = (bottom, top) if bottom == top else _heights(strip, count, x - 0.5, x + 0.5)
                if low <= high:
                    used = _add(heads, spans, above, used, x, y, low, high, height_m)
    return used


@kernel
def _heights(polygon: Floats, count: int, west: float, east: float) -> tuple[float, float]:
    """The least and greatest z of a convex polygon between two values of x."""
    low, high, a = math.inf, -math.inf, count - 1
    for b in range(count):
        ax, bx = polygon[a, 0], polygon[b, 0]
        if west <= bx <= east:
            low, high = min(low, polygon[b, 2]), max(high, polygon[b, 2])
        for x in (west, east):
            if (ax < x) != (bx < x):
                z = polygon[a, 2] + (x - ax) / (bx - ax) * (polygon[b, 2] - polygon[a, 2])
                low, high = min(low, z), max(high, z)
        a = b
    return low, high


@kernel
def _add(
    heads: Int32s, spans: Float32s, above: Int32s, used: int, x: int, y: int, low: float, high: float, height_m: float
) -> int:
    below, span = -1, heads[y, x]
    while span >= 0 and spans[span, 1] + height_m <= low:
        below, span = span, above[span]
    if span < 0 or high + height_m <= spans[span, 0]:
        spans[used, 0], spans[used, 1], above[used] = low, high, span
        if below < 0:
            heads[y, x] = used
        else:
            above[below] = used
        return used + 1
    spans[span, 0], spans[span, 1] = min(spans[span, 0], low), max(spans[span, 1], high)
    while above[span] >= 0 and spans[above[span], 0] < spans[span, 1] + height_m:
        spans[span, 1] = max(spans[span, 1], spans[above[span], 1])
        above[span] = above[above[span]]
    return used


@kernel
def bridge_holes(
    heads: Int32s, spans: Float32s, above: Int32s, used: int, widest: int, climb_m: float, height_m: float
) -> int:
    """Floor over gaps of up to `widest` cells between surfaces of like height. Gives what `voxelise` gives."""
    rows, columns = heads.shape
    patches = []
    for y in range(rows):
        for x in range(columns):
            span = heads[y, x]
            while span >= 0:
                z = spans[span, 1]
                for way in range(2):
                    for run in range(1, widest + 2):
                        far_x, far_y = x + run * STEP_X[way], y + run * STEP_Y[way]
                        other = heads[far_y, far_x] if far_x < columns and far_y < rows else -1
                        while other >= 0 and spans[other, 1] < z - climb_m:
                            other = above[other]
                        if other < 0 or spans[other, 0] > z + height_m:
                            continue
                        rise = spans[other, 1] - z
                        if rise <= climb_m:
                            for gap in range(1, run):
                                patches.append((x + gap * STEP_X[way], y + gap * STEP_Y[way], z + rise * gap / run))
                        break
                span = above[span]
    if used + len(patches) > len(spans):
        return -1
    for x, y, z in patches:
        used = _add(heads, spans, above, used, x, y, z, z, height_m)
    return used
