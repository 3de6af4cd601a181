"""The map of a world that is itself a graph."""

import math
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from askway.core import Observation, Sight
from askway.geometry import Floats, PlaceGraph, wrap_angle
from askway.language import ROOM_OF, glimpses_of, mentions_in
from askway.mapping._place_map import PlaceMap

# Sightings are counted in captions that name the thing. A label is worth several, and more the nearer it is.
_LABEL = 6.0
_LABEL_FADE_M = 2.5
_UNKNOWN_DISTANCE_M = 2.0
_ROOM_LABEL = 40.0
_IMPLIED_ROOM = 0.5
_VIEW_RAD = 0.6


class GraphMap(PlaceMap):
    """The places visited and those seen from them, numbered in the order in which they were first seen."""

    def __init__(self) -> None:
        super().__init__()
        self.keys: list[str] = []
        self._numbers: dict[str, int] = {}
        self._positions: list[Floats] = []
        self._edges: list[tuple[int, int]] = []
        self._sightings: dict[str, list[tuple[int, float, float]]] = defaultdict(list)

    def observe(self, observation: Observation) -> None:
        """Add the present place. Seeing it again changes nothing."""
        pose = observation.odometry
        self.here = self._number(observation.place or "", pose.position)
        if self.here in self.sights:
            return
        self.sights[self.here] = observation.sight
        for way in observation.ways:
            level_m = math.sqrt(max(way.distance_m**2 - way.rise_m**2, 0.0))
            heading_rad = pose.heading + way.bearing_rad
            offset = np.array([level_m * math.sin(heading_rad), level_m * math.cos(heading_rad), way.rise_m])
            self._edges.append((self.here, self._number(way.place, pose.position + offset)))
        for term, bearing_rad, weight in _sightings(observation.sight):
            self._sightings[term].append((self.here, pose.heading + bearing_rad, weight))
        self._redraw(PlaceGraph(self._positions, self._edges), np.isin(np.arange(len(self.keys)), list(self.sights)))
        self._looks_at = np.zeros(self.bearings_rad.shape)
        self._looks_at[tuple(np.array(self._edges, dtype=np.intp).reshape(-1, 2).T)] = 1

    def _counts(self, term: str) -> Floats:
        places, _, weights = np.array(self._sightings.get(term, [])).reshape(-1, 3).T
        return np.bincount(places.astype(np.intp), weights, minlength=len(self.keys)).astype(float)

    def _counts_towards(self, term: str) -> Floats:
        places, headings_rad, weights = np.array(self._sightings.get(term, [])).reshape(-1, 3).T
        rows = places.astype(np.intp)
        off_rad = wrap_angle(self.bearings_rad[rows] - headings_rad[:, None])
        # A room's label has no direction, and speaks a little for every neighbour.
        in_view = np.nan_to_num(3 * np.exp(-0.5 * (off_rad / _VIEW_RAD) ** 2), nan=0.15) * self._looks_at[rows]
        counts: Floats = weights @ in_view / np.maximum(self._looks_at.sum(axis=0), 1)
        return counts

    def _number(self, key: str, position: Floats) -> int:
        if key not in self._numbers:
            self._numbers[key] = len(self.keys)
            self.keys.append(key)
            self._positions.append(position)
        return self._numbers[key]


def _sightings(sight: Sight) -> Iterator[tuple[str, float, float]]:
    """Each term in sight, with its bearing and its weight."""
    for mention in mentions_in(sight.room or ""):
        yield mention.name, math.nan, _ROOM_LABEL
    for number, glimpse in enumerate(glimpses_of(sight)):
        weight = 1.0
        if number >= len(sight.views):
            weight = _LABEL * math.exp(-(glimpse.distance_m or _UNKNOWN_DISTANCE_M) / _LABEL_FADE_M)
        for mention in glimpse.mentions:
            for term in mention.terms:
                yield term, glimpse.bearing_rad, weight
            if mention.name in ROOM_OF:
                yield ROOM_OF[mention.name], glimpse.bearing_rad, _IMPLIED_ROOM * weight
