"""An agent's own graph of places, with what it knows of each."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from askway.core import Sight
from askway.geometry import Floats, Ints, PlaceGraph
from askway.language import FABRIC, Mention

_HALF_SURE_OF_THING = 2.0
_HALF_SURE_OF_ROOM = 5.0
# Until it has seen a few places, the agent takes anything to be this common.
_USUAL_PRESENCE = 0.1
_USUAL_PLACES = 10.0


class PlaceMap(ABC):
    """Places in the frame of the agent's odometry. Arrays have one value for each.

    Attributes:
        here: The place where the agent is.
        visited: Whether all that can be seen from a place has been. From the others, the map may grow.
        sights: What was seen from each place, where the world is a graph.
        bearings_rad: The heading from each place (rows) to each other.
        exactness: From 0 to 1, how far the map is free of the mistakes that captions make.
        slack_m: How far its places may lie from the spots that a guide has in mind.
    """

    exactness = 0.0
    slack_m = 0.0

    def __init__(self) -> None:
        self.here = 0
        self.sights: dict[int, Sight] = {}
        self._redraw(PlaceGraph([], []), np.zeros(0, dtype=bool))

    def nearest(self, position: Floats) -> int:
        return int(np.argmin(np.linalg.norm(self.graph.positions - position, axis=1)))

    def presence(self, mention: Mention) -> Floats:
        """From 0 to 1, how clearly the thing or room is at each place."""
        return _strength(mention, self._counts)

    def promise(self, mention: Mention) -> Floats:
        """From 0 to 1, how clearly it was seen by someone looking towards each place."""
        return _strength(mention, self._counts_towards)

    def odds(self, mention: Mention, *, trust: float) -> Floats:
        """How much likelier than elsewhere each place is to be called by this name. `trust` is below 1."""
        presence = self.presence(mention)
        prior = _USUAL_PRESENCE * (4 if mention.name in FABRIC else 2 if mention.is_room else 1)
        usual = (presence[self.visited].sum() + prior * _USUAL_PLACES) / (self.visited.sum() + _USUAL_PLACES)
        glimpsed = self.promise(mention)
        unvisited = 0.5 * usual + (0.5 + 0.5 * self.exactness) * glimpsed
        seen = np.where(self.visited, 0.75 * presence + 0.25 * glimpsed, unvisited)
        doubt = (1 - trust) * (1 - self.exactness)
        odds: Floats = doubt + (1 - doubt) * seen / usual
        return odds

    def crossing_odds(self, starts: Ints) -> Floats | float:
        """The odds that a walk from each of these to each place goes from one room into another."""
        return 1.0

    def landing_odds(self) -> Floats | float:
        """The odds that each place is at an end of a flight of stairs, and not half way."""
        return 1.0

    def _redraw(self, graph: PlaceGraph, visited: NDArray[np.bool_]) -> None:
        self.graph, self.visited = graph, visited
        offsets = graph.positions - graph.positions[:, None]
        self.bearings_rad: Floats = np.arctan2(offsets[..., 0], offsets[..., 1])

    @abstractmethod
    def _counts(self, term: str) -> Floats:
        """The evidence for a term at each place, in units of one caption that names it."""

    @abstractmethod
    def _counts_towards(self, term: str) -> Floats:
        """The same, from looking towards each place."""


def _strength(mention: Mention, count: Callable[[str], Floats]) -> Floats:
    counts = count(mention.name)
    if pairs := mention.terms[1 + len(mention.traits) :]:
        counts = 0.6 * counts + sum(count(pair) for pair in pairs) / len(pairs)
    return counts / (counts + (_HALF_SURE_OF_ROOM if mention.is_room else _HALF_SURE_OF_THING))
