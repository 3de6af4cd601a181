"""Lawful walks through a town: on pavements and crossings, and into shops."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import binary_dilation

from askway.geometry import Floats
from askway.mapping.metric import cheapest_cells
from askway.worlds.town._grid import CELL_M, Surface, TownGrid

_COARSER = 2
_CRAMPED_PRICE, _CROWDED_PRICE, _TIGHT_PRICE = 1.6, 6.0, 40.0


class Walks:
    """A* for a round body, over every second cell of a town's grid."""

    def __init__(self, grid: TownGrid, radius_m: float) -> None:
        self.grid, self.radius_m = grid, radius_m
        self._is_lawful = (grid.clearance_m >= radius_m) & (grid.surface != Surface.ROAD)
        self._even = np.where(self._is_lawful[::_COARSER, ::_COARSER], 1.0, np.inf)
        is_cramped = binary_dilation(np.isinf(self._even), np.ones((3, 3)))
        # Between two open cells may lie a closed one of the finer grid, which a step cannot pass.
        is_tight = binary_dilation(~self._is_lawful, np.ones((3, 3)))[::_COARSER, ::_COARSER]
        self._wary = self._even * np.where(is_tight, _TIGHT_PRICE, np.where(is_cramped, _CRAMPED_PRICE, 1.0))

    def is_lawful(self, points: ArrayLike) -> NDArray[np.bool_]:
        is_lawful: NDArray[np.bool_] = self._is_lawful[self.grid.cells(points)]
        return is_lawful

    def shortest(self, start: ArrayLike, goal: ArrayLike) -> Floats:
        """The corners of the shortest walk, or none if there is no way."""
        points = self._path(self._even, start, goal)
        corners = [0]
        while corners[-1] < len(points) - 1:
            first = last = corners[-1]
            while last < len(points) - 1 and (last == first or self._is_in_line(points[first], points[last + 1])):
                last += 1
            corners.append(last)
        return points[corners] if len(points) else points

    def roomy(self, start: ArrayLike, goal: ArrayLike, standing: Floats) -> Floats:
        """The points of a walk that keeps off walls and kerbs, and goes round those who are `standing`."""
        prices = self._wary.copy()
        for x, y in np.column_stack(self.grid.cells(standing)) // _COARSER:
            prices[max(x - 1, 0) : x + 3, max(y - 1, 0) : y + 3] *= _CROWDED_PRICE
        return self._path(prices, start, goal)

    def _path(self, prices: Floats, start: ArrayLike, goal: ArrayLike) -> Floats:
        cells = cheapest_cells(prices, self._open_cell(start), self._open_cell(goal))
        if not len(cells):
            return np.empty((0, 2))
        return np.vstack([start, self.grid.middles(*(cells[1:-1].T * _COARSER)), goal])

    def _open_cell(self, point: ArrayLike) -> tuple[int, int]:
        """The nearest within a metre or so, if there is one."""
        near = np.mgrid[-3:4, -3:4].reshape(2, -1).T + np.array(self.grid.cells(point)) // _COARSER
        near = near.clip(0, np.array(self._even.shape) - 1)
        off_m = np.linalg.norm(self.grid.middles(*(near.T * _COARSER)) - np.asarray(point), axis=1)
        x, y = near[((off_m + 1) * self._even[*near.T]).argmin()].tolist()
        return x, y

    def _is_in_line(self, start: Floats, end: Floats) -> bool:
        shares = np.linspace(0, 1, 2 + int(np.hypot(*(end - start)) / CELL_M))[:, None]
        return bool(self.is_lawful(start + shares * (end - start)).all())


def length_m(walk: Floats) -> float:
    return sum(float(np.hypot(*(end - start))) for start, end in pairwise(walk))
