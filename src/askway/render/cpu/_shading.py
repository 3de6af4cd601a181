"""Turning the visibility buffer into images. Each pixel is shaded once, however many triangles were drawn on it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway.render.cpu._buffers import SKY, TILE, TILE_ROWS, Buffers, Lens
from askway.render.cpu._lanes import (
    WIDTH,
    Lanes,
    copy,
    greater,
    inlined,
    item,
    kernel,
    lesser,
    load,
    lowest_bit,
    mask_bits,
    put,
    ramp,
    store,
    store_rgb,
    to_ints,
    where,
)
from askway.render.cpu._lighting import Triple, is_foggy, light, through_air
from askway.render.cpu._packing import CLUSTER, F32, I32, Shapes
from askway.render.cpu._surfaces import (
    COLOUR,
    COVERAGE,
    FIRST_TEXEL,
    LEVELS,
    LIGHTING,
    NORMAL,
    U,
    V,
    forget_triangles,
    interpolate,
)
from askway.render.cpu._texturing import sample

# The sky is given a depth, so that sums with it stay numbers.
_SKY_M = 1e9


class Canvas(NamedTuple):
    """Where a band's pixels go, with the channels of a row side by side. What was not asked for has no rows."""

    rgb: NDArray[np.uint8]
    depth: F32
    instances: I32
    classes: I32
    normals: F32


@kernel
def shade(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, canvas: Canvas) -> None:
    forget_triangles(buffers)
    columns = buffers.seen.shape[1]
    for row in range((lens.height + TILE_ROWS - 1) // TILE_ROWS):
        top, y = row * TILE_ROWS, np.float32(row * TILE_ROWS - lens.row)
        for column in range(columns):
            tile, left = row * columns + column, column * WIDTH
            for line in range(TILE_ROWS):
                depth = 1 / load(buffers.nearness, tile * TILE + line * WIDTH)
                store(buffers.strip_depth, line * columns * WIDTH + left, depth)
                store(buffers.tile_depth, line * WIDTH, lesser(depth, _SKY_M))
            if len(canvas.rgb) or len(canvas.normals):
                x = ramp() + (left - lens.column)
                interpolate(shapes, lens, buffers, tile, x, y)
                if len(canvas.normals):
                    _write_normals(lens, buffers, canvas, top, left)
                if len(canvas.rgb):
                    _light_tile(shapes, lens, weather, buffers, x, y)
                    _paint_tile(shapes, lens, weather, buffers, x, y, left)
        for line in range(min(TILE_ROWS, lens.height - top)):
            at, start = (top + line) * lens.width, line * columns * WIDTH
            if len(canvas.depth):
                copy(canvas.depth, at, buffers.strip_depth, start, lens.width)
            if len(canvas.rgb):
                copy(canvas.rgb, 3 * at, buffers.strip_rgb, 3 * start, 3 * lens.width)
            if len(canvas.instances) or len(canvas.classes):
                _write_ids(shapes, lens, buffers, canvas, row * columns * TILE + line * WIDTH, at)


@inlined
def _write_ids(shapes: Shapes, lens: Lens, buffers: Buffers, canvas: Canvas, start: int, at: int) -> None:
    for column in range(lens.width):
        seen = item(buffers.seen, start + column // WIDTH * TILE + (column & WIDTH - 1))
        instance = SKY if seen == SKY else item(shapes.draws, 2 * (seen // CLUSTER))
        if len(canvas.instances):
            put(canvas.instances, at + column, instance)
        if len(canvas.classes):
            put(canvas.classes, at + column, SKY if seen == SKY else item(shapes.instances, 5 * instance + 2))


@inlined
def _write_normals(lens: Lens, buffers: Buffers, canvas: Canvas, top: int, left: int) -> None:
    normals = buffers.tile_attributes
    for line in range(min(TILE_ROWS, lens.height - top)):
        for lane in range(min(WIDTH, lens.width - left)):
            pixel = line * WIDTH + lane
            x, y, z = normals[NORMAL, pixel], normals[NORMAL + 1, pixel], normals[NORMAL + 2, pixel]
            scale = 1 / math.sqrt(x * x + y * y + z * z + 1e-30)
            for axis, value in enumerate((x, y, z)):
                canvas.normals[top + line, 3 * (left + lane) + axis] = value * scale


@inlined
def _three(values: F32, part: int, at: int) -> Triple:
    return load(values, part * TILE + at), load(values, (part + 1) * TILE + at), load(values, (part + 2) * TILE + at)


@inlined
def _ray(lens: Lens, x: Lanes, y: Lanes) -> Triple:
    rays = lens.rays
    return (
        x * item(rays, 0) + (y * item(rays, 3) + item(rays, 6)),
        x * item(rays, 1) + (y * item(rays, 4) + item(rays, 7)),
        x * item(rays, 2) + (y * item(rays, 5) + item(rays, 8)),
    )


@inlined
def _point(lens: Lens, x: Lanes, y: Lanes, depth: Lanes) -> Triple:
    ray, rays = _ray(lens, x, y), lens.rays
    return ray[0] * depth + item(rays, 9), ray[1] * depth + item(rays, 10), ray[2] * depth + item(rays, 11)


@inlined
def _light_tile(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, x: Lanes, y: float) -> None:
    """Multiply each pixel's colour by the light on it."""
    values = buffers.tile_attributes
    for line in range(TILE_ROWS):
        at = line * WIDTH
        point = _point(lens, x, y + np.float32(line), load(buffers.tile_depth, at))
        red, green, blue = _three(values, COLOUR, at)
        # A room's things share their lamps, so one pass nearly always serves all eight pixels.
        waiting = 255
        while waiting:
            lighting = item(buffers.tile_looks, LIGHTING * TILE + at + lowest_bit(waiting))
            r, g, b = light(shapes.lightings, lighting, weather, point, _three(values, NORMAL, at))
            served = load(buffers.tile_looks, LIGHTING * TILE + at) == lighting
            red, green, blue = red * where(served, r, 1), green * where(served, g, 1), blue * where(served, b, 1)
            waiting ^= mask_bits(served)
        for channel, lanes in enumerate((red, green, blue)):
            store(values, (COLOUR + channel) * TILE + at, lanes)


@inlined
def _paint_tile(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, x: Lanes, y: float, left: int) -> None:
    """Apply textures and air to the lit colours, and write them to the strip."""
    values, looks = buffers.tile_attributes, buffers.tile_looks
    for line in range(TILE_ROWS):
        at = line * WIDTH
        first, depth = load(looks, FIRST_TEXEL * TILE + at), load(buffers.tile_depth, at)
        white = ramp() * 0 + 255
        texel = white, white, white
        if mask_bits(first > 0):
            levels, coverage = load(looks, LEVELS * TILE + at), load(looks, COVERAGE * TILE + at)
            u, v = load(values, U * TILE + at), load(values, V * TILE + at)
            texel = sample(shapes.texels, first, levels, coverage, u, v, depth)
        red, green, blue = _three(values, COLOUR, at)
        colour, is_sky = (red * texel[0], green * texel[1], blue * texel[2]), depth >= _SKY_M
        if is_foggy(weather) or mask_bits(is_sky):
            colour = through_air(weather, colour, _ray(lens, x, y + np.float32(line)), depth, is_sky)
        pixels = _byte(colour[0]) | _byte(colour[1]) << 8 | _byte(colour[2]) << 16
        store_rgb(buffers.strip_rgb, line * buffers.strip_rgb.shape[1] + 3 * left, pixels)


@inlined
def _byte(value: Lanes) -> Lanes:
    return to_ints(lesser(greater(value + 0.5, 0), 255))
