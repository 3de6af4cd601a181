"""One instruction in the hands of an agent, to which it is a whole episode."""

import math
from dataclasses import replace

from askway.core import Action, Agent, Ask, Observation
from askway.geometry import Pose

_TILE_M = 1.0
_CIRCLING_M = 8.0


class Errand:
    """The agent starts afresh, with its odometry at zero, and never learns of the dialog."""

    def __init__(self, agent: Agent, instruction: str, origin: Pose, *, seed: int) -> None:
        agent.reset(seed=seed)
        self._agent, self._instruction, self._origin = agent, instruction, origin
        self._position = origin.position
        self._tiles: set[tuple[int, ...]] = set()
        self.walked_m = self._on_old_ground_m = 0.0

    @property
    def is_circling(self) -> bool:
        return self._on_old_ground_m > _CIRCLING_M

    def act(self, observation: Observation) -> Action:
        position = observation.odometry.position
        step_m, self._position = math.dist(position, self._position), position
        tile = tuple(round(each / _TILE_M) for each in position.tolist())
        self.walked_m += step_m
        self._on_old_ground_m = self._on_old_ground_m + step_m if tile in self._tiles else 0.0
        self._tiles.add(tile)
        own = replace(
            observation,
            instruction=self._instruction,
            odometry=observation.odometry.relative_to(self._origin),
            dialog=(),
            allowed=observation.allowed - {Ask},
        )
        return self._agent.act(own)

    def pardon(self) -> None:
        """Count its walking anew."""
        self.walked_m = self._on_old_ground_m = 0.0
