"""Sampling textures, eight pixels at a time."""

import numpy as np

from askway.render.cpu._lanes import (
    Lanes,
    Triple,
    float_bits,
    floor,
    greater,
    inlined,
    lesser,
    multiply_halves,
    to_floats,
    to_ints,
    where,
)
from askway.render.cpu._memory import gather_pairs
from askway.render.cpu._packing import I32

_EVEN_BYTES = 0xFF00FF


@inlined
def level_start(side: Lanes, level: Lanes) -> Lanes:
    """The texels in all the smaller levels, each with its extra row and column."""
    return (((side << level) - 1) & 0x55555555) + (side << 1) + level - 2


@inlined
def texture_detail(coverage: float, largest_level: int) -> int:
    """In one integer: how much of a texture a pixel covers at a depth of one metre, and log2 of the texture's side."""
    return int(np.float32(coverage).view(np.int32) & ~255 | largest_level)


@inlined
def sample(texels: I32, first: Lanes, detail: Lanes, u: Lanes, v: Lanes, depth: Lanes) -> Triple:
    """A bilinear sample, from 0 to 255, of the mipmap whose texels are about a pixel in size."""
    # A float's bits are its logarithm, near enough.
    coverage_log = (detail >> 8) + (float_bits(depth) >> 8) + (float_bits(depth) >> 7)
    level = lesser(greater((4 * 127 + 1 << 15) - coverage_log, 0) >> 16, where(first > 0, detail & 255, 0))
    side = 1 << level
    (column, across), (row, down) = _split(u, side), _split(v, side)
    upper = first + level_start(side, level) + (row << level) + row + column
    (a, b), (c, d) = gather_pairs(texels, upper), gather_pairs(texels, upper + side + 1)
    red_blue = _blend(_blend(a, b, across), _blend(c, d, across), down)
    green = _blend(_blend(a >> 8, b >> 8, across), _blend(c >> 8, d >> 8, across), down)
    return to_floats(red_blue & 255), to_floats(green & 255), to_floats(red_blue >> 16 & 255)


@inlined
def _split(coordinate: Lanes, side: Lanes) -> tuple[Lanes, Lanes]:
    """The first of the two texels to blend, and the second's share out of 256, in both halves of a lane."""
    # NaN must not reach the conversion, whose result would be undefined.
    fine = to_ints(greater(coordinate - floor(coordinate), 0) * to_floats(side << 8) + 128)
    return fine >> 8 & side - 1, fine & 255 | (fine & 255) << 16


@inlined
def _blend(a: Lanes, b: Lanes, share: Lanes) -> Lanes:
    """Mix bytes 0 and 2."""
    mixed = multiply_halves(a & _EVEN_BYTES, 0x1000100 - share) + multiply_halves(b & _EVEN_BYTES, share)
    return mixed + 0x800080 >> 8
