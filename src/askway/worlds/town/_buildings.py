"""Lining the blocks with buildings, and opening shops in them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import shapely  # type: ignore[import-untyped]

from askway.worlds._dice import Dice
from askway.worlds.town._names import shop_names
from askway.worlds.town._town import WALL_M, Block, Building, Front, Point, Shop, ahead, rectangle

_DEPTH_M, _FRONTAGE_M, _NARROWEST_M = 7.0, 7.5, 5.0
_SHOP_SHARE, _ENTERABLE_SHARE, _CHAIN_SHARE = 0.6, 0.3, 0.4
_TWINS_APART_M = (45.0, 100.0)
_WALLS = ("red", "brown", "cream", "white", "grey", "yellow", "pink", "blue")
_SIGNS = ("red", "green", "blue", "yellow", "orange", "purple", "black", "white")


def put_up(dice: Dice, block: Block, streets: shapely.STRtree) -> Iterator[Building]:
    """A terrace along each side of the plot, and whatever land is left as buildings without a front."""
    land = plot = shapely.orient_polygons(block.plot)
    is_rim = bool(plot.interiors)
    # Either ring then has the land on its left.
    for start, end in pairwise((plot.interiors[0] if is_rim else plot.exterior).coords):
        for door, heading, width_m in _frontages(dice, start, end, 0.0 if is_rim else _DEPTH_M):
            wanted = rectangle(ahead(door, heading, -_DEPTH_M / 2), heading, width_m, _DEPTH_M)
            footprint = max(shapely.get_parts(wanted.intersection(land)), key=shapely.area, default=None)
            if footprint is None or not footprint.contains(rectangle(ahead(door, heading, -1), heading, 4.4, 1.9)):
                continue
            land = land.difference(footprint)
            front = Front(door, heading, width_m, int(streets.nearest(shapely.Point(ahead(door, heading, 7)))))
            yield Building(footprint.simplify(0.01), dice.between(2, 4), dice.pick(_WALLS), front)
    for rest in shapely.get_parts(land.buffer(-0.02, join_style="mitre").buffer(0.02, join_style="mitre")):
        if rest.area > 0.05:
            yield Building(rest.simplify(0.01), 2, dice.pick(_WALLS))


def _frontages(dice: Dice, start: Point, end: Point, skipped_m: float) -> Iterator[tuple[Point, float, float]]:
    """The first stretch of a block's side belongs to the building on the corner."""
    length_m, along = math.dist(start, end), math.atan2(end[0] - start[0], end[1] - start[1])
    if length_m - skipped_m < _NARROWEST_M:
        return
    count = max(1, round((length_m - skipped_m) / _FRONTAGE_M))
    share_m = (length_m - skipped_m) / count
    cuts = [skipped_m + (number + dice.uniform(-0.08, 0.08)) * share_m for number in range(1, count)]
    for near_m, far_m in pairwise([skipped_m, *cuts, length_m]):
        yield ahead(start, along, (near_m + far_m) / 2), along + math.pi / 2, far_m - near_m


def open_shops(dice: Dice, buildings: Sequence[Building]) -> tuple[Building, ...]:
    """Some shops are the two branches of a chain, which look alike and lie on different streets."""
    opened, names = list(buildings), shop_names(dice)
    fronts = {number: each.front for number, each in enumerate(buildings) if each.front and dice.chance(_SHOP_SHARE)}
    empty = dice.shuffled(fronts)
    while empty:
        branches = [empty.pop()]
        if dice.chance(_CHAIN_SHARE):
            branches += [other for other in empty if _may_be_twins(fronts[branches[0]], fronts[other])][:1]
        empty = [each for each in empty if each not in branches]
        (name, kind), colour = next(names), dice.pick(_SIGNS)
        for number in branches:
            room = _room(buildings[number].footprint, fronts[number]) if dice.chance(_ENTERABLE_SHARE) else None
            opened[number] = replace(buildings[number], shop=Shop(name, kind, colour, room))
    return tuple(opened)


def _may_be_twins(one: Front, other: Front) -> bool:
    return one.street != other.street and _TWINS_APART_M[0] < math.dist(one.door, other.door) < _TWINS_APART_M[1]


def _room(footprint: shapely.Polygon, front: Front) -> shapely.Polygon | None:
    middle = ahead(front.door, front.heading, -_DEPTH_M / 2)
    room = rectangle(middle, front.heading, front.width_m - 2 * WALL_M, _DEPTH_M - 2 * WALL_M)
    return room if footprint.contains(room.buffer(WALL_M - 0.02, join_style="mitre")) else None
