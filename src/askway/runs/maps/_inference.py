"""Guessing floors and walls from a graph of viewpoints, for scanned houses that come with nothing else."""

import math
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.spatial import KDTree

from askway.geometry import Floats, Ints, PlaceGraph

_STOREY_M = 1.9  # Levels closer than this are one floor with a few steps in it.
_LEVEL_M = 0.3
_CELL_M = 0.25
_MAX_CELLS = 600
_CLEARANCE_CELLS = 2
_BORDER_CELLS = 12
_ACROSS_WALL_M = 4.0


def floor_heights(graph: PlaceGraph) -> Floats:
    """The eye height of each floor, lowest first: the heights at which many level edges lie."""
    ends = graph.positions[graph.edges, 2]
    level = np.sort(ends[np.ptp(ends, axis=1) < _LEVEL_M].mean(axis=1))
    support = np.searchsorted(level, level + _LEVEL_M) - np.searchsorted(level, level - _LEVEL_M)
    floors: list[float] = []
    for index in np.argsort(-support, kind="stable"):
        if support[index] >= 3 and all(abs(level[index] - floor) > _STOREY_M for floor in floors):
            floors.append(float(level[index]))
    return np.sort(floors) if floors else np.array([np.median(graph.positions[:, 2])])


def stair_edges(graph: PlaceGraph, edges: Ints) -> list[tuple[int, int]]:
    """Those of `edges` that are steep, less any that is a short cut past a third place on the same stairs."""
    positions, found = graph.positions.tolist(), []
    for a, b in edges.tolist():
        length_m, rise_m = math.dist(positions[a], positions[b]), abs(positions[a][2] - positions[b][2])
        between = set(graph.neighbours[a]) & set(graph.neighbours[b])
        detours_m = (max(math.dist(positions[place], positions[end]) for end in (a, b)) for place in between)
        if rise_m > max(0.25, 0.3 * length_m) and all(detour_m >= length_m for detour_m in detours_m):
            found.append((a, b))
    return found


class Footprint:
    """The space around some places of a graph and the edges among them, on a grid.

    Two places that see each other mostly stand in one rectangular room, so each edge claims the box that it spans.
    """

    def __init__(self, graph: PlaceGraph, places: Ints, edges: Ints) -> None:
        self._graph, self._places, self._edges = graph, places, edges
        points = graph.positions[places, :2]
        self._cell_m = max(_CELL_M, float(np.ptp(points, axis=0).max()) / _MAX_CELLS)
        self._origin = points.min(axis=0) - _BORDER_CELLS * self._cell_m
        self._cells = np.floor((graph.positions[:, :2] - self._origin) / self._cell_m).astype(np.intp)
        free = np.zeros(self._cells[places].max(axis=0) + _BORDER_CELLS + 1, dtype=bool)
        spans = self._cells[np.concatenate([edges, np.stack([places, places], axis=1)])]
        for (left, bottom), (right, top) in zip(spans.min(axis=1), spans.max(axis=1), strict=True):
            free[left : right + 1, bottom : top + 1] = True
        self._free = _squared_off(ndimage.binary_dilation(free, np.ones((3, 3)), iterations=_CLEARANCE_CELLS))

    def outlines(self) -> list[tuple[Floats, bool]]:
        """Closed outlines in metres, largest first, each with whether it is a hole."""
        loops = [(corners * self._cell_m + self._origin, _area(corners)) for corners in _boundaries(self._free)]
        return [(corners, area < 0) for corners, area in sorted(loops, key=lambda loop: -abs(loop[1]))]

    def inner_walls(self) -> list[Floats]:
        """A straight wall between any two places that are close, yet a long walk apart. None crosses an edge."""
        walked, solid, walls = np.zeros_like(self._free), ~self._free, []
        for a, b in self._edges:
            walked[self._line(a, b)] = True
        walked = ndimage.binary_dilation(walked)
        for a, b in self._parted_pairs():
            line = self._line(a, b)
            open_cells = np.argwhere(~walked[line]).ravel()
            if solid[line].any() or not len(open_cells):
                continue
            middle = open_cells[len(open_cells) // 2]
            start = np.array([line[0][middle], line[1][middle]])
            along = np.eye(2, dtype=np.intp)[np.abs(self._cells[a] - self._cells[b]).argmin()]
            ends = []
            for step in (along, -along):
                end = start
                while not (solid[tuple(end + step)] or walked[tuple(end + step)]):
                    end = end + step
                ends.append(end)
            (left, bottom), (right, top) = np.min(ends, axis=0), np.max(ends, axis=0)
            solid[left : right + 1, bottom : top + 1] = True
            walls.append((np.array([ends[0] + along / 2, ends[1] - along / 2]) + 0.5) * self._cell_m + self._origin)
        return walls

    def _parted_pairs(self) -> Ints:
        positions = self._graph.positions
        pairs = self._places[KDTree(positions[self._places]).query_pairs(_ACROSS_WALL_M, output_type="ndarray")]
        gaps_m = np.linalg.norm(positions[pairs[:, 0]] - positions[pairs[:, 1]], axis=1)
        parted = self._graph.distances[pairs[:, 0], pairs[:, 1]] > 1.6 * gaps_m + 1.0
        nearest_first: Ints = pairs[parted][np.argsort(gaps_m[parted], kind="stable")]
        return nearest_first

    def _line(self, a: int, b: int) -> tuple[Ints, Ints]:
        count = int(np.abs(self._cells[a] - self._cells[b]).max()) + 1
        x, y = np.linspace(self._cells[a], self._cells[b], count).round().astype(np.intp).T
        return x, y


def _squared_off(free: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Grow the space into the notches along its walls, but never so far that two rooms merge."""
    for _ in range(6):
        for turn in range(4):
            view = np.rot90(free, turn)
            # Runs of cells that lie along a wall, each ending in a corner of the free space on at least one side.
            along = np.zeros_like(view)
            along[1:] = view[:-1] & ~view[1:]
            runs, count = ndimage.label(along, [[0, 0, 0], [1, 1, 1], [0, 0, 0]])
            beside = np.roll(view, 1, axis=1) | np.roll(view, -1, axis=1)
            beyond = np.roll(view, -1, axis=0)
            beyond = beyond | np.roll(beyond, 1, axis=1) | np.roll(beyond, -1, axis=1)
            flat = runs.ravel()
            cornered = np.bincount(flat, beside.ravel(), count + 1) > 0
            blocked = np.bincount(flat, beyond.ravel(), count + 1) > 0
            # Only a shallow step is filled: one whose neighbouring wall stands at most two cells further out.
            deep = np.roll(beside, -2, axis=0)
            shallow = np.bincount(flat, (beside & ~deep).ravel(), count + 1) > 0
            view |= along & (cornered & shallow & ~blocked)[runs]
    return free


def _boundaries(free: NDArray[np.bool_]) -> list[Floats]:
    """The corners of each boundary of the cells, anticlockwise around space and clockwise around holes."""
    onward: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    sides = {(0, -1): ((0, 0), (1, 0)), (1, 0): ((1, 0), (1, 1)), (0, 1): ((1, 1), (0, 1)), (-1, 0): ((0, 1), (0, 0))}
    for (dx, dy), (start, end) in sides.items():
        for x, y in np.argwhere(free & ~np.roll(free, (-dx, -dy), axis=(0, 1))).tolist():
            onward[x + start[0], y + start[1]].append((x + end[0], y + end[1]))
    loops = []
    for first in list(onward):
        while onward[first]:
            loop = [first]
            while (following := onward[loop[-1]].pop()) != first:
                loop.append(following)
            corners = np.array(loop, dtype=float)
            bends = np.roll(corners, 1, axis=0) + np.roll(corners, -1, axis=0) != 2 * corners
            loops.append(corners[bends.any(axis=1)])
    return loops


def _area(corners: Floats) -> float:
    x, y = corners.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
