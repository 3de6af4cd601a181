"""Laying directions over a map that is still growing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from askway.geometry import Floats, Ints, wrap_angle
from askway.language import Leg
from askway.mapping._leg_fit import Stretches, fit_leg
from askway.mapping._place_map import PlaceMap

_BEAM = 40
_HEADING_BINS = 16
_DETOUR_M = 2.0
# Directions without distances still say how far to go: people spend a clause on every few metres.
_SHORTEST_ROUTE_M = 5.0
_LONGEST_ROUTE_M = 10.0
_LONGEST_PER_LEG_M = 1.0
_LONGEST_BLUR_M = 2.0
_LEAST_CLIMB_M = 0.3


@dataclass(frozen=True, slots=True)
class RouteFit:
    """Likelihood ratios for each place of the map, against directions that have nothing to do with the house.

    Attributes:
        ends: That the route ends at this visited place.
        onward: That it reaches this place, which is yet to be visited.
        legs_done: Not a ratio, but how many legs most likely lie behind someone at this place.
    """

    ends: Floats
    onward: Floats
    legs_done: Ints


def fit_route(places: PlaceMap, legs: Sequence[Leg], origin: int, heading_rad: float) -> RouteFit:
    """Sum over all the ways in which the legs could lie on the map, starting from `origin`."""
    from_origin_m = places.graph.distances[origin]
    starts, headings_rad, weights = np.array([origin]), np.array([heading_rad]), np.ones(1)
    onward, ends = np.zeros(len(places.graph)), np.zeros(len(places.graph))
    # A row for each number of legs done.
    stages = np.zeros((len(legs) + 1, len(places.graph)))
    for number, leg in enumerate(legs):
        stretches = Stretches.between(places, starts, headings_rad)
        fit = fit_leg(places, leg, stretches, is_first=leg is legs[0])
        # Whoever gives directions gives the shortest way.
        detours_m = from_origin_m[starts, None] + stretches.walk_m - from_origin_m
        carried = weights[:, None] * np.exp(-detours_m / _DETOUR_M)
        finished = carried * fit.ends
        ends = finished.sum(axis=0)
        passing = (carried * fit.passes).sum(axis=0)
        onward += passing + ends
        stages[number] += passing
        stages[number + 1] += ends
        starts, headings_rad, weights = _strongest(finished, fit.headings_rad)
    if unmeasured := sum(leg.distance_m is None for leg in legs):
        longest_m = _LONGEST_ROUTE_M + _LONGEST_PER_LEG_M * unmeasured + sum(leg.distance_m or 0 for leg in legs)
        not_too_far = expit((longest_m - from_origin_m) / _LONGEST_BLUR_M)
        onward, ends = onward * not_too_far, ends * not_too_far
        if unmeasured == len(legs):
            ends *= expit(1.5 * (from_origin_m - _SHORTEST_ROUTE_M))
    if len(climbs := {leg.climb for leg in legs} - {0}) == 1:
        # The surer the map, the less a route that takes the stairs can end on the floor where it began.
        rises_m = climbs.pop() * (places.graph.positions[:, 2] - places.graph.positions[origin, 2])
        ends = ends * np.where(rises_m > _LEAST_CLIMB_M, 1.0, (1 - places.exactness) ** 3)
    return RouteFit(ends * places.visited * places.landing_odds(), onward * ~places.visited, stages.argmax(axis=0))


def _strongest(weights: Floats, headings_rad: Floats) -> tuple[Ints, Floats, Floats]:
    """Merge the walkers that stand in one place and face much the same way, and keep the likeliest."""
    bins = (headings_rad / math.tau * _HEADING_BINS).round().astype(np.intp) % _HEADING_BINS
    states = (np.arange(weights.shape[1]) * _HEADING_BINS + bins).ravel()
    merged = np.bincount(states, weights.ravel()).astype(float)
    centres_rad = bins * math.tau / _HEADING_BINS
    off_rad = np.bincount(states, (weights * wrap_angle(headings_rad - centres_rad)).ravel())
    kept = np.argsort(-merged, kind="stable")[:_BEAM]
    kept = kept[merged[kept] > 0]
    place, heading_bin = np.divmod(kept, _HEADING_BINS)
    return place, heading_bin * math.tau / _HEADING_BINS + off_rad[kept] / merged[kept], merged[kept]
