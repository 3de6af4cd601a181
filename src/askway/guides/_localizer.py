"""Keeping a belief about where the navigator stands and which way it faces, across a whole dialog."""

import numpy as np

from askway.core import Atlas
from askway.geometry import Floats
from askway.guides._outlook import HEADINGS, HEADINGS_PER_EIGHTH, HEADINGS_RAD, outlook_of, within_eighth
from askway.language import EIGHTH_RAD, FABRIC, Displacement, Mention, Whereabouts, read_whereabouts

# Words that come together are not independent, so each counts for less than its odds.
_NAME = 0.8
_TRAIT = 0.2
_PAIR = 0.3
_FABRIC = 0.5
_UNDIRECTED = 0.7
_ROOM = 0.8
_WAY_SLIP = 0.03
_MISHEARD = 1e-4
_WANDER_M = 5.0


class BeliefLocalizer:
    """A Bayes filter over places and headings. Each question moves the belief, then weighs it by what is seen."""

    def reset(self, atlas: Atlas) -> None:
        self._atlas, self._outlook = atlas, outlook_of(atlas)
        self._belief: Floats | None = None

    def update(self, question: str) -> Floats:
        said = read_whereabouts(question)
        evidence = self._evidence(said)
        belief: Floats = self._moved(said.last_spot) * np.exp(evidence - evidence.max())
        belief /= belief.sum()
        self._belief = belief
        return belief

    def _moved(self, last_spot: Displacement | None) -> Floats:
        graph = self._atlas.graph
        anywhere: Floats = np.tile([[float(bool(ways) or not len(graph.edges))] for ways in graph.neighbours], HEADINGS)
        anywhere /= anywhere.sum()
        if self._belief is None:
            return anywhere
        if last_spot is None:
            spread = np.exp(-graph.distances / _WANDER_M)
            wandered: Floats = (spread / spread.sum(axis=0)) @ self._belief.sum(axis=1)
            return 0.9 * wandered[:, None] / HEADINGS + 0.1 * anywhere
        return _displaced(self._belief, graph.positions, last_spot) + _MISHEARD * anywhere

    def _evidence(self, said: Whereabouts) -> Floats:
        """The log-likelihood of all that was said, for each place and heading."""
        outlook = self._outlook
        evidence = np.zeros((len(self._atlas.graph), HEADINGS))
        if said.room is not None:
            evidence += _ROOM * np.log(outlook.room_odds(said.room.name))[:, None]
        for mention, direction in said.seen:
            for term, weight in weighed_terms(mention):
                directed, around = outlook.odds(term)
                if direction is None:
                    evidence += _UNDIRECTED * weight * np.log(around)[:, None]
                else:
                    evidence += weight * np.log(_towards(directed, direction))
        for mention in said.unseen:
            evidence += np.log1p(-0.7 * outlook.presence(mention.terms[-1]))[:, None]
        for direction in range(8) if said.ways else ():
            is_open = _towards(outlook.ways, direction)
            evidence += np.log(_WAY_SLIP + (is_open if direction in said.ways else 1 - is_open))
        for direction, climb in said.stairs:
            stairs = outlook.stairs[climb]
            evidence += np.log(
                0.3 + stairs.max(axis=1, keepdims=True)
                if direction is None
                else _WAY_SLIP + _towards(stairs, direction)
            )
        for direction in said.ways - {direction for direction, _ in said.stairs}:
            evidence += np.log1p(-0.7 * _towards(np.maximum(outlook.stairs[1], outlook.stairs[-1]), direction))
        return evidence


def weighed_terms(mention: Mention) -> list[tuple[str, float]]:
    weights = [
        _NAME * (_FABRIC if mention.name in FABRIC else 1),
        *[_TRAIT] * len(mention.traits),
        *[_PAIR] * len(mention.traits),
    ]
    return list(zip(mention.terms, weights, strict=True))


def _towards(by_compass: Floats, direction: int) -> Floats:
    """For each heading, the value that lies `direction` eighths to its right."""
    return np.roll(by_compass, -direction * HEADINGS_PER_EIGHTH, axis=1)


def _displaced(belief: Floats, positions: Floats, spot: Displacement) -> Floats:
    """The belief after a move that leaves the old spot where the navigator says it is."""
    if spot.turn is None:
        turned = np.tile(belief.mean(axis=1, keepdims=True), HEADINGS)
    else:
        turns = within_eighth(HEADINGS_RAD - HEADINGS_RAD[:, None] - spot.turn * EIGHTH_RAD, 0.15)
        turned = belief @ (turns / turns.sum(axis=1, keepdims=True))
    mass = turned.sum(axis=1)
    likely = np.flatnonzero(mass > mass.max() * 1e-6)
    back = positions[likely] - positions[:, None]
    lengths_m = np.hypot(back[..., 0], back[..., 1])
    fits = _rounds_to(lengths_m, spot.distance_m) * _rounds_to(back[..., 2], spot.height_m)
    if spot.direction is None:
        moved: Floats = fits @ turned[likely]
        return moved
    now, before = np.nonzero(fits > 1e-4)
    bearings_rad = np.arctan2(back[now, before, 0], back[now, before, 1])
    lies_there = within_eighth(bearings_rad[:, None] - HEADINGS_RAD - spot.direction * EIGHTH_RAD, 0.15)
    moved = np.zeros_like(belief)
    np.add.at(moved, now, fits[now, before, None] * lies_there * turned[likely[before]])
    return moved


def _rounds_to(true_m: Floats, said_m: float) -> Floats:
    return 0.5 + 0.5 * np.tanh((0.55 - np.abs(true_m - said_m)) / (0.15 + 0.02 * abs(said_m)))
