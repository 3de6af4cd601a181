"""Laying what a camera shows onto the ground."""

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats

UNKNOWN, FOOTWAY, CROSSING, ROAD, SOLID, MOVING = range(6)
CELL_M = 0.25
_SURE_M = 8.0


@compiled
def paint_ground(
    ground: NDArray[np.uint8],
    seen_from_m: NDArray[np.float32],
    is_blocked: NDArray[np.bool_],
    eye: Floats,
    axes: Floats,
    focal_px: float,
    depth_m: NDArray[np.float32],
    kinds: NDArray[np.uint8],
    feet_z: float,
    range_m: float,
) -> None:
    """Look each cell up in the image, since far pixels lie metres apart. The nearest look decides.

    `eye` is measured from the grid's corner.
    """
    height, width = depth_m.shape
    for x in range(max(0, int((eye[0] - range_m) / CELL_M)), min(len(ground), int((eye[0] + range_m) / CELL_M))):
        for y in range(max(0, int((eye[1] - range_m) / CELL_M)), min(len(ground), int((eye[1] + range_m) / CELL_M))):
            dx, dy, dz = (x + 0.5) * CELL_M - eye[0], (y + 0.5) * CELL_M - eye[1], feet_z - eye[2]
            kind = UNKNOWN
            # The first look finds the ground's height there, which a kerb changes.
            for _ in range(2):
                kind, along_m = UNKNOWN, dx * axes[2, 0] + dy * axes[2, 1] + dz * axes[2, 2]
                if along_m < 0.1:
                    break
                column = width / 2 + focal_px * (dx * axes[0, 0] + dy * axes[0, 1]) / along_m
                row = height / 2 + focal_px * (dx * axes[1, 0] + dy * axes[1, 1] + dz * axes[1, 2]) / along_m
                if not (0 <= column < width and 0 <= row < height) or kinds[int(row), int(column)] > ROAD:
                    break
                kind = kinds[int(row), int(column)]
                fall = axes[2, 2] + axes[1, 2] * (int(row) + 0.5 - height / 2) / focal_px
                level_dz = feet_z - eye[2]
                dz = min(max(fall * depth_m[int(row), int(column)], level_dz - 0.15), level_dz + 0.15)
            if kind == UNKNOWN:
                continue
            away_m = np.sqrt(dx * dx + dy * dy)
            if away_m < max(seen_from_m[x, y], _SURE_M):
                ground[x, y], seen_from_m[x, y], is_blocked[x, y] = kind, away_m, False


@compiled
def mark_solids(
    is_blocked: NDArray[np.bool_],
    eye: Floats,
    axes: Floats,
    focal_px: float,
    depth_m: NDArray[np.float32],
    kinds: NDArray[np.uint8],
    low_z: float,
    high_z: float,
    range_m: float,
) -> None:
    height, width = depth_m.shape
    for row in range(height):
        below = (row + 0.5 - height / 2) / focal_px
        for column in range(width):
            along_m = depth_m[row, column]
            z = eye[2] + along_m * (axes[2, 2] + below * axes[1, 2])
            if kinds[row, column] not in (SOLID, UNKNOWN) or along_m >= range_m or not low_z < z < high_z:
                continue
            across = (column + 0.5 - width / 2) / focal_px
            x = int((eye[0] + along_m * (axes[2, 0] + across * axes[0, 0] + below * axes[1, 0])) / CELL_M)
            y = int((eye[1] + along_m * (axes[2, 1] + across * axes[0, 1] + below * axes[1, 1])) / CELL_M)
            if 0 <= x < len(is_blocked) and 0 <= y < len(is_blocked):
                is_blocked[x, y] = True
