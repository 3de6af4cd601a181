"""A pinhole camera with square pixels."""

import math
from dataclasses import dataclass

import numpy as np

from askway.geometry import Floats, Pose

_MAX_SIDE = 8192


@dataclass(frozen=True, slots=True)
class Camera:
    """It stands at `pose` and looks along its heading, tilted up by `pitch_rad`. `fov_rad` spans the width."""

    pose: Pose
    pitch_rad: float = 0.0
    fov_rad: float = math.pi / 2
    width: int = 256
    height: int = 256

    def __post_init__(self) -> None:
        if not math.isfinite(self.pose.x + self.pose.y + self.pose.z + self.pose.heading + self.pitch_rad):
            raise ValueError(f"a camera's pose and pitch must be finite, not {self.pose} and {self.pitch_rad}")
        if not 0 < self.fov_rad < math.pi:
            raise ValueError(f"a camera's field of view must lie between 0 and pi radians, not {self.fov_rad}")
        if not (0 < self.width <= _MAX_SIDE and 0 < self.height <= _MAX_SIDE):
            raise ValueError(f"an image's sides must be 1 to {_MAX_SIDE} pixels, not {self.width} by {self.height}")

    @property
    def focal_px(self) -> float:
        return self.width / 2 / math.tan(self.fov_rad / 2)

    @property
    def axes(self) -> Floats:
        """The world directions of the image's right, its down, and straight ahead, as rows."""
        sin, cos = math.sin(self.pose.heading), math.cos(self.pose.heading)
        rise, level = math.sin(self.pitch_rad), math.cos(self.pitch_rad)
        return np.array([[cos, -sin, 0], [sin * rise, cos * rise, -level], [sin * level, cos * level, rise]])

    def rays(self) -> Floats:
        """The world direction through the middle of each pixel, scaled so that depth times it reaches the surface."""
        right, down, ahead = self.axes
        across = (np.arange(self.width) + 0.5 - self.width / 2) / self.focal_px
        below = (np.arange(self.height) + 0.5 - self.height / 2) / self.focal_px
        rays: Floats = ahead + across[:, None] * right + below[:, None, None] * down
        return rays
