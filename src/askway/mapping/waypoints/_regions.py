"""The ground round an agent as a square image, with the agent in the middle, +x along rows and ahead along columns."""

import math
from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from askway.core import Frame
from askway.geometry import Floats
from askway.mapping._depth import steadied
from askway.mapping.waypoints._sweep import REACH_M, ray_of

Region: TypeAlias = NDArray[np.bool_]

CELL_M = 0.06
_SMOOTHING_M = 0.1

# The constants of STRIDER's released code.
PAPER_CELL_M = 0.03
_PAPER_DEPTH_PX, _PAPER_DEPTH_M = 112, 5.0
_PAPER_SEED_M = 1.0
_PAPER_DILATION_PX, _PAPER_SMALLEST_PX = 7, 30
_PAPER_SIGMA_PX, _PAPER_KERNEL_PX = 11.6, 75
_EIGHT_WAYS = np.ones((3, 3), bool)


def clear_region(free_m: Floats, radius_m: float) -> Region:
    """Where the body's middle can stand in plain view, smoothed so that every notch does not grow a branch."""
    rays, distances_m = _polar_grid()
    is_clear = distances_m < free_m[rays]
    fits = ndimage.binary_erosion(is_clear, _disc(radius_m / CELL_M))
    smooth = ndimage.gaussian_filter(fits.astype(np.float32), _SMOOTHING_M / CELL_M, truncate=2.5) > 0.5
    region: Region = smooth & is_clear
    return region


@cache
def _polar_grid() -> tuple[NDArray[np.intp], Floats]:
    half = math.ceil(REACH_M / CELL_M) + 1
    x, y = np.mgrid[-half : half + 1, -half : half + 1] * CELL_M
    return ray_of(np.arctan2(x, y)), np.hypot(x, y)


def _disc(radius: float) -> Region:
    x, y = np.mgrid[-int(radius) : int(radius) + 1, -int(radius) : int(radius) + 1]
    disc: Region = np.hypot(x, y) <= radius
    return disc


def paper_region(frames: Sequence[Frame]) -> Region:
    """Everything below the camera counts as ground, furniture and walls too, and holes are filled."""
    cells = np.rint(np.concatenate([_seed_disc(), *map(_low_points, frames)]) / PAPER_CELL_M).astype(int)
    half = np.abs(cells).max() + _PAPER_KERNEL_PX // 2
    region = np.zeros((2 * half + 1,) * 2, bool)
    region[tuple((cells + half).T)] = True
    parts, _ = ndimage.label(ndimage.maximum_filter(region, _PAPER_DILATION_PX), _EIGHT_WAYS)
    region = _filled((parts > 0) & (np.bincount(parts.ravel()) >= _PAPER_SMALLEST_PX)[parts])
    blurred = ndimage.gaussian_filter(region.astype(np.float32), _PAPER_SIGMA_PX, radius=_PAPER_KERNEL_PX // 2)
    parts, _ = ndimage.label(blurred > 0.5, _EIGHT_WAYS)
    return _filled(parts == np.bincount(parts.ravel(), minlength=2)[1:].argmax() + 1)


def _filled(region: Region) -> Region:
    outside, _ = ndimage.label(~region)
    filled: Region = outside != outside[0, 0]
    return filled


def _seed_disc() -> Floats:
    bearings_rad, rings_m = np.arange(60) * math.tau / 60, np.linspace(0, _PAPER_SEED_M, 20)[:, None]
    return np.column_stack([(rings_m * np.sin(bearings_rad)).ravel(), (rings_m * np.cos(bearings_rad)).ravel()])


def _low_points(frame: Frame) -> Floats:
    assert frame.depth_m is not None
    whole_m = steadied(frame.depth_m)
    height, width = whole_m.shape
    shares = (np.arange(_PAPER_DEPTH_PX) + 0.5) / _PAPER_DEPTH_PX
    depth_m = whole_m[np.ix_((shares * height).astype(int), (shares * width).astype(int))]
    ahead = np.where(depth_m > 0, depth_m, depth_m.max(axis=0))[_PAPER_DEPTH_PX // 2 :]
    right = ahead * (2 * shares - 1) * math.tan(frame.fov_rad / 2)
    is_near, sin, cos = ahead < _PAPER_DEPTH_M, math.sin(frame.bearing_rad), math.cos(frame.bearing_rad)
    points: Floats = np.column_stack([right[is_near], ahead[is_near]]) @ np.array([[cos, -sin], [sin, cos]])
    return points
