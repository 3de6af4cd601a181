"""The success rules. Each goal is called with the position of the feet for the shortest walk that is left."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

import numpy as np

from askway.core import InputError
from askway.geometry import Floats
from askway.tasks.objects._episode import ListedObject
from askway.tasks.objects._survey import Survey, Target

if TYPE_CHECKING:
    from askway.walking import Walkable

_NOT_THERE_M = 0.001
_VIEW_POINT_SLACK_M = 0.3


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


class ListedGoal:
    """Habitat's rule: the walk to the nearest of the view points that an episode's file lists.

    Attributes:
        spots: For each object that has any, its view points where the body can stand, the nearest to it first.
    """

    def __init__(self, walkable: "Walkable", listed: Sequence[ListedObject]) -> None:
        self.spots = [spots for each in listed if len(spots := _standing_room(walkable, each))]
        if not self.spots:
            raise InputError("none of its view points is on the floor.")
        self._field = walkable.distances_to(np.vstack(self.spots))

    def __call__(self, feet: Floats) -> float:
        return self._field(feet)

    def path(self, feet: Floats) -> Floats:
        return self._field.path(feet)


def _standing_room(walkable: "Walkable", listed: ListedObject) -> Floats:
    spots = []
    for point in sorted(listed.view_points, key=lambda point: math.dist(point, listed.position)):
        # Habitat's floor is not quite ours.
        with suppress(InputError):
            spots.append(walkable.snap(point, within_m=_VIEW_POINT_SLACK_M))
    return np.array(spots).reshape(-1, 3)


def goal_objects(survey: Survey, kinds: Sequence[str]) -> list[Target]:
    """The objects of these kinds that the camera can detect from a reachable spot in range."""
    return [target for target in survey.targets(kinds) if len(survey.spots(target))]
