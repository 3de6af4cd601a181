"""Voxelising: which heights are solid in each column of the grid.

A column is a linked list of spans, lowest first. Spans with too little room between them for the body are merged, so
the top of every span is a surface with headroom. Which way a triangle faces plays no part.
"""

import math

import numpy as np

from askway._compiling import compiled
from askway.geometry import Floats
from askway.walking._nodes import STEP_X, STEP_Y, Float32s, Int32s


@compiled
def clip(polygon: Floats, count: int, axis: int, low: float, high: float, scratch: Floats, out: Floats) -> int:
    """Write the part of a convex polygon that lies between two planes to `out`, and give its number of corners."""
    return _clip_side(scratch, _clip_side(polygon, count, axis, low, 1.0, scratch), axis, high, -1.0, out)


@compiled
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


@compiled
def extent(polygon: Floats, count: int, axis: int) -> tuple[float, float]:
    low, high = math.inf, -math.inf
    for corner in range(count):
        low, high = min(low, polygon[corner, axis]), max(high, polygon[corner, axis])
    return low, high


@compiled
def load(triangles: Float32s, number: int, out: Floats) -> None:
    for corner in range(3):
        for axis in range(3):
            out[corner, axis] = triangles[number, corner, axis]


@compiled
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


@compiled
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


@compiled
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


@compiled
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
                    run, other = _gap(heads, spans, above, x, y, way, widest, z - climb_m, z + height_m)
                    if run == 1 or other < 0 or spans[other, 1] > z + climb_m:
                        continue
                    if not _widens(heads, spans, above, x, y, way, run, widest, z - climb_m, z + height_m):
                        for gap in range(1, run):
                            patch_z = z + (spans[other, 1] - z) * gap / run
                            patches.append((x + gap * STEP_X[way], y + gap * STEP_Y[way], patch_z))
                span = above[span]
    if used + len(patches) > len(spans):
        return -1
    for x, y, z in patches:
        used = _add(heads, spans, above, used, x, y, z, z, height_m)
    return used


@compiled
def _solid(heads: Int32s, spans: Float32s, above: Int32s, x: int, y: int, low: float, high: float) -> int:
    """The first span of a column between two heights, or -1."""
    span = heads[y, x] if 0 <= x < heads.shape[1] and 0 <= y < heads.shape[0] else -1
    while span >= 0 and spans[span, 1] < low:
        span = above[span]
    return int(span) if span >= 0 and spans[span, 0] <= high else -1


@compiled
def _gap(
    heads: Int32s, spans: Float32s, above: Int32s, x: int, y: int, way: int, widest: int, low: float, high: float
) -> tuple[int, int]:
    """How many cells along `way` the next solid thing is, and its span: -1 if the gap before it is too wide."""
    for run in range(1, widest + 2):
        span = _solid(heads, spans, above, x + run * STEP_X[way], y + run * STEP_Y[way], low, high)
        if span >= 0:
            return run, span
    return widest + 2, -1


@compiled
def _widens(
    heads: Int32s,
    spans: Float32s,
    above: Int32s,
    x: int,
    y: int,
    way: int,
    run: int,
    widest: int,
    low: float,
    high: float,
) -> bool:
    """Whether a gap is only the tip of a wide one, such as a stairwell's corner."""
    for side in (way + 1, (way + 3) % 4):
        for out in range(1, widest + 2):
            at_x = x + run // 2 * STEP_X[way] + out * STEP_X[side]
            at_y = y + run // 2 * STEP_Y[way] + out * STEP_Y[side]
            if _solid(heads, spans, above, at_x, at_y, low, high) >= 0:
                break
            ahead, _ = _gap(heads, spans, above, at_x, at_y, way, widest + 1, low, high)
            behind, _ = _gap(heads, spans, above, at_x, at_y, way + 2, widest + 1, low, high)
            if ahead + behind - 1 > widest + 1:
                return True
    return False
