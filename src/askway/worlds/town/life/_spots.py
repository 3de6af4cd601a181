"""The places at which errands end: doors, seats, and spots to stand on that are in nobody's way."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from askway.core import InputError
from askway.worlds.town._town import ROAD_M, Building, Point, Town, ahead
from askway.worlds.town.life._paths import Paths
from askway.worlds.town.life._state import DOOR, SEAT, SPOT, STAND
from askway.worlds.town.life._vectors import points_of, towards

_OFF_DOOR_M, _OFF_SEAT_M, _HALF_SEAT_M = 0.55, 0.9, 0.45
_STRIP_M, _STRIP_SPACING_M = ROAD_M / 2 + 0.6, 1.9
_ELBOW_ROOM_M, _CIRCLE_M = 0.28, 0.55


class _Spot(NamedTuple):
    use: str
    place: str
    at: Point
    heading: float
    building: int = -1


class Spots:
    """Their uses are "home", "lodge", "shop", "pay", "serve", "sit", "wait", "chat" and "pause".

    Attributes:
        uses: Each spot's use, and `buildings` the building that it belongs to, or -1.
    """

    def __init__(self, town: Town, paths: Paths) -> None:
        groups = [[spot] for number, each in enumerate(town.buildings) for spot in _of_building(number, each)]
        groups += [[spot] for spot in _of_fixtures(town)]
        groups += [*_along_kerbs(town, paths), *_in_squares(town, paths)]
        found = [spot for group in groups for spot in group]
        table = np.zeros(len(found), SPOT)
        table["at"], table["heading"] = [complex(*each.at) for each in found], [each.heading for each in found]
        table["kind"] = [_kind(each, town) for each in found]
        table["approach"] = table["at"] + [(each.use == "sit") * _OFF_SEAT_M * towards(each.heading) for each in found]
        table["node"], is_joined = paths.join(table["approach"])
        is_sound = is_joined & (paths.room_m(table["approach"]) >= _ELBOW_ROOM_M)

        self.table, self.uses, self.buildings = table, [each.use for each in found], [each.building for each in found]
        self._by_use: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._by_building: dict[tuple[str, int], list[int]] = defaultdict(list)
        first = 0
        for group in groups:
            numbers = range(first, first + len(group))
            table["circle"][numbers], table["circle_size"][numbers] = first, len(group)
            for number in numbers if is_sound[numbers].all() else ():
                for place in {"", found[number].place}:
                    self._by_use[found[number].use, place].append(number)
                self._by_building[found[number].use, found[number].building].append(number)
            first += len(group)
        for number, building in enumerate(town.buildings):
            if building.shop and not self.within("shop", number):
                raise InputError(f"Nobody can reach {building.shop.name} in {town.name}: the way to it is blocked.")

    def suiting(self, use: str, place: str = "") -> list[int]:
        """Those at that kind of place, or anywhere if the town has none."""
        return self._by_use.get((use, place)) or self._by_use.get((use, ""), [])

    def within(self, use: str, building: int) -> list[int]:
        return self._by_building.get((use, building), [])

    def has(self, use: str, place: str) -> bool:
        return (use, place) in self._by_use


def _kind(spot: _Spot, town: Town) -> int:
    if spot.building < 0:
        return SEAT if spot.use == "sit" else STAND
    shop = town.buildings[spot.building].shop
    return STAND if shop and shop.room else DOOR


def _of_building(number: int, building: Building) -> Iterator[_Spot]:
    if not (front := building.front):
        return
    shop = building.shop
    if shop and shop.room:
        by_wall_m = front.width_m / 2 - 0.9
        offsets = [
            *(("shop", -1.6, side * by_wall_m, side * math.pi / 2) for side in (-1, 1)),
            ("shop", -5.6, 1.0, math.pi),
            *(("pay", -3.7, side * 0.6, math.pi) for side in (-1, 1)),
            ("serve", -5.6, -0.5, 0.0),
        ]
    else:
        offsets = [(use, _OFF_DOOR_M, 0.0, math.pi) for use in (("shop", "serve", "lodge") if shop else ("home",))]
    for use, forward_m, right_m, turn in offsets:
        at = ahead(front.door, front.heading, forward_m, right_m)
        yield _Spot(use, shop.kind if shop else "", at, front.heading + turn, number)


def _of_fixtures(town: Town) -> Iterator[_Spot]:
    squares = [block.plot for block in town.blocks if block.use == "square"]
    for each in town.fixtures:
        if each.kind == "bench":
            place = "square" if any(square.intersects(each.shape) for square in squares) else ""
            for right_m in (-_HALF_SEAT_M, _HALF_SEAT_M):
                yield _Spot("sit", place, ahead(each.position, each.heading, 0, right_m), each.heading)
        elif each.kind == "bus stop":
            for right_m in (-2.8, -2.1, 2.1, 2.8):
                yield _Spot("wait", "", ahead(each.position, each.heading, -0.1, right_m), each.heading)


def _circle(middle: Point, heading: float, count: int, place: str) -> list[_Spot]:
    headings = [heading + math.tau * number / count for number in range(count)]
    return [_Spot("chat", place, ahead(middle, each, -_CIRCLE_M), each) for each in headings]


def _along_kerbs(town: Town, paths: Paths) -> Iterator[list[_Spot]]:
    """In gaps between the street furniture, well away from the crossings and the bus stops."""
    stops = np.array([complex(*each.position) for each in town.fixtures if each.kind == "bus stop"], complex)
    ends = defaultdict(list)
    for crossing in town.crossings:
        ends[crossing.street].append(crossing)
    for one, other in ends.values():
        for near, far in ((one, other), (other, one)):
            along_m = np.arange(4.0, math.dist(near.middle, far.middle) - 4.0, 0.5)
            at = complex(*ahead(near.middle, near.heading, 0, _STRIP_M)) + along_m * towards(near.heading)
            room_m = paths.room_m(at[:, None] + np.array([-_CIRCLE_M, 0, _CIRCLE_M]) * towards(near.heading))
            at = at[(room_m.min(axis=1) > 0.6) & (np.abs(at[:, None] - stops) > 4.5).all(axis=1)]
            if len(at):
                yield _circle((at[0].real, at[0].imag), near.heading, 2, "")
            while len(at := at[np.abs(at - at[:1]) > _STRIP_SPACING_M]):
                yield [_Spot("pause", "", (at[0].real, at[0].imag), near.heading + math.pi / 2)]


def _in_squares(town: Town, paths: Paths) -> Iterator[list[_Spot]]:
    for block in town.blocks:
        if block.use == "square":
            middle, edge = block.plot.centroid.coords[0], block.plot.buffer(-1.5).exterior
            for number in range(6):
                heading = math.tau * number / 6
                yield [_Spot("pause", "square", ahead(middle, heading, -3.6), heading)]
                at = edge.interpolate((number + 0.5) / 6, normalized=True).coords[0]
                if paths.room_m(points_of(np.array([at])))[0] > 1.5:
                    yield _circle(at, heading, 3, "square")
