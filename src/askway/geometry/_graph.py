"""The graph of places that worlds, guides and agents' maps all use."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from askway.geometry._pose import Floats, Ints


class PlaceGraph:
    """Places, numbered from 0, joined by straight two-way edges as long as the distance between their ends."""

    def __init__(self, positions: ArrayLike, edges: ArrayLike | Iterable[tuple[int, int]]) -> None:
        self.positions: Floats = np.array(positions, dtype=float).reshape(-1, 3)
        pairs = np.array(edges if isinstance(edges, np.ndarray) else list(edges), dtype=np.intp).reshape(-1, 2)  # type: ignore[arg-type]
        self.edges: Ints = np.unique(np.sort(pairs[pairs[:, 0] != pairs[:, 1]], axis=1), axis=0)
        self.positions.flags.writeable = self.edges.flags.writeable = False

    def __len__(self) -> int:
        return len(self.positions)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """Each place's neighbours, in ascending order."""
        found: list[list[int]] = [[] for _ in range(len(self))]
        for a, b in self.edges.tolist():
            found[a].append(b)
            found[b].append(a)
        return tuple(tuple(sorted(places)) for places in found)

    @cached_property
    def _all_pairs(self) -> tuple[Floats, Ints]:
        a, b = self.edges.T
        lengths = np.linalg.norm(self.positions[a] - self.positions[b], axis=1)
        matrix = csr_array((lengths, (a.astype(np.int32), b.astype(np.int32))), shape=(len(self), len(self)))
        distances, predecessors = dijkstra(matrix, directed=False, return_predecessors=True)
        distances.flags.writeable = False
        return distances, predecessors

    @property
    def distances(self) -> Floats:
        """Walking distance between every two places; infinite where there is no way."""
        return self._all_pairs[0]

    def nearest(self, start: int, goals: Sequence[int]) -> int:
        """The goal with the shortest walk from `start`; the first of them on a tie."""
        return goals[int(np.argmin(self.distances[start, list(goals)]))]

    def path(self, start: int, goal: int) -> list[int]:
        """A shortest path, both ends included."""
        if not np.isfinite(self.distances[start, goal]):
            raise ValueError(f"no way from place {start} to place {goal}")
        predecessors = self._all_pairs[1][start]
        places = [goal]
        while places[-1] != start:
            places.append(int(predecessors[places[-1]]))
        return places[::-1]
