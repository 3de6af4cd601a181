"""Finding which of each building's walls face a street."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import shapely  # type: ignore[import-untyped]

from askway.worlds.town._town import Building, Point, Town, ahead
from askway.worlds.town.scene._sketch import Span

_TOUCHING_M = 0.05


class Wall(NamedTuple):
    """It looks along `heading`, and spans `xs` to the right of `origin`, which for a front is the door."""

    origin: Point
    heading: float
    xs: Span
    is_on_street: bool
    is_front: bool


def walls_of(town: Town) -> Iterator[list[Wall]]:
    """For each building in turn."""
    lines = shapely.STRtree([(block.plot.interiors or [block.plot.exterior])[0] for block in town.blocks])
    for building in town.buildings:
        rings = shapely.get_rings(shapely.orient_polygons(building.footprint))
        yield [_wall(building, start, end, lines) for ring in rings for start, end in pairwise(ring.coords)]


def _wall(building: Building, start: Point, end: Point, building_lines: shapely.STRtree) -> Wall:
    along, length_m = math.atan2(end[0] - start[0], end[1] - start[1]), math.dist(start, end)
    front = building.front
    if front and shapely.LineString([start, end]).dwithin(shapely.Point(front.door), _TOUCHING_M):
        return Wall(front.door, front.heading, (-math.dist(front.door, end), math.dist(front.door, start)), True, True)
    middle = ahead(start, along, length_m / 2)
    is_on_street = len(building_lines.query(shapely.Point(middle), "dwithin", _TOUCHING_M)) > 0
    return Wall(middle, along + math.pi / 2, (-length_m / 2, length_m / 2), is_on_street, False)
