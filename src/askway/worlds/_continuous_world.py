"""One episode in a 3D scene, where the agent may stand anywhere that its body fits."""

import math
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import TYPE_CHECKING

import numpy as np

from askway.core import Action, GoTo, Move, Observation, RuleError, Sight, Step, Visit
from askway.geometry import Pose, wrap_angle
from askway.worlds._expert import Expert, Goal
from askway.worlds._eyes import Eyes
from askway.worlds._rig import Noise, Rig

if TYPE_CHECKING:
    from askway.walking import Walkable

_MAX_MOVE_M = 10.0
_LONGEST_STEP = 1.9
_MAX_PITCH_RAD = math.pi / 2
# A wheel that slips by a share of a move also turns the body, here by that share of a radian in each metre.
_DRIFT_RAD_PER_M = 1.0
_NO_NOISE = Noise()


class ContinuousWorld:
    """A `World` with `Step` and `Move`. Its poses are those of the agent's feet.

    Args:
        walkable: Where the rig's body can go in the scene.
        eyes: What draws the scene for the agent. Without them it sees nothing, which is enough to replay actions.
        rig: The agent's body and cameras.
        start: Its first pose, which is put down on the floor.
        goal: Where the expert heads; none where the split withholds it.
        places: The places of a guide's atlas, as the trajectory records them.
        seed: Decides the noise.
    """

    ended = False

    def __init__(
        self,
        walkable: "Walkable",
        eyes: Eyes | None,
        rig: Rig,
        start: Pose,
        *,
        goal: Goal | None = None,
        places: Sequence[Visit] = (),
        noise: Noise = _NO_NOISE,
        seed: int = 0,
    ) -> None:
        self.walkable, self.eyes, self.rig = walkable, eyes, rig
        x, y, z = walkable.snap(start.position).tolist()
        self._start = Pose(x, y, z, wrap_angle(start.heading))
        self._goal, self._places, self._noise, self._seed = goal, places, noise, seed
        self._expert = Expert(walkable, rig, goal) if goal else None
        self._begin()

    @property
    def path(self) -> Sequence[Visit]:
        """A visit for the start and each step. A `Move` adds one for each step's length of it."""
        return self._path

    @property
    def remaining_m(self) -> float:
        """The shortest walk from here to the goal. It is for rewards and scores, never for the agent."""
        if self._goal is None:
            raise RuleError("this split withholds the goal, so there is no distance to it")
        return self._goal.distance_m(self._path[-1].pose.position)

    def reset(self) -> Observation:
        self._begin()
        return self._observe(collided=False)

    def step(self, move: GoTo | Step | Move) -> Observation:
        here = self._path[-1]
        if move in (Step.LOOK_UP, Step.LOOK_DOWN):
            self._path.append(replace(here, pitch_rad=self._tilted(here.pitch_rad, move), collided=False))
            return self._observe(collided=False)
        # A step that noise makes a little long is still one step.
        piece_m = self.rig.body.forward_m * (_LONGEST_STEP if isinstance(move, Step) else 1)
        collided = self._carry_out(self._actual(self._as_move(move)), piece_m)
        self._reckon(self._path[-1].pose.relative_to(here.pose))
        return self._observe(collided=collided)

    def expert(self) -> Action:
        if self._expert is None:
            raise RuleError("this split withholds the goal, so there is no expert")
        return self._expert.act(self._path[-1].pose)

    def object_named(self, key: str) -> str:
        raise RuleError(f"no object has the key {key!r}, as labels carry none in this world; use Stop()")

    def visit_at(self, place: int) -> Visit:
        if not isinstance(place, Integral) or not 0 <= place < len(self._places):
            raise RuleError(f"{place!r} is not a place of the atlas, which has {len(self._places)}")
        return self._places[place]

    def _begin(self) -> None:
        self._path = [Visit(self._start, collided=False)]
        self._odometry = Pose()
        # With a stream each, turning on one kind of noise does not change another.
        streams = np.random.default_rng(self._seed % 2**64).spawn(3)
        self._sight_rng, self._odometry_rng, self._actuation_rng = streams

    def _tilted(self, pitch_rad: float, step: object) -> float:
        if not (tilt_rad := self.rig.body.tilt_rad):
            raise RuleError("this body cannot look up or down: its Body.tilt_rad is 0")
        pitch_rad += tilt_rad if step is Step.LOOK_UP else -tilt_rad
        return round(min(max(pitch_rad, -_MAX_PITCH_RAD), _MAX_PITCH_RAD) / tilt_rad) * tilt_rad

    def _as_move(self, move: object) -> Move:
        body = self.rig.body
        if move is Step.FORWARD:
            return Move(forward_m=body.forward_m)
        if isinstance(move, Step):
            return Move(turn_rad=body.turn_rad if move is Step.RIGHT else -body.turn_rad)
        if not isinstance(move, Move):
            raise RuleError(f"the moves in a 3D world are Step and Move, not {move!r}")
        parts = move.forward_m, move.right_m, move.turn_rad
        if not all(isinstance(part, Real) and math.isfinite(part) for part in parts):
            raise RuleError(f"a Move needs finite numbers, not {move!r}")
        if math.hypot(move.forward_m, move.right_m) > _MAX_MOVE_M:
            raise RuleError(f"a Move may be {_MAX_MOVE_M:g} m long at most, not {move!r}")
        return Move(*map(float, parts))

    def _actual(self, move: Move) -> Move:
        return _with_error(move, self._noise.actuation, self._actuation_rng)

    def _carry_out(self, move: Move, piece_m: float) -> bool:
        """Walk in pieces no longer than `piece_m`, so that the path holds what was really walked. Then turn."""
        pose, pitch_rad = self._path[-1].pose, self._path[-1].pitch_rad
        offset = _ahead(pose, move.right_m, move.forward_m)
        pieces = math.ceil(math.hypot(*offset) / piece_m - 1e-9)
        position, passed = pose.position, []
        for _ in range(pieces):
            before = position
            position, collided = self.walkable.step(position, np.array(offset) / pieces, sliding=self.rig.sliding)
            passed.append((position, bool(collided)))
            if collided and (not self.rig.sliding or np.array_equal(position, before)):
                break
        passed = passed or [(position, False)]
        for number, (position, collided) in enumerate(passed, 1):
            heading = wrap_angle(pose.heading + move.turn_rad) if number == len(passed) else pose.heading
            x, y, z = position.tolist()
            self._path.append(Visit(Pose(x, y, z, heading), pitch_rad=pitch_rad, collided=collided))
        return any(collided for _, collided in passed)

    def _reckon(self, moved: Pose) -> None:
        if not self._noise.odometry:
            self._odometry = self._path[-1].pose.relative_to(self._start)
            return
        felt = _with_error(Move(moved.y, moved.x, moved.heading), self._noise.odometry, self._odometry_rng)
        old = self._odometry
        dx, dy = _ahead(old, felt.right_m, felt.forward_m)
        self._odometry = Pose(old.x + dx, old.y + dy, old.z + moved.z, wrap_angle(old.heading + felt.turn_rad))

    def _observe(self, *, collided: bool) -> Observation:
        sight = self.eyes.look(self.rig, self._path[-1], self._noise, self._sight_rng) if self.eyes else Sight()
        return Observation(
            sight=sight, odometry=self._odometry, body=self.rig.body, collided=collided, allowed=frozenset({Step, Move})
        )


def _ahead(pose: Pose, right_m: float, forward_m: float) -> tuple[float, float]:
    sin, cos = math.sin(pose.heading), math.cos(pose.heading)
    return right_m * cos + forward_m * sin, forward_m * cos - right_m * sin


def _with_error(move: Move, share: float, rng: np.random.Generator) -> Move:
    if not share:
        return move
    forward, right, turn, drift = (share * rng.standard_normal(4)).tolist()
    length_m = math.hypot(move.forward_m, move.right_m)
    turn_rad = move.turn_rad * (1 + turn) + drift * length_m * _DRIFT_RAD_PER_M
    return Move(move.forward_m + forward * length_m, move.right_m + right * length_m, turn_rad)
