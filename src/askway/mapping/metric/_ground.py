"""The known floor as a graph of cells, and the way over it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from askway.geometry import Floats, Ints
from askway.mapping.metric._a_star import a_star
from askway.mapping.metric._spreading import spread
from askway.mapping.metric._voxels import CELL_M, STEPS, UNKNOWN, WALL

_ROOMY_M = 0.25
_BRUSHING = 2.0
_SQUEEZING = 25.0
# Height counts for little when finding a cell, since that of hidden stairs is a guess.
_SQUASH = np.array([1, 1, 0.15])


class Ground:
    """Cells that can be walked to from cell 0, where the agent stands.

    Attributes:
        points: The middle of each cell, on the floor.
        links: Each cell's eight neighbours, negative where there is none.
        frontier: Whether a cell borders on floor that has not been seen.
        clearance_m: How far each is from an obstacle, up to 2 m.
        fits: Whether the body fits there.
    """

    def __init__(self, points: Floats, links: NDArray[np.int32], radius_m: float) -> None:
        self.points, self.links = points, links
        self.frontier = (links[:, :4] == UNKNOWN).any(axis=1)
        self._linked = links >= 0
        self._lengths_m = np.broadcast_to(np.hypot(*STEPS.T) * CELL_M, links.shape)
        edge = np.flatnonzero((links[:, :4] == WALL).any(axis=1))
        from_edge_m = dijkstra(self._matrix(self._lengths_m), indices=edge, min_only=True, limit=2.0)
        self.clearance_m: Floats = np.minimum(from_edge_m + CELL_M / 2, 2.0)
        self.fits = self.clearance_m > radius_m - CELL_M / 3
        # A tight spot costs dearly but is never ruled out: the agent may be standing in one.
        self._effort = 1 + _BRUSHING * np.maximum(1 + (radius_m - self.clearance_m) / _ROOMY_M, 0) ** 2
        self._effort += _SQUEEZING * ~self.fits

    def cells_near(self, points: Floats) -> tuple[Ints, Floats]:
        """The cell nearest to each point, and how far off it is."""
        distances_m, cells = self._tree.query(points * _SQUASH)
        return cells, distances_m

    def effort_from(self, sources: Sequence[int] | Ints, *, limit_m: float = np.inf) -> tuple[Floats, Ints]:
        """For each cell, the effort of walking to the nearest source, in metres of open floor, and which that is."""
        effort_m, _, nearest = dijkstra(
            self._costs, indices=sources, min_only=True, return_predecessors=True, limit=limit_m
        )
        return effort_m, nearest

    def walk_from(self, sources: Sequence[int] | Ints, *, limit_m: float = np.inf) -> tuple[Floats, Ints]:
        """As `effort_from`, in plain metres."""
        return spread(self.links, np.asarray(sources, np.intp), float(limit_m))

    def path_to(self, cell: int, surcharge: Floats | None = None) -> Ints:
        """The cells on the way there of least effort, by A*. A metre in each cell costs its `surcharge` more."""
        prices = self._effort if surcharge is None else self._effort + surcharge
        path: Ints = a_star(self.points, self.links, prices, 0, cell)
        return path

    def effort_along(self, path: Ints) -> float:
        """At most this much effort lies along a path."""
        return float(self._effort[path].sum()) * CELL_M * 1.5

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points * _SQUASH, balanced_tree=False, compact_nodes=False)

    @cached_property
    def _costs(self) -> csr_array:
        one_way = self._matrix(self._lengths_m * (self._effort[:, None] + self._effort[self.links * self._linked]) / 2)
        return one_way.maximum(one_way.T).tocsr()

    def _matrix(self, weights: Floats) -> csr_array:
        starts = np.concatenate([[0], np.cumsum(self._linked.sum(axis=1))]).astype(np.int32)
        return csr_array((weights[self._linked], self.links[self._linked], starts), shape=(len(self.links),) * 2)
