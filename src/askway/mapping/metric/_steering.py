"""Turning a slope of effort into the body's own steps."""

import math
from collections.abc import Iterable

import numpy as np

from askway.core import Body, Step
from askway.geometry import Floats, Pose, wrap_angle
from askway.mapping.metric._ground import Ground

_LOOK_AHEAD_M = np.arange(1, 11) * 0.1
_TURNING_COST = 0.25


def step_downhill(ground: Ground, effort_m: Floats, pose: Pose, body: Body, barred_rad: Iterable[float] = ()) -> Step:
    """A step along, or a turn towards, the heading in which effort falls fastest, of those that whole turns give."""
    (here,), _ = ground.cells_near(pose.position[None])
    half = round(math.pi / body.turn_rad)
    turns_rad = np.arange(1 - half, half + 1) * body.turn_rad
    headings = pose.heading + turns_rad
    directions = np.column_stack([np.sin(headings), np.cos(headings), np.zeros(len(headings))])
    ahead = directions[:, None] * _LOOK_AHEAD_M[:, None]
    cells, off_m = ground.cells_near(pose.position + ahead)
    level_off_m = np.linalg.norm((ground.points[cells] - pose.position - ahead)[..., :2], axis=2)
    is_open = (level_off_m < 0.08) & (ground.fits[cells] | (_LOOK_AHEAD_M < 0.15)) & (off_m < 0.2)
    reachable = np.logical_and.accumulate(is_open, axis=1) & (body.forward_m <= _LOOK_AHEAD_M)
    gains = np.where(reachable, (effort_m[here] - effort_m[cells]) / (_LOOK_AHEAD_M + 0.5), -np.inf).max(axis=1)
    is_barred = (np.abs(wrap_angle(headings[:, None] - np.array([*barred_rad]))) < body.turn_rad / 2).any(axis=1)
    if not np.isfinite(gains[~is_barred]).any():
        gains = effort_m[here] - effort_m[cells[:, 1]] - 10 * level_off_m[:, 1]
    gains[is_barred & ~is_barred.all()] = -np.inf
    scale = max(float(gains.max()), 0.1)
    return turn_towards(float(turns_rad[np.argmax(gains / scale - _TURNING_COST * np.abs(turns_rad))])) or Step.FORWARD


def turn_towards(turn_rad: float, within_rad: float = 1e-6) -> Step | None:
    return None if abs(turn_rad) <= within_rad else Step.RIGHT if turn_rad > 0 else Step.LEFT
