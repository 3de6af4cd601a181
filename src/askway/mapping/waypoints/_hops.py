"""Straight walks from the agent, each a ray and a distance: how far they can go, and which are worth having."""

import cmath
import math

import numpy as np
from scipy import ndimage

from askway.geometry import Floats, wrap_angle
from askway.mapping.waypoints._regions import CELL_M
from askway.mapping.waypoints._sweep import BEARINGS_RAD, RAYS, ray_of

Hop = tuple[int, float]

_TWINS_RAD = math.radians(15)
_WIDEST_GAP_RAD = math.radians(35)
_BLIND_M = 1.5
_JUMP_M = 0.35
_PAST_CORNER_M = 0.4
_SAME_SPOT_M = 0.55
_ASIDE = np.arange(-60, 61)
_SIN, _COS = np.abs(np.sin(_ASIDE * math.tau / RAYS)), np.cos(_ASIDE * math.tau / RAYS)
_BESIDE = (np.arange(RAYS)[:, None] + _ASIDE) % RAYS


def shortened(free_m: Floats, obstacles: Floats) -> Floats:
    """Each known obstacle below the view blocks the rays that pass within a cell of it."""
    obstacles = obstacles[np.hypot(*obstacles.T) < _BLIND_M]
    along_m = obstacles @ np.array([np.sin(BEARINGS_RAD), np.cos(BEARINGS_RAD)])
    across_m = obstacles @ np.array([np.cos(BEARINGS_RAD), -np.sin(BEARINGS_RAD)])
    hits_m = np.where((along_m > 0) & (np.abs(across_m) < CELL_M / 2), along_m, np.inf)
    shortened: Floats = np.minimum(free_m, hits_m.min(axis=0, initial=np.inf))
    return shortened


def for_a_body(free_m: Floats, radius_m: float) -> Floats:
    """How far a disc can go along each ray before it touches the end of a neighbouring one."""
    ends_m = np.maximum(free_m, 1.5 * radius_m)[_BESIDE]
    clear_m: Floats = np.where(ends_m * _SIN < radius_m, ends_m * _COS, np.inf).min(axis=1)
    return clear_m


def within_reach(spot: Floats, hops_m: Floats) -> Hop:
    """The ray and distance of the nearest spot that a straight walk reaches."""
    rays, distance_m = (ray_of(math.atan2(*spot)) + _ASIDE[45:-45]) % RAYS, math.hypot(*spot)
    reached_m = np.minimum(hops_m[rays], distance_m)
    best = np.argmin(np.hypot(distance_m - reached_m, reached_m * _SIN[45:-45]))
    return int(rays[best]), float(reached_m[best])


def apart(found: list[Hop], walkable_m: Floats) -> list[Hop]:
    """Of waypoints in nearly one direction, the one from which the way goes on furthest."""
    kept: list[Hop] = []
    for ray, distance_m in sorted(found, key=lambda each: (-round(each[1], 1), -walkable_m[each[0]])):
        if all(abs(wrap_angle(BEARINGS_RAD[ray] - BEARINGS_RAD[other])) > _TWINS_RAD for other, _ in kept):
            kept.append((ray, distance_m))
    return kept


def in_the_gaps(taken: list[int], walkable_m: Floats, hops_m: Floats, nearest_m: float) -> list[Hop]:
    """Waypoints in open directions that have none. The skeleton of a wide room may not pass near the agent."""
    worth = ndimage.uniform_filter1d(walkable_m, 7, mode="wrap") * (hops_m > nearest_m)
    added: list[Hop] = []
    for ray in taken:
        worth[np.abs(wrap_angle(BEARINGS_RAD - BEARINGS_RAD[ray])) < _WIDEST_GAP_RAD] = 0
    while worth[ray := int(worth.argmax())] > (2 if taken or added else 1) * nearest_m:
        added.append((ray, float(hops_m[ray])))
        worth[np.abs(wrap_angle(BEARINGS_RAD - BEARINGS_RAD[ray])) < _WIDEST_GAP_RAD] = 0
    return added


def at_corners(taken: list[Hop], free_m: Floats, hops_m: Floats, nearest_m: float) -> list[Hop]:
    """Waypoints just past the edges that hide something. A door seen from along its wall grows no branch."""
    jumps_m = np.roll(free_m, -1) - np.roll(free_m, 1)
    spots = [_spot(*each) for each in taken]
    added: list[Hop] = []
    for ray in sorted(np.flatnonzero(np.abs(jumps_m) > _JUMP_M).tolist(), key=lambda each: -abs(jumps_m[each])):
        side = 1 if jumps_m[ray] > 0 else -1
        corner_m = free_m[(ray - side) % RAYS]
        wanted_m = max(corner_m + _PAST_CORNER_M, nearest_m + CELL_M)
        rays = (ray + side * np.arange(45)) % RAYS
        if not len(rays := rays[hops_m[rays] >= wanted_m]):
            continue
        spot = _spot(rays[0], wanted_m)
        if abs(spot - _spot(ray, wanted_m)) < 1.0 and all(abs(spot - other) > _SAME_SPOT_M for other in spots):
            added.append((int(rays[0]), float(wanted_m)))
            spots.append(spot)
    return added


def _spot(ray: int, distance_m: float) -> complex:
    return cmath.rect(distance_m, BEARINGS_RAD[ray])
