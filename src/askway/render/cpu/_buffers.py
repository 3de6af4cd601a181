"""One thread's working memory, and a camera as the kernels read it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from askway.geometry import Floats
from askway.render.cpu._lanes import WIDTH, inlined
from askway.render.cpu._packing import CLUSTER, F32, I32
from askway.scenes import Camera

Vector = tuple[float, float, float]

TILE_ROWS = 4
TILE = TILE_ROWS * WIDTH
SLOT_BITS = 11
JOBS_AT_ONCE = 512
DISTANCES = 16 * 32
SKY = -1
_CACHE_LINE = 64


class Buffers(NamedTuple):
    """The image is kept as tiles of four rows of eight pixels, with a tile's pixels side by side.

    Attributes:
        nearness: For each pixel, 1 / depth, which is linear across a triangle.
        seen: For each pixel, the triangle in it, or `SKY`.
        tile_nearness: For each tile, the least nearness in it. Eight can be read from any of them.
        queue: The groups in view, as rows of instance, group and how far off it is,
        order: those rows from near to far,
        starts: and where each distance begins in that order.
        set_ups: What `_rasterising` knows of each triangle of the cluster in hand.
        jobs: The tiles that those triangles may show in.
        slot_ids: The triangles lately shaded,
        slot_planes: their attributes at the eye, and the change with depth across, down and ahead,
        slot_looks: and how they are lit and textured.
        tile_depth: For the tile being shaded, each pixel's depth,
        tile_attributes: its attributes,
        tile_looks: and its look.
        strip_rgb: A row of tiles as four rows of the image,
        strip_depth: their depths,
        strip_normals: their normals,
        strip_ids: and their instances, then their classes.
    """

    nearness: F32
    seen: I32
    tile_nearness: F32
    queue: I32
    order: I32
    starts: I32
    set_ups: F32
    jobs: I32
    slot_ids: I32
    slot_planes: F32
    slot_looks: I32
    tile_depth: F32
    tile_attributes: F32
    tile_looks: I32
    strip_rgb: NDArray[np.uint8]
    strip_depth: F32
    strip_normals: F32
    strip_ids: I32


def make_buffers(height: int, width: int, groups: int) -> Buffers:
    rows, columns = -(-height // TILE_ROWS), -(-width // WIDTH)
    return Buffers(
        nearness=_aligned((rows, columns, TILE), np.float32),
        seen=_aligned((rows, columns, TILE), np.int32),
        tile_nearness=_aligned((rows + WIDTH, columns), np.float32),
        queue=_aligned((groups, 3), np.int32),
        order=_aligned((groups,), np.int32),
        starts=_aligned((DISTANCES + 1,), np.int32),
        set_ups=_aligned((32, CLUSTER), np.float32),
        jobs=_aligned((JOBS_AT_ONCE + rows * columns + WIDTH,), np.int32),
        slot_ids=_aligned((1 << SLOT_BITS,), np.int32),
        slot_planes=_aligned((1 << SLOT_BITS, 4 * WIDTH), np.float32),
        slot_looks=_aligned((1 << SLOT_BITS, 4), np.int32),
        tile_depth=_aligned((TILE,), np.float32),
        tile_attributes=_aligned((WIDTH, TILE), np.float32),
        tile_looks=_aligned((2, TILE), np.int32),
        strip_rgb=_aligned((TILE_ROWS, 3 * WIDTH * columns), np.uint8),
        strip_depth=_aligned((TILE_ROWS, WIDTH * columns), np.float32),
        strip_normals=_aligned((TILE_ROWS, 3 * WIDTH * columns), np.float32),
        strip_ids=_aligned((2 * TILE_ROWS, WIDTH * columns), np.int32),
    )


def _aligned(shape: tuple[int, ...], kind: DTypeLike) -> np.ndarray:
    """Zeros that begin on a cache line, since a load across two lines costs double."""
    size = math.prod(shape) * np.dtype(kind).itemsize
    memory = np.zeros(size + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + size].view(kind).reshape(shape)


class Lens(NamedTuple):
    """A camera, or a band of its rows. Pixel centres lie at whole columns and rows.

    Attributes:
        axes: The world directions of right, down and ahead.
        column: Where the camera's axis meets the image,
        row: counted from the band's top.
        first_pixel: Where the band begins among all the pixels of the batch.
    """

    axes: tuple[Vector, Vector, Vector]
    eye: Vector
    focal_px: float
    column: float
    row: float
    width: int
    height: int
    first_pixel: int


def pack_bands(cameras: Sequence[Camera], band_rows: int) -> Floats:
    """A row of numbers for each band of each camera, from which `lens_of` makes its lens."""
    bands = []
    for view, camera in enumerate(cameras):
        width, height = camera.width, camera.height
        shared = *camera.axes.ravel().tolist(), camera.pose.x, camera.pose.y, camera.pose.z, camera.focal_px
        for top in range(0, height, band_rows):
            size = width, min(band_rows, height - top)
            bands.append((*shared, (width - 1) / 2, (height - 1) / 2 - top, *size, (view * height + top) * width))
    return np.array(bands, np.float64)


@inlined
def lens_of(bands: Floats, number: int) -> Lens:
    b = bands[number]
    axes = (b[0], b[1], b[2]), (b[3], b[4], b[5]), (b[6], b[7], b[8])
    return Lens(axes, (b[9], b[10], b[11]), b[12], b[13], b[14], int(b[15]), int(b[16]), int(b[17]))
