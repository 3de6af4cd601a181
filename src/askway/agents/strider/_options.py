"""From a ring of views to the options of one decision, keeping the trail on the way."""

import math

import numpy as np
from scipy import ndimage

from askway.agents.strider._decision import Option
from askway.core import Body, Observation
from askway.geometry import Floats, Pose
from askway.mapping.metric import TrailMap
from askway.mapping.waypoints import Waypoint, WaypointGenerator, Waypoints

_SAME_FLOOR_M = 0.3
_REVISIT_M = 0.5
_LEAST_HOP_M = 0.2


class OptionFinder:
    """With `may_go_back`, the places that lead here are offered too. Without, waypoints on the trail are dropped."""

    def __init__(self, generator: WaypointGenerator, body: Body, *, may_go_back: bool) -> None:
        self.trail = TrailMap(body)
        self._generator, self._body, self._may_go_back = generator, body, may_go_back
        self._obstacles = np.zeros((0, 3))
        self._stood: list[Floats] = []

    def find(self, observation: Observation, aimed_at: int | None) -> tuple[Waypoints, list[Option]]:
        pose, trail = observation.odometry, self.trail
        trail.observe(observation)
        trail.arrive(pose.position, aimed_at)
        self._stood.append(pose.position)
        known = _seen_from(pose, self._obstacles)
        found = self._generator(observation.sight.frames, self._body, known[np.abs(known[:, 2]) < _SAME_FLOOR_M, :2])
        self._obstacles = np.concatenate([self._obstacles, _in_odometry(pose, found.obstacles)])
        offsets = np.reshape([each.offset for each in found.points], (-1, 3))
        positions = _in_odometry(pose, offsets)
        places = trail.offer(list(positions), _half_widths_m(found, offsets).tolist())
        is_old = [any(math.dist(each, spot) < _REVISIT_M for spot in self._stood) for each in positions]
        options = {
            place: Option(waypoint=point, place=place, was_here=old)
            for point, place, old in zip(found.points, places, is_old, strict=True)
        }
        if not self._may_go_back:
            return found, [each for each in options.values() if not each.was_here] or list(options.values())
        for place in trail.graph.neighbours[trail.here]:
            right_m, ahead_m, rise_m = _seen_from(pose, trail.graph.positions[place]).tolist()
            way = Waypoint(math.atan2(right_m, ahead_m), math.hypot(right_m, ahead_m), rise_m)
            old = any(math.dist(trail.graph.positions[place], spot) < _REVISIT_M for spot in self._stood)
            options.setdefault(place, Option(waypoint=way, place=place, was_here=old))
        usable = [
            each
            for each in options.values()
            if each.place != trail.here
            and not trail.is_given_up(each.place)
            and each.waypoint.distance_m > _LEAST_HOP_M
        ]
        return found, sorted(usable, key=lambda each: each.waypoint.bearing_rad)


def _turn(pose: Pose) -> Floats:
    sin, cos = math.sin(pose.heading), math.cos(pose.heading)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _in_odometry(pose: Pose, offsets: Floats) -> Floats:
    return offsets @ _turn(pose) + pose.position


def _seen_from(pose: Pose, positions: Floats) -> Floats:
    return (positions - pose.position) @ _turn(pose).T


def _half_widths_m(found: Waypoints, offsets: Floats) -> Floats:
    """The most room that there is near each waypoint, which tells a hall from a room."""
    clearance_m = ndimage.maximum_filter(ndimage.distance_transform_edt(found.region), round(1.3 / found.cell_m))
    cells = np.rint(offsets[:, :2] / found.cell_m).astype(int) + len(found.region) // 2
    half_widths_m: Floats = clearance_m[tuple(cells.clip(0, len(found.region) - 1).T)] * found.cell_m + 0.15
    return half_widths_m
