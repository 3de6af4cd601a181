"""The lower and upper bounds."""

import random
from collections.abc import Callable

from pydantic import NonNegativeInt

from askway.core import Action, GoTo, Observation, Stop


class RandomAgent:
    """Walks `steps` random edges, then stops and names a random object if the task wants one."""

    def __init__(self, steps: NonNegativeInt = 5) -> None:
        self._steps = steps

    def reset(self, *, seed: int) -> None:
        self._random = random.Random(seed)
        self._steps_left = self._steps

    def act(self, observation: Observation) -> Action:
        if self._steps_left and observation.ways:
            self._steps_left -= 1
            return GoTo(self._random.choice(observation.ways).place)
        keys = [label.key for label in observation.sight.labels if label.key]
        return Stop(self._random.choice(keys) if keys else None)


class ShortestAgent:
    """Privileged: takes the expert's action every time."""

    def reset(self, *, seed: int) -> None:
        pass

    def reveal(self, expert: Callable[[], Action]) -> None:
        self._expert = expert

    def act(self, observation: Observation) -> Action:
        return self._expert()
