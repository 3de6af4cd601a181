"""The success rules. Each goal is called with the position of the feet for the shortest walk that is left."""

from collections.abc import Sequence

import numpy as np

from askway.geometry import Floats
from askway.tasks.objects._survey import Survey, Target

_NOT_THERE_M = 0.001


class ObjectGoal:
    """Being in range of an object. The walk that is left is 0 where the rule holds, and only there.

    Args:
        targets: As `goal_objects` gives them.
        seen: Whether one must be in sight too, and not only on this side of every wall.
    """

    def __init__(self, survey: Survey, targets: Sequence[Target], *, seen: bool) -> None:
        self.targets, self._survey, self._seen = targets, survey, seen
        self._field = survey.walkable.distances_to(np.vstack([survey.spots(each, seen=seen) for each in targets]))

    def __call__(self, feet: Floats) -> float:
        survey = self._survey
        for target in self.targets:
            if survey.is_near(target, feet) and (
                survey.sees(target, [feet])[0] if self._seen else survey.faces(target, feet)
            ):
                return 0.0
        return max(self._field(feet), _NOT_THERE_M)

    def path(self, feet: Floats) -> Floats:
        return self._field.path(feet)


def goal_objects(survey: Survey, kinds: Sequence[str]) -> list[Target]:
    """The objects of these kinds that the camera can detect from a reachable spot in range."""
    return [target for target in survey.targets(kinds) if len(survey.spots(target))]
