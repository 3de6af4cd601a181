"""The part of a town that a map shows."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.geometry import Floats
from askway.runs.maps._drawing import Point

# This leaves room for the shop at the end of a walk.
_MARGIN_M = 11.0
_RIM_M = 16.0
_MOST_POINTS_PER_M = 12.0


@dataclass(frozen=True, slots=True)
class Crop:
    """A window of `width` by `height` points, with north up."""

    west_m: float
    north_m: float
    points_per_m: float
    width: int
    height: int

    @classmethod
    def around(cls, positions: ArrayLike, junctions: Floats, size: tuple[int, int]) -> "Crop":
        """Room that the positions do not need is given to the town, rather than to what lies outside it."""
        flat = np.asarray(positions, float)[:, :2]
        least, most = flat.min(axis=0), flat.max(axis=0)
        scale = min(float((size / (most - least + 2 * _MARGIN_M)).min()), _MOST_POINTS_PER_M)
        half_m = np.array(size) / 2 / scale
        low, high = junctions[:, :2].min(axis=0) - _RIM_M + half_m, junctions[:, :2].max(axis=0) + _RIM_M - half_m
        in_town = np.where(low < high, ((least + most) / 2).clip(low, high), (low + high) / 2)
        x, y = in_town.clip(most + _MARGIN_M - half_m, least - _MARGIN_M + half_m).tolist()
        return cls(x - size[0] / 2 / scale, y + size[1] / 2 / scale, scale, *size)

    def point(self, x_m: float, y_m: float) -> Point:
        return (x_m - self.west_m) * self.points_per_m, (self.north_m - y_m) * self.points_per_m

    def points(self, positions: Floats) -> Floats:
        points: Floats = (positions[..., :2] - (self.west_m, self.north_m)) * (self.points_per_m, -self.points_per_m)
        return points

    def holds(self, positions: Floats, spare_m: float = 0.0) -> NDArray[np.bool_]:
        half = np.array([self.width, self.height]) / 2
        return np.asarray((np.abs(self.points(positions) - half) <= half + spare_m * self.points_per_m).all(axis=-1))
