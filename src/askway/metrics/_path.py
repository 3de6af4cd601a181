"""How well a walk reached its goal and kept to its reference path.

Only distances go in, so any world will do. `gaps[..., i, j]` is the distance in metres between point i of the
reference path and point j of the walk. Leading axes, in any argument, are a batch of episodes.
"""

import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats, Ints

SUCCESS_RADIUS_M = 3.0


def spl(success: ArrayLike, shortest_m: ArrayLike, walked_m: ArrayLike) -> Floats:
    """Success weighted by path length (Anderson et al. 2018). Staying put at the goal is a perfect walk."""
    successes: Floats = np.asarray(success, dtype=float)
    return successes * _share(shortest_m, np.maximum(walked_m, shortest_m))


def ndtw(gaps: ArrayLike, walk_points: Ints | None = None, radius_m: float = SUCCESS_RADIUS_M) -> Floats:
    """Normalized dynamic time warping (Ilharco et al. 2019), computed exactly.

    `walk_points` is each walk's number of points, for a batch whose walks are padded to one length.
    """
    # Paths are short and batches long, so NumPy's inner loops should run over the batch.
    rows = np.ascontiguousarray(np.moveaxis(np.asarray(gaps, dtype=float), (-2, -1), (0, 1)))
    sums = rows.cumsum(axis=1)
    costs = sums[0].copy()
    for row, row_sums in zip(rows[1:], sums[1:], strict=True):
        # A warp enters this row from above or from the corner, then runs along it: a running minimum finds the best.
        costs[1:] = np.minimum(costs[1:], costs[:-1])
        costs = row_sums + np.minimum.accumulate(costs - (row_sums - row))
    total = costs[-1] if walk_points is None else np.take_along_axis(costs, walk_points[None] - 1, 0)[0]
    # Rounding keeps the sums' floating-point error from moving a perfect walk off 1.
    fidelity: Floats = np.exp(-total.round(10) / (radius_m * len(rows)))
    return fidelity


def cls(gaps: ArrayLike, reference_m: ArrayLike, walked_m: ArrayLike, radius_m: float = SUCCESS_RADIUS_M) -> Floats:
    """Coverage weighted by length score (Jain et al. 2019). Where both paths have no length, it is the coverage."""
    # A minimum over the first axis is several times faster than over a short last one.
    nearest_m = np.ascontiguousarray(np.moveaxis(np.asarray(gaps, dtype=float), -1, 0)).min(axis=0)
    coverage: Floats = np.exp(nearest_m / -radius_m).mean(axis=-1)
    expected_m = coverage * np.asarray(reference_m, dtype=float)
    return coverage * _share(expected_m, expected_m + np.abs(expected_m - np.asarray(walked_m, dtype=float)))


def _share(part: ArrayLike, whole: ArrayLike) -> Floats:
    """`part / whole`, where all of nothing is 1."""
    share: Floats = np.divide(part, whole, out=np.ones(np.shape(whole)), where=np.not_equal(whole, 0))
    return share
