"""Poses and angles."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
_Angle = TypeVar("_Angle", float, Floats)


def wrap_angle(angle_rad: _Angle) -> _Angle:
    """The same direction, in [-pi, pi)."""
    return (angle_rad + math.pi) % math.tau - math.pi


def heading_of(offset: Floats) -> float:
    """The heading that faces along an (x, y, ...) offset."""
    return math.atan2(offset[0], offset[1])


@dataclass(frozen=True, slots=True)
class Pose:
    """A position in metres and a heading in radians, clockwise from +y as seen from above."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    heading: float = 0.0

    @property
    def position(self) -> Floats:
        return np.array([self.x, self.y, self.z])

    def sees(self, positions: ArrayLike) -> Floats:
        """Positions, as metres to the right of this pose, ahead of it and above it."""
        offsets: Floats = (np.asarray(positions) - self.position) @ self._axes.T
        return offsets

    def places(self, offsets: ArrayLike) -> Floats:
        """The positions that are so far to its right, ahead and above. It undoes `sees`."""
        positions: Floats = np.asarray(offsets) @ self._axes + self.position
        return positions

    @property
    def _axes(self) -> Floats:
        sin, cos = math.sin(self.heading), math.cos(self.heading)
        return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])

    def relative_to(self, origin: "Pose") -> "Pose":
        """This pose in a frame that has `origin` at zero, facing +y."""
        dx, dy = self.x - origin.x, self.y - origin.y
        cos, sin = math.cos(origin.heading), math.sin(origin.heading)
        heading = wrap_angle(self.heading - origin.heading)
        return Pose(dx * cos - dy * sin, dx * sin + dy * cos, self.z - origin.z, heading)
