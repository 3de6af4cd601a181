"""Telling whether two people mean the same place, since some are confidently wrong."""

import math

from askway.geometry import Floats, Pose
from askway.language.streets import StreetDirections
from askway.mapping.streets import way

_BLOCK_M, _SAME_PLACE_M, _WORTH_CHECKING_M = 39.0, 32.0, 30.0
_MOST_CHECKS, _ASTRAY_M = 3, 8.0


class Opinions:
    """Where each full set of directions ends, by dead reckoning."""

    def __init__(self) -> None:
        self._ends: list[Floats] = []
        self._followed: Floats | None = None
        self._is_confirmed = False
        self._checks = 0

    @property
    def is_torn(self) -> bool:
        return not self._is_confirmed and self._followed is not None and self._ends[-1] is not self._followed

    def wants_another(self, here: Floats) -> bool:
        """Near the end, walking there is as good a check as any."""
        is_far = self._followed is not None and math.dist(self._followed, here) > _WORTH_CHECKING_M
        return is_far and not self._is_confirmed and self._checks < _MOST_CHECKS

    def is_better(self, directions: StreetDirections, pose: Pose, *, has_none: bool) -> bool:
        """Whether to follow these instead. With one against one, the old ones stand until a third person decides."""
        self._checks = 0 if has_none else self._checks + 1
        if not directions.legs:
            return False
        end = _end_of(directions, pose)
        if directions.vague:
            # Someone who owns up to what they do not know is believed in what they do say.
            is_against = (
                self._followed is not None and not self._is_confirmed and _leads_away(pose, end, self._followed)
            )
            self._followed = None if has_none or is_against else self._followed
            return has_none or is_against
        agrees = any(math.dist(end, other) < _SAME_PLACE_M for other in self._ends)
        confirms = self._followed is not None and math.dist(end, self._followed) < _SAME_PLACE_M
        self._checks -= not (agrees or has_none) and len(self._ends) == 1
        self._ends.append(end)
        if agrees or has_none:
            self._followed, self._is_confirmed = end, agrees
        # Finding its feet anew is a risk, which is not worth taking for the same way again.
        return has_none or (agrees and not confirms)


def _leads_away(pose: Pose, stop: Floats, end: Floats) -> bool:
    return math.dist(stop, end) > math.dist(pose.position[:2], end) + _ASTRAY_M


def _end_of(directions: StreetDirections, pose: Pose) -> Floats:
    end, heading = pose.position[:2], pose.heading
    for number, leg in enumerate(directions.legs):
        heading += leg.turn_rad or 0.0
        is_part = (number == len(directions.legs) - 1 and not directions.vague) or (
            number == 0 and not directions.from_corner
        )
        blocks = (leg.crosses or leg.skips or 0) + (0.5 if is_part else 1)
        end = end + (leg.distance_m or blocks * _BLOCK_M) * way(heading)
    return end
