"""From a ring of views to the options of one decision."""

import math
from collections.abc import Callable

import numpy as np

from askway.agents.strider._decision import Option
from askway.core import Observation
from askway.geometry import Floats, Pose
from askway.mapping.waypoints import Waypoint, Waypoints

_REVISIT_M = 0.5


class OptionFinder:
    """With `may_go_back`, the way back is always an option. Without, waypoints where it has stood are dropped."""

    def __init__(self, generator: Callable[..., Waypoints], *, may_go_back: bool) -> None:
        self._generator, self._may_go_back = generator, may_go_back
        self._obstacles = np.zeros((0, 3))
        self._stood: list[Floats] = []

    def find(self, observation: Observation, missed: Floats | None) -> tuple[Waypoints, list[Option]]:
        """`missed` is where the last hop was aimed, if something unseen stopped it short."""
        pose = observation.odometry
        if missed is not None:
            ahead = (missed - pose.position) * (1, 1, 0)
            self._obstacles = np.vstack([self._obstacles, pose.position + 0.2 * ahead / np.linalg.norm(ahead)])
        found = self._generator(observation.sight.frames, observation.body, pose.sees(self._obstacles))
        self._obstacles = np.concatenate([self._obstacles, pose.places(found.obstacles)])
        options = [self._option(pose, point) for point in found.points]
        if self._may_go_back:
            options = sorted(options + self._way_back(pose, options), key=lambda each: each.waypoint.bearing_rad)
        else:
            options = [each for each in options if not each.was_here] or options
        self._stood.append(pose.position)
        return found, options

    def _way_back(self, pose: Pose, options: list[Option]) -> list[Option]:
        """The last spot that it came from, unless one of the options is there already."""
        spot = next((each for each in reversed(self._stood) if math.dist(each, pose.position) > _REVISIT_M), None)
        if spot is None or any(math.dist(each.position, spot) <= _REVISIT_M for each in options):
            return []
        right_m, ahead_m, rise_m = pose.sees(spot).tolist()
        return [self._option(pose, Waypoint(math.atan2(right_m, ahead_m), math.hypot(right_m, ahead_m), rise_m))]

    def _option(self, pose: Pose, point: Waypoint) -> Option:
        position = pose.places(point.offset)
        was_here = any(math.dist(position, spot) < _REVISIT_M for spot in self._stood)
        return Option(waypoint=point, position=position, was_here=was_here)
