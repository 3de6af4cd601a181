"""Boxes round objects, in an image and in the world."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from askway.geometry import Floats

_CORNERS = np.array(list(product((-0.5, 0.5), repeat=3)))


@dataclass(frozen=True, slots=True)
class Box2D:
    """The least rectangle round an instance's pixels, counted from the image's top left."""

    instance: int
    category: str
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True, slots=True, eq=False)
class Box3D:
    """The box round the whole of an instance, its hidden parts too.

    Attributes:
        axes: The world directions of its right, its front and its top, as rows.
        size_m: Its extent along each of them.
    """

    instance: int
    category: str
    middle: Floats
    axes: Floats
    size_m: Floats

    @property
    def corners(self) -> Floats:
        corners: Floats = self.middle + _CORNERS * self.size_m @ self.axes
        return corners

    def distance_m(self, points: Floats) -> Floats:
        """From each point to the box, which is 0 within it."""
        beyond = (np.abs((points - self.middle) @ self.axes.T) - self.size_m / 2).clip(0)
        distance_m: Floats = np.linalg.norm(beyond, axis=-1)
        return distance_m
