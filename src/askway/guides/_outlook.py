"""What a guide expects someone to see from each place of a house, in each direction."""

import math
from collections import defaultdict
from functools import lru_cache
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from askway.core import Atlas
from askway.geometry import Floats, Ints, wrap_angle
from askway.language import EIGHTH_RAD, STAIR_STEP_M, glimpses_of, room_of

HEADINGS = 24
HEADINGS_PER_EIGHTH = HEADINGS // 8
HEADINGS_RAD: Floats = np.arange(HEADINGS) * math.tau / HEADINGS

# A caption gives no distance, so what it names is spread over these.
_DEPTHS_M = (1.2, 2.2, 3.8)
_REACH_M = 6.0
_FADE_M = 1.8
_SPILL_RAD = 0.6
# How much each source counts, beside a glimpse from the place itself in the same direction.
_NEARBY = 0.3
_ANY_DIRECTION = 0.02
_HOUSE_MENTIONS = 3.0
_ROOM_FADE_M = 1.2
_BLUR_RAD = 0.1

_OUTLOOKS: "WeakKeyDictionary[Atlas, Outlook]" = WeakKeyDictionary()


def outlook_of(atlas: Atlas) -> "Outlook":
    """The atlas's outlook, which is worked out once for all the episodes in its house."""
    if atlas not in _OUTLOOKS:
        _OUTLOOKS[atlas] = Outlook(atlas)
    return _OUTLOOKS[atlas]


class Outlook:
    """Word statistics for one house. Arrays have a row for each place, and a column for each of `HEADINGS`.

    A guide may lack the view that the navigator describes, so views from nearby places are projected onto it.
    """

    def __init__(self, atlas: Atlas) -> None:
        self._positions, self._distances = atlas.graph.positions, atlas.graph.distances
        glimpses = [(place, each) for place, sight in enumerate(atlas.sights) for each in glimpses_of(sight)]
        self._glimpses_with: dict[str, list[int]] = defaultdict(list)
        for number, (_, glimpse) in enumerate(glimpses):
            for term in dict.fromkeys(term for mention in glimpse.mentions for term in mention.terms):
                self._glimpses_with[term].append(number)
        self._places = np.array([place for place, _ in glimpses], dtype=np.intp)
        self._bearings_rad = np.array([glimpse.bearing_rad for _, glimpse in glimpses])
        self._own = self._own_glimpses()
        self._nearby = self._projected_glimpses(np.array([each.distance_m for _, each in glimpses], dtype=float))
        self._sizes = np.array([len({mention.name for mention in each.mentions}) for _, each in glimpses], dtype=float)
        self._totals = self._tally(self._sizes)
        self._rooms = np.array([room.name if (room := room_of(sight)) else "" for sight in atlas.sights])
        self._rooms_are_labelled = any(sight.room for sight in atlas.sights)
        self.ways, self.stairs = _ways(atlas)
        self.odds = lru_cache(2048)(self._odds)

    def _odds(self, term: str) -> tuple[Floats, Floats]:
        """How much likelier a term is than in the house at large: in each direction, and in any."""
        has_term = np.zeros(len(self._places))
        has_term[self._glimpses_with.get(term, [])] = 1
        share = (has_term.sum() + 0.5) / (self._sizes.sum() + 1)
        directed, around = (
            (count / share + _HOUSE_MENTIONS) / (total + _HOUSE_MENTIONS)
            for count, total in zip(self._tally(has_term), self._totals, strict=True)
        )
        return directed.astype(np.float32), around

    def presence(self, term: str) -> Floats:
        """The chance that someone at each place who looked for the term would see it."""
        counts = np.bincount(self._places[self._glimpses_with.get(term, [])], minlength=len(self._positions))
        return 1 - np.exp(-0.8 * counts - 1.2 * self._blend((counts > 0).astype(float), _FADE_M))

    def room_odds(self, name: str) -> Floats:
        """How well each place fits being called this kind of room."""
        fits = 1.0 * (self._rooms == name)
        return 0.03 + fits if self._rooms_are_labelled else 0.25 + self._blend(fits, _ROOM_FADE_M)

    def _blend(self, values: Floats, fade_m: float) -> Floats:
        weights = np.exp(-self._distances / fade_m)
        blended: Floats = weights @ values / weights.sum(axis=1)
        return blended

    def _tally(self, per_glimpse: Floats) -> tuple[Floats, Floats]:
        own, nearby = ((each @ per_glimpse).reshape(-1, HEADINGS) for each in (self._own, self._nearby))
        around = own.sum(axis=1) + _NEARBY * nearby.sum(axis=1)
        directed = own @ _WITHIN_EIGHTH + _NEARBY * (own + nearby) @ _SPILLED + _ANY_DIRECTION * around[:, None]
        return directed, around

    def _own_glimpses(self) -> csr_array:
        numbers = np.arange(len(self._places))
        return self._operator(self._places, self._bearings_rad, numbers, np.ones(len(numbers)))

    def _projected_glimpses(self, distances_m: Floats) -> csr_array:
        gaps_m = self._distances[:, self._places]
        places, numbers = np.nonzero((gaps_m > 0) & (gaps_m < _REACH_M))
        # Places lie closer in some rooms than in others, which must not count as more evidence.
        crowding = np.exp(-self._distances / _FADE_M).sum(axis=1)[places]
        weights = 3 * np.exp(-gaps_m[places, numbers] / _FADE_M) / crowding / len(_DEPTHS_M)
        ahead = np.column_stack([np.sin(self._bearings_rad), np.cos(self._bearings_rad)])
        parts = []
        for depth_m in _DEPTHS_M:
            points = self._positions[self._places, :2] + ahead * np.nan_to_num(distances_m, nan=depth_m)[:, None]
            offsets = points[numbers] - self._positions[places, :2]
            parts.append(self._operator(places, np.arctan2(*offsets.T), numbers, weights))
        return sum(parts[1:], parts[0])

    def _operator(self, places: Ints, bearings_rad: Floats, glimpses: Ints, weights: Floats) -> csr_array:
        """The matrix that adds each glimpse to a place's two nearest headings."""
        lower, share = np.divmod(bearings_rad / math.tau * HEADINGS, 1)
        rows = np.concatenate([places * HEADINGS + (lower.astype(np.intp) + up) % HEADINGS for up in (0, 1)])
        values = np.concatenate([weights * (1 - share), weights * share])
        shape = (len(self._positions) * HEADINGS, len(self._places))
        return csr_array((values, (rows, np.tile(glimpses, 2))), shape=shape)


def within_eighth(off_rad: Floats, blur_rad: float | Floats = _BLUR_RAD) -> Floats:
    """The chance that what lies this far off a direction is said to lie in it."""
    return 0.5 + 0.5 * np.tanh((EIGHTH_RAD / 2 - np.abs(wrap_angle(off_rad))) / blur_rad)


def _ways(atlas: Atlas) -> tuple[Floats, dict[int, Floats]]:
    """The chance of a way on in each direction, and of stairs that lead up (1) or down (-1)."""
    starts, ends = np.concatenate([atlas.graph.edges, atlas.graph.edges[:, ::-1]]).T
    offsets = atlas.graph.positions[ends] - atlas.graph.positions[starts]
    misses = 1 - within_eighth(np.arctan2(offsets[:, :1], offsets[:, 1:2]) - HEADINGS_RAD)

    def any_of(chosen: NDArray[np.bool_] | slice) -> Floats:
        none = np.ones((len(atlas.graph), HEADINGS))
        np.multiply.at(none, starts[chosen], misses[chosen])
        return 1 - none

    return any_of(slice(None)), {climb: any_of(climb * offsets[:, 2] >= STAIR_STEP_M) for climb in (1, -1)}


_BETWEEN_RAD = wrap_angle(HEADINGS_RAD[:, None] - HEADINGS_RAD)
_WITHIN_EIGHTH = within_eighth(_BETWEEN_RAD)
_SPILLED = np.exp(-0.5 * (_BETWEEN_RAD / _SPILL_RAD) ** 2)
