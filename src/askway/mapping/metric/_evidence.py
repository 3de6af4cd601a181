"""What the things seen say about each place: what it is beside, and which kind of room it is in."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Floats
from askway.language import FURNISHINGS
from askway.mapping.metric._metric_map import MetricMap
from askway.mapping.metric._things import Thing

# Evidence is in captions' worth, as on a graph.
_THING = 10.0
_THING_FADE_M = 0.9
_THROUGH_WALL = 0.1
_ROOM_FADE_M = 3.0
_HALF_SURE_OF_ROOM = 5.0
_SURE_SIGHTINGS = 3
_HALLS = ("hallway", "landing", "entryway")
_HALL_HALF_WIDTH_M = 1.0
# Votes for a bare, narrow place being a hall, and for any place being a room that nothing seen gives away.
_NARROW_VOTES = 0.5
_OTHER_VOTES = 0.25
_ROOMS_WITH: dict[str, list[str]] = defaultdict(list)
for _room, _terms in FURNISHINGS.items():
    for _term in _terms:
        _ROOMS_WITH[_term].append(_room)


class Evidence:
    def __init__(
        self,
        things: Sequence[Thing],
        positions: Floats,
        metric: MetricMap,
        half_widths_m: Floats,
        on_stairs: NDArray[np.bool_],
    ) -> None:
        anchors = np.reshape([thing.anchor for thing in things], (-1, 3))
        distances_m = np.linalg.norm(anchors[:, None] - positions, axis=2)
        apart = metric.walled_off(anchors, positions)
        sureness = np.minimum(np.reshape([thing.sightings for thing in things], (-1, 1)) / _SURE_SIGHTINGS, 1.0)
        beside = _THING * sureness * np.exp(-distances_m / _THING_FADE_M)
        in_room = sureness * np.exp(-distances_m / _ROOM_FADE_M) * ~apart
        self._nothing = np.zeros(len(positions))
        self._counts: dict[str, Floats] = defaultdict(self._nothing.copy, stairs=np.where(on_stairs, _THING, 0.0))
        votes_of_kind: dict[str, Floats] = defaultdict(self._nothing.copy)
        for number, thing in enumerate(things):
            for mention in thing.mentions:
                hidden = apart[number] & (mention.name not in ("door", "stairs"))
                for term in mention.terms:
                    self._counts[term] += beside[number] * np.where(hidden, _THROUGH_WALL, 1.0)
                # A kitchen sink is no sign of a bathroom, and six chairs say no more than one.
                if kind := next((term for term in reversed(mention.terms) if term in _ROOMS_WITH), None):
                    votes_of_kind[kind] = np.maximum(votes_of_kind[kind], in_room[number])
        self._name_rooms(votes_of_kind, np.where(half_widths_m < _HALL_HALF_WIDTH_M, _NARROW_VOTES, 0.0))

    def counts(self, term: str) -> Floats:
        return self._counts.get(term, self._nothing)

    def _name_rooms(self, votes_of_kind: dict[str, Floats], for_hall: Floats) -> None:
        votes: dict[str, Floats] = defaultdict(self._nothing.copy)
        for kind, for_kind in votes_of_kind.items():
            for room in _ROOMS_WITH[kind]:
                votes[room] += for_kind / len(_ROOMS_WITH[kind])
        for_hall = for_hall * np.exp(-3 * sum((each for room, each in votes.items() if room not in _HALLS), 0))
        # People use the words for a hall loosely.
        votes.update(dict.fromkeys(_HALLS, for_hall + sum(votes[room] for room in _HALLS)))
        best = np.max(list(votes.values()), axis=0)
        for room, for_room in votes.items():
            self._counts[room] = _HALF_SURE_OF_ROOM * for_room / (best - for_room + _OTHER_VOTES)
