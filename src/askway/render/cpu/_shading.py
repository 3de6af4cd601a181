"""Turning the visibility buffer into images. Each pixel is shaded once, however many triangles were drawn on it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway.render.cpu._buffers import SKY, SLOTS, Buffers, Lens
from askway.render.cpu._lanes import (
    WIDTH,
    Lanes,
    float_bits,
    floor,
    gather,
    greater,
    inlined,
    kernel,
    lesser,
    load,
    load_columns,
    mask_bits,
    ramp,
    sqrt,
    store,
    store_rgb,
    to_floats,
    to_ints,
    where,
)
from askway.render.cpu._packing import CLUSTER, F32, I32, UNLIT, Shapes
from askway.scenes import Weather

Vector = tuple[float, float, float]
Triple = tuple[Lanes, Lanes, Lanes]

_SUN_DIRECTION, _SUN, _ABOVE, _BELOW, _ZENITH, _HORIZON, _FOG = range(0, 21, 3)
_SKY_DISTANCE_M = 100.0


def pack_weather(weather: Weather) -> F32:
    fog_per_m = 1 / weather.fog_m if weather.fog_m else 0.0
    clear = math.exp(-_SKY_DISTANCE_M * fog_per_m)
    zenith = np.multiply(weather.zenith, clear) + np.multiply(weather.horizon, 1 - clear)
    to_sun = np.divide(weather.sun_direction, max(math.hypot(*weather.sun_direction), 1e-9))
    colours = weather.sun, weather.from_above, weather.from_below, zenith, weather.horizon
    return np.concatenate([to_sun, *colours, [fog_per_m]], dtype=np.float32)


class Canvas(NamedTuple):
    """Where a band's pixels go, with the channels of a row side by side. What was not asked for has no rows."""

    rgb: NDArray[np.uint8]
    depth: F32
    instances: I32
    classes: I32
    normals: F32


@kernel
def shade(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, canvas: Canvas) -> None:
    for slot in range(SLOTS):
        buffers.slot_ids[slot] = SKY - 1
    stride = buffers.seen.shape[1]
    for row in range(lens.height):
        for column in range(0, lens.width, WIDTH):
            store(buffers.row_depth, column, 1 / load(buffers.nearness, row * stride + column))
        if len(canvas.depth):
            for column in range(lens.width):
                canvas.depth[row, column] = buffers.row_depth[column]
        if len(canvas.instances) or len(canvas.classes):
            _write_ids(shapes, lens, buffers, canvas, row)
        if len(canvas.rgb) or len(canvas.normals):
            _interpolate(shapes, lens, buffers, row)
        if len(canvas.normals):
            _write_normals(lens, buffers, canvas, row)
        if len(canvas.rgb):
            for column in range(0, lens.width, WIDTH):
                store_rgb(buffers.row_rgb, 3 * column, _colours(shapes, lens, weather, buffers, row, column))
            for byte in range(3 * lens.width):
                canvas.rgb[row, byte] = buffers.row_rgb[byte]


@inlined
def _write_ids(shapes: Shapes, lens: Lens, buffers: Buffers, canvas: Canvas, row: int) -> None:
    for column in range(lens.width):
        seen = buffers.seen[row, column]
        instance = SKY if seen == SKY else shapes.draws[seen // CLUSTER, 0]
        if len(canvas.instances):
            canvas.instances[row, column] = instance
        if len(canvas.classes):
            canvas.classes[row, column] = SKY if seen == SKY else shapes.instances[instance, 2]


@inlined
def _write_normals(lens: Lens, buffers: Buffers, canvas: Canvas, row: int) -> None:
    for column in range(lens.width):
        x, y, z = (
            buffers.row_attributes[column, 0],
            buffers.row_attributes[column, 1],
            buffers.row_attributes[column, 2],
        )
        scale = 1 / math.sqrt(x * x + y * y + z * z + 1e-30)
        for axis, value in enumerate((x, y, z)):
            canvas.normals[row, 3 * column + axis] = value * scale


@inlined
def _interpolate(shapes: Shapes, lens: Lens, buffers: Buffers, row: int) -> None:
    """Give each pixel of a row its attributes and its look. Here the lanes are the eight attributes of one pixel."""
    down, planes = np.float32(row - lens.row), buffers.slot_planes
    across = np.float32(-lens.column)
    for column in range(np.uint64(lens.width)):
        seen = buffers.seen[row, column]
        slot = np.uint64(np.uint32(seen * 0x9E3779B1) >> 21)
        if buffers.slot_ids[slot] != seen:
            _set_up_triangle(shapes, lens, buffers, seen, slot)
        at = np.int64(slot) * 4 * WIDTH
        change = load(planes, at + WIDTH) * across + (
            load(planes, at + 2 * WIDTH) * down + load(planes, at + 3 * WIDTH)
        )
        depth = min(buffers.row_depth[column], np.float32(1e9))
        store(buffers.row_attributes, np.int64(column) * WIDTH, load(planes, at) + change * depth)
        for part in range(4):
            buffers.row_looks[part, column] = buffers.slot_looks[slot, part]
        across += np.float32(1)


@kernel
def _set_up_triangle(shapes: Shapes, lens: Lens, buffers: Buffers, seen: int, slot: int) -> None:
    buffers.slot_ids[slot] = seen
    planes, at = buffers.slot_planes, np.int64(slot) * 4 * WIDTH
    if seen == SKY:
        for part in range(4):
            store(planes, at + part * WIDTH, ramp() * 0)
            buffers.slot_looks[slot, part] = 0
        return
    instance, triangle = shapes.draws[seen // CLUSTER, 0], shapes.draws[seen // CLUSTER, 1] + seen % CLUSTER
    i, j, k = shapes.triangles[triangle, 0], shapes.triangles[triangle, 1], shapes.triangles[triangle, 2]
    origin = _from_eye(shapes, lens, instance, i)
    first = _minus(_from_eye(shapes, lens, instance, j), origin)
    second = _minus(_from_eye(shapes, lens, instance, k), origin)
    normal = _cross(first, second)
    facing = _dot(normal, origin)
    to_eye = -1.0 if facing > 0 else 1.0
    flip = to_eye * shapes.instances[instance, 4]
    base = _world_attributes(shapes, instance, i, flip)
    per_area = 1 / (_dot(normal, normal) + 1e-40)
    to_first = (_world_attributes(shapes, instance, j, flip) - base) * per_area
    to_second = (_world_attributes(shapes, instance, k, flip) - base) * per_area
    values = shapes.attributes
    if values[i, 0] == 0 and values[i, 1] == 0 and values[i, 2] == 0:
        lane, unit = ramp(), to_eye * math.sqrt(per_area)
        base = where(
            lane == 0, normal[0] * unit, where(lane == 1, normal[1] * unit, where(lane == 2, normal[2] * unit, base))
        )
    # The dot products of a point with these are its shares of the two sides, times the area squared.
    along_first, along_second = _cross(second, normal), _cross(normal, first)
    store(planes, at, base - to_first * _dot(along_first, origin) - to_second * _dot(along_second, origin))
    for axis in range(3):
        scale = 1 / lens.focal_px if axis < 2 else 1.0
        ray = lens.frame[axis, 0] * scale, lens.frame[axis, 1] * scale, lens.frame[axis, 2] * scale
        store(planes, at + (axis + 1) * WIDTH, to_first * _dot(along_first, ray) + to_second * _dot(along_second, ray))
    uv_area = (values[j, 3] - values[i, 3]) * (values[k, 4] - values[i, 4])
    uv_area -= (values[k, 3] - values[i, 3]) * (values[j, 4] - values[i, 4])
    # A pixel covers this much of the texture at a depth of one metre, and more with the cube of the depth.
    coverage = np.float32(abs(uv_area / (facing * lens.focal_px**2)) + 1e-30)
    material = shapes.triangles[triangle, 3]
    buffers.slot_looks[slot, 0] = UNLIT if shapes.materials[material, 2] else shapes.instances[instance, 3]
    buffers.slot_looks[slot, 1], buffers.slot_looks[slot, 2] = (
        shapes.materials[material, 0],
        shapes.materials[material, 1],
    )
    buffers.slot_looks[slot, 3] = np.float32(coverage).view(np.int32)


@inlined
def _from_eye(shapes: Shapes, lens: Lens, instance: int, vertex: int) -> Vector:
    t, i = shapes.transforms, instance
    x, y, z = shapes.vertices[vertex, 0], shapes.vertices[vertex, 1], shapes.vertices[vertex, 2]
    return (
        t[i, 0, 0] * x + t[i, 0, 1] * y + t[i, 0, 2] * z + (t[i, 0, 3] - lens.frame[3, 0]),
        t[i, 1, 0] * x + t[i, 1, 1] * y + t[i, 1, 2] * z + (t[i, 1, 3] - lens.frame[3, 1]),
        t[i, 2, 0] * x + t[i, 2, 1] * y + t[i, 2, 2] * z + (t[i, 2, 3] - lens.frame[3, 2]),
    )


@inlined
def _world_attributes(shapes: Shapes, instance: int, vertex: int, flip: float) -> Lanes:
    normal = load(shapes.turns, 3 * instance * WIDTH) * shapes.attributes[vertex, 0]
    for axis in range(1, 3):
        normal += load(shapes.turns, (3 * instance + axis) * WIDTH) * shapes.attributes[vertex, axis]
    return where(ramp() < 3, normal * flip, load(shapes.attributes, vertex * WIDTH))


@inlined
def _minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


@inlined
def _dot(a: Lanes, b: Lanes) -> Lanes:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@inlined
def _cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


@inlined
def _colours(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, row: int, column: int) -> Lanes:
    """Eight pixels as 0xBBGGRR."""
    nx, ny, nz, u, v, red, green, blue = load_columns(buffers.row_attributes, column * WIDTH)
    depth, frame = load(buffers.row_depth, column), lens.frame
    across, down = (ramp() + (column - lens.column)) * (1 / lens.focal_px), (row - lens.row) / lens.focal_px
    ray = (
        across * frame[0, 0] + (down * frame[1, 0] + frame[2, 0]),
        across * frame[0, 1] + (down * frame[1, 1] + frame[2, 1]),
        across * frame[0, 2] + (down * frame[1, 2] + frame[2, 2]),
    )
    point = ray[0] * depth + frame[3, 0], ray[1] * depth + frame[3, 1], ray[2] * depth + frame[3, 2]
    unit = 1 / sqrt(nx * nx + ny * ny + nz * nz + 1e-30)
    light = _light(shapes, weather, buffers, column, point, (nx * unit, ny * unit, nz * unit))
    texel = _texel(shapes, buffers, column, u, v, depth)
    colour = red * light[0] * texel[0], green * light[1] * texel[1], blue * light[2] * texel[2]
    if weather[_FOG] or mask_bits(depth == np.inf):
        colour = _through_air(weather, colour, ray, depth)
    return _byte(colour[0]) | _byte(colour[1]) << 8 | _byte(colour[2]) << 16


@inlined
def _byte(value: Lanes) -> Lanes:
    return to_ints(lesser(greater(value + 0.5, 0), 255))


@inlined
def _light(shapes: Shapes, weather: F32, buffers: Buffers, column: int, point: Triple, normal: Triple) -> Triple:
    lightings, table = load(buffers.row_looks, column), shapes.lightings
    red = green = blue = ramp() * 0 + 1
    # A room's things share their lamps, so one pass nearly always serves all eight pixels.
    waiting, lane = np.int64(mask_bits(lightings > UNLIT)), 0
    while waiting:
        while not waiting >> lane & 1:
            lane += 1
        lighting = buffers.row_looks[0, column + lane]
        upward = normal[2] * 0.5 + 0.5
        to_sun = weather[_SUN_DIRECTION], weather[_SUN_DIRECTION + 1], weather[_SUN_DIRECTION + 2]
        sun = greater(_dot(normal, to_sun), 0) * table[lighting, 0]
        r, g, b = (
            _daylight(weather, 0, upward, sun),
            _daylight(weather, 1, upward, sun),
            _daylight(weather, 2, upward, sun),
        )
        for at in range(2, 2 + 7 * int(table[lighting, 1]), 7):
            offset = (
                table[lighting, at] - point[0],
                table[lighting, at + 1] - point[1],
                table[lighting, at + 2] - point[2],
            )
            squared = _dot(offset, offset) + 1e-9
            distance = sqrt(squared)
            share = (distance + _dot(offset, normal)) / (distance * (2 + squared * (2 * table[lighting, at + 6])))
            r, g, b = (
                r + share * table[lighting, at + 3],
                g + share * table[lighting, at + 4],
                b + share * table[lighting, at + 5],
            )
        served = lightings == lighting
        red, green, blue = where(served, r, red), where(served, g, green), where(served, b, blue)
        waiting &= ~np.int64(mask_bits(served))
    return red, green, blue


@inlined
def _daylight(weather: F32, channel: int, upward: Lanes, sun: Lanes) -> Lanes:
    below = weather[_BELOW + channel]
    return below + upward * (weather[_ABOVE + channel] - below) + sun * weather[_SUN + channel]


@inlined
def _texel(shapes: Shapes, buffers: Buffers, column: int, u: Lanes, v: Lanes, depth: Lanes) -> Triple:
    """A bilinear sample, from 0 to 255, of the mipmap whose texels are about a pixel in size."""
    stride = buffers.row_looks.shape[1]
    first = load(buffers.row_looks, stride + column)
    if not mask_bits(first > 0):
        white = ramp() * 0 + 255
        return white, white, white
    # A float's bits are its logarithm, near enough.
    coverage_log = (load(buffers.row_looks, 3 * stride + column) >> 8) + (float_bits(depth) >> 8) * 3
    level = lesser(greater((4 * 127 + 1 << 15) - coverage_log, 0) >> 16, load(buffers.row_looks, 2 * stride + column))
    side = 1 << level
    first += ((side << level) - 1) & 0x55555555
    size, last = to_floats(side), side - 1
    x, y = (u - floor(u)) * size - 0.5, (v - floor(v)) * size - 0.5
    # NaN must not reach the conversion, whose result would be undefined.
    x, y = to_ints(greater(x, -1) * 256 + 256), to_ints(greater(y, -1) * 256 + 256)
    left, right = ((x >> 8) - 1) & last, (x >> 8) & last
    upper, lower = first + ((((y >> 8) - 1) & last) << level), first + (((y >> 8) & last) << level)
    a, b = gather(shapes.texels, upper + left), gather(shapes.texels, upper + right)
    c, d = gather(shapes.texels, lower + left), gather(shapes.texels, lower + right)
    x, y = x & 255, y & 255
    red_blue = _blend(_blend(a, b, x), _blend(c, d, x), y)
    green = _blend(_blend(a >> 8, b >> 8, x), _blend(c >> 8, d >> 8, x), y)
    return to_floats(red_blue & 255), to_floats(green & 255), to_floats(red_blue >> 16 & 255)


@inlined
def _blend(a: Lanes, b: Lanes, share: Lanes) -> Lanes:
    """Mix bytes 0 and 2 in one multiplication. `share` is out of 256."""
    a, b = a & 0xFF00FF, b & 0xFF00FF
    return ((a << 8) + (b - a) * share + 0x800080) >> 8


@inlined
def _through_air(weather: F32, colour: Triple, ray: Triple, depth: Lanes) -> Triple:
    length, is_sky = sqrt(_dot(ray, ray)), depth == np.inf
    # (1 + x / 64) ** -64 is exp(-x) to within 0.5% of full brightness.
    clear = 1 / (1 + depth * length * (weather[_FOG] / 64))
    for _ in range(6):
        clear *= clear
    height = sqrt(greater(ray[2] / length, 0))
    return (
        _hazed(weather, 0, colour[0], clear, is_sky, height),
        _hazed(weather, 1, colour[1], clear, is_sky, height),
        _hazed(weather, 2, colour[2], clear, is_sky, height),
    )


@inlined
def _hazed(weather: F32, channel: int, value: Lanes, clear: Lanes, is_sky: Lanes, height: Lanes) -> Lanes:
    horizon, zenith = 255 * weather[_HORIZON + channel], 255 * weather[_ZENITH + channel]
    return horizon + where(is_sky, height * (zenith - horizon), clear * (lesser(value, 255) - horizon))
