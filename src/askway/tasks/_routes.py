"""Routes through a 3D world, as episodes and charts hold them."""

from itertools import pairwise

import numpy as np

from askway.geometry import Floats

Point = tuple[float, float, float]

_DENSE_STEP_M = 0.25


def as_points(positions: Floats) -> tuple[Point, ...]:
    """To the millimetre, which also hides differences between platforms in the last bit."""
    return tuple((x, y, z) for x, y, z in (np.round(positions, 3) + 0.0).tolist())


def step_by_step(route: Floats) -> tuple[Point, ...]:
    """Points a step apart along a route, as the published `_gt` files have them."""
    along_m = np.cumsum([0, *(np.hypot(*(b - a)[:2]) for a, b in pairwise(route))])
    stops_m = np.linspace(0, along_m[-1], round(along_m[-1] / _DENSE_STEP_M) + 1)
    return as_points(np.column_stack([np.interp(stops_m, along_m, axis) for axis in route.T]))
