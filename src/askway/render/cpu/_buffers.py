"""One thread's working memory, and a camera as the kernels read it."""

from typing import NamedTuple

import numpy as np

from askway.render.cpu._lanes import WIDTH
from askway.render.cpu._packing import CLUSTER, F32, I32
from askway.scenes import Camera

TILE = WIDTH
SLOTS = 2048
SKY = -1


class Buffers(NamedTuple):
    """Rows are padded, so that eight pixels can be read or written from any of them.

    Attributes:
        nearness: For each pixel, 1 / depth, which is linear across a triangle.
        seen: For each pixel, the triangle in it, or `SKY`.
        tile_nearness: For each tile, no more than the least nearness in it.
        tile_changed: Whether it has been drawn in since.
        projected: For a cluster's points: x, y and z in the camera's frame, then column, row and nearness.
        slot_ids: The triangles lately shaded.
        slot_planes: For each, its attributes at the eye, and their change with depth across, down and ahead.
        slot_looks: For each, its lighting, first texel, log2 of its texture's side, and its texels' size.
        row_depth: For the row being shaded, each pixel's depth,
        row_attributes: its attributes,
        row_looks: its look,
        row_rgb: and its colour.
    """

    nearness: F32
    seen: I32
    tile_nearness: F32
    tile_changed: I32
    projected: F32
    slot_ids: I32
    slot_planes: F32
    slot_looks: I32
    row_depth: F32
    row_attributes: F32
    row_looks: I32
    row_rgb: np.ndarray


def make_buffers(height: int, width: int) -> Buffers:
    rows, columns = -(-height // TILE), -(-width // TILE)
    stride = (columns + 1) * TILE
    return Buffers(
        nearness=np.zeros((rows * TILE, stride), np.float32),
        seen=np.zeros((rows * TILE, stride), np.int32),
        tile_nearness=np.zeros((rows, columns), np.float32),
        tile_changed=np.zeros((rows, columns), np.int32),
        projected=np.zeros((6, 3 * CLUSTER), np.float32),
        slot_ids=np.zeros(SLOTS, np.int32),
        slot_planes=np.zeros((SLOTS, 4 * WIDTH), np.float32),
        slot_looks=np.zeros((SLOTS, 4), np.int32),
        row_depth=np.zeros(stride, np.float32),
        row_attributes=np.zeros((stride, WIDTH), np.float32),
        row_looks=np.zeros((4, stride), np.int32),
        row_rgb=np.zeros(3 * stride, np.uint8),
    )


class Lens(NamedTuple):
    """A camera, or a band of its rows. Pixel centres lie at whole columns and rows.

    Attributes:
        frame: The world directions of right, down and ahead, then the eye's position, as rows.
        column: Where the camera's axis meets the image,
        row: counted from the band's top.
    """

    frame: np.ndarray
    focal_px: float
    column: float
    row: float
    width: int
    height: int


def lens_of(camera: Camera, top: int, bottom: int) -> Lens:
    frame = np.empty((4, 3))
    frame[:3], frame[3] = camera.axes, (camera.pose.x, camera.pose.y, camera.pose.z)
    return Lens(
        frame, camera.focal_px, (camera.width - 1) / 2, (camera.height - 1) / 2 - top, camera.width, bottom - top
    )
