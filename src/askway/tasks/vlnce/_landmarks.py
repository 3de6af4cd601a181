"""Choosing the things in a generated house that directions can lean on."""

import math
from collections import Counter
from collections.abc import Collection, Sequence

import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats, heading_of, wrap_angle
from askway.language import Landmark, Names, Side
from askway.tasks.vlnce._floor_plan import direction
from askway.worlds.houses import OTHER_WORDS, HouseObject, HouseSite

_LEAST_SIZE_M = 0.42
_PASSED_WITHIN_M = 1.5
_GOAL_WITHIN_M = 1.2
_AHEAD_RAD = math.radians(50)
_SAID_MATERIALS = ("wooden", "leather", "velvet", "glass", "marble", "brick", "wicker", "metal")


def names_of(kind: str) -> Names:
    return (kind, OTHER_WORDS[kind]) if kind in OTHER_WORDS else (kind,)


def side_of(bearing_rad: float) -> Side:
    bearing_rad = wrap_angle(bearing_rad)
    return "ahead" if abs(bearing_rad) < _AHEAD_RAD else "right" if bearing_rad > 0 else "left"


class Landmarks:
    """The things in some rooms that are large, in sight from one of `places`, and told apart by kind and colour."""

    def __init__(self, site: HouseSite, rooms: Collection[int], places: Sequence[int]) -> None:
        self._site = site
        things = [thing for thing in site.house.objects if thing.room in rooms]
        self._kinds = Counter(thing.kind for thing in things)
        looks = Counter((thing.kind, thing.colour) for thing in things)
        seen = {label.key for place in places for label in site.navigator_sights[place].labels}
        self._things = [
            (thing, shapely.Polygon(thing.corners))
            for thing in things
            if thing.id in seen and thing.mount != "ceiling" and looks[thing.kind, thing.colour] == 1
            if _size_m(thing) >= _LEAST_SIZE_M
        ]

    def passed(self, points: Sequence[Floats]) -> tuple[Landmark, ...]:
        """The two largest things that a walk goes right by, in the order in which it does."""
        walk, chord = shapely.LineString([*points, points[-1]]), points[-1] - points[0]
        length_m, found = math.hypot(*chord), []
        for thing, shape in self._things:
            middle = thing.pose.position[:2]
            along_m = float((middle - points[0]) @ chord) / max(length_m, 1e-9)
            if 0.6 < along_m < length_m - 0.6 and 0 < walk.distance(shape) < _PASSED_WITHIN_M:
                abreast = shapely.get_coordinates(walk.interpolate(walk.project(shapely.Point(middle))))[0]
                found.append((along_m, thing, side_of(heading_of(middle - abreast) - heading_of(chord))))
        largest = sorted(found, key=lambda each: -_size_m(each[1]))[:2]
        return tuple(self._landmark(thing, side) for _, thing, side in sorted(largest, key=lambda each: each[0]))

    def near(self, point: Floats, within_m: float) -> Landmark | None:
        thing = self._best_near(point, within_m)
        return self._landmark(thing) if thing else None

    def at_goal(self, point: Floats, heading_rad: float, place: int) -> tuple[Landmark | None, bool]:
        """The thing by which to stop, and whether the goal is in front of it."""
        in_sight = {label.key for label in self._site.navigator_sights[place].labels}
        if not (thing := self._best_near(point, _GOAL_WITHIN_M, in_sight)):
            return None, False
        offset = thing.pose.position[:2] - point
        bearing_rad = wrap_angle(heading_of(offset) - heading_rad)
        in_front = -offset @ direction(thing.pose.heading) > 0.75 * math.hypot(*offset) and thing.size_m[2] > 0.1
        return self._landmark(thing, side_of(bearing_rad) if abs(bearing_rad) < 2.2 else "ahead"), bool(in_front)

    def _best_near(
        self, point: Floats, within_m: float, among: Collection[str | None] | None = None
    ) -> HouseObject | None:
        """Near things are better than far ones, large than small, and upright than flat."""
        spot = shapely.Point(point)
        options = [
            (gap_m - 0.5 * _size_m(thing) + (thing.size_m[2] < 0.1) * 1.2, thing)
            for thing, shape in self._things
            if (among is None or thing.id in among) and (gap_m := shape.distance(spot)) <= within_m
        ]
        return min(options, key=lambda option: option[0])[1] if options else None

    def _landmark(self, thing: HouseObject, side: Side = "ahead") -> Landmark:
        return Landmark(
            names=names_of(thing.kind),
            colour=None if thing.colour == "clear" else thing.colour,
            material=thing.material if thing.material in _SAID_MATERIALS and thing.kind != "mirror" else None,
            side=side,
            one_of_many=self._kinds[thing.kind] > 1,
        )


def _size_m(thing: HouseObject) -> float:
    """The side of a square as large as its largest face."""
    _, second, first = sorted(thing.size_m)
    return math.sqrt(first * second)
