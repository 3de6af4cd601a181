"""Telling floors from table tops, roofs and the insides of wardrobes."""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats
from askway.walking._nodes import SKIN, Grid, Nodes

SMALLEST_FLOOR_M2 = 4.0
_LARGEST_FURNITURE_M2 = 30.0
_ROOF_SHARE = 2 / 3
_TOUCHING_M = 0.05

CUT_OFF = -2
"""The island of a node where the body would fit, but which is no floor."""


def choose_floor(grid: Grid, lofty: NDArray[np.bool_], instance_bounds: Floats) -> list[int]:
    """Number the islands, and give up those that are no floor. Gives the main one, then the others but for roofs."""
    table = _flood(grid.nodes, grid.radius - SKIN, lofty)
    if not len(table):
        return []
    area_m2, roof = table[:, 0] * grid.cell_m**2, table[:, 1] > _ROOF_SHARE * table[:, 0]
    # A roof yields to the floor under it, but not to a ledge.
    main = int(np.argmax(np.where(roof, area_m2 / 10, area_m2)))
    kept = area_m2 >= min(SMALLEST_FLOOR_M2, area_m2[main] / 4)
    size = instance_bounds[:, 1] - instance_bounds[:, 0]
    furniture = instance_bounds[(size[:, 0] * size[:, 1] < _LARGEST_FURNITURE_M2) & (size[:, 2] > grid.climb_m)]
    for island in np.flatnonzero(kept):
        low, high = grid.to_world(table[island, 2:].reshape(2, 3))
        within = (furniture[:, 0] - _TOUCHING_M <= low) & (high <= furniture[:, 1] + _TOUCHING_M)
        kept[island] = island == main or not within.all(axis=1).any()
    renamed = np.append(np.where(kept, np.arange(len(kept)), CUT_OFF), -1).astype(np.int32)
    grid.nodes["island"] = renamed[grid.nodes["island"]]
    return [main, *(int(each) for each in np.argsort(-area_m2) if kept[each] and not roof[each] and each != main)]


@compiled
def _flood(nodes: Nodes, level: float, lofty: NDArray[np.bool_]) -> Floats:
    """For each island: its nodes, how many of them are lofty, and its least and greatest x, y and z."""
    for here in range(len(nodes)):
        nodes[here]["island"] = -1
    pending, count = np.empty(len(nodes), np.int32), 0
    for seed in range(len(nodes)):
        if nodes[seed]["island"] >= 0 or nodes[seed]["clearance"] < level:
            continue
        nodes[seed]["island"], pending[0], waiting = count, seed, 1
        while waiting:
            waiting -= 1
            node = nodes[pending[waiting]]
            for way in range(4):
                there = node["links"][way]
                if nodes[there]["island"] < 0 and nodes[there]["clearance"] >= level:
                    nodes[there]["island"], pending[waiting] = count, there
                    waiting += 1
        count += 1
    table = np.zeros((count, 8))
    for island in range(count):
        for axis in range(3):
            table[island, 2 + axis], table[island, 5 + axis] = math.inf, -math.inf
    for here in range(len(nodes)):
        node, island = nodes[here], nodes[here]["island"]
        if island >= 0:
            table[island, 0] += 1
            table[island, 1] += lofty[here]
            for axis, value in enumerate((np.float64(node["x"]), np.float64(node["y"]), np.float64(node["z"]))):
                table[island, 2 + axis] = min(table[island, 2 + axis], value)
                table[island, 5 + axis] = max(table[island, 5 + axis], value)
    return table
