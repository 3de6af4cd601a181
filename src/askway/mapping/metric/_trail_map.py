"""The graph of where an agent has stood, and of the waypoints that it was offered there."""

import math
from collections.abc import Sequence

import numpy as np

from askway.core import Body
from askway.geometry import Floats, PlaceGraph
from askway.mapping.metric._seen_map import SeenMap

_SAME_PLACE_M = 0.5
_KNOWN_GROUND_M = 0.8
_STAIR_M = 0.25
_FLIGHT_M = 0.5


class TrailMap(SeenMap):
    """Places keep their numbers. Each edge is one straight walk, and every place can be reached."""

    def __init__(self, body: Body) -> None:
        super().__init__(body)
        self._positions: list[Floats] = []
        self._half_widths_m: list[float] = []
        self._edges: set[tuple[int, int]] = set()
        self._stood: set[int] = set()
        self._given_up: set[int] = set()

    def arrive(self, position: Floats, aimed_at: int | None) -> None:
        """Stand at the place that was aimed at or, having missed it, where the walk ended."""
        place = aimed_at
        if aimed_at is None or math.dist(position[:2], self._positions[aimed_at][:2]) > _SAME_PLACE_M:
            if aimed_at is not None:
                self._give_up_on(aimed_at)
            place = self._place_at(position, 1.0, _SAME_PLACE_M / 2)
        assert place is not None
        if place not in self._stood:
            self._positions[place] = position
        self._join(self.here, place)
        self._stood.add(place)
        self.here = place

    def offer(self, positions: Sequence[Floats], half_widths_m: Sequence[float]) -> list[int]:
        """Join waypoints to the present place, and give their places. One beside a known place is that place."""
        places = [self._place_at(*each, _SAME_PLACE_M) for each in zip(positions, half_widths_m, strict=True)]
        for place in places:
            self._join(self.here, place)
        points = np.array(self._positions)
        edges = np.reshape(sorted(self._edges), (-1, 2))
        from_trail_m = np.linalg.norm(points[:, None] - points[sorted(self._stood)], axis=2)
        # There is nothing new to see from just beside the trail, unless a wall lies between.
        is_known = (from_trail_m < _KNOWN_GROUND_M) & ~self._metric.walled_off(points, points[sorted(self._stood)])
        visited = is_known.any(axis=1) | np.isin(np.arange(len(points)), list(self._stood | self._given_up))
        graph = PlaceGraph(points, edges)
        self._lay_out(graph, visited, np.array(self._half_widths_m), _between_floors(graph))
        return places

    def is_given_up(self, place: int) -> bool:
        return place in self._given_up

    def _give_up_on(self, place: int) -> None:
        if place not in self._stood:
            self._given_up.add(place)

    def _join(self, one: int, other: int) -> None:
        if one != other:
            self._edges.add((min(one, other), max(one, other)))

    def _place_at(self, position: Floats, half_width_m: float, within_m: float) -> int:
        if self._positions:
            known = np.array(self._positions)
            gaps_m = np.linalg.norm((known - position) * (1, 1, 0.4), axis=1)
            gaps_m[self._metric.walled_off(position[None], known)[0]] = np.inf
            if gaps_m.min() < within_m:
                return int(gaps_m.argmin())
        self._positions.append(position)
        self._half_widths_m.append(half_width_m)
        return len(self._positions) - 1


def _between_floors(graph: PlaceGraph) -> np.ndarray:
    """Whether each place is on a flight: off the level of a neighbour, and level with no stretch of floor."""
    heights_m = graph.positions[:, 2]
    rises_m = [np.abs(heights_m[list(others)] - heights_m[place]) for place, others in enumerate(graph.neighbours)]
    return np.array([(each > _FLIGHT_M).any() and not (each < _STAIR_M / 2).any() for each in rises_m], bool)
