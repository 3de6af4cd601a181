"""Drawing a cluster into the visibility buffer.

Its triangles are first dealt out as jobs, one for each tile that a triangle may show in. Both loops then run with
hardly a branch to mispredict, which is what small triangles mostly cost.
"""

import numpy as np

from askway.render.cpu._buffers import JOBS_AT_ONCE, TILE, TILE_ROWS, Buffers, Lens
from askway.render.cpu._lanes import (
    WIDTH,
    Lanes,
    Triple,
    count_bits,
    floor,
    greater,
    inlined,
    lesser,
    lowest,
    lowest_bit,
    mask_bits,
    ramp,
    to_ints,
    where,
)
from askway.render.cpu._memory import gather, item, load, prefetch, put, store
from askway.render.cpu._packing import CLUSTER, F32, HOLED, Shapes
from askway.render.cpu._set_up import (
    EDGES,
    FLAGS,
    NEAREST,
    ORIGIN,
    PLANE,
    TILES,
    WEIGHTS,
    Matrix,
    set_up_eight,
    set_up_exactly,
)
from askway.render.cpu._texturing import level_start

# For each byte, the places of its set bits come first.
_SET_BITS = np.argsort(np.arange(256)[:, None] >> np.arange(WIDTH) & 1 ^ 1, axis=1, kind="stable").astype(np.int32)
_ROW_SHIFT, _INDEX_SHIFT = 11, 24


@inlined
def draw_cluster(shapes: Shapes, lens: Lens, buffers: Buffers, matrix: Matrix, instance: int, cluster: int) -> None:
    first, count = item(shapes.clusters, 2 * cluster), item(shapes.clusters, 2 * cluster + 1)
    first_id, handedness = (shapes.instances[instance, 1] + cluster) * CLUSTER, shapes.instances[instance, 4]
    ready = awkward = 0
    for batch in range(count >> 3):
        bits = set_up_eight(shapes, lens, buffers, matrix, handedness, first, batch * WIDTH)
        ready, awkward = ready | bits[0] << batch * WIDTH, awkward | bits[1] << batch * WIDTH
    while awkward:
        index = lowest_bit(awkward)
        awkward ^= 1 << index
        ready |= set_up_exactly(shapes, lens, buffers, matrix, handedness, first, index) << index
    jobs = 0
    while ready:
        index = lowest_bit(ready)
        ready ^= 1 << index
        jobs = _deal(buffers, index, jobs)
        # Shading would otherwise wait for these.
        for corner in range(3):
            prefetch(shapes.attributes, item(shapes.triangles, 4 * (first + index) + corner) * WIDTH)
        if jobs > JOBS_AT_ONCE or not ready:
            for job in range(jobs):
                _fill(shapes, buffers, item(buffers.jobs, job), first, first_id)
            jobs = 0


@inlined
def _deal(buffers: Buffers, index: int, jobs: int) -> int:
    """Add a job for each tile that the triangle touches and is not hidden in, and give the new number of jobs."""
    set_ups, stride = buffers.set_ups, buffers.tile_nearness.shape[1]
    column, right = int(item(set_ups, TILES + index)), int(item(set_ups, TILES + CLUSTER + index))
    top, bottom = int(item(set_ups, TILES + 2 * CLUSTER + index)), int(item(set_ups, TILES + 3 * CLUSTER + index))
    y = np.float32(top * TILE_ROWS) - item(set_ups, ORIGIN + CLUSTER + index)
    while True:
        x = ramp() * WIDTH + (np.float32(column * WIDTH) - item(set_ups, ORIGIN + index))
        (a, a_down), (b, b_down) = (
            _best(set_ups, EDGES + index, x, y),
            _best(set_ups, EDGES + 3 * CLUSTER + index, x, y),
        )
        (c, c_down), (w, w_down) = (
            _best(set_ups, EDGES + 6 * CLUSTER + index, x, y),
            _best(set_ups, PLANE + index, x, y),
        )
        nearest, row = where(ramp() < right + 1 - column, ramp() * 0 + item(set_ups, NEAREST + index), 0), top
        while True:
            is_nearer = lesser(w, nearest) > load(buffers.tile_nearness, row * stride + column)
            shows = mask_bits(is_nearer & (lesser(lesser(a, b), c) >= 0))
            job = index << _INDEX_SHIFT | row << _ROW_SHIFT | column
            store(buffers.jobs, jobs, load(_SET_BITS, shows * WIDTH) + job)
            jobs, row = jobs + count_bits(shows), row + 1
            if row > bottom:
                break
            a, b, c, w = a + a_down, b + b_down, c + c_down, w + w_down
        column += WIDTH
        if column > right:
            return int(jobs)


@inlined
def _best(set_ups: F32, plane: int, x: Lanes, y: float) -> tuple[Lanes, Lanes]:
    """A plane's greatest value in each of the tiles that begin at x and y, and its change with each row of tiles."""
    across, down = ramp() * 0 + item(set_ups, plane), ramp() * 0 + item(set_ups, plane + CLUSTER)
    # The half pixel more covers the rounding of many rows' sums.
    inside = greater(across, 0) * (WIDTH - 1) + greater(down * (TILE_ROWS - 0.5), down * -0.5)
    return x * across + item(set_ups, plane + 2 * CLUSTER) + y * down + inside, down * TILE_ROWS


@inlined
def _plane(set_ups: F32, plane: int, x: Lanes, y: Lanes) -> tuple[Lanes, float]:
    """Its values along a tile's first row, and their change with each row."""
    down = item(set_ups, plane + CLUSTER)
    return x * item(set_ups, plane) + (y * down + item(set_ups, plane + 2 * CLUSTER)), down


@inlined
def _fill(shapes: Shapes, buffers: Buffers, job: int, first: int, first_id: int) -> None:
    set_ups = buffers.set_ups
    index, column = job >> _INDEX_SHIFT, job & (1 << _ROW_SHIFT) - 1
    row = (job & (1 << _INDEX_SHIFT) - 1) >> _ROW_SHIFT
    tile = row * buffers.tile_nearness.shape[1] + column
    x = ramp() + (np.float32(column * WIDTH) - item(set_ups, ORIGIN + index))
    y = np.float32(row * TILE_ROWS) - item(set_ups, ORIGIN + CLUSTER + index)
    (a, a_down), (b, b_down) = _plane(set_ups, EDGES + index, x, y), _plane(set_ups, EDGES + 3 * CLUSTER + index, x, y)
    (c, c_down), (w, w_down) = _plane(set_ups, EDGES + 6 * CLUSTER + index, x, y), _plane(set_ups, PLANE + index, x, y)
    is_holed, furthest = item(set_ups, FLAGS + index) >= HOLED, ramp() * 0 + np.inf
    for line in range(TILE_ROWS):
        at = tile * TILE + line * WIDTH
        nearness, before = lesser(w, item(set_ups, NEAREST + index)), load(buffers.nearness, at)
        inside = lesser(lesser(a, b), c) >= 0
        if is_holed:
            inside = inside & _is_opaque(shapes, set_ups, (a, b, c), first, index)
        after = greater(where(inside, nearness, 0), before)
        store(buffers.nearness, at, after)
        store(buffers.seen, at, where(after > before, first_id + index, load(buffers.seen, at)))
        a, b, c, w, furthest = a + a_down, b + b_down, c + c_down, w + w_down, lesser(furthest, after)
    put(buffers.tile_nearness, tile, lowest(furthest))


@inlined
def _is_opaque(shapes: Shapes, set_ups: F32, shares: Triple, first: int, index: int) -> Lanes:
    u = v = total = ramp() * 0
    for corner in range(3):
        vertex = item(shapes.triangles, 4 * (first + index) + corner)
        share = shares[corner] * item(set_ups, WEIGHTS + corner * CLUSTER + index)
        u += share * item(shapes.attributes, vertex * WIDTH + 3)
        v += share * item(shapes.attributes, vertex * WIDTH + 4)
        total += share
    material = item(shapes.triangles, 4 * (first + index) + 3)
    side = 1 << item(shapes.materials, 3 * material + 1)
    largest_level = item(shapes.materials, 3 * material) + level_start(side, item(shapes.materials, 3 * material + 1))
    texel = largest_level + (_wrapped(v / total, side) + 1) * (side + 1) + _wrapped(u / total, side) + 1
    # Alpha is the top byte, so an opaque texel is negative.
    return gather(shapes.texels, texel) < 0


@inlined
def _wrapped(coordinate: Lanes, side: int) -> Lanes:
    # NaN must not reach the conversion, whose result would be undefined.
    return to_ints(greater(coordinate - floor(coordinate), 0) * side) & side - 1
