"""Where the known floor ends, and how much might be seen from there."""

from dataclasses import dataclass

import numpy as np

from askway.geometry import Floats, Ints
from askway.mapping.metric._ground import Ground
from askway.mapping.metric._metric_map import MetricMap

_PATCH_M = 0.4
_LOOKED_WITHIN_M = 0.5
_LEAST_M2 = 0.15
# Treads above the eye cannot be seen, so a flight looks like a dead end until it is walked.
_NEW_LEVEL_M = 0.45
_NEW_LEVEL_M2 = 8.0


@dataclass(frozen=True, slots=True)
class Frontiers:
    """One cell for each short stretch of the edge, with the area of unknown floor that it looks out on."""

    cells: Ints
    unseen_m2: Floats


def find_frontiers(metric: MetricMap, ground: Ground, trodden: Floats, looked_at: Floats) -> Frontiers:
    levels_m = np.unique(trodden[:, 2].round(1))
    heights_m, height_of_cell = np.unique(ground.points[:, 2], return_inverse=True)
    is_new_level = (np.abs(heights_m[:, None] - levels_m).min(axis=1) > _NEW_LEVEL_M)[height_of_cell]
    cells = np.flatnonzero((ground.frontier | is_new_level) & ground.fits)
    cells = cells[np.argsort(-ground.clearance_m[cells], kind="stable")]
    patches = np.floor(ground.points[cells] / _PATCH_M).astype(np.int64) @ (1 << 40, 1 << 20, 1)
    cells = cells[np.unique(patches, return_index=True)[1]]
    if len(looked_at):
        cells = cells[np.linalg.norm(ground.points[cells, None] - looked_at, axis=2).min(axis=1) > _LOOKED_WITHIN_M]
    unseen_m2 = np.maximum(metric.unseen_m2(ground.points[cells]), _NEW_LEVEL_M2 * is_new_level[cells])
    return Frontiers(cells[unseen_m2 >= _LEAST_M2], unseen_m2[unseen_m2 >= _LEAST_M2])
