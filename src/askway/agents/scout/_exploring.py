"""Where scout looks next for an object in 3D."""

import math
from collections.abc import Sequence

import numpy as np

from askway.agents._leads import frontier_worth_m, perches
from askway.geometry import wrap_angle
from askway.mapping.metric import Instance, SemanticMap, Trip

_PERCH_M = 14.0
_INSPECT_FROM_M = 0.8
_ABOUT_TURN_M = 1.0


class Explorer:
    """Weighs each frontier, and each piece of furniture that may hold the object, against the walk to it."""

    def __init__(self) -> None:
        self._inspected: set[Instance] = set()

    def __call__(self, space: SemanticMap, sought: Sequence[str]) -> Trip | None:
        cells, best_m, trip_to = space.frontiers.cells, -math.inf, None
        if len(cells):
            offsets = space.ground.points[cells] - space.pose.position
            turns_rad = np.abs(wrap_angle(np.arctan2(offsets[:, 0], offsets[:, 1]) - space.pose.heading))
            gains_m = frontier_worth_m(space, sought) - space.effort_m[cells] - _ABOUT_TURN_M * turns_rad / math.pi
            best_m, trip_to = float(gains_m.max()), int(cells[gains_m.argmax()])
        chosen = None
        for perch in perches(space, sought):
            if perch not in self._inspected and len(near := space.beside(perch, _INSPECT_FROM_M)[0]):
                cell = int(near[space.effort_m[near].argmin()])
                if (gain_m := _PERCH_M - space.effort_m[cell]) > best_m:
                    best_m, trip_to, chosen = gain_m, cell, perch
        if trip_to is None:
            return None
        if chosen is None:
            return Trip(space, trip_to, to_look=True)
        self._inspected.add(chosen)
        return Trip(space, trip_to, to_look=False, facing=chosen.middle)
