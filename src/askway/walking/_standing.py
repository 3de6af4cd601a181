"""Where on the grid a point in the world stands."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from askway.core import InputError
from askway.geometry import Floats
from askway.walking._islands import SMALLEST_FLOOR_M2
from askway.walking._motion import advance, height_at, locate, nearest_node
from askway.walking._nodes import Grid

SNAP_M = 0.5
_HINT_M = 5.0


class Stand(NamedTuple):
    """A place where the body fits: in cells, with its anchor, and in the world."""

    x: float
    y: float
    anchor: int
    position: Floats


def stand(grid: Grid, point: ArrayLike, within_m: float = SNAP_M) -> Stand:
    """The floor straight above or below a point or, failing that, the nearest place beside it."""
    position = np.array(point, dtype=float)
    if position.shape != (3,) or not math.isfinite(sum(position.tolist())):
        raise InputError(f"a position must be three finite numbers, not {point!r}")
    x, y, z = grid.to_cells(position)
    anchor = locate(grid.nodes, grid.first, grid.radius, x, y, z, within_m)
    if anchor >= 0:
        position[2] = round(height_at(grid.nodes, anchor, x, y) + grid.origin.item(2), 5)
        return Stand(x, y, anchor, position)
    anchor = nearest_node(grid.nodes, grid.first, grid.cell_m, x, y, z, within_m, False)
    if anchor < 0:
        raise InputError(_off_the_floor(grid, position, within_m))
    near_x, near_y = float(grid.nodes["x"][anchor]), float(grid.nodes["y"][anchor])
    anchor, x, y, z, _ = advance(grid.nodes, grid.radius, anchor, near_x, near_y, x - near_x, y - near_y, True)
    return Stand(x, y, anchor, grid.to_world(np.array([x, y, z])))


def _off_the_floor(grid: Grid, position: Floats, within_m: float) -> str:
    x, y, z = grid.to_cells(position)
    fault = f"{_spell(position)} is off the floor: there is nowhere to stand within {within_m:g} m"
    if nearest_node(grid.nodes, grid.first, grid.cell_m, x, y, z, grid.climb_m, True) >= 0:
        fault += f", as it is on or in furniture, or on a cut-off patch of under {SMALLEST_FLOOR_M2:g} square metres"
    nearest = nearest_node(grid.nodes, grid.first, grid.cell_m, x, y, z, _HINT_M, False)
    if nearest >= 0:
        return (
            f"{fault}. The nearest place is {_spell(grid.positions(np.array([nearest]))[0])}; give the feet's height."
        )
    floor = grid.positions(np.flatnonzero(grid.nodes["island"] >= 0))
    return (
        f"{fault}. The floor lies between {_spell(floor.min(axis=0))} and {_spell(floor.max(axis=0))}; "
        "check the scene's up axis and scale."
    )


def _spell(position: Floats) -> str:
    return "({:z.2f}, {:z.2f}, {:z.2f})".format(*position)
