"""A learned navigator's topological map: the places that it has seen, and where in its memory each was seen."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from askway.geometry import Floats
from askway.learning._panorama import Panorama


class Glimpse(NamedTuple):
    """A way that led to a place: from which, how long, and its row and its visit in the network's memory."""

    place: int
    length_m: float
    row: int
    visit: int


class Walk:
    """Places are numbered as they are first seen. It knows only the edges out of those that it has visited.

    Attributes:
        steps: For each place, the decision at which it was last visited, counted from 1, or else 0.
        rows: For each place that was visited, its own row in the memory and its visit.
        glimpses: For each place, the ways that have faced it.
        came_by: The way by which it reached the present place, which the start lacks.
        trail: For each decision so far, the rows of its place and of the way by which it was reached.
    """

    def __init__(self, *, is_mirrored: bool = False) -> None:
        self.is_mirrored = is_mirrored
        self.keys: list[Hashable] = []
        self.steps: list[int] = []
        self.rows: dict[int, tuple[int, int]] = {}
        self.glimpses: list[list[Glimpse]] = []
        self.trail: list[tuple[int, int]] = []
        self.came_by: Glimpse | None = None
        self.here, self.heading_rad = 0, 0.0
        self.ways: list[int] = []
        self.positions: Floats = np.zeros((0, 3))
        self.distances_m: Floats = np.zeros((0, 0))
        self.hops: Floats = np.zeros((0, 0))
        self._numbers: dict[Hashable, int] = {}

    def way_into(self, place: int) -> Glimpse | None:
        """The last edge of the shortest known walk there."""
        glimpses = self.glimpses[place]
        return min(glimpses, key=lambda way: self.distances_m[self.here, way.place] + way.length_m, default=None)

    def arrive(self, key: Hashable, heading_rad: float, panorama: Panorama, way_keys: Sequence[Hashable]) -> None:
        if not self.keys:
            self._add([key], np.zeros((1, 3)))
        place = self._numbers[key]
        self.came_by = self.way_into(place)
        self.here, self.heading_rad, self.panorama = place, heading_rad, panorama
        self.steps[place] = len(self.trail) + 1
        new = [number for number, each in enumerate(way_keys) if each not in self._numbers]
        self._add([way_keys[number] for number in new], self.positions[place] + panorama.offsets[new])
        self.ways = [self._numbers[each] for each in way_keys]
        self._lengths_m = np.sqrt((panorama.offsets**2).sum(axis=1))
        if self.ways:
            self._join(place)

    def remember(self, row: int, visit: int) -> None:
        """Note where the network has put the present panorama."""
        self.rows[self.here] = row, visit
        self.trail.append((row, self.came_by.row if self.came_by else 0))
        for number, (place, length_m) in enumerate(zip(self.ways, self._lengths_m.tolist(), strict=True), row + 1):
            self.glimpses[place].append(Glimpse(self.here, length_m, number, visit))

    def _add(self, keys: Sequence[Hashable], positions: Floats) -> None:
        if not keys:
            return
        known, count = len(self.keys), len(self.keys) + len(keys)
        self._numbers.update(zip(keys, range(known, count), strict=True))
        self.keys += keys
        self.steps += [0] * len(keys)
        self.glimpses += [[] for _ in keys]
        self.positions = np.concatenate([self.positions, positions])
        distances_m, hops = np.full((count, count), np.inf), np.zeros((count, count))
        np.fill_diagonal(distances_m, 0)
        distances_m[:known, :known], hops[:known, :known] = self.distances_m, self.hops
        self.distances_m, self.hops = distances_m, hops

    def _join(self, place: int) -> None:
        """Any walk that the new edges shorten passes through this place."""
        by_way_m = self._lengths_m[:, None] + self.distances_m[self.ways]
        best, everywhere = by_way_m.argmin(axis=0), np.arange(len(self.keys))
        out_m, out_hops = by_way_m[best, everywhere], 1 + self.hops[self.ways][best, everywhere]
        # In 3D, the edge by which it came need not be among the ways out.
        is_known = self.distances_m[place] < out_m - 1e-6
        out_m[is_known], out_hops[is_known] = self.distances_m[place, is_known], self.hops[place, is_known]
        is_shorter = out_m[:, None] + out_m < self.distances_m
        self.distances_m = np.where(is_shorter, out_m[:, None] + out_m, self.distances_m)
        self.hops = np.where(is_shorter, out_hops[:, None] + out_hops, self.hops)
