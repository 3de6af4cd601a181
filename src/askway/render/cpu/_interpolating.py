"""Giving each pixel of a tile its triangle's attributes, with the light already in its colour."""

import numpy as np

from askway.render.cpu._buffers import TILE, TILE_ROWS, Buffers, Lens
from askway.render.cpu._lanes import WIDTH, Lanes, Triple, inlined, lowest_bit, mask_bits, where
from askway.render.cpu._lighting import light
from askway.render.cpu._memory import item, load, store
from askway.render.cpu._packing import F32, UNLIT, Shapes
from askway.render.cpu._surfaces import COLOUR, DETAIL, FIRST_TEXEL, LIGHTING, NORMAL, SLOT, U, pixel_rays, slot_of

Rows = tuple[Lanes, Lanes, Lanes, Lanes]


@inlined
def interpolate(
    shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, tile: int, x: Lanes, y: Lanes, with_normals: bool
) -> None:
    """Fill `tile_attributes` and `tile_looks`, for a tile whose first row is at x and y from the camera's axis."""
    waiting = (1 << TILE) - 1
    while waiting:
        seen = item(buffers.seen, tile * TILE + lowest_bit(waiting))
        slot = slot_of(shapes, lens, weather, buffers, seen)
        ids = _rows(buffers.seen, tile * TILE)
        mine = ids[0] == seen, ids[1] == seen, ids[2] == seen, ids[3] == seen
        pixels = mask_bits(mine[0]) | mask_bits(mine[1]) << 8 | mask_bits(mine[2]) << 16 | mask_bits(mine[3]) << 24
        waiting ^= pixels
        depths, first_texel = _rows(buffers.tile_depth, 0), item(buffers.slot_looks, 4 * slot + FIRST_TEXEL)
        _spread(buffers, slot, COLOUR, 3, x, y, depths, mine)
        _merge(buffers.tile_looks, FIRST_TEXEL, (first_texel, first_texel, first_texel, first_texel), mine)
        if first_texel:
            _spread(buffers, slot, U, 2, x, y, depths, mine)
            detail = item(buffers.slot_looks, 4 * slot + DETAIL)
            _merge(buffers.tile_looks, DETAIL, (detail, detail, detail, detail), mine)
        if with_normals:
            _spread(buffers, slot, NORMAL, 3, x, y, depths, mine)
        if item(buffers.slot_looks, 4 * slot + LIGHTING) != UNLIT:
            while pixels:
                line = lowest_bit(pixels) >> 3
                pixels &= ~(255 << line * WIDTH)
                is_mine = load(buffers.seen, tile * TILE + line * WIDTH) == seen
                _light_row(shapes, lens, weather, buffers, slot, x, y + np.float32(line), line * WIDTH, is_mine)


@inlined
def ray_at(lens: Lens, x: Lanes, y: Lanes) -> Triple:
    across, down, ahead = pixel_rays(lens)
    return (
        x * across[0] + (y * down[0] + ahead[0]),
        x * across[1] + (y * down[1] + ahead[1]),
        x * across[2] + (y * down[2] + ahead[2]),
    )


@inlined
def _rows(values: np.ndarray, at: int) -> Rows:
    return load(values, at), load(values, at + WIDTH), load(values, at + 2 * WIDTH), load(values, at + 3 * WIDTH)


@inlined
def _merge(values: np.ndarray, part: int, new: Rows, mine: Rows) -> None:
    for line in range(TILE_ROWS):
        at = part * TILE + line * WIDTH
        store(values, at, where(mine[line], new[line], load(values, at)))


@inlined
def _change(planes: F32, at: int, x: Lanes, y: Lanes) -> Lanes:
    """An attribute's change with each metre of depth."""
    return x * item(planes, at + WIDTH) + (y * item(planes, at + 2 * WIDTH) + item(planes, at + 3 * WIDTH))


@inlined
def _spread(buffers: Buffers, slot: int, first: int, count: int, x: Lanes, y: Lanes, depths: Rows, mine: Rows) -> None:
    for part in range(first, first + count):
        planes, at = buffers.slot_planes, slot * SLOT + part
        at_eye, down, top = item(planes, at), item(planes, at + 2 * WIDTH), _change(planes, at, x, y)
        rows = (
            top * depths[0] + at_eye,
            (top + down) * depths[1] + at_eye,
            (top + down + down) * depths[2] + at_eye,
            (top + down + down + down) * depths[3] + at_eye,
        )
        _merge(buffers.tile_attributes, part, rows, mine)


@inlined
def _light_row(
    shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, slot: int, x: Lanes, y: Lanes, start: int, mine: Lanes
) -> None:
    depth, ray, planes, at = (
        load(buffers.tile_depth, start),
        ray_at(lens, x, y),
        buffers.slot_planes,
        slot * SLOT + NORMAL,
    )
    point = ray[0] * depth + lens.eye[0], ray[1] * depth + lens.eye[1], ray[2] * depth + lens.eye[2]
    normal = (
        _change(planes, at, x, y) * depth + item(planes, at),
        _change(planes, at + 1, x, y) * depth + item(planes, at + 1),
        _change(planes, at + 2, x, y) * depth + item(planes, at + 2),
    )
    lit = light(shapes.lightings, item(buffers.slot_looks, 4 * slot + LIGHTING), weather, point, normal)
    for channel in range(3):
        at = (COLOUR + channel) * TILE + start
        store(buffers.tile_attributes, at, load(buffers.tile_attributes, at) * where(mine, lit[channel], 1))
