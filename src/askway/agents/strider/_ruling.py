"""The planner and the regulator of `--model rules`, which work from labels."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from askway.agents.strider._decision import Choice, Feedback, Hop, Situation
from askway.core import Body, Observation
from askway.geometry import Floats, Pose
from askway.language import FABRIC, FURNISHINGS, Mention, mentions_in, read_directions, split_subtasks
from askway.mapping import Following
from askway.mapping.metric import SurveyMap

_STRAYED = 0.5
_HOPS_A_TRIP = 3
_MOST_GIVEN_UP = 4
# These are in metres of effort, which is more than distance near a wall.
_THERE_M, _STUCK_M, _GAIN_M, _REVISIT_M, _OFF_MAP = 1.3, 4.0, 0.2, 1.0, 3.0
_CHANGE_M = 0.5
_BESIDE_M = 2.0
_STAIR_M = 0.3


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
        places, here = self._places, situation.observation.odometry.position
        places.observe(situation.observation)
        aimed = np.reshape([hop.choice.option.position for hop in situation.history if hop.choice.option], (-1, 3))
        tries = (cdist([each.position for each in situation.options], aimed) < _CHANGE_M).sum(axis=1)
        for _ in range(_MOST_GIVEN_UP):
            places.redraw()
            trust = self._trust(situation.history)
            place, _ = self._following.next_place(trips_left=situation.hops_left // _HOPS_A_TRIP, trust=trust)
            ground = places.ground
            effort_m, _ = ground.effort_from([places.goals[place]])
            cells, off_m = ground.cells_near(np.array([here, *(each.position for each in situation.options)]))
            # A waypoint past the edge of the map is just what is wanted, if that edge is the goal.
            is_past = ~places.visited[place] & (effort_m[cells] < _THERE_M)
            left_m, *then_m = (effort_m[cells] + np.where(is_past, -off_m, _OFF_MAP * off_m)).tolist()
            costs_m = np.add(then_m, _REVISIT_M * tries)
            best = int(np.argmin(costs_m))
            is_nearer = costs_m[best] < left_m - _GAIN_M
            is_worth_a_look = costs_m[best] < left_m + _THERE_M and not situation.options[best].was_here
            if places.visited[place] or is_nearer or is_worth_a_look or left_m > _STUCK_M:
                break
            # No hop leads nearer to that edge of the map, so it has been seen as well as it can be.
            places.give_up_on(ground.points[places.goals[place]])
        done = self._following.fit.legs_done[places.here]
        subtask = min(int(np.searchsorted(self._legs_by, done, "right")), max(len(self._legs_by) - 1, 0))
        is_there = places.visited[place] and (left_m < _THERE_M or (not is_nearer and left_m < _STUCK_M))
        if situation.may_stop and (is_there or not self._following.directions.legs):
            return Choice(option=None, subtask=subtask, reason="The instruction fits best if it ends here.")
        aim = "the likeliest end of the route" if places.visited[place] else "new ground that fits the instruction"
        return Choice(option=situation.options[best], subtask=subtask, reason=f"It leads towards {aim}.")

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


def judge_by_labels(subtask: str, before: Observation, after: Observation) -> Feedback:
    """Whether the hop took the subtask's stairs, or brought what it names nearer."""
    legs = read_directions(subtask).legs
    rise_m, climb = after.odometry.z - before.odometry.z, sum(leg.climb for leg in legs)
    if abs(rise_m) > _STAIR_M and climb:
        went = f"You went {'up' if rise_m > 0 else 'down'} the stairs"
        return (
            Feedback(f"{went}, as it says.", "advanced")
            if rise_m * climb > 0
            else Feedback(f"{went}: the wrong way.", "strayed")
        )
    for mention in (each for leg in legs for each in leg.reaching if each.name not in FABRIC or each.name == "stairs"):
        was_m, is_m, name = _distance_m(mention, before), _distance_m(mention, after), mention.say("the")
        if is_m < was_m - _CHANGE_M or is_m < _BESIDE_M:
            seen = "came into view" if math.isinf(was_m) else "is near" if is_m < _BESIDE_M else "is nearer"
            return Feedback(f"{name.capitalize()} {seen}, {is_m:.0f} m away.", "advanced")
        if is_m > was_m + _CHANGE_M and was_m > _BESIDE_M and not mention.is_room:
            return Feedback(f"{name.capitalize()} was {was_m:.0f} m away, and you have moved away from it.", "strayed")
    return Feedback("Nothing that the subtask names has come nearer or gone further.", "unclear")


def _distance_m(mention: Mention, observation: Observation) -> float:
    """To the nearest such thing in sight or, for a room, to the nearest thing that belongs in it."""
    names = set(FURNISHINGS.get(mention.name, ())) if mention.is_room else {mention.name}
    distances_m = [
        label.distance_m or 0.0
        for label in observation.sight.labels
        for seen in mentions_in(" ".join((*label.traits, label.name)))
        if seen.name in names and (mention.is_room or set(mention.traits) <= set(seen.traits))
    ]
    return min(distances_m, default=math.inf)
