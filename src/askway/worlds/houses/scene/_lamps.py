"""The lamps of each room, set so that every room is about as bright as the next."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats
from askway.scenes import MAX_LAMPS, Lamp, Weather
from askway.worlds.houses._house import House, Room

WEATHER = Weather(sun=(0.56, 0.54, 0.48), from_above=(0.56, 0.56, 0.57), from_below=(0.58, 0.565, 0.54))

_WARM, _DAYLIGHT = np.array([1.0, 0.96, 0.88]), np.array([0.94, 0.98, 1.04])
_FLOOR_LIGHT, _BRIGHTEST_BETWEEN = 0.44, 0.52
_LAMP_SPACING_M = 5.5
# Lower than the fittings, as if the light had bounced: from up there it would only graze the ceiling.
_BELOW_CEILING_M = 0.8


def open_plans(house: House) -> list[list[Room]]:
    """The rooms, in groups that open sides join. A group shares its lamps, or its light would change at a line."""
    groups = [[room] for room in house.rooms]
    for opening in house.openings:
        if opening.kind == "open":
            first, second = (next(g for g in groups if house.rooms[room] in g) for room in opening.rooms)
            if first is not second:
                first += second
                groups.remove(second)
    return groups


def lamps_for(house: House, rooms: Sequence[Room]) -> tuple[Lamp, ...]:
    """Warm lamps spread over the floor, and daylight from the widest window."""
    storey, ids = house.storeys[rooms[0].floor], {room.id for room in rooms}
    plan = shapely.union_all([shapely.Polygon(room.corners) for room in rooms])
    x0, y0, x1, y1 = plan.bounds
    x, y = np.meshgrid(np.arange(x0 + 0.2, x1, 0.4), np.arange(y0 + 0.2, y1, 0.4))
    floor = np.stack([x, y, np.full_like(x, storey.z)], axis=-1)[shapely.contains_xy(plan, x, y)]

    lamps = []
    windows = [opening for opening in house.openings if opening.kind == "window" and opening.rooms[0] in ids]
    if windows and plan.area > 0.6 * plan.envelope.area:
        pose = max(windows, key=lambda window: window.width_m).pose
        outside = (pose.x - 0.5 * np.sin(pose.heading), pose.y - 0.5 * np.cos(pose.heading), pose.z + 1.8)
        lamps.append(_lamp(np.array(outside), _DAYLIGHT * 0.8, 4.0))
    count = min(MAX_LAMPS - len(lamps), max(1, round((x1 - x0 + y1 - y0 - 3) / _LAMP_SPACING_M)))
    for middle in _spread(floor, count):
        lamps.append(_lamp(middle + np.array([0, 0, storey.ceiling_height_m - _BELOW_CEILING_M]), _WARM, 4.0))
    gain = _FLOOR_LIGHT / light_on(floor, np.array([0.0, 0.0, 1.0]), lamps).mean()
    return tuple(_lamp(np.array(lamp.position), np.multiply(lamp.colour, gain), lamp.reach_m) for lamp in lamps)


def light_on(points: Floats, normal: Floats, lamps: Sequence[Lamp]) -> Floats:
    """How much light the lamps give each point, as a renderer works it out, averaged over the three colours."""
    light = np.zeros(len(points))
    for lamp in lamps:
        towards = lamp.position - points
        distance = np.linalg.norm(towards, axis=1) + 1e-9
        light += np.mean(lamp.colour) * (0.5 + 0.5 * towards @ normal / distance) / (1 + (distance / lamp.reach_m) ** 2)
    return light


def lamps_between(point: Floats, *sides: Sequence[Lamp]) -> tuple[Lamp, ...]:
    """The nearest lamps of each side, for what stands between rooms and would be too bright in all of their light."""
    kept = [
        lamp
        for lamps in dict.fromkeys(map(tuple, sides))
        for lamp in sorted(lamps, key=lambda lamp: np.linalg.norm(np.subtract(lamp.position, point)))[:2]
    ]
    brightest = max(light_on(point[None], normal, kept)[0] for normal in (*np.eye(3), *-np.eye(3)))
    gain = min(1, _BRIGHTEST_BETWEEN / brightest)
    return tuple(replace(lamp, colour=_triple(np.multiply(lamp.colour, gain))) for lamp in kept)


def _lamp(position: Floats, colour: Floats, reach_m: float) -> Lamp:
    return Lamp(_triple(position), _triple(colour), reach_m)


def _triple(values: Floats) -> tuple[float, float, float]:
    first, second, third = values.tolist()
    return first, second, third


def _spread(points: Floats, count: int) -> Floats:
    """The middles of `count` clusters, by Lloyd's method from points along the longer side."""
    order = np.argsort(points[:, np.ptp(points, axis=0).argmax()], kind="stable")
    middles = points[order[(2 * np.arange(count) + 1) * len(points) // (2 * count)]]
    for _ in range(8):
        nearest = np.linalg.norm(points[:, None] - middles, axis=2).argmin(axis=1)
        middles = np.array([points[nearest == index].mean(axis=0) for index in np.unique(nearest)])
    return middles
