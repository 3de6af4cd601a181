"""The same planner, over a plain grid of any size of cell."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Floats, Ints
from askway.mapping.metric._a_star import a_star
from askway.mapping.metric._voxels import CELL_M

_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


def cheapest_cells(prices: Floats, start: tuple[int, int], goal: tuple[int, int]) -> Ints:
    """A row for each cell from `start` to `goal`, or none. Prices are at least 1, and infinity bars a cell."""
    ends = (int(np.ravel_multi_index(end, prices.shape)) for end in (start, goal))
    path = a_star(*_lattice(prices.shape), prices.ravel(), next(ends), next(ends))
    return np.column_stack(np.unravel_index(path, prices.shape))


@lru_cache(2)
def _lattice(shape: tuple[int, int]) -> tuple[Floats, NDArray[np.int32]]:
    numbers = np.pad(np.arange(shape[0] * shape[1], dtype=np.int32).reshape(shape), 1, constant_values=-1)
    links = [numbers[1 + dx : 1 + dx + shape[0], 1 + dy : 1 + dy + shape[1]].ravel() for dx, dy in _SIDES]
    return np.ascontiguousarray(np.indices(shape).reshape(2, -1).T * CELL_M), np.column_stack(links)
