"""Which objects are in line of sight from an eye. Lengths are in centimetres."""

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import NDArray

from askway.geometry import Floats
from askway.worlds.houses._house import Corners, House, HouseObject
from askway.worlds.houses._places import bounds_of
from askway.worlds.houses._shapes import AHEAD, Rect, facing_of

# Rays aim at the middle of an object, near its top, and at the corners of a large one: shares of its box.
_AIMS = np.array([(0.5, 0.5, 0.9), (0.1, 0.1, 0.9), (0.9, 0.9, 0.9), (0.1, 0.9, 0.9), (0.9, 0.1, 0.9)])
_LARGE_CM = 100


def apparent_size_m(thing: HouseObject) -> float:
    """The side of a square as large as the object's largest face."""
    _, second, first = sorted(thing.size_m)
    return float(np.sqrt(first * second))


def objects_in_sight(house: House, floor: int, space: shapely.Geometry, eyes: Floats) -> list[list[int]]:
    """For each eye on a floor, the indices of the objects that it sees. Small ones are seen only from close by."""
    numbers = [number for number, thing in enumerate(house.objects) if house.rooms[thing.room].floor == floor]
    things = [house.objects[number] for number in numbers]
    boxes = np.array([_box(t.corners, t.pose.z, t.pose.z + t.size_m[2]) for t in things] + _structure(house, floor))
    low, high = boxes[: len(things), :3], boxes[: len(things), 3:]
    range_cm = np.clip([700 * apparent_size_m(thing) + 100 for thing in things], 200, 800)
    unseen = (((low + high)[:, :2] / 2 - eyes[:, None, :2]) ** 2).sum(axis=2) <= range_cm**2
    seen = np.zeros_like(unseen)
    walls = space.boundary
    shapely.prepare(walls)
    for aim in _AIMS:
        eye, thing = np.nonzero(unseen)
        targets = (low + aim * (high - low))[thing]
        lines = shapely.linestrings(np.stack([eyes[eye, :2], targets[:, :2]], axis=1))
        clear = ~shapely.intersects(walls, lines)
        eye, thing, targets = eye[clear], thing[clear], targets[clear]
        clear = ~_hidden(eyes[eye], targets, thing, boxes)
        seen[eye[clear], thing[clear]] = True
        unseen &= ~seen & ((high - low)[:, :2].max(axis=1) >= _LARGE_CM)
    return [[numbers[index] for index in np.flatnonzero(row)] for row in seen]


def _hidden(starts: Floats, ends: Floats, own: NDArray[np.intp], boxes: Floats) -> NDArray[np.bool_]:
    """Whether each ray passes through a box other than its own."""
    least, most = np.minimum(starts, ends), np.maximum(starts, ends)
    near = np.ones((len(starts), len(boxes)), dtype=bool)
    for axis in range(3):
        near &= (least[:, axis, None] < boxes[:, axis + 3]) & (most[:, axis, None] > boxes[:, axis])
    near[np.arange(len(starts)), own] = False
    ray, box = np.nonzero(near)
    step = (ends - starts)[ray]
    step[step == 0] = 1e-9
    first, second = (boxes[box, :3] - starts[ray]) / step, (boxes[box, 3:] - starts[ray]) / step
    crosses = np.minimum(first, second).max(axis=1) < np.maximum(first, second).min(axis=1)
    return np.bincount(ray[crosses], minlength=len(starts)) > 0


def _structure(house: House, floor: int) -> list[list[float]]:
    """What hides things besides walls and objects: the wall over each door, and the steps."""
    storey = house.storeys[floor]
    boxes = [
        _box(opening.corners, storey.z + opening.top_m, storey.z + storey.ceiling_height_m)
        for opening in house.openings
        if opening.floor == floor and opening.kind in ("doorway", "archway")
    ]
    for stairs in house.stairs[floor : floor + 1]:
        (dx, dy), going = AHEAD[facing_of(stairs.pose)], round(stairs.going_m * 100)
        foot = bounds_of(stairs.corners[:2])
        for step in range(1, stairs.risers):
            near, far = (step - 1) * going, step * going
            ends = [(x + dx * out, y + dy * out) for x, y in (foot[:2], foot[2:]) for out in (near, far)]
            x0, y0, x1, y1 = Rect.around(ends)
            top = round((storey.z + step * stairs.rise_m) * 100)
            boxes.append([x0, y0, top - round(stairs.thickness_m * 100), x1, y1, top])
    return boxes


def _box(corners: Corners, bottom_m: float, top_m: float) -> list[float]:
    x0, y0, x1, y1 = bounds_of(corners)
    return [x0, y0, round(bottom_m * 100), x1, y1, round(top_m * 100)]
