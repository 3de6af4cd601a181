"""Guessing floors and walls from a graph of viewpoints, for scanned houses that come with nothing else."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from askway.geometry import Floats, Ints, PlaceGraph

_STOREY_M = 1.9  # Levels closer than this are one floor with a few steps in it.
_LEVEL_M = 0.3
_CELL_M = 0.25
_MAX_CELLS = 600
_CLEARANCE_CELLS = 2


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


def walkable_outlines(points: Floats, edges: Ints) -> list[tuple[Floats, bool]]:
    """Closed outlines of the space around these (x, y) points and edges, largest first, each with whether it is a hole.

    Two places that see each other mostly stand in one rectangular room, so each edge claims the box that it spans.
    """
    cell_m = max(_CELL_M, float(np.ptp(points, axis=0).max()) / _MAX_CELLS)
    origin = points.min(axis=0) - 12 * cell_m
    cells = np.floor((points - origin) / cell_m).astype(np.intp)
    free = np.zeros(cells.max(axis=0) + 13, dtype=bool)
    spans = np.concatenate([cells[edges].reshape(-1, 2, 2), np.stack([cells, cells], axis=1)])
    for (left, bottom), (right, top) in zip(spans.min(axis=1), spans.max(axis=1), strict=True):
        free[left : right + 1, bottom : top + 1] = True
    free = _squared_off(ndimage.binary_dilation(free, np.ones((3, 3)), iterations=_CLEARANCE_CELLS))
    loops = [(corners * cell_m + origin, _area(corners)) for corners in _boundaries(free)]
    return [(corners, area < 0) for corners, area in sorted(loops, key=lambda loop: -abs(loop[1]))]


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
