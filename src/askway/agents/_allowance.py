"""How many more questions an agent may ask, and where."""

import math

from askway.core import Observation
from askway.geometry import Floats

# A few steps on, the guide would only say the same again.
_NEW_SPOT_M = 0.7


class Allowance:
    def __init__(self, max_questions: int) -> None:
        self._left = max_questions
        self._asked_at: Floats | None = None

    @property
    def is_untouched(self) -> bool:
        return self._asked_at is None

    def permits(self, observation: Observation, *, in_the_same_spot: bool = False) -> bool:
        moved_m = math.inf if self._asked_at is None else math.dist(self._asked_at, observation.odometry.position)
        return observation.can_ask and self._left > 0 and (in_the_same_spot or moved_m >= _NEW_SPOT_M)

    def spend(self, observation: Observation) -> None:
        self._left, self._asked_at = self._left - 1, observation.odometry.position
