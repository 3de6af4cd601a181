"""An agent's own graph of places, with what it saw from each."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from askway.core import Observation, Sight
from askway.geometry import Floats, PlaceGraph, wrap_angle
from askway.language import FABRIC, ROOM_OF, Mention, glimpses_of, mentions_in

# Sightings are counted in captions that name the thing. A label is worth several, and more the nearer it is.
_LABEL = 6.0
_LABEL_FADE_M = 2.5
_UNKNOWN_DISTANCE_M = 2.0
_ROOM_LABEL = 40.0
_IMPLIED_ROOM = 0.5
_HALF_SURE_OF_THING = 2.0
_HALF_SURE_OF_ROOM = 5.0
_VIEW_RAD = 0.6
# Until it has seen a few places, the agent takes anything to be this common.
_USUAL_PRESENCE = 0.1
_USUAL_PLACES = 10.0


class PlaceMap:
    """The places visited and those seen from them, in the frame of the agent's odometry.

    Places are numbered in the order in which they were first seen. Arrays have one value for each.
    """

    def __init__(self) -> None:
        self.keys: list[str] = []
        self.sights: dict[int, Sight] = {}
        self.here = 0
        self.graph = PlaceGraph([], [])
        self.visited: NDArray[np.bool_] = np.zeros(0, dtype=bool)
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
        self.graph = PlaceGraph(self._positions, self._edges)
        self.visited = np.isin(np.arange(len(self.keys)), list(self.sights))
        offsets = self.graph.positions - self.graph.positions[:, None]
        self.bearings_rad: Floats = np.arctan2(offsets[..., 0], offsets[..., 1])
        self._looks_at = np.zeros(self.bearings_rad.shape)
        self._looks_at[tuple(np.array(self._edges, dtype=np.intp).reshape(-1, 2).T)] = 1

    def presence(self, mention: Mention) -> Floats:
        """From 0 to 1, how clearly the thing or room was seen from each place."""
        return self._strength(mention, self._counts)

    def promise(self, mention: Mention) -> Floats:
        """From 0 to 1, how clearly it was seen from each place's neighbours, looking towards that place."""
        return self._strength(mention, self._counts_towards)

    def odds(self, mention: Mention, *, trust: float) -> Floats:
        """How much likelier than elsewhere each place is to be called by this name. `trust` is below 1."""
        presence = self.presence(mention)
        prior = _USUAL_PRESENCE * (4 if mention.name in FABRIC else 2 if mention.is_room else 1)
        usual = (presence.sum() + prior * _USUAL_PLACES) / (len(self.sights) + _USUAL_PLACES)
        glimpsed = self.promise(mention)
        seen = np.where(self.visited, 0.75 * presence + 0.25 * glimpsed, 0.5 * usual + 0.5 * glimpsed)
        odds: Floats = 1 - trust + trust * seen / usual
        return odds

    def _strength(self, mention: Mention, count: Callable[[str], Floats]) -> Floats:
        counts = count(mention.name)
        if pairs := mention.terms[1 + len(mention.traits) :]:
            counts = 0.6 * counts + sum(count(pair) for pair in pairs) / len(pairs)
        return counts / (counts + (_HALF_SURE_OF_ROOM if mention.is_room else _HALF_SURE_OF_THING))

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
