"""The four value maps. Each gives every cell of the known floor a value from 0 to 1.

Distances are walks over that floor, so that nothing is near through a wall or a ceiling.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from askway.agents.instructnav._decision import Act, Hunch
from askway.agents.instructnav._views import Views
from askway.geometry import Floats, Ints, wrap_angle
from askway.language import is_kind
from askway.mapping.metric import Instance, SemanticMap

_TURNS_RAD = {"move forward": 0.0, "turn right": math.pi / 2, "turn around": math.pi, "turn left": -math.pi / 2}
_SECTOR_RAD, _SECTOR_M = math.radians(40), (1.5, 2.5)
_AMPLE_M2 = 5.0
_DOORS = ("door", "doorway")
_PAST_A_DOOR_M = (0.6, 1.4)
_OWN_DOORS_M = 4.0
_BESIDE_M, _LANDMARK_M = 1.0, 1.5
_FRESH_M = 1.5
_MOST_INSTANCES = 8


@dataclass(frozen=True, slots=True, eq=False)
class ValueMaps:
    action: Floats
    semantic: Floats
    trajectory: Floats
    intuition: Floats

    @property
    def by_name(self) -> dict[str, Floats]:
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @property
    def total(self) -> Floats:
        return self.action + self.semantic + self.trajectory + self.intuition


def action_map(views: Views, act: Act) -> Floats:
    space = views.space
    values = np.zeros(len(space.ground.points))
    if act == "explore":
        # A scrap of floor behind a sofa is worth less than the way into a room.
        values[space.frontiers.cells] = np.sqrt(np.minimum(space.frontiers.unseen_m2 / _AMPLE_M2, 1.0))
    elif act in _TURNS_RAD:
        cells = views.in_sight
        is_that_way = np.abs(wrap_angle(views.bearings_rad[cells] - _TURNS_RAD[act])) < _SECTOR_RAD
        values[cells[is_that_way & _between(space.walk_m[cells], _SECTOR_M)]] = 1
    elif act in ("enter", "exit"):
        values[_past_doors(space, nearest_only=act == "exit")] = 1
    return values


def semantic_map(space: SemanticMap, instances: Sequence[Instance]) -> Floats:
    nearest = sorted(instances, key=lambda each: math.dist(each.middle, space.pose.position))[:_MOST_INSTANCES]
    beside = [space.beside(each, _BESIDE_M)[0] for each in nearest]
    return near(space, np.concatenate([np.empty(0, np.intp), *beside]), _LANDMARK_M)


def trajectory_map(space: SemanticMap) -> Floats:
    """It stops rising, or else the far end of the house would always be best."""
    return 1 - near(space, space.ground.cells_near(space.trodden)[0], _FRESH_M)


def intuition_map(views: Views, hunch: Hunch | None) -> Floats:
    if hunch is None or hunch.view is None:
        return np.zeros(len(views.space.ground.points))
    values: Floats = 1.0 * ((views.of_cell == hunch.view) & (views.space.walk_m <= (hunch.within_m or math.inf)))
    return values


def near(space: SemanticMap, cells: Ints, radius_m: float) -> Floats:
    """1 on the cells, and falling to 0 at `radius_m` from them."""
    if not len(cells):
        return np.zeros(len(space.ground.points))
    values: Floats = np.maximum(1 - space.ground.walk_from(cells, limit_m=radius_m)[0] / radius_m, 0)
    return values


def _past_doors(space: SemanticMap, *, nearest_only: bool) -> Ints:
    """The floor just through each door or, where that is still unseen, as far through as is known."""
    sills = [
        np.append(each.middle[:2], each.points[:, 2].min())
        for each in space.instances
        if any(is_kind(each.name, kind) for kind in _DOORS)
    ]
    if not sills:
        return np.empty(0, np.intp)
    doors, _ = space.ground.cells_near(np.array(sills))
    if nearest_only:
        doors = doors[space.walk_m[doors] <= space.walk_m[doors].min() + _OWN_DOORS_M]
    from_door_m, door = space.ground.walk_from(doors, limit_m=_PAST_A_DOOR_M[1])
    cells = np.flatnonzero(np.isfinite(from_door_m))
    further_m = space.walk_m[cells] - space.walk_m[door[cells]]
    is_through = further_m > 0.8 * from_door_m[cells]
    past: Ints = cells[is_through & (_between(further_m, _PAST_A_DOOR_M) | space.ground.frontier[cells])]
    return past


def _between(values: Floats, bounds: tuple[float, float]) -> np.ndarray:
    return (bounds[0] <= values) & (values <= bounds[1])
