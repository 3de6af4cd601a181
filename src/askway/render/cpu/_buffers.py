"""One thread's working memory, and a camera as the kernels read it."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from askway.render.cpu._lanes import WIDTH
from askway.render.cpu._packing import CLUSTER, F32, I32
from askway.scenes import Camera

TILE_ROWS = 4
TILE = TILE_ROWS * WIDTH
SLOT_BITS = 9
JOBS_AT_ONCE = 512
SKY = -1
_CACHE_LINE = 64


class Buffers(NamedTuple):
    """The image is kept as tiles of four rows of eight pixels, with a tile's pixels side by side.

    Attributes:
        nearness: For each pixel, 1 / depth, which is linear across a triangle.
        seen: For each pixel, the triangle in it, or `SKY`.
        tile_nearness: For each tile, the least nearness in it. Eight can be read from any of them.
        set_ups: What `_rasterising` knows of each triangle of the cluster in hand.
        jobs: The tiles that those triangles may show in.
        slot_planes: For triangles lately shaded: their attributes at the eye, and the change with depth across,
            down and ahead.
        slot_looks: Their ids, and how they are lit and textured.
        tile_depth: For the tile being shaded, each pixel's depth,
        tile_attributes: its attributes,
        tile_looks: and its look.
        strip_rgb: A row of tiles as four rows of the image,
        strip_depth: and their depths.
    """

    nearness: F32
    seen: I32
    tile_nearness: F32
    set_ups: F32
    jobs: I32
    slot_planes: F32
    slot_looks: I32
    tile_depth: F32
    tile_attributes: F32
    tile_looks: I32
    strip_rgb: NDArray[np.uint8]
    strip_depth: F32


def make_buffers(height: int, width: int) -> Buffers:
    rows, columns = -(-height // TILE_ROWS), -(-width // WIDTH)
    return Buffers(
        nearness=_aligned((rows, columns, TILE), np.float32),
        seen=_aligned((rows, columns, TILE), np.int32),
        tile_nearness=_aligned((rows + WIDTH, columns), np.float32),
        set_ups=_aligned((32, CLUSTER), np.float32),
        jobs=_aligned((JOBS_AT_ONCE + rows * columns + WIDTH,), np.int32),
        slot_planes=_aligned((1 << SLOT_BITS, 4 * WIDTH), np.float32),
        slot_looks=_aligned((1 << SLOT_BITS, WIDTH), np.int32),
        tile_depth=_aligned((TILE,), np.float32),
        tile_attributes=_aligned((WIDTH, TILE), np.float32),
        tile_looks=_aligned((WIDTH, TILE), np.int32),
        strip_rgb=_aligned((TILE_ROWS, 3 * WIDTH * columns), np.uint8),
        strip_depth=_aligned((TILE_ROWS, WIDTH * columns), np.float32),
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
        frame: The world directions of right, down and ahead, then the eye's position, as rows.
        rays: The same in single precision, with right and down as long as a pixel.
        column: Where the camera's axis meets the image,
        row: counted from the band's top.
    """

    frame: np.ndarray
    rays: F32
    focal_px: float
    column: float
    row: float
    width: int
    height: int


def lens_of(camera: Camera, top: int, bottom: int) -> Lens:
    frame = np.empty((4, 3))
    frame[:3], frame[3] = camera.axes, (camera.pose.x, camera.pose.y, camera.pose.z)
    focal_px, rays = camera.focal_px, frame.astype(np.float32)
    rays[:2] /= focal_px
    return Lens(
        frame, rays, focal_px, (camera.width - 1) / 2, (camera.height - 1) / 2 - top, camera.width, bottom - top
    )
