"""How a body in a 3D world carries out a move, and what its odometry makes of it."""

import math
from numbers import Real

import numpy as np

from askway.core import Body, Move, RuleError, Step
from askway.geometry import Pose, wrap_angle
from askway.worlds._rig import Noise

_MAX_MOVE_M = 10.0
# A wheel that slips by a share of a move also turns the body, here by that share of a radian in each metre.
_DRIFT_RAD_PER_M = 1.0


def noise_streams(seed: int) -> list[np.random.Generator]:
    """For sight, odometry and actuation. With a stream each, turning on one kind of noise does not change another."""
    return np.random.default_rng(seed % 2**64).spawn(3)


def as_move(move: object, body: Body) -> Move:
    """A step forward or to a side, or a checked `Move`."""
    if move is Step.FORWARD:
        return Move(forward_m=body.forward_m)
    if move in (Step.LEFT, Step.RIGHT):
        return Move(turn_rad=body.turn_rad if move is Step.RIGHT else -body.turn_rad)
    if isinstance(move, Step):
        raise RuleError("this body cannot look up or down: its Body.tilt_rad is 0")
    if not isinstance(move, Move):
        raise RuleError(f"the moves in a 3D world are Step and Move, not {move!r}")
    parts = move.forward_m, move.right_m, move.turn_rad
    if not all(isinstance(part, Real) and math.isfinite(part) for part in parts):
        raise RuleError(f"a Move needs finite numbers, not {move!r}")
    if body.pace is None and math.hypot(move.forward_m, move.right_m) > _MAX_MOVE_M:
        raise RuleError(f"a Move may be {_MAX_MOVE_M:g} m long at most, not {move!r}")
    return Move(*map(float, parts))


def offset_of(pose: Pose, move: Move) -> tuple[float, float]:
    sin, cos = math.sin(pose.heading), math.cos(pose.heading)
    return move.right_m * cos + move.forward_m * sin, move.forward_m * cos - move.right_m * sin


class Wheels:
    def __init__(
        self, start: Pose, noise: Noise, odometry_rng: np.random.Generator, actuation_rng: np.random.Generator
    ) -> None:
        self._start, self._noise, self._odometry_rng, self._actuation_rng = start, noise, odometry_rng, actuation_rng
        self.odometry = Pose()

    def actual(self, move: Move) -> Move:
        return _with_error(move, self._noise.actuation, self._actuation_rng)

    def reckon(self, before: Pose, after: Pose) -> None:
        if not self._noise.odometry:
            self.odometry = after.relative_to(self._start)
            return
        moved, old = after.relative_to(before), self.odometry
        felt = _with_error(Move(moved.y, moved.x, moved.heading), self._noise.odometry, self._odometry_rng)
        dx, dy = offset_of(old, felt)
        self.odometry = Pose(old.x + dx, old.y + dy, old.z + moved.z, wrap_angle(old.heading + felt.turn_rad))


def _with_error(move: Move, share: float, rng: np.random.Generator) -> Move:
    if not share:
        return move
    forward, right, turn, drift = (share * rng.standard_normal(4)).tolist()
    length_m = math.hypot(move.forward_m, move.right_m)
    turn_rad = move.turn_rad * (1 + turn) + drift * length_m * _DRIFT_RAD_PER_M
    return Move(move.forward_m + forward * length_m, move.right_m + right * length_m, turn_rad)
