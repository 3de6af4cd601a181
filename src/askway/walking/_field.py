"""Distances and shortest paths to a set of goals."""

import math

import numpy as np
from numpy.typing import ArrayLike

from askway.core import InputError
from askway.geometry import Floats
from askway.walking._marching import FRONT, MARK, SETTLED, descend, march
from askway.walking._motion import clearance_at, corners, island_at, uphill
from askway.walking._nodes import SKIN, Grid
from askway.walking._standing import Stand, stand
from askway.walking._taut import drape, in_line, pull

_Spot = tuple[float, float, float]
_SHORT_M = 3.0


class DistanceField:
    """The walk from anywhere to the nearest of some goals. Call it with a point for the metres: infinite if no way.

    It spreads from the goals only as far as it has been asked about, so use it from one thread at a time.
    """

    def __init__(self, grid: Grid, goals: ArrayLike) -> None:
        points = np.array(goals, dtype=float, ndmin=2)
        if not points.size:
            raise InputError("a distance needs at least one goal")
        self._grid = grid
        self._marks = np.zeros(len(grid.nodes), MARK)
        self._ends: dict[int, tuple[Stand, list[_Spot]]] = {}
        for point in points:
            goal = stand(grid, point)
            for metres, node, approach in self._ways_in(goal):
                if node not in self._ends or metres < self._marks["metres"][node]:
                    self._marks[node], self._ends[node] = (metres, FRONT, -1, 0), (goal, approach[::-1])
        self._islands = {int(grid.nodes["island"][node]) for node in self._ends}
        self._size = len(self._ends)
        self._heap = np.empty((self._size + 1024, 2))
        self._heap[: self._size] = sorted((self._marks["metres"][node], node) for node in self._ends)

    def __call__(self, point: ArrayLike) -> float:
        return self._shortest(point)[0]

    def path(self, point: ArrayLike) -> Floats:
        """The corners of the shortest path, from the point to the goal. Each leg can be walked in a straight line."""
        metres, path = self._shortest(point)
        if math.isinf(metres):
            raise InputError(f"there is no way to walk from {path[0].round(2).tolist()} to the goal")
        return path

    def _shortest(self, point: ArrayLike) -> tuple[float, Floats]:
        start = stand(self._grid, point)
        if island_at(self._grid.nodes, start.anchor, start.x, start.y) not in self._islands:
            return math.inf, start.position[None]
        ways = sorted((metres + self._settle(node), node, approach) for metres, node, approach in self._ways_in(start))
        # On a short walk, a cell's width can decide which side of a post is better.
        tried = ways if ways[0][0] < _SHORT_M else ways[:1]
        paths = [self._pulled(start, node, approach) for _, node, approach in tried]
        return min(((_length(path), path) for path in paths), key=lambda found: found[0])

    def _ways_in(self, place: Stand) -> list[tuple[float, int, list[_Spot]]]:
        """The nodes round a place that it can reach, each with the metres to it and the spots before it."""
        nodes, spot = self._grid.nodes, (place.x, place.y, float(place.anchor))
        level, sure = self._level(place), uphill(nodes, place.anchor, place.x, place.y)
        ways = []
        for index, node in enumerate(corners(nodes, place.anchor)):
            x, y = float(nodes["x"][place.anchor] + index % 2), float(nodes["y"][place.anchor] + index // 2)
            metres = math.hypot(x - place.x, y - place.y) * self._grid.cell_m
            if nodes["island"][node] >= 0 and in_line(nodes, level, spot, (x, y, float(node))):
                ways.append((metres, node, [spot]))
            elif node == sure:
                ways.append((metres, node, [spot, (x, place.y, float(place.anchor))]))
        return ways

    def _level(self, place: Stand) -> float:
        """The clearance that a path keeps: a little more than a step needs, unless its end has less."""
        return min(
            self._grid.radius - SKIN / 4, clearance_at(self._grid.nodes, place.anchor, place.x, place.y)[0] - 1e-9
        )

    def _settle(self, node: int) -> float:
        while self._size and self._marks["state"][node] != SETTLED:
            if self._size > len(self._heap) - 8:
                self._heap = np.concatenate([self._heap, self._heap])
            self._size = march(self._grid.nodes, self._grid.cell_m, self._marks, self._heap, self._size, node)
        return float(self._marks["metres"][node])

    def _trail(self, node: int) -> Floats:
        self._settle(node)
        return descend(self._grid.nodes, self._marks, node)

    def _pulled(self, start: Stand, node: int, approach: list[_Spot]) -> Floats:
        grid = self._grid
        trail = self._trail(node)
        goal, arrival = self._ends[int(trail[-1, 2])]
        level = min(self._level(start), self._level(goal))
        route = pull(grid.nodes, level, np.concatenate([approach, trail, arrival]))
        path = grid.to_world(drape(grid.nodes, route, grid.climb_m, grid.cell_m))
        path[0], path[-1] = start.position, goal.position
        return path


def _length(path: Floats) -> float:
    return float(np.sqrt(((path[1:] - path[:-1]) ** 2).sum(axis=1)).sum())
