"""Which street to try when there are no directions to follow."""

import math

import numpy as np

from askway.geometry import Floats
from askway.mapping.streets._layout import Axis, Junction

_HALF_STREET_M, _SAME_STREET_M = 18.0, 14.0
_AGAIN_M, _BACK_M, _STRAIGHT_M, _STEADY_M = 30.0, 30.0, 12.0, 8.0


class Roaming:
    """It keeps near `focus`, where the goal is likeliest to be, and to streets that it has not walked."""

    def __init__(self) -> None:
        self.focus: Floats = np.zeros(2)
        self._taken: list[Floats] = []

    def take(self, street: Axis, along_m: float = 0.0) -> None:
        """Note the stretch that begins this far along an axis."""
        self._taken.append(street.at(along_m + _HALF_STREET_M))

    def leave(self, street: Axis, junction: Floats) -> None:
        self.take(street, street.along_m(junction) - 2 * _HALF_STREET_M)

    def arm(self, junction: Junction, came_by: Axis, meant: Axis | None, *, expects_turn: bool) -> float:
        """`meant` is the arm that it chose a moment ago, which it keeps to unless another is clearly better."""

        def cost_m(arm: float) -> float:
            street, onward = Axis(junction.middle, arm).at(_HALF_STREET_M), math.cos(arm - came_by.heading)
            walks = sum(math.dist(street, each) < _SAME_STREET_M for each in self._taken)
            is_meant = meant is not None and math.cos(arm - meant.heading) > 0.9
            turning_m = _BACK_M * (onward < -0.8) + _STRAIGHT_M * (expects_turn and onward > 0.8)
            return math.dist(street, self.focus) + _AGAIN_M * walks + turning_m - _STEADY_M * is_meant

        return min(junction.arms, key=cost_m, default=came_by.heading)
