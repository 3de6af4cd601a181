"""Which street to take: by the directions while they fit, and else so as to see the most."""

import math
from dataclasses import replace

import numpy as np

from askway.geometry import Floats, Pose, wrap_angle
from askway.language.streets import StreetDirections, StreetLeg
from askway.mapping.streets._ground import StreetGround
from askway.mapping.streets._layout import Axis, Junction, junction_beside, nearest_street, next_junction, refitted
from askway.mapping.streets._sightings import Sightings
from askway.mapping.streets._turning import Progress, side_arm, street_named_on, turn_evidence

_CORNER_M, _SAID_CORNER_M = 8.0, 11.0
_PAST_JUNCTION_M, _SHORTEST_STREET_M, _SIGHT_M, _JUDGED_M = 7.5, 16.0, 22.0, 10.0
_STRAIGHT_DEG = 42.0
_AIM_M = 15.0


class Course:
    """The street that the agent is on, the junction ahead of it, and the arm that it means to leave by.

    Attributes:
        is_lost: Whether the directions have run out, or stopped fitting.
        focus: Where the goal is most likely to be near, once it is lost.
    """

    def __init__(self, ground: StreetGround, sightings: Sightings) -> None:
        self._ground, self._sightings = ground, sightings
        self.directions, self.is_lost = StreetDirections(), True
        self.axis: Axis | None = None
        self.onward: Axis | None = None
        self.focus: Floats = np.zeros(2)
        self._junction: Junction | None = None
        self._from_m, self._turns, self._progress = 0.0, False, Progress()
        self._taken: list[Floats] = []

    @property
    def is_on_last_leg(self) -> bool:
        return self._progress.leg >= len(self.directions.legs) - 1

    @property
    def last_street(self) -> Axis | None:
        """The street of the directions' last leg, once the agent is on it or about to turn into it."""
        is_next = self._turns and self._progress.leg == len(self.directions.legs) - 2
        return self.axis if self.is_on_last_leg else self.onward if is_next else None

    def follow(self, directions: StreetDirections, pose: Pose) -> None:
        """Take up directions that were given here."""
        here, turn_rad = pose.position[:2], directions.legs[0].turn_rad if directions.legs else None
        self.directions, self.is_lost, self._progress, self.focus = directions, not directions.legs, Progress(), here
        heading = pose.heading + (turn_rad or 0.0)
        corner = junction_beside(self._ground, here, _SAID_CORNER_M if directions.from_corner else _CORNER_M)
        if corner and (arm := self._first_arm(corner, heading, is_told=turn_rad is not None)) is not None:
            self._enter(Axis(corner.middle, arm))
        else:
            self.axis, self._from_m = nearest_street(self._ground, here, heading), 2.0
        self._junction = self.onward = None

    def update(self, pose: Pose) -> None:
        here = pose.position[:2]
        if self.onward and self.onward.along_m(here) > _PAST_JUNCTION_M and abs(self.onward.right_m(here)) < 9:
            self._pass_junction(self.onward)
        if self.axis is None or (self.is_lost and not self._is_beside(here)):
            self.axis, self._from_m = nearest_street(self._ground, here, pose.heading), 2.0
            self._junction = self.onward = None
        if self.axis is None:
            return
        along_m = self.axis.along_m(here)
        end_m = self.axis.along_m(self._junction.middle) - 5 if self._junction else math.inf
        start_m = 6.0 if self._from_m == _SHORTEST_STREET_M else -6.0
        self.axis = refitted(self._ground, self.axis, max(start_m, along_m - 14), min(end_m, max(along_m, 0) + 16))
        found = next_junction(self._ground, self.axis, max(self._from_m - 2, along_m - 12), along_m + _SIGHT_M)
        self._junction = found or self._junction
        if not self.is_lost and self.is_on_last_leg and self._has_gone_too_far(along_m):
            self._give_up(here)
        self._turns = False
        if self._junction:
            is_close = self.axis.along_m(self._junction.middle) - along_m < _JUDGED_M
            arm = None if self.is_lost else self._arm_as_told(self._junction, is_close)
            self.onward = Axis(self._junction.middle, self._arm_to_explore(self._junction) if arm is None else arm)

    def aim(self, here: Floats) -> tuple[Axis, float] | None:
        """A street and a distance along it to make for."""
        if self.axis is None:
            return None
        if self.onward and self.axis.along_m(self.onward.origin) - self.axis.along_m(here) < _AIM_M:
            return self.onward, _PAST_JUNCTION_M + 5
        return self.axis, max(self.axis.along_m(here), 0) + _AIM_M

    def _first_arm(self, corner: Junction, heading: float, *, is_told: bool) -> float | None:
        street = self.directions.legs[0].street if self.directions.legs else ""

        def misfit(arm: float) -> float:
            named = street_named_on(Axis(corner.middle, arm), street, self._sightings)
            return abs(wrap_angle(arm - heading)) * (1 if is_told else 0.3) - 0.5 * named

        return min(corner.arms, key=misfit, default=None)

    def _is_beside(self, here: Floats) -> bool:
        streets = [axis for axis in (self.axis, self.onward) if axis]
        return any(abs(axis.right_m(here)) < 12 and axis.along_m(here) > -14 for axis in streets)

    def _enter(self, axis: Axis) -> None:
        self.axis, self._from_m, self._junction, self.onward = axis, _SHORTEST_STREET_M, None, None
        self._taken.append(axis.at(18))

    def _pass_junction(self, onward: Axis) -> None:
        assert self.axis is not None and self._junction is not None
        done = self._progress
        if self._turns:
            self._progress = Progress(leg=done.leg + 1)
        else:
            upcoming = self.directions.legs[done.leg + 1 :]
            has_turning = bool(upcoming) and side_arm(self._junction, self.axis, upcoming[0]) is not None
            walked_m = done.walked_m + self.axis.along_m(onward.origin)
            self._progress = replace(
                done, crossed=done.crossed + 1, skipped=done.skipped + has_turning, walked_m=walked_m
            )
        self._enter(onward)

    def _has_gone_too_far(self, along_m: float) -> bool:
        leg, walked_m = self.directions.legs[-1], self._progress.walked_m + along_m
        return leg.distance_m is not None and walked_m > 1.25 * leg.distance_m + 10

    def _give_up(self, where: Floats) -> None:
        self.is_lost, self.focus = True, where

    def _arm_as_told(self, junction: Junction, is_close: bool) -> float | None:
        """The agent is lost only once it is close enough to have seen all the arms."""
        assert self.axis is not None
        legs, done = self.directions.legs, self._progress
        straight = junction.arm_towards(self.axis.heading, _STRAIGHT_DEG)
        bend = [arm for arm in junction.arms if abs(wrap_angle(arm - self.axis.heading)) < math.radians(140)]
        onward = bend[0] if straight is None and len(bend) == 1 else straight
        length_m = done.walked_m + self.axis.along_m(junction.middle)
        if self.is_on_last_leg:
            if onward is not None and _goes_beyond(legs[-1], done, length_m, is_vague=self.directions.vague):
                return onward
        else:
            turn = side_arm(junction, self.axis, legs[done.leg + 1])
            if turn is not None:
                evidence = turn_evidence(
                    legs[done.leg], legs[done.leg + 1], done, length_m, Axis(junction.middle, turn), self._sightings
                )
                if straight is None or evidence - 3 * legs[done.leg].to_end > 0:
                    self._turns = True
                    return turn
            if onward is not None and done.crossed < 4:
                return onward
        if is_close:
            self._give_up(junction.middle)
        return self.axis.heading if straight is None else straight

    def _arm_to_explore(self, junction: Junction) -> float:
        assert self.axis is not None

        def cost_m(arm: float) -> float:
            street = Axis(junction.middle, arm).at(18)
            walks = sum(math.dist(street, each) < 14 for each in self._taken)
            is_back = self.axis is not None and math.cos(arm - self.axis.heading) < -0.8
            is_same = self.onward is not None and math.cos(arm - self.onward.heading) > 0.9
            return math.dist(street, self.focus) + 30 * walks + 30 * is_back - 8 * is_same

        return min(junction.arms, key=cost_m, default=self.axis.heading)


def _goes_beyond(leg: StreetLeg, done: Progress, length_m: float, *, is_vague: bool) -> bool:
    """Whether the last leg carries on past the junction that comes `length_m` into it."""
    if leg.crosses is not None:
        return done.crossed < leg.crosses
    if leg.distance_m is not None:
        return leg.distance_m > length_m + (16 if is_vague else -3)
    return leg.to_end or (not is_vague and done.crossed < 1)
