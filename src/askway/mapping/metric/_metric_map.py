"""What is solid and what can be stood on, over any number of floors, from depth and odometry alone."""

import math
import mmap

import numpy as np
from numpy.typing import DTypeLike, NDArray

from askway.core import Body, Frame, Observation
from askway.geometry import Floats, Pose
from askway.mapping._depth import steadied
from askway.mapping.metric import _rays as rays
from askway.mapping.metric import _voxels as voxels
from askway.mapping.metric._ground import Ground
from askway.mapping.metric._voxels import BAND, BUMPED, CELL_M, HEIGHT, SIDE, TRODDEN
from askway.scenes import Camera

_REACH_M = 7.0
_MOST_CELLS = 400_000
_ORIGIN = np.array([SIDE / 2 + 0.5, SIDE / 2 + 0.5, HEIGHT / 2 + 0.5])


class MetricMap:
    """Voxels of 10 cm, out to 50 m from the start and 9 m above and below it. Beyond that, all is wall."""

    def __init__(self, body: Body) -> None:
        self._body, self._tall = body, min(round(body.height_m / CELL_M), 30)
        self._voxels = _sparse_zeros((SIDE, SIDE, HEIGHT), np.uint8)
        self._index = _sparse_zeros((SIDE, SIDE, HEIGHT // BAND), np.int32)
        self._pose = Pose()

    def observe(self, observation: Observation) -> None:
        before, self._pose = self._pose, observation.odometry
        feet = _in_cells(self._pose.position)
        for share in np.linspace(0, 1, 2 + int(3 * math.dist(feet, _in_cells(before.position)))):
            x, y, z = _voxel(before.position + share * (self._pose.position - before.position))
            self._voxels[x, y, z - 3 : z + 4] &= ~np.uint8(TRODDEN)
            self._voxels[x, y, z] |= TRODDEN
        moved_m = math.dist(before.position[:2], self._pose.position[:2])
        if observation.collided and moved_m < self._body.forward_m / 2:
            self._note_bump()
        for frame in observation.sight.frames:
            self._add(frame, feet)

    def ground(self) -> Ground:
        """All the floor that the agent could walk to, as far as it knows."""
        cells, links = np.empty((_MOST_CELLS, 3), np.int32), np.empty((_MOST_CELLS, 8), np.int32)
        count = voxels.flood(self._voxels, self._index, _voxel(self._pose.position), self._tall, cells, links)
        return Ground((cells[:count] + 0.5 - _ORIGIN) * CELL_M, links[:count], self._body.radius_m)

    def block(self, spot: Floats) -> None:
        """The body cannot pass this point of the floor, whatever the cameras show."""
        x, y, z = _voxel(spot)
        self._voxels[x, y, z - 3 : z + 4] = self._voxels[x, y, z - 3 : z + 4] & ~np.uint8(TRODDEN) | BUMPED

    def forget_bumps(self) -> None:
        """Those within a metre of the agent."""
        x, y, z = _voxel(self._pose.position)
        self._voxels[max(x - 10, 0) : x + 11, max(y - 10, 0) : y + 11, z - 10 : z + 11] &= ~np.uint8(BUMPED)

    def walled_off(self, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
        """For each pair of points on the floor, whether a wall or a doorway has been seen between them."""
        apart: NDArray[np.bool_] = voxels.walled_off(self._voxels, _in_cells(starts), _in_cells(ends))
        return apart

    def clear_lines(self, eyes: Floats, ends: Floats) -> NDArray[np.bool_]:
        """For each eye, whether nothing has been seen between it and its own end, which is a point on a surface."""
        clear: NDArray[np.bool_] = rays.clear_lines(self._voxels, _in_cells(eyes), _in_cells(ends))
        return clear

    def unseen_m2(self, spots: Floats) -> Floats:
        """For each point on the floor, the area within 3 m that is unknown and could be seen from there."""
        areas: Floats = rays.unseen_area(self._voxels, _in_cells(spots)) * CELL_M**2
        return areas

    def _add(self, frame: Frame, feet: Floats) -> None:
        if frame.depth_m is None:
            return
        depth_m = steadied(frame.depth_m)
        height, width = depth_m.shape
        heading = self._pose.heading + frame.bearing_rad
        camera = Camera(Pose(heading=heading), frame.pitch_rad, frame.fov_rad, width, height)
        view = (
            depth_m / np.float32(CELL_M),
            feet + np.array([0, 0, frame.height_m / CELL_M]),
            camera.axes,
            camera.focal_px,
        )
        near_m, far_m = frame.depth_range_m
        voxels.carve(self._voxels, *view, int(feet[2]) + 3)
        voxels.add_surfaces(self._voxels, *view, (near_m / CELL_M + 0.01, min(far_m, _REACH_M) / CELL_M - 0.01))
        voxels.assume_floor(self._voxels, *view, feet[2], self._tall)

    def _note_bump(self) -> None:
        """Something that the cameras missed is just ahead."""
        for off_rad in (-0.5, 0.0, 0.5):
            heading = self._pose.heading + off_rad
            ahead = np.array([math.sin(heading), math.cos(heading), 0]) * (self._body.radius_m + CELL_M / 2)
            self.block(self._pose.position + ahead)


def _sparse_zeros(shape: tuple[int, ...], kind: DTypeLike) -> np.ndarray:
    """Only the pages that are touched take memory. NumPy's own zeros ask for huge pages, which would take far more."""
    memory = mmap.mmap(-1, math.prod(shape) * np.dtype(kind).itemsize, access=mmap.ACCESS_COPY)
    return np.frombuffer(memory, kind).reshape(shape)


def _in_cells(position: Floats) -> Floats:
    cells: Floats = position / CELL_M + _ORIGIN
    return cells


def _voxel(position: Floats) -> tuple[int, int, int]:
    x, y, z = np.clip(_in_cells(position), (2, 2, 32), (SIDE - 3, SIDE - 3, HEIGHT - 33)).astype(int).tolist()
    return x, y, z
