"""One episode in a 3D scene, where the agent may stand anywhere that its body fits."""

import math
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from askway.core import Action, GoTo, Move, Observation, RuleError, Sight, Step, Visit
from askway.geometry import Pose, wrap_angle
from askway.worlds._expert import Expert, Goal
from askway.worlds._eyes import Eyes
from askway.worlds._rig import Noise, Rig
from askway.worlds._wheels import Wheels, as_move, noise_streams, offset_of

if TYPE_CHECKING:
    from askway.walking import Walkable

_LONGEST_STEP = 1.9
_MAX_PITCH_RAD = math.pi / 2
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
        collided = self._carry_out(self._wheels.actual(as_move(move, self.rig.body)), piece_m)
        self._wheels.reckon(here.pose, self._path[-1].pose)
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
        self._sight_rng, *streams = noise_streams(self._seed)
        self._wheels = Wheels(self._start, self._noise, *streams)

    def _tilted(self, pitch_rad: float, step: object) -> float:
        if not (tilt_rad := self.rig.body.tilt_rad):
            raise RuleError("this body cannot look up or down: its Body.tilt_rad is 0")
        pitch_rad += tilt_rad if step is Step.LOOK_UP else -tilt_rad
        return round(min(max(pitch_rad, -_MAX_PITCH_RAD), _MAX_PITCH_RAD) / tilt_rad) * tilt_rad

    def _carry_out(self, move: Move, piece_m: float) -> bool:
        """Walk in pieces no longer than `piece_m`, so that the path holds what was really walked. Then turn."""
        pose, pitch_rad = self._path[-1].pose, self._path[-1].pitch_rad
        offset = offset_of(pose, move)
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

    def _observe(self, *, collided: bool) -> Observation:
        sight = self.eyes.look(self.rig, self._path[-1], self._noise, self._sight_rng) if self.eyes else Sight()
        return Observation(
            sight=sight,
            odometry=self._wheels.odometry,
            body=self.rig.body,
            collided=collided,
            allowed=frozenset({Step, Move}),
        )
