"""ETPNav's controller: turn to the next position, walk straight, and try other headings when that fails."""

import math
from collections import deque

import numpy as np

from askway.core import Move, Observation, Step
from askway.geometry import Floats, Pose, heading_of, wrap_angle

_PROBES_RAD = tuple(math.radians(each) for each in (30, -30, 60, -60, 90, -90))
_STUCK_M, _SPARE_STEPS = 0.03, 4


class Controller:
    def __init__(self) -> None:
        self._route: deque[Floats] = deque()
        self._pushed_from: Floats | None = None
        self._failures, self._steps_left = 0, math.inf

    def follow(self, route: Floats) -> None:
        self._route, self._steps_left = deque(route), math.inf

    def step(self, observation: Observation) -> Step | None:
        """The next discrete step, or None at the end. A position that it cannot get to is given up."""
        pose, body = observation.odometry, observation.body
        assert body is not None
        self._note_outcome(observation)
        while self._route:
            offset = pose.sees(self._route[0])
            if not self._failures:
                # It aims again after each step, but not while it probes.
                self._aim_rad = pose.heading + heading_of(offset)
            self._steps_left = min(self._steps_left, math.hypot(*offset[:2]) / body.forward_m + _SPARE_STEPS)
            if (
                math.hypot(*offset[:2]) > 0.6 * body.forward_m
                and self._steps_left > 0
                and self._failures <= len(_PROBES_RAD)
            ):
                turn_rad = wrap_angle(self._aim_rad + (0, *_PROBES_RAD)[self._failures] - pose.heading)
                if abs(turn_rad) > 0.6 * body.turn_rad:
                    return Step.RIGHT if turn_rad > 0 else Step.LEFT
                self._pushed_from, self._steps_left = pose.position, self._steps_left - (not self._failures)
                return Step.FORWARD
            self._route.popleft()
            self._failures, self._steps_left = 0, math.inf
        return None

    def move(self, observation: Observation, most_m: float) -> Move:
        """One second's move. A body that cannot go sideways first turns, and any other turns as it goes."""
        pose, body = observation.odometry, observation.body
        assert body is not None and body.pace is not None
        self._note_outcome(observation)
        offset = pose.sees(self._route[0])
        if not self._failures:
            self._aim_rad = pose.heading + heading_of(offset)
        turn_rad = wrap_angle(self._aim_rad + (0, *_PROBES_RAD)[self._failures % (1 + len(_PROBES_RAD))] - pose.heading)
        if not body.pace.sideways and abs(turn_rad) > body.turn_rad / 2:
            return body.pace.limit(Move(turn_rad=turn_rad))
        self._pushed_from, length_m = pose.position, min(math.hypot(*offset[:2]), most_m, body.pace.speed_m_s)
        return body.pace.limit(Move(length_m * math.cos(turn_rad), length_m * math.sin(turn_rad), turn_rad))

    def ahead(self, pose: Pose, lengths_m: Floats) -> Floats:
        """The x and y after each length along the route, which carries straight on past its end."""
        corners = np.array([pose.position, *self._route])[:, :2]
        last = corners[-1] - corners[max(len(corners) - 2, 0)]
        corners = np.vstack([corners, corners[-1] + last * lengths_m.max() / max(math.hypot(*last), 1e-6)])
        along_m = np.cumsum(np.linalg.norm(np.diff(corners, axis=0, prepend=corners[:1]), axis=1))
        return np.column_stack([np.interp(lengths_m, along_m, each) for each in corners.T])

    def _note_outcome(self, observation: Observation) -> None:
        if self._pushed_from is not None:
            is_stuck = observation.collided and math.dist(self._pushed_from, observation.odometry.position) < _STUCK_M
            self._failures, self._pushed_from = (self._failures + 1) * is_stuck, None
