"""A room of a generated house as a goal in 3D, and the house's viewpoints as the guide's places there."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.core import InputError, Trajectory, Visit
from askway.geometry import Floats, Pose
from askway.worlds.houses import House, HouseSite

if TYPE_CHECKING:
    from askway.walking import Walkable

# Far enough that a walk to it is well inside the room, and so little that it hardly bends the way there.
_INSIDE_M = 0.2
_THRESHOLD_SPACING_M = 0.15


def floor_at(house: House, feet_z: float) -> int:
    """Someone on the stairs is on the nearer floor."""
    return min(range(len(house.storeys)), key=lambda floor: abs(house.storeys[floor].z - feet_z))


class GoalRoom:
    """Call it with the position of the feet for the shortest walk into the room, which is 0 inside and only there."""

    def __init__(self, house: House, room: int, walkable: "Walkable") -> None:
        self._house, self._room, self._walkable = house, house.rooms[room], walkable
        self._shape = shapely.Polygon(self._room.corners)
        self._field = walkable.distances_to(list(self._ways_in()))

    def __call__(self, position: Floats) -> float:
        x, y, z = position.tolist()
        if floor_at(self._house, z) == self._room.floor and shapely.contains_xy(self._shape, x, y):
            return 0.0
        return max(self._field(position) - _INSIDE_M, 0.001)

    def _ways_in(self) -> Iterator[Floats]:
        """Points just inside each door, and just past the middle of each flight that leads into the room."""
        room = self._room
        for door in self._house.openings:
            if len(door.rooms) == 2 and room.id in door.rooms:
                # An opening faces into its first room.
                ahead_m = (door.depth_m / 2 + _INSIDE_M) * (1 if door.rooms[0] == room.id else -1)
                yield from self._across(door.pose, ahead_m, door.width_m)
        for stairs in self._house.stairs:
            if room.id in stairs.rooms:
                ahead_m = stairs.length_m / 2 + 2 * _INSIDE_M * (1 if stairs.rooms[1] == room.id else -1)
                height_m = stairs.rise_m * (ahead_m / stairs.going_m + 0.5)
                yield from self._across(replace(stairs.pose, z=stairs.pose.z + height_m), ahead_m, stairs.width_m)

    def _across(self, pose: Pose, ahead_m: float, width_m: float) -> Iterator[Floats]:
        sin, cos = math.sin(pose.heading), math.cos(pose.heading)
        for right_m in np.linspace(-width_m / 2, width_m / 2, 2 * round(width_m / _THRESHOLD_SPACING_M / 2) + 1):
            point = np.array([pose.x + right_m * cos + ahead_m * sin, pose.y - right_m * sin + ahead_m * cos, pose.z])
            # Furniture may stand along the open side of a room.
            with suppress(InputError):
                if math.dist((spot := self._walkable.snap(point))[:2], point[:2]) < 0.01:
                    yield spot


def nearest_place(site: HouseSite, feet: Pose) -> int:
    """The nearest viewpoint in the room where someone stands. The nearest of all may be behind a wall, or overhead."""
    floor = floor_at(site.house, feet.z)
    rooms = [room for room in site.house.rooms if room.floor == floor]
    gaps_m = shapely.distance([shapely.Polygon(room.corners) for room in rooms], shapely.Point(feet.x, feet.y))
    places = site.places_in(rooms[gaps_m.argmin()].id)
    return min(places, key=lambda place: math.dist(site.graph.positions[place, :2], (feet.x, feet.y)))


def on_graph(site: HouseSite, trajectory: Trajectory) -> Trajectory:
    """A walk in 3D as the viewpoints that it passed, with those that it takes to join them by edges."""

    def visit(place: int) -> Visit:
        return site.visits[site.names[place]]

    passed = [nearest_place(site, each.pose) for each in trajectory.path]
    places = passed[:1] + [place for pair in pairwise(passed) for place in site.graph.path(*pair)[1:]]
    dialog = (replace(turn, asked_at=visit(nearest_place(site, turn.asked_at.pose))) for turn in trajectory.dialog)
    return replace(trajectory, path=tuple(map(visit, places)), dialog=tuple(dialog))
