"""The cheapest path between two cells of the ground."""

import heapq
import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats, Ints
from askway.mapping.metric._voxels import CELL_M


@compiled
def a_star(points: Floats, links: NDArray[np.int32], prices: Floats, start: int, goal: int) -> Ints:
    """The cells from `start` to `goal`, or none. A metre costs a cell's price, which must be at least 1."""
    costs, parents = np.full(len(points), np.inf), np.full(len(points), -1, np.intp)
    is_settled = np.zeros(len(points), np.bool_)
    costs[start] = 0.0
    queue = [(0.0, start)]
    while len(queue) and not is_settled[goal]:
        cell = heapq.heappop(queue)[1]
        if is_settled[cell]:
            continue
        is_settled[cell] = True
        for side in range(8):
            other = np.intp(links[cell, side])
            if other < 0:
                continue
            cost = costs[cell] + CELL_M * (1.0 if side < 4 else math.sqrt(2)) * (prices[cell] + prices[other]) / 2
            if cost < costs[other]:
                costs[other], parents[other] = cost, cell
                left_m = math.hypot(points[goal, 0] - points[other, 0], points[goal, 1] - points[other, 1])
                heapq.heappush(queue, (cost + left_m, int(other)))
    path, count = np.empty(len(points), np.intp), 0
    cell = goal if is_settled[goal] else -1
    while cell >= 0:
        path[count], cell, count = cell, parents[cell], count + 1
    return path[:count][::-1].copy()
