"""A street map as a walker uses it: where they stand on it, and the best way to a door."""

import heapq
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from askway.core import Landmark, StreetMap
from askway.geometry import wrap_angle

Point = tuple[float, float]

_AT_CORNER_M = 9.0
_TURN_COSTS_M = 15.0
_STRAIGHT_RAD = math.pi / 4
_SHOP_DEPTH_M, _SHOP_HALF_WIDTH_M = 8.5, 4.0


class Arm(NamedTuple):
    """A stretch of street, taken one way."""

    street: int
    start: int
    end: int
    heading_rad: float
    length_m: float


class Walk(NamedTuple):
    """The part of an arm that is walked, in metres from its start."""

    arm: Arm
    from_m: float
    to_m: float


@dataclass(frozen=True, slots=True)
class Standpoint:
    """`corner` is the junction that it counts as being at. `is_off_street` in a square, a car park or a shop."""

    point: Point
    street: int
    corner: int | None
    is_off_street: bool


def turn_between(arm: Arm, onward: Arm) -> float:
    return float(wrap_angle(onward.heading_rad - arm.heading_rad))


def is_straight(arm: Arm, onward: Arm) -> bool:
    return abs(turn_between(arm, onward)) < _STRAIGHT_RAD


class Network:
    def __init__(self, streets: StreetMap) -> None:
        self.map = streets
        self._points: list[Point] = [(x, y) for x, y in streets.junctions[:, :2].tolist()]
        self.arms: list[list[Arm]] = [[] for _ in self._points]
        self._both_ways: list[list[Arm]] = [[] for _ in streets.streets]
        for number, street in enumerate(streets.streets):
            for start, end in (street.ends, street.ends[::-1]):
                (x0, y0), (x1, y1) = self._points[start], self._points[end]
                arm = Arm(number, start, end, math.atan2(x1 - x0, y1 - y0), math.hypot(x1 - x0, y1 - y0))
                self.arms[start].append(arm)
                self._both_ways[number].append(arm)
        self.landmarks_on: list[list[Landmark]] = [[] for _ in streets.streets]
        for landmark in streets.landmarks:
            self.landmarks_on[landmark.street].append(landmark)
        ends = streets.junctions[:, :2][np.array([street.ends for street in streets.streets])]
        self._starts, self._spans = ends[:, 0], ends[:, 1] - ends[:, 0]
        self.block_m = float(np.median(np.hypot(*self._spans.T)))

    def name_of(self, street: int) -> str:
        return self.map.streets[street].name

    def onward(self, arm: Arm) -> list[Arm]:
        return [each for each in self.arms[arm.end] if each.street != arm.street]

    def place_on(self, arm: Arm, point: Point) -> Point:
        """How far along the arm a point is, and how far to its right."""
        east, north = point[0] - self._points[arm.start][0], point[1] - self._points[arm.start][1]
        sine, cosine = math.sin(arm.heading_rad), math.cos(arm.heading_rad)
        return east * sine + north * cosine, east * cosine - north * sine

    def standpoint(self, point: Point) -> Standpoint:
        offsets = np.array(point) - self._starts
        shares = np.clip((offsets * self._spans).sum(axis=1) / (self._spans**2).sum(axis=1), 0, 1)
        gaps_m = np.hypot(*(offsets - shares[:, None] * self._spans).T)
        street, walls_m = int(gaps_m.argmin()), self.map.road_m / 2 + self.map.pavement_m
        corner = min(self.map.streets[street].ends, key=lambda end: math.dist(point, self._points[end]))
        leaving = next(arm for arm in self._both_ways[street] if arm.start == corner)
        if math.dist(point, self._points[corner]) <= _AT_CORNER_M or self.place_on(leaving, point)[0] <= walls_m:
            return Standpoint(point, street, corner, is_off_street=False)
        if gaps_m[street] <= walls_m:
            return Standpoint(point, street, None, is_off_street=False)
        # A shop near a corner is left by its door, though another street may lie nearer through the wall.
        shops = [each for each in self.map.landmarks if each.text and self._is_inside(point, each)]
        shop = min(shops, key=lambda each: math.dist(point, each.position), default=None)
        return Standpoint(point, shop.street if shop else street, None, is_off_street=True)

    def _is_inside(self, point: Point, shop: Landmark) -> bool:
        if math.dist(point, shop.position) > _SHOP_DEPTH_M:
            return False
        arm = self._both_ways[shop.street][0]
        (along, across), (door_along, door_across) = self.place_on(arm, point), self.place_on(arm, shop.position)
        return abs(along - door_along) < _SHOP_HALF_WIDTH_M and across * door_across > door_across**2

    def route(self, start: Standpoint, door: Landmark) -> list[Walk] | None:
        """The shortest way, where each turn counts as a few metres more. None if the streets do not lead there."""
        first_arms = self._both_ways[start.street] if start.corner is None else self.arms[start.corner]
        queue: list[tuple[float, bool, tuple[Walk, ...]]] = []

        def extend(cost_m: float, walks: tuple[Walk, ...], arm: Arm, from_m: float) -> None:
            if arm.street == door.street:
                to_m = min(max(self.place_on(arm, door.position)[0], 0.0), arm.length_m)
                if to_m >= from_m or (not walks and start.corner is not None):
                    heapq.heappush(queue, (cost_m + abs(to_m - from_m), True, (*walks, Walk(arm, from_m, to_m))))
            heapq.heappush(queue, (cost_m + arm.length_m - from_m, False, (*walks, Walk(arm, from_m, arm.length_m))))

        for arm in first_arms:
            along_m = self.place_on(arm, start.point)[0]
            extend(0.0, (), arm, along_m if start.corner is not None else min(max(along_m, 0.0), arm.length_m))
        walked: set[Arm] = set()
        while queue:
            cost_m, is_there, walks = heapq.heappop(queue)
            if is_there:
                return list(walks)
            if (arm := walks[-1].arm) not in walked:
                walked.add(arm)
                for onward in self.onward(arm):
                    extend(cost_m + _TURN_COSTS_M * (not is_straight(arm, onward)), walks, onward, 0.0)
        return None
