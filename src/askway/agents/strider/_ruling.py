"""The planner and the regulator of `--model rules`, which work from labels."""

import math
from collections.abc import Sequence

import numpy as np

from askway.agents.strider._decision import Choice, Feedback, Hop, Option, Situation
from askway.core import Observation
from askway.geometry import Floats, Pose
from askway.language import FABRIC, FURNISHINGS, Mention, mentions_in, read_directions, split_subtasks
from askway.mapping import Following
from askway.mapping.metric import TrailMap

_TRUST = {"advanced": 1.0, "unclear": 1.0, "strayed": 0.3}
_CHANGE_M = 0.5
_BESIDE_M = 2.0
_STAIR_M = 0.3


class RulePlanner:
    """Lays the subtasks over the trail, and takes the waypoint that leads to where they fit best."""

    def __init__(self, trail: TrailMap) -> None:
        self._trail = trail

    def decompose(self, instruction: str) -> tuple[str, ...]:
        subtasks = split_subtasks(instruction)
        self._following = Following(read_directions(instruction), self._trail, Pose(), ())
        self._legs_by = [len(read_directions(" ".join(subtasks[: end + 1])).legs) for end in range(len(subtasks))]
        return subtasks

    def choose(self, situation: Situation) -> Choice:
        trail = self._trail
        trust = self._trust(situation.history)
        target, _ = self._following.next_place(trips_left=situation.hops_left // 3, trust=trust)
        fit = self._following.fit
        subtask = min(int(np.searchsorted(self._legs_by, fit.legs_done[trail.here], "right")), len(self._legs_by) - 1)
        if not situation.may_stop:
            best = max(situation.options, key=lambda each: fit.onward[each.place] + fit.ends[each.place])
            return Choice(option=best, subtask=subtask, reason="It fits the instruction best of those offered.")
        if target == trail.here or not self._following.directions.legs:
            return Choice(option=None, subtask=subtask, reason="The instruction fits best if it ends here.")
        option = min(situation.options, key=lambda each: self._way_m(each, target))
        aim = (
            "the likeliest end of the route" if trail.visited[target] else "new ground where the instruction fits best"
        )
        return Choice(option=option, subtask=subtask, reason=f"It leads towards {aim}.")

    def _way_m(self, option: Option, target: int) -> float:
        distances_m = self._trail.graph.distances
        return float(distances_m[self._trail.here, option.place] + 1.001 * distances_m[option.place, target])

    def _trust(self, history: Sequence[Hop]) -> Floats:
        """What the regulator said of a first visit counts for every place whose shortest way runs through it."""
        distances_m = self._trail.graph.distances
        trust = np.array([not self._trail.is_given_up(place) for place in range(len(distances_m))], float)
        for hop in history:
            if hop.feedback and hop.choice.option and not hop.choice.option.was_here:
                lies_beyond = distances_m[0, hop.place] + distances_m[hop.place] < distances_m[0] + 0.1
                trust[lies_beyond] *= _TRUST[hop.feedback.verdict]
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
