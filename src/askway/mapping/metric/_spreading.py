"""Walking distances over a grid, by a wave from some of its cells."""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats, Ints
from askway.mapping.metric._voxels import CELL_M


@compiled
def spread(links: NDArray[np.int32], sources: Ints, limit_m: float) -> tuple[Floats, Ints]:
    """For each cell within the limit, the walk from the nearest source, and which that is.

    Steps are so nearly of one length that a plain queue, to which a cell may return, is quicker than a heap.
    """
    count = len(links)
    walk_m, nearest = np.full(count, np.inf), np.full(count, -1, np.intp)
    queue, is_queued, first, size = np.empty(count, np.intp), np.zeros(count, np.bool_), 0, 0
    for cell in sources:
        if not is_queued[cell]:
            walk_m[cell], nearest[cell], is_queued[cell], queue[size] = 0.0, cell, True, cell
            size += 1
    while size:
        cell, first, size = queue[first], (first + 1) % count, size - 1
        is_queued[cell] = False
        for side in range(8):
            other, then_m = links[cell, side], walk_m[cell] + (CELL_M if side < 4 else CELL_M * math.sqrt(2))
            if other >= 0 and then_m <= limit_m and then_m < walk_m[other] - 1e-9:
                walk_m[other], nearest[other] = then_m, nearest[cell]
                if not is_queued[other]:
                    is_queued[other], queue[(first + size) % count] = True, other
                    size += 1
    return walk_m, nearest
