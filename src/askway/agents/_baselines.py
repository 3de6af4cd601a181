"""The lower and upper bounds."""

import math
import random
from collections.abc import Callable

from pydantic import NonNegativeInt

from askway.core import Action, GoTo, Move, Observation, Step, Stop
from askway.geometry import Pose

_EDGE_M = 2.0


class RandomAgent:
    """Walks `steps` random edges, then stops and names a random object if the task wants one.

    In a 3D world it takes as long a walk: for each edge, it turns to a random heading and steps forward 2 m.
    """

    def __init__(self, steps: NonNegativeInt = 5) -> None:
        self._steps = steps

    def reset(self, *, seed: int) -> None:
        self._random = random.Random(seed)
        self._steps_left = self._steps
        self._planned: list[Step] = []

    def act(self, observation: Observation) -> Action:
        if self._steps_left and observation.ways:
            self._steps_left -= 1
            return GoTo(self._random.choice(observation.ways).place)
        if self._steps_left and observation.body and not self._planned:
            self._steps_left -= 1
            turns = self._random.randint(0, round(math.pi / observation.body.turn_rad))
            self._planned = [Step.FORWARD] * round(_EDGE_M / observation.body.forward_m)
            self._planned += [self._random.choice((Step.LEFT, Step.RIGHT))] * turns
        if self._planned:
            return self._planned.pop()
        keys = [label.key for label in observation.sight.labels if label.key]
        return Stop(self._random.choice(keys) if keys else None)


class ConstantVelocity:
    """The guess to beat in an open loop: it repeats its last second's displacement."""

    def reset(self, *, seed: int) -> None:
        self._last = Pose()

    def act(self, observation: Observation) -> Action:
        before, self._last = self._last.relative_to(observation.odometry), observation.odometry
        return Move(-before.y, -before.x)


class ShortestAgent:
    """Privileged: takes the expert's action every time."""

    def reset(self, *, seed: int) -> None:
        pass

    def reveal(self, expert: Callable[[], Action]) -> None:
        self._expert = expert

    def act(self, observation: Observation) -> Action:
        return self._expert()
