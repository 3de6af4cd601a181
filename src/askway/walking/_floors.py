"""Outlines of the walkable floor, storey by storey, for maps."""

from dataclasses import dataclass, field

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import NDArray

from askway.walking._nodes import Grid

_BIN_M = 0.1
_STOREY_M = 1.8
_SMALLEST_STOREY_M2 = 4.0
_SUNKEN_M = 0.6


@dataclass(frozen=True, slots=True)
class Floor:
    """Where the body's middle can be on one storey. Stairs belong to the storey below, up to their last steps.

    Attributes:
        z: The height of most of it.
        shape: Its plan, true to about a cell. Buffer it by the body's radius to reach the walls.
    """

    z: float
    shape: shapely.MultiPolygon = field(repr=False)


def outline_floors(grid: Grid, numbers: NDArray[np.intp]) -> tuple[Floor, ...]:
    heights = grid.nodes["z"][numbers]
    levels = _levels(heights, _SMALLEST_STOREY_M2 / grid.cell_m**2)
    storeys = np.searchsorted(np.array(levels[1:]) - _SUNKEN_M, heights)
    return tuple(
        Floor(round(z + grid.origin.item(2), 3), _shape(grid, numbers[storeys == storey]))
        for storey, z in enumerate(levels)
    )


def _levels(heights: NDArray[np.float32], least: float) -> list[float]:
    """The heights at which there is most floor, at least a storey apart."""
    filled, counts = np.unique(np.rint(heights / _BIN_M), return_counts=True)
    totals = np.array([counts[np.abs(filled - step) <= 1].sum() for step in filled])
    levels: list[float] = []
    for index in np.argsort(-totals, kind="stable"):
        z = filled[index] * _BIN_M
        if not levels or (totals[index] >= least and min(abs(z - level) for level in levels) >= _STOREY_M):
            levels.append(float(np.median(heights[np.abs(heights - z) <= 1.6 * _BIN_M])))
    return sorted(levels)


def _shape(grid: Grid, numbers: NDArray[np.intp]) -> shapely.MultiPolygon:
    x, y = grid.nodes["x"][numbers], grid.nodes["y"][numbers]
    starts = np.flatnonzero(np.append(True, (np.diff(y) != 0) | (np.diff(x) > 1)))
    ends = np.append(starts[1:], len(x)) - 1
    runs = shapely.box(x[starts] - 0.5, y[starts] - 0.5, x[ends] + 0.5, y[ends] + 0.5)
    plan = shapely.transform(shapely.union_all(runs).simplify(0.9), lambda xy: xy * grid.cell_m + grid.origin[:2])
    return shapely.MultiPolygon(list(shapely.get_parts(plan)))
