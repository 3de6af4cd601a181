"""The surface round a right-angled space.

Floor, walls, ceiling and reveals all come from one grid, so they meet corner to corner and leave no cracks.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import NDArray

from askway.geometry import Floats

SOLID, AIR, BEYOND = range(3)
"""What fills a volume. A surface is made only where air meets solid, so none closes the way to what lies beyond."""


class Volume(NamedTuple):
    plan: shapely.Geometry
    bottom: float
    top: float
    filling: int


class Patch(NamedTuple):
    """All the squares that face one way: along `axis`, towards its `sign`."""

    axis: int
    sign: int
    points: Floats
    quads: NDArray[np.intp]

    @property
    def normal(self) -> Floats:
        normal: Floats = np.eye(3)[self.axis] * self.sign
        return normal

    def only(self, kept: NDArray[np.bool_]) -> "Patch":
        used, quads = np.unique(self.quads[kept], return_inverse=True)
        return self._replace(points=self.points[used], quads=quads.reshape(-1, 4))


def grid_lines(breaks: Iterable[float], least_m: float = np.inf) -> Floats:
    """Lines at each break, and as many between two breaks as leaves them `least_m` apart."""
    marks = np.unique(np.round(list(breaks), 4))
    runs = [np.linspace(a, b, max(1, int((b - a) / least_m)), endpoint=False) for a, b in pairwise(marks)]
    return np.concatenate([*runs, marks[-1:]])


def surface_of(volumes: Sequence[Volume], least_m: float = np.inf, heights: Floats | None = None) -> Iterator[Patch]:
    """Each volume replaces those before it, and all else is solid. `heights` must hold every top and bottom."""
    xs, ys = shapely.get_coordinates([volume.plan for volume in volumes]).T
    if heights is None:
        heights = grid_lines(z for volume in volumes for z in (volume.bottom, volume.top))
    lines = grid_lines(xs, least_m), grid_lines(ys, least_m), heights
    x, y, z = ((line[:-1] + line[1:]) / 2 for line in lines)
    cells = np.full((len(x), len(y), len(z)), SOLID, np.int8)
    for plan, bottom, top, filling in volumes:
        cells[shapely.contains_xy(plan, x[:, None], y)[..., None] & (bottom < z) & (z < top)] = filling

    for axis in range(3):
        padded = np.pad(cells, [(1, 1) if other == axis else (0, 0) for other in range(3)])
        before, after = np.delete(padded, -1, axis), np.delete(padded, 0, axis)
        across, along = np.eye(3, dtype=np.intp)[[(axis + 1) % 3, (axis + 2) % 3]]
        square = np.array([across * 0, across, across + along, along])
        for sign, behind, ahead in ((1, before, after), (-1, after, before)):
            corners = np.argwhere((behind == SOLID) & (ahead == AIR))[:, None] + square[::sign]
            shape = [len(line) for line in lines]
            used, quads = np.unique(np.ravel_multi_index(tuple(corners.reshape(-1, 3).T), shape), return_inverse=True)
            points = [line[index] for line, index in zip(lines, np.unravel_index(used, shape), strict=True)]
            yield Patch(axis, sign, np.column_stack(points), quads.reshape(-1, 4))
