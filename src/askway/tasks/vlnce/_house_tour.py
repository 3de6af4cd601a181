"""What someone would remember of a walk through a generated house. All of it is true, and in sight on the way."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats, heading_of, wrap_angle
from askway.language import Door, Landmark, Stretch, Tour
from askway.tasks._generated import feet_of
from askway.tasks.vlnce._floor_plan import HALLS, FloorPlan, bends, direction, squared_off
from askway.tasks.vlnce._landmarks import Landmarks, names_of, side_of
from askway.worlds.houses import HouseSite, Opening

_QUARTER_RAD = math.pi / 2
_SHORTEST_LEG_M = 0.9
_INTO_HALL_M = 0.6
_DIAGONAL_M = 1.5
_JUST_PAST_M = 1.3
_MOST_STRAY_M = 2.0
_STAIRS = Landmark(names=("stairs",))


@dataclass
class _Stay:
    """The part of a walk that is in one space. It ends through `door`, on a flight that `climbs`, or at the goal."""

    room: int
    heading_rad: float
    points: list[Floats]
    entered_by: Opening | None = None
    door: Opening | None = None
    climb: int = 0


@dataclass(frozen=True)
class _Leg:
    heading_rad: float
    points: list[Floats]

    @property
    def length_m(self) -> float:
        return math.dist(self.points[0], self.points[-1])

    @property
    def stray_m(self) -> float:
        """How far furniture takes the walk from a straight line."""
        line = shapely.LineString([self.points[0], self.points[-1]])
        return float(shapely.distance(line, shapely.points(self.points)).max())


class Tours:
    """Makes tours of one house, whose `site` must have shared knowledge."""

    def __init__(self, site: HouseSite) -> None:
        self._site, self._house = site, site.house
        self.plans = [FloorPlan(site.house, floor) for floor in range(len(site.house.storeys))]
        self._feet = feet_of(site)
        level = np.isclose(self._feet[:, 2:], [storey.z for storey in site.house.storeys], atol=0.02).any(axis=1)
        self.level_places: list[int] = np.flatnonzero(level).tolist()

    def route(self, path: Sequence[int]) -> Floats:
        """The feet's way along a path of places, straightened on each floor."""
        parts = []
        for level, run in groupby(path, self.level_places.__contains__):
            feet = self._feet[places := list(run)]
            if level:
                points = self._plan(self._site.rooms[places[0]]).straighten(feet[:, :2])
                feet = np.column_stack([points, np.full(len(points), feet[0, 2])])
            parts.append(feet)
        return np.vstack(parts)

    def tour(self, path: Sequence[int], route: Floats, heading_rad: float) -> Tour | None:
        """The tour of a path's route, or None if it stays in one space, makes a wide detour or ends by nothing."""
        stays = self._stays(path, route, heading_rad)
        if len(stays) < 2 or any(leg.stray_m > _MOST_STRAY_M for stay in stays for leg in self._legs(stay, None)):
            return None
        last, before = stays[-1], stays[-2]
        just_past = math.dist(last.points[0], last.points[-1]) <= _JUST_PAST_M
        legs = self._legs(last, None)
        facing_rad = legs[-1].heading_rad if legs else last.heading_rad
        by, in_front = self._landmarks(last, path).at_goal(last.points[-1], facing_rad, path[-1])
        if not by and not just_past:
            return None
        stretches: list[Stretch] = []
        for stay, following in pairwise(stays):
            stretches += self._stretches(stay, following, path)
        if not just_past:
            stretches += [_without(each, by) for each in self._stretches(last, None, path)]
        tour = Tour(stretches=tuple(stretches), by=by, in_front=in_front)
        return replace(tour, past="stairs" if before.climb else "door") if just_past else tour

    def _plan(self, room: int) -> FloorPlan:
        return self.plans[self._house.rooms[room].floor]

    def _landmarks(self, stay: _Stay, path: Sequence[int]) -> Landmarks:
        return Landmarks(self._site, self._plan(stay.room).spaces[stay.room], path)

    def _stays(self, path: Sequence[int], route: Floats, heading_rad: float) -> list[_Stay]:
        floors = {round(storey.z, 2): floor for floor, storey in enumerate(self._house.storeys)}
        level = [(floors[height], point[:2]) for point in route if (height := round(point[2], 2)) in floors]
        stays = [_Stay(self._site.rooms[path[0]], heading_rad, [route[0, :2]])]
        for (floor, start), (next_floor, end) in pairwise(level):
            if climb := next_floor - floor:
                stays[-1].climb = climb
                flight = next(each for each in self._house.stairs if each.floor == min(floor, next_floor))
                stays.append(_Stay(flight.rooms[climb > 0], _squared(heading_of(end - start)), []))
            else:
                for door, point in self.plans[floor].crossings(start, end):
                    # An opening faces into its first room.
                    inward = door.rooms[1] in self.plans[floor].spaces[stays[-1].room]
                    stays[-1].points.append(point)
                    stays[-1].door = door
                    through_rad = door.pose.heading + (0 if inward else math.pi)
                    stays.append(_Stay(door.rooms[not inward], through_rad, [point], entered_by=door))
            stays[-1].points.append(end)
        return stays

    def _legs(self, stay: _Stay, following: _Stay | None) -> list[_Leg]:
        """The straight parts of a stay. People think of a hall by its axes, and cross a room as they please."""
        extent = self._plan(stay.room).extent(stay.room)
        parts = self._hall_parts(stay, following, extent) if self._in_hall(stay.room) else None
        if parts is None:
            # A line to a door in a wall that runs alongside grazes that wall, yet nobody would call that a corner.
            corners = bends(stay.points, extent.buffer(0.3, join_style="mitre"))
            parts = [stay.points[first : last + 1] for first, last in pairwise(corners)]
        legs: list[_Leg] = []
        headings_rad = [heading_of(points[-1] - points[0]) for points in parts]
        around_rad = [
            stay.heading_rad if stay.entered_by else math.nan,
            *headings_rad,
            following.heading_rad if following and stay.door else math.nan,
        ]
        for number, points in enumerate(parts):
            leg = _Leg(headings_rad[number], points)
            # However short, the middle of a U-turn says which way round it goes.
            doubles_back = math.cos(around_rad[number] - around_rad[number + 2]) < -0.9
            if leg.length_m < _SHORTEST_LEG_M and not doubles_back and (len(parts) > 1 or self._in_hall(stay.room)):
                continue
            if legs and abs(wrap_angle(leg.heading_rad - legs[-1].heading_rad)) < 0.5:
                legs[-1] = _Leg(legs[-1].heading_rad, legs[-1].points + points)
            else:
                legs.append(leg)
        # What is too short to have a direction leads straight to the way on.
        return legs or [_Leg((following or stay).heading_rad, stay.points)]

    def _hall_parts(self, stay: _Stay, following: _Stay | None, extent: shapely.Geometry) -> list[list[Floats]] | None:
        points = list(stay.points)
        if stay.entered_by:
            points[0] = points[0] + _INTO_HALL_M * direction(stay.heading_rad)
        if stay.door and following:
            points[-1] = points[-1] - _INTO_HALL_M * direction(following.heading_rad)
        roomy, ends = extent.buffer(-0.15, join_style="mitre"), [points[0], points[-1]]
        if len(points) == 1 or (min(abs(ends[1] - ends[0])) > _DIAGONAL_M and roomy.covers(shapely.LineString(ends))):
            return None
        corners = squared_off(points, roomy)
        return None if corners is None else [list(pair) for pair in pairwise(corners)]

    def _stretches(self, stay: _Stay, following: _Stay | None, path: Sequence[int]) -> Iterator[Stretch]:
        legs, landmarks, heading_rad = self._legs(stay, following), self._landmarks(stay, path), stay.heading_rad
        for leg in legs:
            final = leg is legs[-1]
            door = self._door(stay, leg, following, landmarks) if final and following and stay.door else None
            reaching = _STAIRS if final and stay.climb else None if final else landmarks.near(leg.points[-1], 1.3)
            middle = shapely.Point((leg.points[0] + leg.points[-1]) / 2)
            plan = self._plan(stay.room)
            room = min(sorted(plan.spaces[stay.room]), key=lambda each: plan.shapes[each].distance(middle))
            yield Stretch(
                turn_rad=wrap_angle(leg.heading_rad - heading_rad),
                length_m=leg.length_m,
                room=names_of(self._house.rooms[room].kind),
                in_hall=self._in_hall(room),
                passing=landmarks.passed(leg.points),
                reaching=reaching,
                door=door,
            )
            heading_rad = leg.heading_rad
        if following and stay.climb:
            length_m = math.dist(stay.points[-1], following.points[0])
            yield Stretch(turn_rad=wrap_angle(following.heading_rad - heading_rad), length_m=length_m, climb=stay.climb)

    def _door(self, stay: _Stay, leg: _Leg, following: _Stay, landmarks: Landmarks) -> Door:
        opening, plan = stay.door, self._plan(stay.room)
        assert opening and opening.kind in ("doorway", "archway", "open")
        side = side_of(following.heading_rad - leg.heading_rad)
        in_corridor = self._in_hall(stay.room) and abs(math.remainder(leg.heading_rad, _QUARTER_RAD)) < 0.01
        beyond = stay.points[-1] - 0.5 * direction(following.heading_rad) + 1.5 * direction(leg.heading_rad)
        return Door(
            into=names_of(self._house.rooms[following.room].kind),
            into_hall=self._in_hall(following.room),
            kind=opening.kind,
            side=side,
            only_one=all(each in (opening, stay.entered_by) for each in plan.ways_out(stay.room)),
            number=self._door_number(stay, leg, opening) if in_corridor and side != "ahead" else None,
            at_end=in_corridor and leg.length_m > 3 and not plan.extent(stay.room).covers(shapely.Point(beyond)),
            beside=landmarks.near(stay.points[-1], opening.width_m / 2 + 0.6) if opening.kind != "open" else None,
        )

    def _door_number(self, stay: _Stay, leg: _Leg, door: Opening) -> int | None:
        """None where people could count differently: with a door right beside the start, or an open side."""
        plan, ahead = self._plan(stay.room), direction(leg.heading_rad)
        across, goal = direction(leg.heading_rad + _QUARTER_RAD), door.pose.position[:2]
        number = 0
        for other in plan.openings:
            middle = other.pose.position[:2]
            in_this_wall = abs((middle - goal) @ across) < 0.3 and plan.spaces[stay.room] & set(other.rooms)
            along_m = float((middle - leg.points[0]) @ ahead)
            if in_this_wall and along_m > -0.5 and (middle - goal) @ ahead < 0.01 and other != stay.entered_by:
                if along_m < 0.7 or other.kind == "open":
                    return None
                number += 1
        return number or None

    def _in_hall(self, room: int) -> bool:
        return self._house.rooms[room].kind in HALLS


def _squared(heading_rad: float) -> float:
    """The nearest heading along a wall."""
    return round(heading_rad / _QUARTER_RAD) * _QUARTER_RAD


def _without(stretch: Stretch, goal: Landmark | None) -> Stretch:
    """Nobody is told to walk past the kind of thing at which to stop."""
    return replace(stretch, passing=tuple(each for each in stretch.passing if not goal or each.names != goal.names))
