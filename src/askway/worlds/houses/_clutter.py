"""Admitting belongings to a furnished room, so that none is in the way or out of sight. Lengths are in centimetres."""

import math

import numpy as np
import scipy
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats
from askway.worlds.houses._catalogue import CATALOGUE
from askway.worlds.houses._house import House, Room
from askway.worlds.houses._lattice import OVERHEAD_CM, UNDERFOOT_CM, Lattice, Mask, main_part
from askway.worlds.houses._openings import APPROACH_CM
from askway.worlds.houses._places import bounds_of
from askway.worlds.houses._shapes import Rect, cutouts_of, facing_of, to_centimetres
from askway.worlds.houses._spots import Bounds, Spot, face_of, front_of, spot_of

# The robot for which belongings are laid out: its camera is lower than a kitchen counter.
_BODY_CM, _EYE_CM, _FOCAL_PX = 19, 88, 388
_NEAREST_CM, _FARTHEST_CM, _STEEPEST = 35, 100, 1.3
# Of a thing's box. A fork fills only a small part of its own.
_LEAST_PX = 1000
_APART_CM = 1


class Clutter:
    """One room as belongings are added to it."""

    def __init__(self, house: House, room: Room) -> None:
        corners = to_centimetres(room.corners)
        things = [thing for thing in house.objects if thing.room == room.id]
        flights = [bounds_of(stairs.corners) for stairs in house.stairs if room.id in stairs.rooms]
        self._house = house
        self._solid = [spot_of(thing, house).bounds for thing in things]
        self._solid += [_raised(rect, 0, 1000) for rect in cutouts_of(corners) + flights]
        self._reserved = [_raised(rect.grown(100), 0, 100) for rect in flights]
        for opening in house.openings:
            if room.id in opening.rooms:
                face, bottom, top = face_of(opening, room.id), opening.bottom_m * 100, opening.top_m * 100
                zone = face._replace(low=face.low - 8, high=face.high + 8)
                self._reserved.append(_raised(zone.zone(0, 8 if bottom else APPROACH_CM + 10), bottom - 4, top + 8))
        self._fronts = [
            _raised(front_of(bounds_of(thing.corners), facing_of(thing.pose)).zone(0, depth), 0, 50)
            for thing in things
            if thing.mount == "floor" and (depth := CATALOGUE[thing.kind].front_cm or 40 * (thing.kind == "sofa"))
        ]
        obstacles = [_plan(box) for box in self._solid if box[5] > UNDERFOOT_CM and box[2] < OVERHEAD_CM]
        self._lattice = Lattice(Rect.around(corners))
        self._free = self._lattice.free(obstacles)
        self._ways = shapely.box(*Rect.around(corners).grown(-_BODY_CM)).difference(
            shapely.union_all([shapely.box(*rect.grown(_BODY_CM)) for rect in obstacles])
        )
        self._eyes = self._standing(self._free)
        # For each belonging, the point that is looked at, and the eyes that still see it.
        self._views: list[tuple[Floats, Floats]] = []

    def admit(self, spot: Spot, *, in_window: bool = False) -> bool:
        """Take a spot, unless it is taken, out of sight or in the way, or would hide an earlier belonging."""
        box = spot.bounds
        support = spot.support and spot_of(spot.support, self._house).bounds
        others = [solid for solid in self._solid if solid != support]
        kept_clear = [] if in_window else self._reserved + self._fronts * (spot.mount == "floor")
        if any(_touch(box, other) for other in others + kept_clear):
            return False
        free, ways, eyes = self._free, self._ways, self._eyes
        if spot.mount != "object":
            free = self._lattice.free([_plan(box)], free)
            ways = ways.difference(shapely.box(*_plan(box).grown(_BODY_CM)))
            if _pieces(free) > _pieces(self._free) or _topology(ways) != _topology(self._ways):
                return False
            eyes = self._standing(free)
        views = [(aim, seen[~_blocked(seen, aim, [box]) & _clear_of(seen, spot)]) for aim, seen in self._views]
        # A basin's rim lies inside the basin's box.
        views.append(_view(box, eyes, others if support and box[2] < support[5] else self._solid))
        if not all(len(seen) for _, seen in views):
            return False
        self._solid.append(box)
        self._free, self._ways, self._eyes, self._views = free, ways, eyes, views
        return True

    def _standing(self, free: Mask) -> Floats:
        points = self._lattice.points(main_part(free))
        return np.column_stack([points, np.full(len(points), float(_EYE_CM))])


def _view(box: Bounds, eyes: Floats, solids: list[Bounds]) -> tuple[Floats, Floats]:
    """A point of a box, and the eyes that have a close and clear look at it."""
    low, high = np.array(box[:3]), np.array(box[3:])
    sides = high - low
    aim = np.append((low + high)[:2] / 2, low[2] + min(sides[2] / 2, 12))
    offsets = eyes - aim
    level = offsets[:, 0] ** 2 + offsets[:, 1] ** 2
    squared = level + offsets[:, 2] ** 2
    shown = abs(offsets[:, 0]) * sides[1] * sides[2] + abs(offsets[:, 1]) * sides[0] * sides[2]
    shown += np.maximum(offsets[:, 2], 0) * sides[0] * sides[1]
    good = (level >= _NEAREST_CM**2) & (level <= _FARTHEST_CM**2) & (offsets[:, 2] ** 2 <= _STEEPEST**2 * level)
    eyes = eyes[good & (shown * _FOCAL_PX**2 >= _LEAST_PX * squared * np.sqrt(squared))]
    return aim, eyes[~_blocked(eyes, aim, solids)]


def _blocked(eyes: Floats, aim: Floats, solids: list[Bounds]) -> Mask:
    boxes, step = np.reshape(solids, (-1, 6)), (aim - eyes)[:, None]
    step[step == 0] = 1e-9
    first, second = (boxes[:, :3] - eyes[:, None]) / step, (boxes[:, 3:] - eyes[:, None]) / step
    enters, leaves = np.minimum(first, second).max(axis=2), np.maximum(first, second).min(axis=2)
    return np.asarray((np.maximum(enters, 0) < np.minimum(leaves, 1)).any(axis=1))


def _clear_of(eyes: Floats, spot: Spot) -> Mask:
    """Whether a body can still stand at each eye."""
    x0, y0, x1, y1 = _plan(spot.bounds).grown(_BODY_CM)
    return np.asarray((eyes[:, 0] <= x0) | (eyes[:, 0] >= x1) | (eyes[:, 1] <= y0) | (eyes[:, 1] >= y1))


def _pieces(free: Mask) -> int:
    return int(scipy.ndimage.label(free)[1])


def _topology(ways: shapely.Geometry) -> tuple[int, int]:
    """Blocking a way either cuts a piece off or opens a loop."""
    parts = shapely.get_parts(ways)
    return len(parts), int(shapely.get_num_interior_rings(parts).sum())


def _touch(box: Bounds, other: Bounds) -> bool:
    beside = any(box[i] - _APART_CM >= other[i + 3] or other[i] >= box[i + 3] + _APART_CM for i in (0, 1))
    return not beside and box[2] < other[5] and other[2] < box[5]


def _raised(rect: Rect, bottom: float, top: float) -> Bounds:
    return rect.x0, rect.y0, bottom, rect.x1, rect.y1, top


def _plan(box: Bounds) -> Rect:
    return Rect(math.floor(box[0]), math.floor(box[1]), math.ceil(box[3]), math.ceil(box[4]))
