"""Spots where a belonging might go: on furniture, along walls and in windows. Lengths are in centimetres."""

from collections.abc import Iterator
from typing import NamedTuple

from askway.worlds._dice import Dice
from askway.worlds.houses._house import House, HouseObject, Mount, Opening, Room
from askway.worlds.houses._places import bounds_of
from askway.worlds.houses._shapes import AHEAD, Face, Rect, faces_of, facing_of, to_centimetres

Size = tuple[float, float, float]
Bounds = tuple[float, float, float, float, float, float]
"""The least x, y and z of a box, and then the greatest. Heights are above the room's floor."""

_TRIES = 14
_EDGE_CM = 3
# Clear of the skirting, of a splashback's tiles, and of a window's casing.
_OFF_SKIRTING_CM, _OFF_WALL_CM, _OFF_CASING_CM = 1.5, 0.4, 2
_NEAR_CM = 60
_IN_THE_OPEN = ("coffee table", "dining table", "kitchen island")
# The level parts of models whose top is not all level: left, back, right, front and height, from the box's middle.
_LEDGES = {
    "side table": ((-15, -15, 15, 15, 54),),
    "sink": ((12.5, -18, 22, -10, 74.5), (-22, -18, -12.5, -10, 74.5)),
    "toilet": ((-18, -32, 18, -17.5, 78),),
    "washing machine": ((-27, -27, 27, 22, 86),),
    "dryer": ((-27, -27, 27, 22, 86),),
    "workbench": ((-72, -27, 30, 18, 90),),
    "stove": ((-29, -2.5, 29, 24.5, 90),),
}


class Spot(NamedTuple):
    """The middle of a thing's underside, and the way that it faces."""

    x: float
    y: float
    z: float
    facing: int
    size: Size
    mount: Mount
    support: HouseObject | None = None

    @property
    def bounds(self) -> Bounds:
        width, depth, height = self.size
        dx, dy = (depth / 2, width / 2) if self.facing % 2 else (width / 2, depth / 2)
        return self.x - dx, self.y - dy, self.z, self.x + dx, self.y + dy, self.z + height


def spot_of(thing: HouseObject, house: House) -> Spot:
    pose, floor_m = thing.pose, house.storeys[house.rooms[thing.room].floor].z
    x, y, z, width, depth, height = (round(100 * m, 1) for m in (pose.x, pose.y, pose.z - floor_m, *thing.size_m))
    return Spot(x, y, z, facing_of(pose), (width, depth, height), thing.mount)


def on_top(dice: Dice, house: House, host: HouseObject, size: Size, kind: str) -> Iterator[Spot]:
    """Facing a side from which the host is used, and mostly near that side."""
    ledges = _ledges(house, host)
    for _ in range(_TRIES):
        facing = (facing_of(host.pose) + (dice.between(0, 3) if host.kind in _IN_THE_OPEN else 0)) % 4
        x0, y0, z, x1, y1, _ = dice.pick(ledges)
        *_, dx, dy, _ = Spot(0, 0, 0, facing, size, "object").bounds
        spare = [x1 - x0 - 2 * dx, y1 - y0 - 2 * dy]
        if min(spare) < 0:
            continue
        at = [dice.between(0, int(2 * room)) / 2 for room in spare]
        back = 1 - facing % 2
        inwards = min(at[back], dice.between(0, 4 if kind == "plate" else 30))
        at[back] = spare[back] - inwards if facing < 2 else inwards
        yield Spot(x0 + dx + at[0], y0 + dy + at[1], z, facing, size, "object", host)


def beside(house: House, other: Spot, side: int, size: Size) -> Iterator[Spot]:
    """Next to another thing, if the top that it lies on reaches that far."""
    assert other.support is not None
    (dx, dy), gap = AHEAD[other.facing], side * ((other.size[0] + size[0]) / 2 + 1.5)
    spot = other._replace(x=other.x + gap * dy, y=other.y - gap * dx, size=size)
    x0, y0, _, x1, y1, _ = spot.bounds
    if any(top[0] <= x0 and top[1] <= y0 and x1 <= top[3] and y1 <= top[4] for top in _ledges(house, other.support)):
        yield spot


def _ledges(house: House, host: HouseObject) -> list[Bounds]:
    at = spot_of(host, house)
    (dx, dy), (width, depth, height) = AHEAD[at.facing], at.size
    across, along = width / 2 - _EDGE_CM, depth / 2 - _EDGE_CM
    ledges = []
    for left, back, right, front, z in _LEDGES.get(host.kind, ((-across, -along, across, along, height),)):
        x0, x1 = sorted(at.x + u * dy + v * dx for u, v in ((left, back), (right, front)))
        y0, y1 = sorted(at.y - u * dx + v * dy for u, v in ((left, back), (right, front)))
        ledges.append((x0, y0, at.z + z, x1, y1, at.z + z))
    return ledges


def along_walls(dice: Dice, room: Room, size: Size, z: int, near: HouseObject | Opening | None) -> Iterator[Spot]:
    """With its back to a wall, standing or hung. What is `near` something comes nearest first."""
    half, out = int(size[0] / 2) + 4, size[1] / 2 + (_OFF_WALL_CM if z else _OFF_SKIRTING_CM)
    options = [
        (wall, along)
        for wall in faces_of(to_centimetres(room.corners))
        for along in range(wall.low + half, wall.high - half + 1, 4)
    ]
    if near is None:
        options = [dice.pick(options) for _ in range(2 * _TRIES)]
    else:
        target = bounds_of(near.corners)
        gaps = {option: _gap(target, *option[0].point(option[1], int(out))) - half for option in options}
        # Nothing hangs over the middle of a basin or behind a toilet.
        clear = 0 if isinstance(near, HouseObject) and near.kind in ("toilet", "sink") else -half
        close = [option for option in options if clear <= gaps[option] <= (_NEAR_CM // 2 if z else _NEAR_CM)]
        options = sorted(close, key=lambda option: gaps[option] + dice.between(0, 12))
    for wall, along in options:
        yield _against(wall, along, out, z, size)


def over(dice: Dice, window: Opening, depth: float) -> Spot:
    """Hung before a window, and let down part of the way."""
    bottom, top = round(window.bottom_m * 100), round(window.top_m * 100) + 5
    drop = (top - bottom) * dice.pick((60, 75, 90)) // 100
    wall = face_of(window, window.rooms[0])
    return _against(
        wall, (wall.low + wall.high) / 2, _OFF_CASING_CM + depth / 2, top - drop, (wall.length, depth, drop)
    )


def face_of(opening: Opening, room: int) -> Face:
    """The stretch of a room's wall that an opening takes up."""
    facing, rect = (facing_of(opening.pose) + 2 * opening.rooms.index(room)) % 4, bounds_of(opening.corners)
    return front_of(rect, facing)


def front_of(rect: Rect, facing: int) -> Face:
    return Face(facing, rect[(3, 2, 1, 0)[facing]], rect[facing % 2], rect[facing % 2 + 2])


def _against(wall: Face, along: float, out: float, z: float, size: Size) -> Spot:
    across = wall.at + wall.sign * out
    x, y = (across, along) if wall.axis else (along, across)
    return Spot(x, y, z, wall.facing, size, "wall" if z else "floor")


def _gap(rect: Rect, x: int, y: int) -> int:
    return max(rect.x0 - x, x - rect.x1, 0) + max(rect.y0 - y, y - rect.y1, 0)
