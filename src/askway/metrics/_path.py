"""How well a walk reached its goal and kept to its reference path. Only distances go in, so any world will do."""

import math
from collections.abc import Sequence

SUCCESS_RADIUS_M = 3.0

Gaps = Sequence[Sequence[float]]
"""`gaps[i][j]` is the distance in metres between point i of the reference path and point j of the walk."""


def spl(success: float, shortest_m: float, walked_m: float) -> float:
    """Success weighted by path length (Anderson et al. 2018). Staying put at the goal is a perfect walk."""
    longest_m = max(walked_m, shortest_m)
    return success * shortest_m / longest_m if longest_m else float(success)


def ndtw(gaps: Gaps, radius_m: float = SUCCESS_RADIUS_M) -> float:
    """Normalized dynamic time warping (Ilharco et al. 2019), computed exactly."""
    costs = [math.inf] * len(gaps[0])
    corner = 0.0
    for row in gaps:
        cost = math.inf
        for column, gap in enumerate(row):
            above = costs[column]
            # Comparing is several times faster than calling min(), and this is scoring's inner loop.
            if above < cost:
                cost = above
            if corner < cost:
                cost = corner
            costs[column] = cost = cost + gap
            corner = above
        corner = math.inf
    return math.exp(-costs[-1] / (radius_m * len(gaps)))


def cls(gaps: Gaps, reference_m: float, walked_m: float, radius_m: float = SUCCESS_RADIUS_M) -> float:
    """Coverage weighted by length score (Jain et al. 2019). Where both paths have no length, it is the coverage."""
    coverage = sum([math.exp(-min(row) / radius_m) for row in gaps]) / len(gaps)
    expected_m = coverage * reference_m
    spread_m = expected_m + abs(expected_m - walked_m)
    return coverage * expected_m / spread_m if spread_m else coverage
