"""Which street to take: by the directions while they fit, and else so as to see the most."""

import math

import numpy as np

from askway.geometry import Floats, Pose, wrap_angle
from askway.language.streets import StreetDirections, StreetLeg
from askway.mapping.streets._ground import StreetGround
from askway.mapping.streets._layout import (
    HALF_ROAD_M,
    STRAIGHT_DEG,
    Axis,
    Junction,
    next_junction,
    refitted,
    street_fit,
)
from askway.mapping.streets._roaming import Roaming
from askway.mapping.streets._sightings import Sightings
from askway.mapping.streets._starting import first_street
from askway.mapping.streets._turning import Progress, has_lights, side_arm, street_named_on, turn_evidence

_FRESH_LOOKS = (0, 2, 5)
_BLOCK_M, _STREET_SIDE_M = 35.0, 10.0
_PAST_JUNCTION_M, _SHORTEST_STREET_M, _SIGHT_M, _JUDGED_M = 7.5, 16.0, 22.0, 10.0
_LOOKED_M, _AIM_M = 2.5, 15.0


class Course:
    """The street that the agent is on, the junction ahead of it, and the arm that it means to leave by.

    Attributes:
        is_lost: Whether the directions have run out, or stopped fitting.
    """

    def __init__(self, ground: StreetGround, sightings: Sightings) -> None:
        self._ground, self._sightings = ground, sightings
        self.directions, self.is_lost = StreetDirections(), True
        self.axis: Axis | None = None
        self.onward: Axis | None = None
        self.roaming = Roaming()
        self._junction: Junction | None = None
        self._from_m, self._turns, self._progress = 0.0, False, Progress()
        self._told_at, self._looks, self._walked_m = Pose(), 0, 0.0

    @property
    def is_on_last_leg(self) -> bool:
        return self._progress.leg >= len(self.directions.legs) - 1

    @property
    def last_street(self) -> Axis | None:
        """The street of the directions' last leg, once the agent is on it or about to turn into it."""
        is_next = self._turns and self._progress.leg == len(self.directions.legs) - 2
        return self.axis if self.is_on_last_leg else self.onward if is_next else None

    @property
    def is_in_doubt(self) -> bool:
        """Whether the street has another name than was said, or lacks all that it should have had by now."""
        if self.is_lost or self.axis is None:
            return False
        leg = self.directions.legs[self._progress.leg]
        is_overdue = self._walked_m > 0.8 * (leg.distance_m or _BLOCK_M * (1 + (leg.crosses or 0)))
        is_bare = bool(leg.passes) and not any(
            thing.is_like(mark) for mark in leg.passes for thing in self._sightings.things
        )
        behind_m = 6.0 if self._from_m == _SHORTEST_STREET_M else -20.0
        return street_named_on(self.axis, leg.street, self._sightings, (behind_m, 30.0)) < 0 or (is_overdue and is_bare)

    def side_to_walk(self, street: Axis) -> int:
        """1 for its right pavement and -1 for its left, on the stretch where the goal is. Before that, 0."""
        if self.is_lost or street not in (self.last_street, self.onward if self.is_on_last_leg else None):
            return 0
        crossed = self._progress.crossed + (street is self.onward) if self.is_on_last_leg else 0
        is_last = crossed >= (self.directions.legs[-1].crosses or 0)
        return {"left": -1, "right": 1, None: 0}[self.directions.side if is_last else None]

    def leads_to(self, point: Floats) -> bool:
        """Whether this is on the last street, and far enough along it."""
        if self.is_lost or (street := self.last_street) is None:
            return False
        leg, before_m = self.directions.legs[-1], self._progress.walked_m if self.is_on_last_leg else 0.0
        least_m = max(0.6 * (leg.distance_m or 0), _SHORTEST_STREET_M * (leg.crosses or 0)) - 12
        is_beside = self.directions.vague or abs(street.right_m(point)) < _STREET_SIDE_M
        return is_beside and before_m + street.along_m(point) > least_m

    def follow(self, directions: StreetDirections, pose: Pose) -> None:
        """Take up directions that were given here."""
        self.directions, self.is_lost, self._progress = directions, not directions.legs, Progress()
        self.roaming.focus, self._told_at, self._looks = pose.position[:2], pose, 0

    def update(self, pose: Pose) -> None:
        here = pose.position[:2]
        # The first steps show more of the place where the directions were given.
        if self._looks in _FRESH_LOOKS and self._progress == Progress():
            self._set_out(self.directions, self._told_at)
        if self.onward and self.onward.along_m(here) > _PAST_JUNCTION_M and abs(self.onward.right_m(here)) < 9:
            self._pass_junction(self.onward)
        if self.axis is None or (self.is_lost and not self._is_beside(here)) or self._is_no_street(here):
            self.is_lost |= self._looks > max(_FRESH_LOOKS)
            if self.is_lost:
                self._set_out(StreetDirections(), pose)
        self._looks += 1
        if self.axis is None:
            return
        along_m = self.axis.along_m(here)
        self._walked_m = self._progress.walked_m + along_m
        end_m = self.axis.along_m(self._junction.middle) - 5 if self._junction else math.inf
        start_m = 6.0 if self._from_m == _SHORTEST_STREET_M else -13.0
        self.axis = refitted(self._ground, self.axis, max(start_m, along_m - 14), min(end_m, max(along_m, 0) + 16))
        found = next_junction(self._ground, self.axis, max(self._from_m - 2, along_m - 12), along_m + _SIGHT_M)
        self._junction = found or self._junction
        if not self.is_lost and self.is_on_last_leg and self._has_gone_too_far():
            self._give_up(here)
        self._turns = False
        if self._junction:
            arm = None if self.is_lost else self._arm_as_told(self._junction, self._has_seen(self._junction, here))
            if arm is None:
                # What vague directions leave out begins with a turn.
                arm = self.roaming.arm(self._junction, self.axis, self.onward, expects_turn=self.directions.vague)
            self.onward = Axis(self._junction.middle, arm)

    def aim(self, here: Floats) -> tuple[Axis, float] | None:
        """A street and a distance along it to make for."""
        if self.axis is None:
            return None
        if self.onward and self.axis.along_m(self.onward.origin) - self.axis.along_m(here) < _AIM_M:
            is_open = self._junction is not None and self._junction.arm_towards(self.onward.heading, 20) is not None
            return self.onward, _PAST_JUNCTION_M + 5 if is_open else HALF_ROAD_M + 2
        return self.axis, max(self.axis.along_m(here), 0) + _AIM_M

    def lose_the_way(self, pose: Pose) -> None:
        """Give up the directions, and begin again from the street that is here."""
        self.is_lost = True
        for street in filter(None, (self.axis, self.onward)):
            self.roaming.take(street)
        self._set_out(StreetDirections(), pose)

    def _set_out(self, directions: StreetDirections, pose: Pose) -> None:
        self.axis, is_from_junction = first_street(self._ground, self._sightings, directions, pose)
        self._from_m, self._junction, self.onward = _SHORTEST_STREET_M if is_from_junction else 2.0, None, None

    def _is_no_street(self, here: Floats) -> bool:
        if self.axis is None or self._junction is not None:
            return False
        beside, headings = self.axis.at([max(self.axis.along_m(here), 0)]), self.axis.heading + np.radians([-15, 0, 15])
        return bool(street_fit(self._ground, beside, headings, 0, 8).max() < -0.5)

    def _is_beside(self, here: Floats) -> bool:
        streets = [axis for axis in (self.axis, self.onward) if axis]
        return any(abs(axis.right_m(here)) < 12 and axis.along_m(here) > -14 for axis in streets)

    def _pass_junction(self, onward: Axis) -> None:
        assert self.axis is not None and self._junction is not None
        done = self._progress
        if self._turns:
            self._progress, self.roaming.focus = Progress(leg=done.leg + 1), onward.origin
        else:
            upcoming = self.directions.legs[done.leg + 1 :]
            has_turning = bool(upcoming) and side_arm(self._junction, self.axis, upcoming[0]) is not None
            walked_m = done.walked_m + self.axis.along_m(onward.origin)
            lights = done.lights + has_lights(onward.origin, self._sightings)
            self._progress = Progress(done.leg, done.crossed + 1, done.skipped + has_turning, lights, walked_m)
        self.roaming.take(onward)
        self.roaming.leave(self.axis, onward.origin)
        self.axis, self._from_m, self._junction, self.onward = onward, _SHORTEST_STREET_M, None, None

    def _has_seen(self, junction: Junction, here: Floats) -> bool:
        """Whether it is near enough to judge a junction. The shop at the end of the last leg may face it."""
        assert self.axis is not None
        along_m = self.axis.along_m(junction.middle)
        if not self.is_on_last_leg or self.directions.vague:
            return along_m - self.axis.along_m(here) < _JUDGED_M
        if self.directions.legs[-1].to_end and junction.arm_towards(self.axis.heading, STRAIGHT_DEG) is None:
            return math.dist(here, self.axis.at(along_m + HALF_ROAD_M + 2)) < _LOOKED_M + 1
        return along_m - self.axis.along_m(here) < _LOOKED_M

    def _has_gone_too_far(self) -> bool:
        leg = self.directions.legs[-1]
        return leg.distance_m is not None and self._walked_m > 1.25 * leg.distance_m + 10

    def _give_up(self, where: Floats) -> None:
        """Directions that were exact went wrong at some turn, so the search goes back to the last."""
        self.is_lost, self.roaming.focus = True, where if self.directions.vague else self.roaming.focus

    def _arm_as_told(self, junction: Junction, is_close: bool) -> float | None:
        """The agent is lost only once it is close enough to have seen all the arms."""
        assert self.axis is not None
        legs, done = self.directions.legs, self._progress
        straight = junction.arm_towards(self.axis.heading, STRAIGHT_DEG)
        bend = [arm for arm in junction.arms if abs(wrap_angle(arm - self.axis.heading)) < math.radians(140)]
        onward = bend[0] if straight is None and len(bend) == 1 else straight
        length_m = done.walked_m + self.axis.along_m(junction.middle)
        if self.is_on_last_leg:
            onward = straight if legs[-1].to_end else onward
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


def _goes_beyond(leg: StreetLeg, done: Progress, length_m: float, *, is_vague: bool) -> bool:
    """Whether the last leg carries on past the junction that comes `length_m` into it."""
    if leg.crosses is not None:
        return done.crossed < leg.crosses
    if leg.distance_m is not None:
        return leg.distance_m > length_m + (16 if is_vague else -3)
    # "Somewhere along there" may be a block or two away.
    is_open = is_vague and not (leg.to_lights or leg.until or leg.until_street or leg.skips is not None)
    return leg.to_end or done.crossed < max(len(leg.over), 2 * is_open)
