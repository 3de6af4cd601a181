"""The planner of `--model rules`, which works from labels."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from askway.agents.strider._decision import Choice, Hop, Option, Situation
from askway.core import Body
from askway.geometry import Floats, Pose
from askway.language import read_directions, split_subtasks
from askway.mapping import Following
from askway.mapping.metric import SurveyMap

_STRAYED = 0.5
_HOPS_A_TRIP = 3
_MOST_GIVEN_UP = 4
# These are in metres of effort, which is more than distance near a wall.
_THERE_M, _STUCK_M, _GAIN_M, _REVISIT_M, _OFF_MAP = 1.3, 4.0, 0.2, 1.0, 3.0
_SAME_SPOT_M = 0.5


class RulePlanner:
    """Lays the instruction over a map of all that was seen, and takes the waypoint towards where it fits best."""

    def __init__(self, body: Body) -> None:
        self._places = SurveyMap(body)
        self._places.pin(Pose().position)

    def decompose(self, instruction: str) -> tuple[str, ...]:
        subtasks = split_subtasks(instruction)
        self._following = Following(read_directions(instruction), self._places, Pose(), ())
        self._legs_by = [len(read_directions(" ".join(subtasks[: end + 1])).legs) for end in range(len(subtasks))]
        return subtasks

    def choose(self, situation: Situation) -> Choice:
        places = self._places
        places.observe(situation.observation)
        for _ in range(_MOST_GIVEN_UP):
            places.redraw()
            trust = self._trust(situation.history)
            place, _ = self._following.next_place(trips_left=situation.hops_left // _HOPS_A_TRIP, trust=trust)
            option, left_m, gain_m = self._best_towards(place, situation)
            is_stuck = gain_m <= _GAIN_M and left_m < _STUCK_M
            if places.visited[place] or not is_stuck or (gain_m > -_THERE_M and not option.was_here):
                break
            # No hop leads nearer to that edge of the map, so it has been seen as well as it can be.
            places.give_up_on(places.ground.points[places.goals[place]])
        done = self._following.fit.legs_done[places.here]
        subtask = min(int(np.searchsorted(self._legs_by, done, "right")), len(situation.subtasks) - 1)
        is_there = places.visited[place] and (left_m < _THERE_M or is_stuck)
        if situation.may_stop and (is_there or not self._following.directions.legs):
            return Choice(option=None, subtask=subtask, reason="The instruction fits best if it ends here.")
        aim = "the likeliest end of the route" if places.visited[place] else "new ground that fits the instruction"
        return Choice(option=option, subtask=subtask, reason=f"It leads towards {aim}.")

    def _best_towards(self, place: int, situation: Situation) -> tuple[Option, float, float]:
        """The option that leaves the least effort to a place, the effort from here, and how much of it that saves."""
        ground, spots = self._places.ground, [each.position for each in situation.options]
        effort_m, _ = ground.effort_from([self._places.goals[place]])
        cells, off_m = ground.cells_near(np.array([situation.observation.odometry.position, *spots]))
        # A waypoint past the edge of the map is just what is wanted, if that edge is the goal.
        is_past = ~self._places.visited[place] & (effort_m[cells] < _THERE_M)
        left_m, *then_m = (effort_m[cells] + np.where(is_past, -off_m, _OFF_MAP * off_m)).tolist()
        tried = np.reshape([hop.choice.option.position for hop in situation.history if hop.choice.option], (-1, 3))
        costs_m = then_m + _REVISIT_M * (cdist(spots, tried) < _SAME_SPOT_M).sum(axis=1)
        return situation.options[int(costs_m.argmin())], left_m, left_m - float(costs_m.min())

    def _trust(self, history: Sequence[Hop]) -> Floats:
        """A first visit that the regulator found astray counts against every place that lies beyond it."""
        distances_m = self._places.graph.distances
        start, trust = self._places.nearest(Pose().position), np.ones(len(distances_m))
        for hop in history:
            if (
                hop.feedback
                and hop.feedback.verdict == "strayed"
                and (option := hop.choice.option)
                and not option.was_here
            ):
                at = self._places.nearest(option.position)
                trust[distances_m[start, at] + distances_m[at] < distances_m[start] + 0.1] *= _STRAYED
        return trust
