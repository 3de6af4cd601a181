"""Finding the triangle in each pixel: near things first, and nothing that they hide."""

from typing import Any

import numpy as np

from askway.render.cpu._buffers import DISTANCES, SKY, TILE, TILE_ROWS, Buffers, Lens, Vector
from askway.render.cpu._lanes import WIDTH, highest, inlined, lowest, mask_bits, ramp, to_ints, where
from askway.render.cpu._memory import item, load, put, store
from askway.render.cpu._packing import F32, I32, Shapes
from askway.render.cpu._rasterising import draw_cluster
from askway.render.cpu._set_up import NEAR_M, Matrix, Row, apply, pixels_within


@inlined
def find_visible(shapes: Shapes, lens: Lens, buffers: Buffers) -> None:
    """Fill `buffers.seen` and `buffers.nearness`."""
    _clear(lens, buffers)
    count = _list_groups_in_view(shapes, lens, buffers.queue)
    _sort_roughly(buffers, count)
    for place in range(count):
        index = item(buffers.order, place)
        instance, group = item(buffers.queue, 3 * index), item(buffers.queue, 3 * index + 1)
        matrix = _to_camera(shapes, lens, instance)
        if _may_show(matrix, shapes.group_boxes, group, lens, buffers):
            for cluster in range(item(shapes.groups, 2 * group), item(shapes.groups, 2 * group + 1)):
                if _may_show(matrix, shapes.cluster_boxes, cluster, lens, buffers):
                    draw_cluster(shapes, lens, buffers, matrix, instance, cluster)


@inlined
def _list_groups_in_view(shapes: Shapes, lens: Lens, queue: I32) -> int:
    count = 0
    for instance in range(len(shapes.instances)):
        matrix, model = _to_camera(shapes, lens, instance), shapes.instances[instance, 0]
        if _in_view(matrix, shapes.model_boxes, model, lens):
            for group in range(shapes.models[model, 0], shapes.models[model, 1]):
                if _in_view(matrix, shapes.group_boxes, group, lens):
                    middle, reach = _span(matrix[2], shapes.group_boxes, group)
                    queue[count, 0], queue[count, 1], queue[count, 2] = instance, group, _rank(middle - reach)
                    count += 1
    return count


@inlined
def _rank(distance_m: float) -> int:
    """A float's leading bits, which order distances from 6 cm to 4 km to within 3%."""
    return min(max(int(np.float32(distance_m).view(np.int32) >> 18) - (123 << 5), 0), DISTANCES - 1)


@inlined
def _sort_roughly(buffers: Buffers, count: int) -> None:
    queue, starts = buffers.queue, buffers.starts
    for rank in range(DISTANCES + 1):
        put(starts, rank, 0)
    for index in range(count):
        starts[queue[index, 2] + 1] += 1
    for rank in range(DISTANCES):
        starts[rank + 1] += starts[rank]
    for index in range(count):
        buffers.order[starts[queue[index, 2]]] = index
        starts[queue[index, 2]] += 1


@inlined
def _clear(lens: Lens, buffers: Buffers) -> None:
    rows, columns, _ = buffers.seen.shape
    for row in range(rows):
        for column in range(columns):
            tile = row * columns + column
            put(buffers.tile_nearness, tile, 0)
            for line in range(TILE_ROWS):
                # The padding is as near as can be, so that nothing is drawn there and it hides nothing.
                is_image = ramp() < (lens.width - column * WIDTH if row * TILE_ROWS + line < lens.height else 0)
                store(buffers.nearness, tile * TILE + line * WIDTH, where(is_image, ramp() * 0, np.inf))
                store(buffers.seen, tile * TILE + line * WIDTH, to_ints(ramp() * 0 + SKY))


@inlined
def _to_camera(shapes: Shapes, lens: Lens, instance: int) -> Matrix:
    """From a model's frame to one in which x / z and y / z are pixels from the camera's axis."""
    return (
        _matrix_row(shapes, lens, instance, lens.axes[0], lens.focal_px),
        _matrix_row(shapes, lens, instance, lens.axes[1], lens.focal_px),
        _matrix_row(shapes, lens, instance, lens.axes[2], 1.0),
    )


@inlined
def _matrix_row(shapes: Shapes, lens: Lens, instance: int, axis: Vector, scale: float) -> Row:
    t, i, eye = shapes.transforms, np.uint64(instance), lens.eye
    x, y, z = axis[0] * scale, axis[1] * scale, axis[2] * scale
    return (
        np.float32(x * t[i, 0, 0] + y * t[i, 1, 0] + z * t[i, 2, 0]),
        np.float32(x * t[i, 0, 1] + y * t[i, 1, 1] + z * t[i, 2, 1]),
        np.float32(x * t[i, 0, 2] + y * t[i, 1, 2] + z * t[i, 2, 2]),
        np.float32(x * (t[i, 0, 3] - eye[0]) + y * (t[i, 1, 3] - eye[1]) + z * (t[i, 2, 3] - eye[2])),
    )


@inlined
def _span(row: Row, boxes: F32, box: int) -> tuple[float, float]:
    """The value of a linear function in the middle of a box, and how far it strays from that."""
    reach = abs(row[0]) * boxes[box, 3] + abs(row[1]) * boxes[box, 4] + abs(row[2]) * boxes[box, 5]
    return apply(row, boxes[box, 0], boxes[box, 1], boxes[box, 2]), reach


@inlined
def _box_corners(matrix: Matrix, boxes: F32, box: int) -> tuple[Any, Any, Any]:
    lane = ramp()
    upper = where(lane > 3.5, lane - 4, lane)
    odd = where(upper > 1.5, upper - 2, upper)
    x = item(boxes, 6 * box) + item(boxes, 6 * box + 3) * (odd * 2 - 1)
    y = item(boxes, 6 * box + 1) + item(boxes, 6 * box + 4) * (upper - odd - 1)
    z = item(boxes, 6 * box + 2) + item(boxes, 6 * box + 5) * ((lane - upper) * 0.5 - 1)
    return apply(matrix[0], x, y, z), apply(matrix[1], x, y, z), apply(matrix[2], x, y, z)


@inlined
def _in_view(matrix: Matrix, boxes: F32, box: int, lens: Lens) -> bool:
    x, y, z = _box_corners(matrix, boxes, box)
    column, row = x + z * lens.column, y + z * lens.row
    across = (mask_bits(column >= 0) != 0) & (mask_bits(z * (lens.width - 1) >= column) != 0)
    down = (mask_bits(row >= 0) != 0) & (mask_bits(z * (lens.height - 1) >= row) != 0)
    return bool(across & down & (mask_bits(z > NEAR_M) != 0))


@inlined
def _may_show(matrix: Matrix, boxes: F32, box: int, lens: Lens, buffers: Buffers) -> bool:
    """Whether any tile that the box could cover has a pixel further away than the box's nearest corner."""
    x, y, z = _box_corners(matrix, boxes, box)
    if mask_bits(z < NEAR_M):
        return _in_view(matrix, boxes, box, lens)
    nearness = 1 / z
    columns, rows = x * nearness + lens.column, y * nearness + lens.row
    nearest = highest(nearness)
    left, right, top, bottom = pixels_within(lowest(columns), highest(columns), lowest(rows), highest(rows), lens)
    if (left > right) | (top > bottom):
        return False
    stride, column = buffers.tile_nearness.shape[1], left // WIDTH
    while column <= right // WIDTH:
        within = ramp() < right // WIDTH + 1 - column
        for row in range(top // TILE_ROWS, bottom // TILE_ROWS + 1):
            if mask_bits(within & (load(buffers.tile_nearness, row * stride + column) < nearest)):
                return True
        column += WIDTH
    return False
