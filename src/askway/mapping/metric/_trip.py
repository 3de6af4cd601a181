"""Walking to one spot of a semantic map, a step or a turn at a time."""

import math

import numpy as np

from askway.core import Step
from askway.geometry import Floats, Ints, heading_of, wrap_angle
from askway.mapping.metric._semantic_map import SemanticMap
from askway.mapping.metric._steering import step_downhill, turn_towards

_REPLAN_STEPS = 4
_CELLS_AHEAD = 25
_LOOK_FROM_M, _ARRIVED_M = 0.7, 0.18
_OFF_MAP_M = 0.35
_GAIN_M = 0.2
_PATIENCE_STEPS = 20
_FACING_RAD = 0.5
_FAR_M = 1e3


class Trip:
    """Follows an A* path over the agent's own map, and plans it anew every metre and after every bump.

    Args:
        cell: Where to go, on the map's present ground.
        to_look: Whether it only has to come near and face the spot. The spot then counts as a frontier no more.
        facing: A point to turn to on arrival.
        surcharge: For each cell of the present ground, what a metre there costs on top of its effort.

    Attributes:
        target: The spot.
        is_blocked: Whether it has ended because the way there is gone, or brings it no nearer.
        steps: How many it has given.
    """

    def __init__(
        self,
        space: SemanticMap,
        cell: int,
        *,
        to_look: bool,
        facing: Floats | None = None,
        surcharge: Floats | None = None,
    ) -> None:
        self._facing = space.ground.points[cell] if to_look else facing
        self.target, self.to_look, self.is_blocked = space.ground.points[cell], to_look, False
        self._space, self._start = space, space.pose.position
        self._priced = None if surcharge is None else (space.ground, surcharge)
        self._least_left_m, self._steps_in_vain, self.steps = math.inf, 0, 0
        self._plan()

    @property
    def covered_m(self) -> float:
        return math.dist(self._start, self._space.pose.position)

    @property
    def is_due(self) -> bool:
        """Whether the next step plans anew, which makes it a cheap moment to think again."""
        return self._steps_since_plan >= _REPLAN_STEPS

    @property
    def is_needless(self) -> bool:
        """Whether what it set off to look at has been seen on the way."""
        return self.to_look and not self.leads_to(self._space.frontiers.cells, within_m=0.5)

    def leads_to(self, cells: Ints, within_m: float = 0.15) -> bool:
        """Whether the target is at one of these cells of the present ground."""
        return bool((np.linalg.norm(self._space.ground.points[cells] - self.target, axis=1) <= within_m).any())

    def step(self, *, collided: bool = False) -> Step | None:
        """The next action, or None when the trip is over."""
        if collided or self.is_due:
            self._plan()
        self.steps += 1
        self._steps_since_plan += 1
        self._steps_in_vain += 1
        self.is_blocked |= self._steps_in_vain > _PATIENCE_STEPS
        pose = self._space.pose
        offset, near_m = self.target - pose.position, _LOOK_FROM_M if self.to_look else _ARRIVED_M
        is_there = math.hypot(*offset[:2]) < near_m and self._left_m < near_m + 1.5
        if not (is_there or self.is_blocked):
            return step_downhill(self._ground, self._effort_m, pose, self._space.body, self._space.barred_rad)
        if self._facing is not None and not self.is_blocked:
            turn_rad = wrap_angle(heading_of(self._facing - pose.position) - pose.heading)
            if turn := turn_towards(turn_rad, _FACING_RAD):
                return turn
        if self._steps_in_vain > _PATIENCE_STEPS and not is_there:
            self._space.note_stuck(self.path)
        if self.to_look or self.is_blocked:
            self._space.give_up_on(self.target)
        return None

    def _plan(self) -> None:
        ground = self._ground = self._space.ground
        self._steps_since_plan = 0
        (goal,), (off_m,) = ground.cells_near(self.target[None])
        path = ground.path_to(int(goal), self._surcharge())
        self.path: Floats = ground.points[path]
        self._left_m = float(np.linalg.norm(np.diff(self.path[:, :2], axis=0), axis=1).sum())
        if off_m > _OFF_MAP_M or not len(path):
            self.is_blocked = True
            return
        # Steering needs only the slope towards a point a little way along.
        ahead = path[: _CELLS_AHEAD + 1]
        effort_m, _ = ground.effort_from([int(ahead[-1])], limit_m=ground.effort_along(ahead) + 4.0)
        self._effort_m = np.minimum(effort_m, _FAR_M)
        # A way that has grown much longer is a new way, which deserves new patience.
        if not self._least_left_m - _GAIN_M < self._left_m < self._least_left_m + 3.0:
            self._least_left_m, self._steps_in_vain = self._left_m, 0

    def _surcharge(self) -> Floats | None:
        if self._priced is None:
            return None
        priced_on, surcharge = self._priced
        return surcharge if priced_on is self._ground else surcharge[priced_on.cells_near(self._ground.points)[0]]
