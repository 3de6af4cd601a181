"""An agent's own map of the ground in a town: road, crossings, footways and what stands on them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.core import Frame, Observation
from askway.geometry import Floats, Ints, Pose
from askway.mapping.streets._projecting import (
    CELL_M,
    CROSSING,
    FOOTWAY,
    MOVING,
    ROAD,
    SOLID,
    UNKNOWN,
    mark_solids,
    paint_ground,
)
from askway.scenes import Camera

_KINDS = {
    **dict.fromkeys(("pavement", "shop floor", "car park"), FOOTWAY),
    **dict.fromkeys(("road", "road marking"), ROAD),
    **dict.fromkeys(("person", "car"), MOVING),
    "crossing": CROSSING,
}
_CELLS, _MARGIN_M = 1024, 50.0
_GROUND_M, _SOLIDS_M, _KERB_M = 30.0, 14.0, 0.3
_IS_ROAD = np.array([0, -1, 1, 1], np.int8)


def camera_of(frame: Frame, odometry: Pose) -> Camera:
    assert frame.depth_m is not None
    eye = Pose(odometry.x, odometry.y, odometry.z + frame.height_m, odometry.heading + frame.bearing_rad)
    return Camera(eye, frame.pitch_rad, frame.fov_rad, *frame.depth_m.shape[::-1])


class StreetGround:
    """A square 256 m across, in the frame of the odometry, which moves along with the agent."""

    def __init__(self) -> None:
        self.kinds: NDArray[np.uint8] = np.full((_CELLS, _CELLS), UNKNOWN, np.uint8)
        self.is_blocked = np.zeros((_CELLS, _CELLS), np.bool_)
        self._seen_from_m = np.full((_CELLS, _CELLS), np.inf, np.float32)
        self._felt: list[Floats] = []
        self._corner = np.full(2, -_CELLS * CELL_M / 2)

    def add(self, observation: Observation) -> None:
        pose, looks = observation.odometry, []
        self._keep_around(pose.position[:2])
        for frame in observation.sight.frames:
            if frame.depth_m is None or frame.masks is None or frame.pitch_rad > 1:
                continue
            camera = camera_of(frame, pose)
            kinds = np.array([*(_KINDS.get(label.name, SOLID) for label in frame.labels), UNKNOWN], np.uint8)
            eye = camera.pose.position - (*self._corner, 0)
            looks.append((eye, camera.axes, camera.focal_px, frame.depth_m, kinds[frame.masks]))
        for look in looks:
            paint_ground(self.kinds, self._seen_from_m, self.is_blocked, *look, pose.z, _GROUND_M)
        top_z = pose.z + max(observation.body.height_m if observation.body else 0, 1)
        for look in looks:
            mark_solids(self.is_blocked, *look, pose.z + _KERB_M, top_z, _SOLIDS_M)
        self.is_blocked[self.cells(np.reshape(self._felt, (-1, 2)))] = True

    def feel(self, point: Floats) -> None:
        """Something was bumped into here, whatever the cameras say."""
        self._felt.append(point)

    def cells(self, points: ArrayLike) -> tuple[Ints, Ints]:
        cells = ((np.asarray(points) - self._corner) / CELL_M).astype(np.intp).clip(0, _CELLS - 1)
        return cells[..., 0], cells[..., 1]

    def middles(self, cells: ArrayLike) -> Floats:
        middles: Floats = self._corner + (np.asarray(cells) + 0.5) * CELL_M
        return middles

    def roadness(self, points: Floats) -> NDArray[np.int8]:
        """1 where there is road, -1 where there is something else, and 0 where that is not known."""
        cells = self.cells(points)
        return np.where(self.is_blocked[cells], np.int8(-1), _IS_ROAD[self.kinds[cells]])

    def _keep_around(self, here: Floats) -> None:
        off_m = here - self._corner - _CELLS * CELL_M / 2
        if np.abs(off_m).max() < _CELLS * CELL_M / 2 - _MARGIN_M:
            return
        x, y = np.rint(off_m / CELL_M).astype(int).tolist()
        self._corner += np.array([x, y]) * CELL_M
        for grid, empty in ((self.kinds, UNKNOWN), (self.is_blocked, False), (self._seen_from_m, np.inf)):
            padded = np.pad(grid, _CELLS // 2, constant_values=empty)
            grid[:] = padded[_CELLS // 2 + x :, _CELLS // 2 + y :][:_CELLS, :_CELLS]
