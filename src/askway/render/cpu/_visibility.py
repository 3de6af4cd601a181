"""Finding the triangle in each pixel: near things first, and nothing that they hide."""

import math
from typing import Any

import numba
import numpy as np

from askway.render.cpu._buffers import SKY, TILE, Buffers, Lens
from askway.render.cpu._lanes import WIDTH, highest, inlined, kernel, lesser, load, mask_bits, ramp, store, where
from askway.render.cpu._packing import CLUSTER, F32, HOLED, I32, ONE_SIDED, Shapes

Row = tuple[float, float, float, float]
Matrix = tuple[Row, Row, Row]
Point = tuple[float, float, float]
Rect = tuple[int, int, int, int]

_NEAR_M = 0.005
# Triangles grow by this many pixels, so that rounding opens no cracks between them.
_OVERLAP = 1e-3
_NARROW = 2 * WIDTH


@numba.njit(cache=True, nogil=True, error_model="numpy")  # type: ignore[untyped-decorator]
def find_visible(shapes: Shapes, lens: Lens, buffers: Buffers) -> None:
    """Fill `buffers.seen` and `buffers.nearness`."""
    most = len(shapes.draws)
    queue, distances = np.empty((most, 2), np.int32), np.empty(most, np.float32)
    count = _list_groups_in_view(shapes, lens, queue, distances)
    _draw_groups(shapes, lens, buffers, queue, _roughly_sorted(distances[:count]))


@numba.njit(nogil=True)  # type: ignore[untyped-decorator]
def _roughly_sorted(distances: F32) -> I32:
    """A counting sort on the floats' leading bits, which is exact to 3% and several times quicker."""
    keys = (np.minimum(np.maximum(distances, np.float32(1 / 16)), np.float32(4095)).view(np.int32) >> 18) - (123 << 5)
    starts = np.zeros(16 * 32 + 1, np.int32)
    for key in keys:
        starts[key + 1] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    order = np.empty(len(keys), np.int32)
    for index, key in enumerate(keys):
        order[starts[key]] = index
        starts[key] += 1
    return order


@kernel
def _list_groups_in_view(shapes: Shapes, lens: Lens, queue: I32, distances: F32) -> int:
    count = 0
    for instance in range(len(shapes.instances)):
        matrix, model = _to_camera(shapes, lens, instance), shapes.instances[instance, 0]
        if _in_view(matrix, shapes.model_boxes, model, lens):
            for group in range(shapes.models[model, 0], shapes.models[model, 1]):
                if _in_view(matrix, shapes.group_boxes, group, lens):
                    middle, reach = _span(matrix[2], shapes.group_boxes, group)
                    queue[count, 0], queue[count, 1], distances[count] = instance, group, middle - reach
                    count += 1
    return count


@kernel
def _draw_groups(shapes: Shapes, lens: Lens, buffers: Buffers, queue: I32, order: I32) -> None:
    _clear(lens, buffers)
    for index in order:
        instance, group = queue[index, 0], queue[index, 1]
        matrix = _to_camera(shapes, lens, instance)
        if _may_show(matrix, shapes.group_boxes, group, lens, buffers):
            for cluster in range(shapes.groups[group, 0], shapes.groups[group, 1]):
                boxes = shapes.cluster_boxes
                if _in_view(matrix, boxes, cluster, lens) and _may_show(matrix, boxes, cluster, lens, buffers):
                    _draw_cluster(shapes, lens, buffers, matrix, instance, cluster)


@inlined
def _clear(lens: Lens, buffers: Buffers) -> None:
    rows, stride = buffers.seen.shape
    for row in range(rows):
        for column in range(0, stride, WIDTH):
            # The padding is as near as can be, so that nothing is drawn there and it hides nothing.
            is_image = ramp() < (lens.width - column if row < lens.height else 0)
            store(buffers.nearness, row * stride + column, where(is_image, ramp() * 0, np.inf))
        for column in range(stride):
            buffers.seen[row, column] = SKY
    for row in range(buffers.tile_changed.shape[0]):
        for column in range(buffers.tile_changed.shape[1]):
            buffers.tile_nearness[row, column], buffers.tile_changed[row, column] = 0, 0


@inlined
def _to_camera(shapes: Shapes, lens: Lens, instance: int) -> Matrix:
    """From a model's frame to one in which x / z and y / z are pixels from the camera's axis."""
    return (
        _matrix_row(shapes, lens, instance, 0, lens.focal_px),
        _matrix_row(shapes, lens, instance, 1, lens.focal_px),
        _matrix_row(shapes, lens, instance, 2, 1.0),
    )


@inlined
def _matrix_row(shapes: Shapes, lens: Lens, instance: int, axis: int, scale: float) -> Row:
    t, i, frame = shapes.transforms, instance, lens.frame
    x, y, z = frame[axis, 0] * scale, frame[axis, 1] * scale, frame[axis, 2] * scale
    return (
        x * t[i, 0, 0] + y * t[i, 1, 0] + z * t[i, 2, 0],
        x * t[i, 0, 1] + y * t[i, 1, 1] + z * t[i, 2, 1],
        x * t[i, 0, 2] + y * t[i, 1, 2] + z * t[i, 2, 2],
        x * (t[i, 0, 3] - frame[3, 0]) + y * (t[i, 1, 3] - frame[3, 1]) + z * (t[i, 2, 3] - frame[3, 2]),
    )


@inlined
def _apply(row: Row, x: Any, y: Any, z: Any) -> Any:
    return row[0] * x + row[1] * y + row[2] * z + row[3]


@inlined
def _span(row: Row, boxes: F32, box: int) -> tuple[float, float]:
    """The value of a linear function in the middle of a box, and how far it strays from that."""
    reach = abs(row[0]) * boxes[box, 3] + abs(row[1]) * boxes[box, 4] + abs(row[2]) * boxes[box, 5]
    return _apply(row, boxes[box, 0], boxes[box, 1], boxes[box, 2]), reach


@inlined
def _box_corners(matrix: Matrix, boxes: F32, box: int) -> tuple[Any, Any, Any]:
    lane = ramp()
    upper = where(lane > 3.5, lane - 4, lane)
    odd = where(upper > 1.5, upper - 2, upper)
    x = boxes[box, 0] + boxes[box, 3] * (odd * 2 - 1)
    y = boxes[box, 1] + boxes[box, 4] * (upper - odd - 1)
    z = boxes[box, 2] + boxes[box, 5] * ((lane - upper) * 0.5 - 1)
    return _apply(matrix[0], x, y, z), _apply(matrix[1], x, y, z), _apply(matrix[2], x, y, z)


@inlined
def _in_view(matrix: Matrix, boxes: F32, box: int, lens: Lens) -> bool:
    x, y, z = _box_corners(matrix, boxes, box)
    column, row = x + z * lens.column, y + z * lens.row
    across = (mask_bits(column >= 0) != 0) & (mask_bits(z * (lens.width - 1) >= column) != 0)
    down = (mask_bits(row >= 0) != 0) & (mask_bits(z * (lens.height - 1) >= row) != 0)
    return bool(across & down & (mask_bits(z > _NEAR_M) != 0))


@inlined
def _may_show(matrix: Matrix, boxes: F32, box: int, lens: Lens, buffers: Buffers) -> bool:
    """Whether any pixel that the box could cover is still further away than the box's nearest corner."""
    x, y, z = _box_corners(matrix, boxes, box)
    if mask_bits(z < _NEAR_M):
        return True
    nearness = 1 / z
    columns, rows = x * nearness + lens.column, y * nearness + lens.row
    nearest = highest(nearness)
    left, right, top, bottom = _pixels_within(
        -highest(0 - columns), highest(columns), -highest(0 - rows), highest(rows), lens
    )
    if left > right or top > bottom:
        return False
    for row in range(top // TILE, bottom // TILE + 1):
        for column in range(left // TILE, right // TILE + 1):
            if buffers.tile_nearness[row, column] < nearest:
                if not buffers.tile_changed[row, column] or _refresh_tile(buffers, row, column) < nearest:
                    return True
    return False


@inlined
def _refresh_tile(buffers: Buffers, row: int, column: int) -> float:
    stride = buffers.nearness.shape[1]
    start = (row * stride + column) * TILE
    least = load(buffers.nearness, start)
    for line in range(1, TILE):
        least = lesser(least, load(buffers.nearness, start + line * stride))
    furthest: float = -highest(0 - least)
    buffers.tile_nearness[row, column], buffers.tile_changed[row, column] = furthest, 0
    return furthest


@inlined
def _pixels_within(left: float, right: float, top: float, bottom: float, lens: Lens) -> Rect:
    return (
        math.ceil(min(max(left - _OVERLAP, 0.0), lens.width)),
        math.floor(max(min(right + _OVERLAP, lens.width - 1), -1.0)),
        math.ceil(min(max(top - _OVERLAP, 0.0), lens.height)),
        math.floor(max(min(bottom + _OVERLAP, lens.height - 1), -1.0)),
    )


@kernel
def _draw_cluster(shapes: Shapes, lens: Lens, buffers: Buffers, matrix: Matrix, instance: int, cluster: int) -> None:
    first, count = shapes.clusters[cluster, 0], shapes.clusters[cluster, 1]
    _project(shapes, lens, buffers, matrix, cluster)
    first_id, handedness = (shapes.instances[instance, 1] + cluster) * CLUSTER, shapes.instances[instance, 4]
    points = buffers.projected
    left, right, top, bottom = lens.width, -1, lens.height, -1
    for index in range(count):
        triangle = first + index
        i, j, k = shapes.corners[triangle, 0], shapes.corners[triangle, 1], shapes.corners[triangle, 2]
        flags = shapes.corners[triangle, 3]
        if min(points[2, i], points[2, j], points[2, k]) > _NEAR_M:
            a, b, c = _on_screen(points, i), _on_screen(points, j), _on_screen(points, k)
            rect = _pixels_within(
                min(a[0], b[0], c[0]), max(a[0], b[0], c[0]), min(a[1], b[1], c[1]), max(a[1], b[1], c[1]), lens
            )
            weights = (float(points[5, i]), float(points[5, j]), float(points[5, k]))
            nearest = max(weights)
        else:
            a, b, c = _in_space(points, i, lens), _in_space(points, j, lens), _in_space(points, k, lens)
            rect, weights, nearest = _clipped_rect(a, b, c, lens), (1.0, 1.0, 1.0), 1 / _NEAR_M
        if (rect[0] > rect[1]) | (rect[2] > rect[3]):
            continue
        e0, e1, e2 = _cross(b, c), _cross(c, a), _cross(a, b)
        volume = e0[0] * a[0] + e0[1] * a[1] + e0[2] * a[2]
        if abs(volume) < 1e-12 or (flags & ONE_SIDED and volume * handedness > 0):
            continue
        scale = 1 / volume
        e0, e1, e2 = _from_corner(e0, scale, rect), _from_corner(e1, scale, rect), _from_corner(e2, scale, rect)
        if flags & HOLED:
            _fill_round_holes(shapes, buffers, rect, e0, e1, e2, weights, triangle, first_id + index)
        else:
            _fill(buffers, rect, e0, e1, e2, weights, nearest, first_id + index)
        left, right, top, bottom = min(left, rect[0]), max(right, rect[1]), min(top, rect[2]), max(bottom, rect[3])
    for row in range(top // TILE, bottom // TILE + 1):
        for column in range(left // TILE, right // TILE + 1):
            buffers.tile_changed[row, column] = 1


@inlined
def _project(shapes: Shapes, lens: Lens, buffers: Buffers, matrix: Matrix, cluster: int) -> None:
    first, length, stride = shapes.clusters[cluster, 2], shapes.points.shape[1], buffers.projected.shape[1]
    for start in range(0, shapes.clusters[cluster, 3], WIDTH):
        at = first + start
        px, py, pz = load(shapes.points, at), load(shapes.points, at + length), load(shapes.points, at + 2 * length)
        x, y, z = _apply(matrix[0], px, py, pz), _apply(matrix[1], px, py, pz), _apply(matrix[2], px, py, pz)
        nearness = 1 / z
        for row, lanes in enumerate((x, y, z, x * nearness + lens.column, y * nearness + lens.row, nearness)):
            store(buffers.projected, row * stride + start, lanes)


@inlined
def _on_screen(points: F32, index: int) -> Point:
    return np.float64(points[3, index]), np.float64(points[4, index]), 1.0


@inlined
def _in_space(points: F32, index: int, lens: Lens) -> Point:
    """Column and row times depth, and depth: a form that holds behind the camera too, so nothing needs clipping."""
    depth = np.float64(points[2, index])
    return points[0, index] + depth * lens.column, points[1, index] + depth * lens.row, depth


@inlined
def _clipped_rect(a: Point, b: Point, c: Point, lens: Lens) -> Rect:
    left, right, top, bottom = np.inf, -np.inf, np.inf, -np.inf
    for start, end in ((a, b), (b, c), (c, a), (b, a), (c, b), (a, c)):
        if end[2] > _NEAR_M:
            share = (_NEAR_M - start[2]) / (end[2] - start[2]) if start[2] < _NEAR_M else 0.0
            depth = start[2] + share * (end[2] - start[2])
            for column, row in (
                ((start[0] + share * (end[0] - start[0])) / depth, (start[1] + share * (end[1] - start[1])) / depth),
                (end[0] / end[2], end[1] / end[2]),
            ):
                left, right, top, bottom = min(left, column), max(right, column), min(top, row), max(bottom, row)
    return _pixels_within(left, right, top, bottom, lens)


@inlined
def _cross(a: Point, b: Point) -> Point:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inlined
def _from_corner(edge: Point, scale: float, rect: Rect) -> Point:
    """A corner's share of each pixel: its change across and down, and its value at the rectangle's top left."""
    return edge[0] * scale, edge[1] * scale, (edge[0] * rect[0] + edge[1] * rect[2] + edge[2]) * scale


@inlined
def _grown(edge: Point) -> Point:
    return edge[0], edge[1], edge[2] + _OVERLAP * (abs(edge[0]) + abs(edge[1]))


@inlined
def _fill(
    buffers: Buffers, rect: Rect, e0: Point, e1: Point, e2: Point, weights: Point, nearest: float, triangle_id: int
) -> None:
    across = e0[0] * weights[0] + e1[0] * weights[1] + e2[0] * weights[2]
    down = e0[1] * weights[0] + e1[1] * weights[1] + e2[1] * weights[2]
    at_corner = e0[2] * weights[0] + e1[2] * weights[1] + e2[2] * weights[2]
    e0, e1, e2 = _grown(e0), _grown(e1), _grown(e2)
    width, stride = rect[1] - rect[0] + 1, buffers.seen.shape[1]
    for row in range(rect[3] - rect[2] + 1):
        v0, v1, v2 = e0[2] + e0[1] * row, e1[2] + e1[1] * row, e2[2] + e2[1] * row
        start, end = 0, width
        if width > _NARROW:
            low, high = _narrowed(e2[0], v2, _narrowed(e1[0], v1, _narrowed(e0[0], v0, (0.0, float(width)))))
            start, end = int(min(low, width)), min(int(max(high, -1.0)) + 1, width)
        while start < end:
            x = ramp() + start
            inside = lesser(lesser(x * e0[0] + v0, x * e1[0] + v1), x * e2[0] + v2) >= 0
            nearness = lesser(x * across + (at_corner + down * row), nearest)
            at = (rect[2] + row) * stride + rect[0] + start
            before = load(buffers.nearness, at)
            wins = inside & (nearness > before)
            store(buffers.nearness, at, where(wins, nearness, before))
            store(buffers.seen, at, where(wins, triangle_id, load(buffers.seen, at)))
            start += WIDTH


@inlined
def _narrowed(slope: float, value: float, span: tuple[float, float]) -> tuple[float, float]:
    """The part of a span of columns that lies inside one edge."""
    crossing = -value * (1 / slope)
    return max(span[0], crossing) if slope > 0 else span[0], min(span[1], crossing) if slope < 0 else span[1]


@kernel
def _fill_round_holes(
    shapes: Shapes,
    buffers: Buffers,
    rect: Rect,
    e0: Point,
    e1: Point,
    e2: Point,
    weights: Point,
    triangle: int,
    triangle_id: int,
) -> None:
    i, j, k, material = (
        shapes.triangles[triangle, 0],
        shapes.triangles[triangle, 1],
        shapes.triangles[triangle, 2],
        shapes.triangles[triangle, 3],
    )
    side, uv = 1 << shapes.materials[material, 1], shapes.attributes
    largest_level = shapes.materials[material, 0] + side * side // 3
    for row in range(rect[3] - rect[2] + 1):
        for column in range(rect[1] - rect[0] + 1):
            a = (e0[0] * column + e0[1] * row + e0[2]) * weights[0]
            b = (e1[0] * column + e1[1] * row + e1[2]) * weights[1]
            c = (e2[0] * column + e2[1] * row + e2[2]) * weights[2]
            nearness = a + b + c
            if min(a, b, c) >= -1e-6 * nearness and nearness > buffers.nearness[rect[2] + row, rect[0] + column]:
                u = math.floor((a * uv[i, 3] + b * uv[j, 3] + c * uv[k, 3]) / nearness * side) & (side - 1)
                v = math.floor((a * uv[i, 4] + b * uv[j, 4] + c * uv[k, 4]) / nearness * side) & (side - 1)
                # Alpha is the top byte, so an opaque texel is negative.
                if shapes.texels[largest_level + v * side + u] < 0:
                    buffers.nearness[rect[2] + row, rect[0] + column] = nearness
                    buffers.seen[rect[2] + row, rect[0] + column] = triangle_id
