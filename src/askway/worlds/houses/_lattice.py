"""Where a body can stand in a room, on a 10 cm lattice that all rooms share."""

from collections.abc import Iterable

import numpy as np
import scipy  # It loads `ndimage` on first use, which spares a tenth of a second where no house is generated.
from numpy.typing import NDArray

from askway.worlds.houses._shapes import Point, Rect

STEP_CM = 10
ELBOW_ROOM_CM = 25
"""The clearance of a free point: a body's 20 cm radius, and some to spare."""

UNDERFOOT_CM = 2
OVERHEAD_CM = 190
"""Things that lie wholly under the first height, or over the second, are in nobody's way."""

Mask = NDArray[np.bool_]


class Lattice:
    """The points inside some walls. Masks over it are indexed by x, then y."""

    def __init__(self, walls: Rect, clearance_cm: int = ELBOW_ROOM_CM) -> None:
        self._clearance = clearance_cm
        self._x0, self._y0 = walls.x0 // STEP_CM, walls.y0 // STEP_CM
        self._empty = np.zeros((walls.x1 // STEP_CM - self._x0 + 1, walls.y1 // STEP_CM - self._y0 + 1), dtype=bool)
        self._empty[self.within(walls.grown(1 - clearance_cm))] = True

    def within(self, rect: Rect) -> tuple[slice, slice]:
        """The points strictly inside a rectangle."""
        return (
            slice(max(0, rect.x0 // STEP_CM + 1 - self._x0), max(0, -(-rect.x1 // STEP_CM) - self._x0)),
            slice(max(0, rect.y0 // STEP_CM + 1 - self._y0), max(0, -(-rect.y1 // STEP_CM) - self._y0)),
        )

    def free(self, obstacles: Iterable[Rect], start: Mask | None = None) -> Mask:
        """The points that are clear of the walls and the obstacles, and free in `start`."""
        mask = (self._empty if start is None else start).copy()
        for rect in obstacles:
            mask[self.within(rect.grown(self._clearance))] = False
        return mask

    def index(self, point: Point) -> Point:
        return point[0] // STEP_CM - self._x0, point[1] // STEP_CM - self._y0

    def points(self, mask: Mask) -> NDArray[np.int64]:
        points: NDArray[np.int64] = (np.argwhere(mask).astype(np.int64) + np.array([self._x0, self._y0])) * STEP_CM
        return points


def main_part(free: Mask) -> Mask:
    """The largest connected part of the free points."""
    parts, count = scipy.ndimage.label(free)
    if count <= 1:
        return free
    largest: Mask = parts == 1 + np.argmax(np.bincount(parts.ravel())[1:])
    return largest
