"""Where in one house each word is seen, as arrays."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from askway.core import Atlas, Sight
from askway.geometry import wrap_angle
from askway.learning._panorama import feature_size
from askway.learning._vocabulary import Vocabulary
from askway.learning.localizing._query import TERMS_A_WORD, Query, terms_of

HEADINGS, LAYOUT = 24, 4
FADES_M = (1.2, 3.0)
# How many words of the house at large are added to a place's own, as a share of the usual number.
DOUBTS = (0.05, 0.5)
_BAG, _ROOM_REPEATS, _SPREAD_RAD = 32, 3, 0.4
_HEADINGS_RAD = np.arange(HEADINGS) * math.tau / HEADINGS

Singles = NDArray[np.float32]


def texts_of(sight: Sight) -> Iterator[tuple[str, float | None]]:
    """Each caption, label and room name, with its bearing if it has one."""
    yield from ((caption, view.bearing_rad) for view in sight.views for caption in view.captions)
    yield from ((" ".join((*label.traits, label.name)), label.bearing_rad) for label in sight.labels)
    if sight.room:
        yield from [(sight.room, None)] * _ROOM_REPEATS


class Gazetteer:
    """Arrays have a row for each place.

    Attributes:
        bags: Its most telling words, padded with 0.
        features: The mean of its views' features, less that of the house, if the sights have any.
        layout: Its number of ways out, its steepest rise and fall, and its height in the house.
        adjacency: What averages over each place's neighbours.
        blurs: What averages over the places around each, for each of `FADES_M`.
    """

    def __init__(self, atlas: Atlas, vocabulary: Vocabulary) -> None:
        self.graph, self.size = atlas.graph, len(atlas.graph)
        self._sightings: dict[str, list[tuple[int, float]]] = defaultdict(list)
        named = [self._enter(place, sight) for place, sight in enumerate(atlas.sights)]
        self._totals = np.array([counts.total() for counts in named], np.float32)
        self.bags = np.array([self._bag(counts, vocabulary) for counts in named], np.int64)
        self.features = _features(atlas.sights)
        linked = np.zeros((self.size, self.size), np.float32)
        linked[tuple(self.graph.edges.T)] = linked[tuple(self.graph.edges.T[::-1])] = 1
        ways, heights_m = linked.sum(axis=1), self.graph.positions[:, 2]
        self.is_reachable = (ways > 0) | (not ways.any())
        self.adjacency = linked / np.maximum(ways, 1)[:, None]
        rises_m = linked * (heights_m - heights_m[:, None])
        layout = [np.log1p(ways) - 1.5, rises_m.max(axis=1), rises_m.min(axis=1), (heights_m - heights_m.mean()) / 3]
        self.layout = np.column_stack(layout).astype(np.float32)
        nearness = np.exp(-self.graph.distances / np.array(FADES_M)[:, None, None])
        self.blurs = (nearness / nearness.sum(axis=2, keepdims=True)).astype(np.float32)

    def log_odds(self, query: Query, *, blurred: bool) -> Singles:
        """How much likelier each term is at each place than in the whole house: places, words, channels."""
        terms = [term for each in query.terms for term in each]
        seen = [at for at, term in enumerate(terms) if term in self._sightings]
        counts = np.zeros((1, self.size, len(seen)), np.float32)
        for column, at in enumerate(seen):
            counts[0, :, column] = np.bincount([place for place, _ in self._sightings[terms[at]]], minlength=self.size)
        scaled = counts * (self._totals.sum() / (counts.sum(axis=1, keepdims=True) + 0.5))
        totals = self._totals[None, :, None]
        if blurred:
            scaled, totals = (np.concatenate([each, self.blurs @ each]) for each in (scaled, totals))
        doubts = self._totals.mean() * np.array(DOUBTS, np.float32)[:, None, None, None]
        odds = np.zeros((self.size, len(terms), len(DOUBTS), len(scaled)), np.float32)
        odds[:, seen] = np.log((scaled + doubts) / (totals + doubts)).transpose(2, 3, 0, 1)
        return odds.reshape(self.size, len(query.terms), -1)

    def bearings(self, query: Query, places: Sequence[int]) -> Singles:
        """From 0 to 1, how far each word lies in each direction: these places, words, `HEADINGS`."""
        rows = {place: row for row, place in enumerate(places)}
        found = [
            (rows[place], at, bearing_rad)
            for at, terms in enumerate(query.terms)
            for term in terms
            for place, bearing_rad in self._sightings.get(term, ())
            if place in rows and not math.isnan(bearing_rad)
        ]
        sums = np.zeros((len(places), len(query.terms), HEADINGS), np.float32)
        if found:
            row, at, bearings_rad = (np.array(each) for each in zip(*found, strict=True))
            off = wrap_angle(bearings_rad[:, None] - _HEADINGS_RAD) / _SPREAD_RAD
            np.add.at(sums, (row, at), np.exp(-0.5 * off**2).astype(np.float32))
        return sums / (sums.max(axis=2, keepdims=True) + 1 / TERMS_A_WORD)

    def _enter(self, place: int, sight: Sight) -> Counter[str]:
        named: Counter[str] = Counter()
        for text, bearing_rad in texts_of(sight):
            sighting, words = (place, math.nan if bearing_rad is None else bearing_rad), terms_of(text)
            named.update(terms[0] for terms in words if terms[0])
            for term in {term for terms in words for term in terms if term}:
                self._sightings[term].append(sighting)
        return named

    def _bag(self, counts: Counter[str], vocabulary: Vocabulary) -> list[int]:
        def worth(word: str) -> float:
            return counts[word] / math.sqrt(len(self._sightings[word]))

        found = [vocabulary.number(word) for word in sorted(counts, key=lambda word: (-worth(word), word))[:_BAG]]
        return found + [0] * (_BAG - len(found))


def _features(sights: Sequence[Sight]) -> Singles | None:
    if not feature_size(sights[0]):
        return None
    means = np.array([np.array([view.features for view in sight.views], np.float32).mean(axis=0) for sight in sights])
    centred = means - means.mean(axis=0)
    return centred / max(centred.std(), 1e-6)
