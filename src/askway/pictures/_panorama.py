"""Equirectangular panoramas, looked up in the six faces of a cube."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Pose
from askway.render import Output, Renderer
from askway.scenes import Camera

_FACES = [*((turn * math.pi / 2, 0.0) for turn in range(4)), (0.0, math.pi / 2), (0.0, -math.pi / 2)]
_ROWS_AT_ONCE = 64


def cube_cameras(eye: Pose, side: int) -> list[Camera]:
    """They look ahead, right, behind, left, up and down."""
    return [Camera(replace(eye, heading=eye.heading + turn), pitch, math.pi / 2, side, side) for turn, pitch in _FACES]


def cube_spots(side: int, width: int) -> NDArray[np.int32]:
    """For each pixel of a panorama, an index into all the pixels of the cube's faces."""
    axes, height = np.array([camera.axes for camera in cube_cameras(Pose(), side)]), width // 2
    headings = ((np.arange(width) + 0.5) / width - 0.5) * math.tau
    spots = np.empty((height, width), np.int32)
    for top in range(0, height, _ROWS_AT_ONCE):
        pitches = (0.5 - (np.arange(top, min(top + _ROWS_AT_ONCE, height))[:, None] + 0.5) / height) * math.pi
        level = np.cos(pitches)
        rays = np.stack(np.broadcast_arrays(np.sin(headings) * level, np.cos(headings) * level, np.sin(pitches)), -1)
        face = (rays @ axes[:, 2].T).argmax(axis=2)
        right, down, ahead = np.einsum("hwij,hwj->ihw", axes[face], rays)
        row, column = (((each / ahead + 1) * side / 2).astype(int).clip(0, side - 1) for each in (down, right))
        spots[top : top + _ROWS_AT_ONCE] = (face * side + row) * side + column
    return spots


def panorama(renderer: Renderer, eye: Pose, width: int, output: Output = "rgb") -> NDArray[Any]:
    """All that is seen from `eye`, in `width // 2` rows, with its heading in the middle.

    Depth is the distance from the eye, since a panorama has no one axis.
    """
    # With this, a face's pixels are nowhere larger than the panorama's.
    cameras = cube_cameras(eye, side := math.ceil(width / math.pi))
    faces: NDArray[Any] = getattr(renderer.render(cameras, [output]), output)
    if output == "depth":
        faces *= np.linalg.norm(cameras[0].rays(), axis=2)
    return faces.reshape(-1, *faces.shape[3:])[cube_spots(side, width)]
