"""How far a body could walk in each direction, by following the ground up each column of a depth image."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from askway._compiling import compiled
from askway.core import Body, Frame
from askway.geometry import Floats, wrap_angle
from askway.mapping._depth import steadied

RAYS = 360
BEARINGS_RAD = np.arange(RAYS) * math.tau / RAYS
REACH_M = 4.5
_BIN_M = 0.05
_BINS = round(REACH_M / _BIN_M) + 1
# Two rises nearer together than this are one step.
_TREAD_BINS = 3
_CLIMB_SLACK_M = 0.04
_STEEPEST = 0.85
_USUAL_SLOPE = 0.7
_FLIGHT_RUN_M, _FLIGHT_RISE_M = 0.55, 0.3
# What lies below the view may begin much nearer than the part of it that shows.
_HIDDEN_SHARE = 0.3
_ON_STAIRS_RAYS = 8
_FLIGHT_RAYS = 61


@dataclass(frozen=True, slots=True)
class Sweep:
    """For each of `BEARINGS_RAD`: the metres of clear ground, its height every 5 cm, and whether a solid ends it."""

    free_m: Floats
    ground_m: Floats
    is_blocked: NDArray[np.bool_]

    def rise_m(self, bearing_rad: float, distance_m: float) -> float:
        return float(self.ground_m[ray_of(bearing_rad), min(int(distance_m / _BIN_M), _BINS - 1)])


def ray_of(bearing_rad: float | Floats) -> NDArray[np.intp]:
    return np.asarray(np.rint(np.multiply(bearing_rad, RAYS / math.tau)) % RAYS, np.intp)


def sweep(frames: Sequence[Frame], body: Body) -> Sweep:
    """Each ray is read from the frame that faces it most squarely. One that no frame sees has no clear ground."""
    free_m, first, ground_m = np.zeros(RAYS), np.zeros((RAYS, 2)), np.zeros((RAYS, _BINS))
    is_blocked = np.zeros(RAYS, np.bool_)
    off_rad = wrap_angle(BEARINGS_RAD - np.array([[frame.bearing_rad] for frame in frames]))
    owners = np.abs(off_rad).argmin(axis=0)
    for number, frame in enumerate(frames):
        assert frame.depth_m is not None
        # Where four cameras only just meet, the ray on their seam must not count as unseen.
        rays = np.flatnonzero((owners == number) & (np.abs(off_rad[number]) <= frame.fov_rad / 2 + 1e-6))
        camera = frame.fov_rad, frame.height_m, float(frame.depth_range_m[0]), float(frame.depth_range_m[1])
        size = body.climb_m + _CLIMB_SLACK_M, body.height_m
        _follow(steadied(frame.depth_m), rays, off_rad[number], camera, size, free_m, first, ground_m, is_blocked)
    # Raised ground that begins below the view is a flight of stairs if it goes on rising, and else a bed or a table.
    first_m, first_z = first.T
    run_m = free_m - first_m
    gained_m = ground_m[np.arange(RAYS), np.minimum((first_m + _FLIGHT_RUN_M) / _BIN_M + 2, _BINS - 1).astype(int)]
    is_on_stairs = (first_z < -_FLIGHT_RISE_M).sum() >= _ON_STAIRS_RAYS
    is_flight = (run_m > _FLIGHT_RUN_M) & (is_on_stairs | (gained_m - first_z > _FLIGHT_RISE_M)) & (first_z > _BIN_M)
    # Rays that cross a flight meet its side too soon to tell.
    is_flight = ndimage.maximum_filter1d(is_flight, _FLIGHT_RAYS, mode="wrap")
    is_furniture = (first_z > body.climb_m + _CLIMB_SLACK_M) & ~is_flight & (run_m > _BIN_M)
    return Sweep(np.where(is_furniture, _HIDDEN_SHARE * first_m, free_m), ground_m, is_blocked & ~is_furniture)


@compiled
def _follow(
    depth: NDArray[np.float32],
    rays: NDArray[np.intp],
    off_rad: Floats,
    camera: tuple[float, float, float, float],
    size: tuple[float, float],
    free_m: Floats,
    first: Floats,
    ground_m: Floats,
    is_blocked: NDArray[np.bool_],
) -> None:
    (height, width), (fov_rad, eye_m, near_m, far_m), (climb_m, tall_m) = depth.shape, camera, size
    focal = width / 2 / math.tan(fov_rad / 2)
    all_rows = np.arange(height - 1, -1, -max(1, height // 128))
    for ray in rays:
        column = min(max(int(math.tan(off_rad[ray]) * focal + width / 2), 0), width - 1)
        # A pixel without a reading is skipped, and the ground is picked up beyond it.
        rows = all_rows[depth[all_rows, column] > 0]
        ahead, out, up = np.empty(len(rows)), np.empty(len(rows)), np.empty(len(rows))
        for at, row in enumerate(rows):
            ahead[at] = depth[row, column] if near_m < depth[row, column] < far_m else np.nan
            out[at], up[at] = ahead[at] / math.cos(off_rad[ray]), eye_m - ahead[at] * (row + 0.5 - height / 2) / focal
        if not len(rows) or np.isnan(ahead[0]):
            continue
        first[ray] = out[0], up[0]
        free, is_solid = _walk(out, up, climb_m, ground_m[ray])
        for at in range(len(rows)):
            if out[at] < free and climb_m < up[at] - ground_m[ray, int(out[at] / _BIN_M)] < tall_m:
                free, is_solid = out[at], True
        free_m[ray], is_blocked[ray] = free, is_solid


@compiled
def _walk(out: Floats, up: Floats, climb_m: float, ground_m: Floats) -> tuple[float, bool]:
    """Fill in the ground under one column's points, lowest first. Gives where it ends, and whether at a solid."""
    last_m, last_z, filled = 0.0, 0.0, 0
    for at in range(len(out)):
        if np.isnan(out[at]) or out[at] < last_m - 3 * _BIN_M:
            break
        reached, change = min(int(out[at] / _BIN_M), _BINS - 1), up[at] - last_z
        if at == 0 or change < -climb_m:
            # Stairs hide below the view, and behind their own edge when they go down.
            if abs(change) > _STEEPEST * (out[at] - last_m) + climb_m:
                ground_m[filled:] = last_z
                return (min(out[at], REACH_M), True) if change > 0 else (last_m, False)
            for part in range(filled, reached + 1):
                lag = _USUAL_SLOPE * (out[at] - part * _BIN_M)
                ground_m[part] = min(last_z, up[at] + lag) if change < 0 else max(last_z, up[at] - lag)
                ground_m[part] = up[at] if part > reached - _TREAD_BINS - 1 else ground_m[part]
        else:
            ground_m[filled : reached + 1] = last_z
            before_m = ground_m[max(reached - _TREAD_BINS, 0)]
            if up[at] - before_m > climb_m:
                ground_m[max(reached - _TREAD_BINS, 0) :] = before_m
                return min(out[at], REACH_M), out[at] < REACH_M
            ground_m[reached] = up[at]
        last_m, last_z, filled = max(last_m, out[at]), up[at], max(filled, reached + 1)
        if last_m >= REACH_M:
            break
    ground_m[filled:] = last_z
    return min(last_m, REACH_M), False
