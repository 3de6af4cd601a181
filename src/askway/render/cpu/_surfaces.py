"""What a triangle looks like at each pixel: its normal, texture coordinates and colour, its lamps and its texture."""

import math

import numpy as np

from askway.render.cpu._buffers import SKY, SLOT_BITS, TILE, TILE_ROWS, Buffers, Lens
from askway.render.cpu._lanes import (
    WIDTH,
    Lanes,
    inlined,
    item,
    load,
    lowest_bit,
    mask_bits,
    put,
    ramp,
    store,
    to_ints,
    where,
)
from askway.render.cpu._packing import BATCH, CLUSTER, F32, UNLIT, Shapes

Vector = tuple[float, float, float]

NORMAL, U, V, COLOUR = 0, 3, 4, 5
"""The attributes."""
LIGHTING, FIRST_TEXEL, LEVELS, COVERAGE, _ID = range(5)
"""The parts of a look."""


@inlined
def forget_triangles(buffers: Buffers) -> None:
    for slot in range(1 << SLOT_BITS):
        put(buffers.slot_looks, slot * WIDTH + _ID, SKY - 1)


@inlined
def pixels_of(buffers: Buffers, tile: int, seen: int) -> int:
    """A bit for each pixel of the tile that shows this triangle."""
    bits = 0
    for line in range(TILE_ROWS):
        bits |= mask_bits(load(buffers.seen, tile * TILE + line * WIDTH) == seen) << line * WIDTH
    return bits


@inlined
def interpolate(shapes: Shapes, lens: Lens, buffers: Buffers, tile: int, x: Lanes, y: float) -> None:
    """Fill `tile_attributes` and `tile_looks`, for a tile whose first row is at x and y from the camera's axis."""
    waiting = (1 << TILE) - 1
    while waiting:
        seen = item(buffers.seen, tile * TILE + lowest_bit(waiting))
        slot, pixels = slot_of(shapes, lens, buffers, seen), pixels_of(buffers, tile, seen)
        waiting ^= pixels
        while pixels:
            line = lowest_bit(pixels) >> 3
            pixels &= ~(255 << line * WIDTH)
            at = line * WIDTH
            mine = load(buffers.seen, tile * TILE + at) == seen
            depth, down = depth_at(buffers, tile, line), y + np.float32(line)
            for part in range(WIDTH):
                value = attribute(buffers.slot_planes, slot, part, x, down, depth)
                before = load(buffers.tile_attributes, part * TILE + at)
                store(buffers.tile_attributes, part * TILE + at, where(mine, value, before))
            for part in range(_ID):
                before = load(buffers.tile_looks, part * TILE + at)
                store(
                    buffers.tile_looks,
                    part * TILE + at,
                    where(mine, item(buffers.slot_looks, slot * WIDTH + part), before),
                )


@inlined
def depth_at(buffers: Buffers, tile: int, line: int) -> Lanes:
    return load(buffers.tile_depth, line * WIDTH)


@inlined
def attribute(planes: F32, slot: int, part: int, x: Lanes, y: Lanes, depth: Lanes) -> Lanes:
    at = slot * 4 * WIDTH + part
    change = x * item(planes, at + WIDTH) + item(planes, at + 3 * WIDTH) + y * item(planes, at + 2 * WIDTH)
    return change * depth + item(planes, at)


@inlined
def slot_of(shapes: Shapes, lens: Lens, buffers: Buffers, seen: int) -> int:
    """Where a triangle's planes and look are, which are worked out unless they still are there."""
    slot = (seen * 0x9E3779B1 & 0xFFFFFFFF) >> 32 - SLOT_BITS
    if item(buffers.slot_looks, slot * WIDTH + _ID) != seen:
        if seen == SKY:
            for part in range(4):
                store(buffers.slot_planes, (slot * 4 + part) * WIDTH, ramp() * 0)
            store(buffers.slot_looks, slot * WIDTH, to_ints(ramp() * 0))
        else:
            _set_up_triangle(shapes, lens, buffers, seen, slot)
        put(buffers.slot_looks, slot * WIDTH + _ID, seen)
    return slot


@inlined
def _set_up_triangle(shapes: Shapes, lens: Lens, buffers: Buffers, seen: int, slot: int) -> None:
    planes, at, values = buffers.slot_planes, slot * 4 * WIDTH, shapes.attributes
    draw = 2 * (seen // CLUSTER)
    instance, triangle = item(shapes.draws, draw), item(shapes.draws, draw + 1) + (seen & CLUSTER - 1)
    rows, corner = shapes.triangles, (triangle >> 3) * BATCH + (triangle & 7)
    i, j, k = (
        item(rows, 4 * triangle) * WIDTH,
        item(rows, 4 * triangle + 1) * WIDTH,
        item(rows, 4 * triangle + 2) * WIDTH,
    )
    start = _corner(shapes, corner)
    origin, t = _turned(shapes, instance, start), 12 * instance + 3
    origin = (
        origin[0] + np.float32(item(shapes.transforms, t) - lens.frame[3, 0]),
        origin[1] + np.float32(item(shapes.transforms, t + 4) - lens.frame[3, 1]),
        origin[2] + np.float32(item(shapes.transforms, t + 8) - lens.frame[3, 2]),
    )
    first = _turned(shapes, instance, _minus(_corner(shapes, corner + 24), start))
    second = _turned(shapes, instance, _minus(_corner(shapes, corner + 48), start))
    normal = _cross(first, second)
    facing = dot(normal, origin)
    to_eye = np.float32(-1 if facing > 0 else 1)
    flip = to_eye * np.float32(item(shapes.instances, 5 * instance + 4))
    base = _world_attributes(shapes, instance, i, flip)
    per_area = np.float32(1) / (dot(normal, normal) + np.float32(1e-30))
    to_first = (_world_attributes(shapes, instance, j, flip) - base) * per_area
    to_second = (_world_attributes(shapes, instance, k, flip) - base) * per_area
    lane, unit = ramp(), to_eye * math.sqrt(per_area)
    flat = where(lane == 0, normal[0], where(lane == 1, normal[1], lane * 0 + normal[2])) * unit
    is_smooth = (mask_bits(load(values, i) == 0) & 7) != 7
    base = where(lane < (0 if is_smooth else 3), flat, base)
    # The dot products of a point with these are its shares of the two sides, times the area squared.
    along_first, along_second = _cross(second, normal), _cross(normal, first)
    store(planes, at, base - to_first * dot(along_first, origin) - to_second * dot(along_second, origin))
    for axis in range(3):
        ray = item(lens.rays, 3 * axis), item(lens.rays, 3 * axis + 1), item(lens.rays, 3 * axis + 2)
        store(planes, at + (axis + 1) * WIDTH, to_first * dot(along_first, ray) + to_second * dot(along_second, ray))
    uv_area = (item(values, j + U) - item(values, i + U)) * (item(values, k + V) - item(values, i + V))
    uv_area -= (item(values, k + U) - item(values, i + U)) * (item(values, j + V) - item(values, i + V))
    # A pixel covers this much of the texture at a depth of one metre, and more with the cube of the depth.
    coverage = abs(uv_area / (facing * np.float32(lens.focal_px**2))) + np.float32(1e-30)
    material, looks, look = 3 * item(rows, 4 * triangle + 3), buffers.slot_looks, slot * WIDTH
    put(
        looks,
        look + LIGHTING,
        UNLIT if item(shapes.materials, material + 2) else item(shapes.instances, 5 * instance + 3),
    )
    put(looks, look + FIRST_TEXEL, item(shapes.materials, material))
    put(looks, look + LEVELS, item(shapes.materials, material + 1))
    put(looks, look + COVERAGE, np.float32(coverage).view(np.int32))


@inlined
def _corner(shapes: Shapes, at: int) -> Vector:
    return item(shapes.corners, at), item(shapes.corners, at + WIDTH), item(shapes.corners, at + 2 * WIDTH)


@inlined
def _turned(shapes: Shapes, instance: int, vector: Vector) -> Vector:
    t, at = shapes.transforms, 12 * instance
    return (
        dot((item(t, at), item(t, at + 1), item(t, at + 2)), vector),
        dot((item(t, at + 4), item(t, at + 5), item(t, at + 6)), vector),
        dot((item(t, at + 8), item(t, at + 9), item(t, at + 10)), vector),
    )


@inlined
def _world_attributes(shapes: Shapes, instance: int, at: int, flip: float) -> Lanes:
    normal = load(shapes.turns, 3 * instance * WIDTH) * item(shapes.attributes, at)
    for axis in range(1, 3):
        normal += load(shapes.turns, (3 * instance + axis) * WIDTH) * item(shapes.attributes, at + axis)
    return where(ramp() < 3, normal * flip, load(shapes.attributes, at))


@inlined
def _minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def dot(a: Lanes, b: Lanes) -> Lanes:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
