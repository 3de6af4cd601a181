"""Putting out signs, lights, street furniture and parked cars."""

import math
from collections.abc import Iterator, Sequence

import shapely  # type: ignore[import-untyped]

from askway.core import Street
from askway.worlds._dice import Dice
from askway.worlds.town._town import (
    CAR_SIZE_M,
    CROSSING_M,
    ROAD_M,
    Block,
    Building,
    Crossing,
    Fixture,
    Point,
    ahead,
    rectangle,
)

_SIZES_M = {
    "street lamp": (0.2, 0.2, 5.5),
    "tree": (0.4, 0.4, 6.0),
    "bench": (1.8, 0.6, 0.85),
    "bin": (0.5, 0.5, 1.0),
    "bollard": (0.2, 0.2, 0.9),
    "fire hydrant": (0.35, 0.35, 0.8),
    "post box": (0.55, 0.55, 1.5),
    "planter": (1.4, 0.6, 0.9),
    "fountain": (4.0, 4.0, 2.4),
    "statue": (1.6, 1.6, 4.0),
    "counter": (2.6, 0.7, 1.0),
    "shelves": (3.2, 0.4, 2.0),
    "traffic light": (0.2, 0.2, 3.6),
    "street sign": (0.1, 0.1, 2.9),
    "road sign": (0.1, 0.1, 2.9),
    "bicycle": (1.7, 0.5, 1.05),
    "barrier": (1.8, 0.4, 1.05),
    "traffic cone": (0.4, 0.4, 0.7),
    "phone booth": (0.9, 0.9, 2.4),
    "kiosk": (2.6, 2.0, 2.8),
    "bus stop": (3.0, 0.8, 2.5),
    "cart": (1.6, 0.8, 2.3),
    "billboard": (1.3, 0.25, 2.3),
    "advertising column": (0.9, 0.9, 3.0),
    "car": CAR_SIZE_M,
}
_COMMON = (*["tree"] * 5, *["bench"] * 3, "bin", "bin", "bollard", "planter", "bicycle", "bicycle", "road sign")
NOTABLE = ("phone booth", "bus stop", "post box", "fire hydrant", "cart", "billboard", "advertising column", "barrier")
_COLOURS = {
    "car": ("white", "black", "grey", "silver", "red", "blue", "green", "yellow"),
    "bicycle": ("red", "blue", "black", "green"),
    "phone booth": ("red", "blue"),
    "post box": ("red", "yellow", "blue"),
    "fire hydrant": ("red", "yellow"),
    "cart": ("green", "orange", "red"),
    "kiosk": ("green", "blue"),
}
_SLOT_M, _FILLED_SHARE, _NOTABLE_SHARE = 4.0, 0.7, 0.3
_OFF_KERB_M = 0.15
_BAY_M = (2.6, 5.0)


def _fixture(dice: Dice, kind: str, position: Point, heading: float) -> Fixture:
    return Fixture(kind, position, heading, _SIZES_M[kind], dice.pick(_COLOURS.get(kind, ("",))))


def line_street(dice: Dice, street: Street, crossings: Sequence[tuple[int, Crossing]]) -> Iterator[Fixture]:
    """All stands in a strip by the kerb, between the street's two crossings, and leaves the rest free to walk."""
    for number, crossing in crossings:
        for side in (-1, 1):
            at = ahead(crossing.middle, crossing.heading, CROSSING_M / 2 + 0.3, side * (ROAD_M / 2 + 0.4))
            facing = crossing.heading - side * math.pi / 2
            if crossing.walk_at_s is not None:
                yield Fixture("traffic light", at, facing, _SIZES_M["traffic light"], crossing=number)
            if side == 1:
                beyond = ahead(at, crossing.heading, 1.4)
                yield Fixture("street sign", beyond, facing, _SIZES_M["street sign"], text=street.name)
    (_, first), (_, last) = crossings
    length_m = math.dist(first.middle, last.middle)
    slots = max(0, int((length_m - 8) / _SLOT_M))
    for side in (-1, 1):
        lamp_at = slots // 3 if side == 1 else slots - 1 - slots // 3
        for slot in range(slots):
            if slot != lamp_at and not dice.chance(_FILLED_SHARE):
                continue
            kind = "street lamp" if slot == lamp_at else dice.pick(NOTABLE if dice.chance(_NOTABLE_SHARE) else _COMMON)
            off_m = ROAD_M / 2 + _OFF_KERB_M + max(_SIZES_M[kind][1], 0.5) / 2
            at = ahead(first.middle, first.heading, length_m / 2 + (slot - (slots - 1) / 2) * _SLOT_M, side * off_m)
            facing = first.heading + (side if kind == "bench" else -side) * math.pi / 2
            yield _fixture(dice, kind, at, facing)
            if kind == "barrier":
                yield _fixture(dice, "traffic cone", ahead(at, facing, 0, 1.3), facing)


def furnish_square(dice: Dice, block: Block) -> Iterator[Fixture]:
    """A centrepiece in a ring of benches, with trees and stalls further out."""
    middle, turn = block.plot.centroid.coords[0], _grain(block)
    yield _fixture(dice, dice.pick(("fountain", "statue")), middle, turn)
    outer = ["kiosk", "tree", "cart", "tree", "billboard", "tree", "barrier", "tree"]
    rings = ((5.5, 0.0, ["bench"] * 4), (9.0, math.pi / 8, outer))
    for radius_m, shift, kinds in rings:
        for number, kind in enumerate(kinds):
            heading = turn + shift + math.tau * number / len(kinds)
            room_m = shapely.LineString([middle, ahead(middle, heading, 30)]).intersection(block.plot).length
            yield _fixture(dice, kind, ahead(middle, heading, min(radius_m, room_m - 1.5)), heading + math.pi)


def furnish_car_park(dice: Dice, block: Block) -> tuple[list[shapely.Polygon], list[Fixture]]:
    """Two rows of bays with an aisle between them, and cars in most."""
    middle, turn = block.plot.centroid.coords[0], _grain(block)
    bays, cars = [], []
    for heading in (turn, turn + math.pi):
        for place in range(-6, 7):
            at = ahead(middle, heading, 5.3, place * _BAY_M[0])
            if block.plot.contains(bay := rectangle(at, heading, *_BAY_M)):
                bays.append(bay)
                cars += [_fixture(dice, "car", at, heading)] if dice.chance(0.6) else []
    return bays, cars


def furnish_shop(dice: Dice, building: Building) -> Iterator[Fixture]:
    if (front := building.front) and building.shop and building.shop.room:
        yield _fixture(dice, "counter", ahead(front.door, front.heading, -4.6), front.heading)
        yield _fixture(dice, "shelves", ahead(front.door, front.heading, -6.45), front.heading)


def _grain(block: Block) -> float:
    (x0, y0), (x1, y1) = block.plot.exterior.coords[:2]
    return math.atan2(x1 - x0, y1 - y0)
