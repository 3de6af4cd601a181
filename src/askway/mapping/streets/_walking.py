"""Getting somewhere on the agent's own map: by footways and crossings, on green, and clear of traffic."""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import distance_transform_edt, maximum_filter

from askway.core import Body, Move
from askway.geometry import Floats, Ints, Pose
from askway.mapping.metric import cheapest_cells
from askway.mapping.streets._ground import StreetGround
from askway.mapping.streets._layout import HALF_ROAD_M, Axis
from askway.mapping.streets._projecting import CELL_M, CROSSING, FOOTWAY, ROAD, UNKNOWN
from askway.mapping.streets._sightings import Sightings
from askway.mapping.streets._stepping import pursued, safe_move

_REACH = 112
_PRICES = {UNKNOWN: 2.0, FOOTWAY: 1.0, CROSSING: 1.1, ROAD: 9.0}
_CRAMPED_PRICE, _CROWDED_PRICE = 0.7, 6.0
_MARGIN_M, _ROOM_M, _PAVEMENT_M = 0.3, 0.4, 3.6
_OWN_LIGHT_M, _CAR_NOTICE_S = 6.0, 2.0


class Stroll:
    """One step's view of the ground within 28 m, with a price on each cell."""

    def __init__(self, ground: StreetGround, sightings: Sightings, pose: Pose, body: Body) -> None:
        self._ground, self._sightings, self._pose, self._body = ground, sightings, pose, body
        self._here = pose.position[:2]
        self._corner: Ints = np.array(ground.cells(self._here)) - _REACH
        window = tuple(slice(start, start + 2 * _REACH) for start in self._corner)
        self._kinds = ground.kinds[window]
        self._clearance_m = distance_transform_edt(~ground.is_blocked[window]) * CELL_M
        # An agent that is too near something already may go anywhere that is no nearer.
        self._least_m = min(body.radius_m + _MARGIN_M, max(float(self._clearance_m[_REACH, _REACH]), CELL_M))
        self._prices = np.array([_PRICES[kind] for kind in sorted(_PRICES)])[self._kinds]

    def expect(self, street: Axis) -> None:
        """Take what is unseen along a street to be road, so that it is no short cut."""
        cells = np.argwhere(self._kinds == UNKNOWN)
        along_m, across_m = self._on(street, cells)
        self._prices[*cells[(along_m > 7) & (across_m < HALF_ROAD_M)].T] = _PRICES[ROAD]

    def along(self, street: Axis, along_m: float, side: int) -> Move | None:
        """Towards a point of a street: on its right pavement if `side` is 1, its left if -1, and either if 0."""
        if along_m < HALF_ROAD_M + _PAVEMENT_M:
            return self.to(street.at(along_m))
        if side:
            return self.to(street.at(along_m, side * (HALF_ROAD_M + 0.6 * _PAVEMENT_M)))
        # With the line across the road made cheap, the planner chooses the pavement.
        across = np.array([street.at(along_m, right_m) for right_m in np.arange(-4.5, 4.6, CELL_M / 2)])
        self._prices[self._cells(across)] = 1.0
        return self.to(street.at(along_m), short_of_m=5.0)

    def to(self, goal: Floats, *, short_of_m: float = 0.0) -> Move | None:
        """None if there is no way."""
        is_cramped = (self._clearance_m < self._least_m + _ROOM_M) | maximum_filter(self._kinds == ROAD, 3)
        prices = self._prices + _CRAMPED_PRICE * is_cramped
        prices[self._clearance_m < self._least_m] = np.inf
        standing = [each.position for each in self._sightings.people if math.hypot(*each.velocity) < 0.4]
        parked = [at for car in self._sightings.cars if math.hypot(*car.velocity) < 1 for at in car.outline]
        for x, y in zip(*self._cells(np.reshape([*standing, *parked], (-1, 2))), strict=True):
            around = prices[max(x - 3, 0) : x + 4, max(y - 3, 0) : y + 4]
            around[:] = around.clip(_CROWDED_PRICE)
        cells = cheapest_cells(prices, (_REACH, _REACH), self._open_cell(goal, prices))
        if not len(cells):
            return None
        path = self._ground.middles(cells + self._corner)
        kinds = self._kinds[*cells.T]
        count = max(1, len(path) - int(short_of_m / CELL_M))
        return self._step(path[:count], kinds[:count])

    def crosses_road(self, point: Floats) -> bool:
        line = self._here + np.linspace(0, 1, 30)[:, None] * (point - self._here)
        return bool(np.isin(self._kinds[self._cells(line)], (ROAD, CROSSING)).sum() > 2)

    def _step(self, path: Floats, kinds: NDArray[np.uint8]) -> Move:
        is_traffic = np.isin(kinds, (ROAD, CROSSING))
        allowed = {UNKNOWN, FOOTWAY, *kinds[:20].tolist()}
        if not is_traffic[0] and is_traffic[:20].any():
            kerb = int(is_traffic.argmax())
            over = path[kerb : kerb + int(np.argmin(np.append(is_traffic[kerb:], False)))]
            if self._must_wait(over):
                path, allowed = path[: max(kerb - 2, 1)], {UNKNOWN, FOOTWAY}
        is_allowed = np.isin(np.arange(len(_PRICES)), list(allowed))

        def is_clear(points: Floats) -> NDArray[np.bool_]:
            cells = self._cells(points)
            is_clear: NDArray[np.bool_] = (self._clearance_m[cells] >= self._least_m) & is_allowed[self._kinds[cells]]
            return is_clear

        wish = pursued(path, self._here, is_clear) if len(path) > 1 else np.zeros(2)
        return safe_move(self._pose, self._body, wish, is_clear, self._sightings.movers(self._here))

    def _must_wait(self, over: Floats) -> bool:
        middle = over[len(over) // 2]
        lights = [is_green for at, is_green in self._sightings.walk_lights if math.dist(at, middle) < _OWN_LIGHT_M]
        if lights and not any(lights):
            return True
        for car in self._sightings.cars:
            if math.hypot(*car.velocity) > 2:
                track = car.position + np.linspace(0, _CAR_NOTICE_S, 12)[:, None] * car.velocity
                if np.linalg.norm(track[1:, None] - over[:16], axis=2).min() < 2.5:
                    return True
        return False

    def _cells(self, points: Floats) -> tuple[Ints, Ints]:
        xs, ys = self._ground.cells(points)
        return (xs - self._corner[0]).clip(0, 2 * _REACH - 1), (ys - self._corner[1]).clip(0, 2 * _REACH - 1)

    def _open_cell(self, point: Floats, prices: Floats) -> tuple[int, int]:
        """The nearest, and by choice one that has been seen: the unseen side of a wall is as near as its front."""
        near = (np.mgrid[-8:9, -8:9].reshape(2, -1).T + self._cells(point)).clip(0, 2 * _REACH - 1)
        off_m = np.linalg.norm(self._ground.middles(near + self._corner) - point, axis=1)
        x, y = near[(off_m + 2 * (self._kinds[*near.T] == UNKNOWN) + 9 * np.isinf(prices[*near.T])).argmin()].tolist()
        return x, y

    def _on(self, street: Axis, cells: Ints) -> tuple[Floats, Floats]:
        offsets, (sin, cos) = self._ground.middles(cells + self._corner) - street.origin, street.at(1) - street.origin
        return offsets @ (sin, cos), np.abs(offsets @ (cos, -sin))
