"""Turning the visibility buffer into images. Each pixel is shaded once, however many triangles were drawn on it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway.render.cpu._buffers import SKY, TILE, TILE_ROWS, Buffers, Lens
from askway.render.cpu._interpolating import interpolate, ray_at
from askway.render.cpu._lanes import (
    WIDTH,
    Lanes,
    Triple,
    dot,
    greater,
    inlined,
    lane,
    lesser,
    mask_bits,
    ramp,
    sqrt,
    to_ints,
    where,
)
from askway.render.cpu._lighting import is_foggy, through_air
from askway.render.cpu._memory import copy, gather, load, put, store, store_rgb
from askway.render.cpu._packing import CLUSTER_BITS, F32, I32, Shapes
from askway.render.cpu._surfaces import COLOUR, DETAIL, FIRST_TEXEL, NORMAL, U, V, forget_triangles
from askway.render.cpu._texturing import sample

# The sky is given a depth, so that sums with it stay numbers.
_SKY_M = 1e9


class Canvas(NamedTuple):
    """The batch's images, flattened. What was not asked for is empty."""

    rgb: NDArray[np.uint8]
    depth: F32
    instances: I32
    classes: I32
    normals: F32


@inlined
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
            if len(canvas.instances) or len(canvas.classes):
                _ids_of_tile(shapes, buffers, tile, left)
            if len(canvas.rgb) or len(canvas.normals):
                x = ramp() + (left - lens.column)
                interpolate(shapes, lens, weather, buffers, tile, x, y, len(canvas.normals) > 0)
                if len(canvas.normals):
                    _normals_of_tile(buffers, left)
                if len(canvas.rgb):
                    _paint_tile(shapes, lens, weather, buffers, x, y, left)
        _write_strip(lens, buffers, canvas, top)


@inlined
def _ids_of_tile(shapes: Shapes, buffers: Buffers, tile: int, left: int) -> None:
    stride = buffers.strip_depth.shape[1]
    for line in range(TILE_ROWS):
        seen, at = load(buffers.seen, tile * TILE + line * WIDTH), line * stride + left
        instances = classes = seen
        if mask_bits(seen > SKY):
            instances = gather(shapes.draws, greater(seen, 0) >> CLUSTER_BITS << 1)
            classes = gather(shapes.instances, instances * 5 + 2)
        store(buffers.strip_ids, at, where(seen > SKY, instances, SKY))
        store(buffers.strip_ids, TILE_ROWS * stride + at, where(seen > SKY, classes, SKY))


@inlined
def _normals_of_tile(buffers: Buffers, left: int) -> None:
    for line in range(TILE_ROWS):
        normal, at = _three(buffers.tile_attributes, NORMAL, line * WIDTH), line * buffers.strip_depth.shape[1] + left
        unit = 1 / sqrt(dot(normal, normal) + 1e-30)
        for axis in range(3):
            for pixel in range(WIDTH):
                put(buffers.strip_normals, 3 * (at + pixel) + axis, lane(normal[axis] * unit, pixel))


@inlined
def _write_strip(lens: Lens, buffers: Buffers, canvas: Canvas, top: int) -> None:
    width, stride = lens.width, buffers.strip_depth.shape[1]
    for line in range(min(TILE_ROWS, lens.height - top)):
        at, start = lens.first_pixel + (top + line) * width, line * stride
        if len(canvas.rgb):
            copy(canvas.rgb, 3 * at, buffers.strip_rgb, 3 * start, 3 * width)
        if len(canvas.depth):
            copy(canvas.depth, at, buffers.strip_depth, start, width)
        if len(canvas.instances):
            copy(canvas.instances, at, buffers.strip_ids, start, width)
        if len(canvas.classes):
            copy(canvas.classes, at, buffers.strip_ids, TILE_ROWS * stride + start, width)
        if len(canvas.normals):
            copy(canvas.normals, 3 * at, buffers.strip_normals, 3 * start, 3 * width)


@inlined
def _three(values: F32, part: int, at: int) -> Triple:
    return load(values, part * TILE + at), load(values, (part + 1) * TILE + at), load(values, (part + 2) * TILE + at)


@inlined
def _paint_tile(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, x: Lanes, y: Lanes, left: int) -> None:
    """Apply textures and air to the lit colours, and write them to the strip."""
    values, looks = buffers.tile_attributes, buffers.tile_looks
    for line in range(TILE_ROWS):
        at = line * WIDTH
        first, depth = load(looks, FIRST_TEXEL * TILE + at), load(buffers.tile_depth, at)
        white = ramp() * 0 + 255
        texel = white, white, white
        if mask_bits(first > 0):
            u, v = load(values, U * TILE + at), load(values, V * TILE + at)
            texel = sample(shapes.texels, first, load(looks, DETAIL * TILE + at), u, v, depth)
        red, green, blue = _three(values, COLOUR, at)
        colour, is_sky = (red * texel[0], green * texel[1], blue * texel[2]), depth >= _SKY_M
        if is_foggy(weather) or mask_bits(is_sky):
            colour = through_air(weather, colour, ray_at(lens, x, y + np.float32(line)), depth, is_sky)
        pixels = _byte(colour[0]) | _byte(colour[1]) << 8 | _byte(colour[2]) << 16
        store_rgb(buffers.strip_rgb, line * buffers.strip_rgb.shape[1] + 3 * left, pixels)


@inlined
def _byte(value: Lanes) -> Lanes:
    return to_ints(lesser(greater(value + 0.5, 0), 255))
