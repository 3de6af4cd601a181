"""Choosing one second's move among people, for the expert and for agents alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from askway.core import Body, Move, Pace
from askway.geometry import Floats, Pose, heading_of, wrap_angle

IsClear = Callable[[Floats], NDArray[np.bool_]]
"""Whether the body may stand at each of an array of points."""

_SHARES = np.linspace(0.1, 1, 10)[:, None]
_TURNS_RAD = np.radians([0, 12, -12, 25, -25, 40, -40, 60, -60, 90, -90, 125, -125, 180])
_SPEEDS = np.array([1, 0.75, 0.5, 0.3])
_LEAST_AHEAD_M, _LOOK_AHEAD_M = 1.0, 4.0


@dataclass(frozen=True)
class Movers:
    """Circles, each of which may stop or go on at its velocity. A car is a row of them.

    `swerve_m` is how far one may stray from both of those within the second.
    """

    positions: Floats
    velocities: Floats
    radii_m: Floats
    swerve_m: float


def pursued(path: Floats, here: Floats, is_clear: IsClear) -> Floats:
    """The offset to the furthest point of the next few metres of a path that can be walked to in a straight line."""
    along_m = np.cumsum(np.linalg.norm(np.diff(path, axis=0, prepend=here[None]), axis=1))
    offsets = path[: max(1, int(np.searchsorted(along_m, _LOOK_AHEAD_M)))] - here
    is_in_line = is_clear(here + offsets[:, None] * np.linspace(0.05, 1, 20)[:, None]).all(axis=1)
    # A path over cells may clip a corner. Heading a little way past it lets the step find a way round.
    least = min(int(np.searchsorted(along_m, _LEAST_AHEAD_M)), len(offsets) - 1)
    offset: Floats = offsets[np.flatnonzero(is_in_line).max(initial=least)]
    return offset


def safe_move(pose: Pose, body: Body, wish: Floats, is_clear: IsClear, movers: Movers) -> Move:
    """The move nearest to the offset `wish` that meets nothing. Standing still always counts as safe."""
    pace, here = body.pace or Pace(), pose.position[:2]
    length_m = min(float(np.linalg.norm(wish)), pace.speed_m_s)
    if length_m < 0.02:
        return Move()
    wish = wish * length_m / np.linalg.norm(wish)

    def best_of(headings: Floats) -> Floats:
        ways = np.column_stack([np.sin(headings), np.cos(headings)])
        offsets = (ways[:, None] * (_SPEEDS * length_m)[:, None]).reshape(-1, 2)
        tracks = offsets[:, None] * _SHARES
        costs = np.linalg.norm(offsets - wish, axis=1) + _crowding(here + tracks, here, body.radius_m, movers)
        costs[~is_clear(here + tracks).all(axis=1)] = np.inf
        # A step aside beats waiting, which would never get past someone who stands.
        best: Floats = offsets[costs.argmin()] if costs.min() < 1.15 * length_m else np.zeros(2)
        return best

    offset = best_of(heading_of(wish) + _TURNS_RAD)
    turn_rad = wrap_angle(heading_of(offset if offset.any() else wish) - pose.heading)
    if not pace.sideways:
        offset = best_of(np.array([pose.heading])) if abs(turn_rad) < math.pi / 6 else np.zeros(2)
    moved = Pose(*(here + offset)).relative_to(pose)
    return pace.limit(Move(moved.y, moved.x, turn_rad))


def _crowding(tracks: Floats, here: Floats, radius_m: float, movers: Movers) -> Floats:
    """For each track: infinity if it meets someone, and else a cost that grows as it passes closer."""
    costs = np.zeros(len(tracks))
    touching_m = movers.radii_m + radius_m
    now_m = np.linalg.norm(movers.positions - here, axis=1) - touching_m
    for going in (0, 1):
        others = movers.positions + going * _SHARES[..., None] * movers.velocities
        gaps_m = np.linalg.norm(tracks[:, :, None] - others, axis=3) - touching_m
        # From too near already, any move that comes no nearer will do.
        is_met = (gaps_m < np.minimum(0.08, now_m - 0.01)).any(axis=(1, 2))
        shortfall = (1 - gaps_m / (0.08 + movers.swerve_m * _SHARES)).clip(0).max(axis=(1, 2), initial=0)
        costs = np.maximum(costs, np.where(is_met, np.inf, 3 * shortfall))
    return costs
