"""Following the shortest path with a body's discrete steps."""

import heapq
import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from askway.core import Step, Stop
from askway.geometry import Floats, Pose, wrap_angle
from askway.worlds._rig import Rig

if TYPE_CHECKING:
    from askway.walking import Walkable

# In metres of progress. A turn is made once it gains about this much on the next step.
_TURN_COST_M = 0.004
_COLLISION_COST_M = 0.15
_LEAST_PROGRESS_M = 0.05
_SAME_SPOT_M = 0.04
_MOST_SPOTS = 600


@dataclass(frozen=True, slots=True)
class Goal:
    """Where an episode should end.

    Attributes:
        distance_m: The shortest walk from a position to it.
        within_m: How near the expert goes before it stops.
    """

    distance_m: Callable[[Floats], float]
    within_m: float = 0.2


class Expert:
    """Takes the step that gains most. Where none gains, as before a gap that no heading fits, it searches further.

    Every plan ends nearer the goal than it began, so it cannot go round in circles.
    """

    def __init__(self, walkable: "Walkable", rig: Rig, goal: Goal) -> None:
        self._walkable, self._rig, self._goal = walkable, rig, goal
        self._plan: deque[tuple[Pose, Step]] = deque()

    def act(self, pose: Pose) -> Step | Stop:
        """The next action from a pose. It may be asked at any pose, any number of times."""
        left_m = self._goal.distance_m(pose.position)
        if left_m <= self._goal.within_m:
            return Stop()
        while self._plan and not _same(self._plan[0][0], pose):
            self._plan.popleft()
        if not self._plan:
            self._plan = deque(self._search(pose, left_m))
        return self._plan[0][1] if self._plan else Stop()

    def _search(self, start: Pose, left_m: float) -> list[tuple[Pose, Step]]:
        """Best first, to the first spot that is clearly nearer. Nothing, if none is within reach."""
        wanted_m, order = max(left_m - _LEAST_PROGRESS_M, self._goal.within_m), count()
        pending: list[tuple[float, int, float, tuple[tuple[int, Pose], ...]]] = [(0.0, 0, left_m, ((0, start),))]
        visited: set[tuple[float, ...]] = set()
        while pending and len(visited) < _MOST_SPOTS:
            _, _, distance_m, strides = heapq.heappop(pending)
            if distance_m <= wanted_m:
                return list(self._steps(strides))
            here = strides[-1][1]
            if (spot := tuple((here.position // _SAME_SPOT_M).tolist())) not in visited:
                visited.add(spot)
                for turns, there, collided in self._strides(here):
                    distance_m = self._goal.distance_m(there.position)
                    cost_m = distance_m + _TURN_COST_M * abs(turns) + _COLLISION_COST_M * (collided + len(strides))
                    heapq.heappush(pending, (cost_m, next(order), distance_m, (*strides, (turns, there))))
        return []

    def _strides(self, pose: Pose) -> Iterator[tuple[int, Pose, bool]]:
        """Where each number of turns to the right and then one step forward would lead."""
        body = self._rig.body
        headings = round(math.tau / body.turn_rad)
        for turns in range(-((headings - 1) // 2), headings // 2 + 1):
            heading = wrap_angle(pose.heading + turns * body.turn_rad)
            offset = body.forward_m * np.array([math.sin(heading), math.cos(heading)])
            position, collided = self._walkable.step(pose.position, offset, sliding=self._rig.sliding)
            x, y, z = position.tolist()
            yield turns, Pose(x, y, z, heading), bool(collided)

    def _steps(self, strides: tuple[tuple[int, Pose], ...]) -> Iterator[tuple[Pose, Step]]:
        here = strides[0][1]
        for turns, there in strides[1:]:
            turn_rad = math.copysign(self._rig.body.turn_rad, turns)
            for done in range(abs(turns) + 1):
                step = Step.FORWARD if done == abs(turns) else Step.RIGHT if turns > 0 else Step.LEFT
                yield Pose(here.x, here.y, here.z, here.heading + done * turn_rad), step
            here = there


def _same(a: Pose, b: Pose) -> bool:
    return abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z) + abs(wrap_angle(a.heading - b.heading)) < 1e-6
