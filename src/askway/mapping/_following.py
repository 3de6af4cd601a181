"""Following one set of directions: where to walk next, and whether they still fit."""

import math
from collections.abc import Sequence

import numpy as np

from askway.geometry import Floats, Pose
from askway.language import Directions
from askway.mapping._place_map import PlaceMap
from askway.mapping._route_fit import RouteFit, fit_route

# A place's worth falls by a factor of e for each of these that it takes to get there.
_PATIENCE_M = 3.0
_LOOSE_PATIENCE_M = 8.0
# How much an unvisited place is worth beside an end already found.
_CURIOSITY = 0.7
_LOOSE_CURIOSITY = 1.5
_NEAR_ENOUGH_M = 3.0
# Doubt grows as the fit falls towards this share of its best, and with every metre walked in vain.
_MISFIT = 0.03
_WASTE_M = 12.0
# A place that the guide has said is not the goal seldom turns out to be it.
_SECOND_THOUGHTS = 0.05


class Following:
    """Directions given at one pose, laid afresh over the map at each decision.

    Every reading of them stays alive, so when the likeliest runs into a wall the agent turns back to the next.
    """

    def __init__(self, directions: Directions, places: PlaceMap, origin: Pose, ruled_out: Sequence[Floats]) -> None:
        self.directions = directions
        self._places, self._origin = places, origin
        self._ruled_out = [] if directions.report_back else list(ruled_out)
        self._best_fit = 1.0
        self._walked_m, self._last_at = 0.0, origin.position
        self._is_measured = 2 * sum(leg.distance_m is not None for leg in directions.legs) > len(directions.legs)

    def next_place(self, *, trips_left: int, trust: Floats | float = 1.0) -> tuple[int, float]:
        """Where to go, which is the present place if the route ends here, and the confidence in that.

        `trust` weighs each place by whatever else is known of it.
        """
        places = self._places
        origin = places.nearest(self._origin.position)
        fit = fit_route(places, self.directions.legs, origin, self._origin.heading)
        fit = RouteFit(fit.ends * trust, fit.onward * trust, fit.legs_done)
        self.fit = fit
        fit.ends[[places.nearest(position) for position in self._ruled_out]] *= _SECOND_THOUGHTS
        patience_m, curiosity = (
            (_PATIENCE_M, _CURIOSITY) if self._is_measured else (_LOOSE_PATIENCE_M, _LOOSE_CURIOSITY)
        )
        distances_m = places.graph.distances
        # A measured route says how far to go, so the metres that lead along it cost nothing.
        progress_m = distances_m[origin] - distances_m[origin, places.here]
        ease = np.exp((self._is_measured * progress_m - distances_m[places.here]) / patience_m)
        within_reach = float((fit.ends + fit.onward) @ ease)
        self._best_fit = max(self._best_fit, within_reach)
        confidence = within_reach / (within_reach + _MISFIT * self._best_fit)
        self._walked_m += distances_m[places.nearest(self._last_at), places.here]
        self._last_at = places.graph.positions[places.here]
        confidence *= math.exp(-(self._walked_m - distances_m[origin, places.here]) / _WASTE_M)
        # Loose directions point to a neighbourhood, so the best end is in the middle of the likely ones.
        near = (distances_m < _NEAR_ENOUGH_M) * (1 - places.exactness * distances_m / _NEAR_ENOUGH_M)
        ends = fit.ends if self._is_measured else near @ fit.ends + 0.1 * fit.ends
        ends = ends * places.visited
        # With loose directions, the last move is kept for walking back to the best end.
        if trips_left > (0 if self._is_measured else 1) and curiosity * (fit.onward * ease).max() > (ends * ease).max():
            return int(np.argmax(fit.onward * ease)), confidence
        return int(np.argmax(ends * ease**0.25)), confidence
