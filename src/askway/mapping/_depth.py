"""Taking the noise out of a depth image."""

import math

import numpy as np
from numpy.typing import NDArray

# Noise of up to this share of the depth does a map no harm.
_HARMLESS = 0.015
_WIDEST_PX = 9


def steadied(depth: NDArray[np.floating]) -> NDArray[np.float32]:
    """The image itself if it is clean. Otherwise each pixel is the median of as many round it as its noise needs.

    A pixel without a reading, which a camera gives as 0, NaN or infinity, comes back as 0.
    """
    if np.ndim(depth) < 2 or np.shape(depth)[2:] not in ((), (1,)) or np.asarray(depth).dtype.kind != "f":
        raise ValueError(f"depth must be floats in metres, shaped (height, width), not {np.shape(depth)}")
    depth_m = np.ascontiguousarray(depth, np.float32).reshape(np.shape(depth)[:2])
    if not np.isfinite(depth_m.sum()):
        depth_m = np.nan_to_num(depth_m, posinf=0.0, neginf=0.0)
    rows = depth_m[:: max(1, len(depth_m) // 8)]
    if rows.shape[1] < 3:
        return depth_m
    bends = np.abs(np.diff(rows, 2, axis=1)) / np.maximum(rows[:, 1:-1], 1e-3)
    # The median of a second difference is 1.65 standard deviations.
    side = min(math.ceil(float(np.median(bends)) / 1.65 / _HARMLESS) | 1, _WIDEST_PX)
    if side == 1:
        return depth_m
    from scipy import ndimage

    steady: NDArray[np.float32] = ndimage.median_filter(ndimage.median_filter(depth_m, (1, side)), (side, 1))
    return steady
