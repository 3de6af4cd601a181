"""Places in 3D, known by the things and walls that were seen near them."""

import numpy as np
from numpy.typing import NDArray

from askway.core import Body, Observation
from askway.geometry import Floats, Ints, PlaceGraph
from askway.mapping._place_map import PlaceMap
from askway.mapping.metric._evidence import Evidence
from askway.mapping.metric._metric_map import MetricMap
from askway.mapping.metric._things import Things

_CROSSED, _UNCROSSED, _HALF_WAY = 1.5, 0.3, 0.15


class SeenMap(PlaceMap):
    """A subclass decides where the places are."""

    exactness = 0.8
    slack_m = 0.5

    def __init__(self, body: Body) -> None:
        super().__init__()
        self._metric, self._things = MetricMap(body), Things()

    def observe(self, observation: Observation) -> None:
        self._metric.observe(observation)
        self._things.observe(observation)

    def crossing_odds(self, starts: Ints) -> Floats:
        return np.where(self._apart[starts], _CROSSED, np.where(self.visited, _UNCROSSED, 1.0))

    def landing_odds(self) -> Floats:
        return np.where(self._on_stairs, _HALF_WAY, 1.0)

    def _lay_out(
        self, graph: PlaceGraph, visited: NDArray[np.bool_], half_widths_m: Floats, on_stairs: NDArray[np.bool_]
    ) -> None:
        self._redraw(graph, visited)
        self._apart, self._on_stairs = self._metric.walled_off(graph.positions, graph.positions), on_stairs
        self._evidence = Evidence(self._things.all(), graph.positions, self._metric, half_widths_m, on_stairs)

    def _counts(self, term: str) -> Floats:
        return self._evidence.counts(term)

    def _counts_towards(self, term: str) -> Floats:
        return self._counts(term)
