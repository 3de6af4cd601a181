"""Getting to a place in 3D, one step or turn at a time."""

import math

import numpy as np

from askway.agents.scout._looking import LookAround
from askway.agents.scout._seeing import Seeing
from askway.core import Body, Observation, Step
from askway.geometry import heading_of, wrap_angle
from askway.mapping.metric import SurveyMap

_STRIDE_M = 1.0
_RESURVEY_STEPS = 7
_ARRIVED_M = 0.3
_LOOK_FROM_M = 0.6
_LOOK_AHEAD_M = np.arange(1, 11) * 0.1
_TURNING_COST = 0.25
_STEPS_A_TRIP = 45
_PATIENCE_STEPS = 30


class WalkingController:
    """Walks down the slope of effort to a spot, and hands back the choice of place after each metre or so."""

    def __init__(self, body: Body) -> None:
        self.places = SurveyMap(body)
        self._body, self._seeing = body, Seeing()
        self._first_look: LookAround | None = LookAround()
        self._first_turn: Step | None = None
        self._walking = False
        self._steps = self._steps_in_place = 0
        self._spot = np.zeros(3)

    def observe(self, observation: Observation) -> None:
        self.places.observe(self._seeing.labelled(observation))
        self._pose, self._collided = observation.odometry, observation.collided
        self._steps += 1
        self._steps_in_place += 1
        if math.dist(self._spot, self._pose.position) > 2 * self._body.forward_m:
            self._spot, self._steps_in_place = self._pose.position, 0
        if self._first_look is not None:
            self._first_turn = self._first_look.turn(observation)
            self._first_look = self._first_look if self._first_turn else None
            self._steps_in_place = 0

    def carry_on(self) -> Step | None:
        if self._first_turn or not self._walking:
            return self._first_turn
        if math.dist(self._set_off_from, self._pose.position) >= _STRIDE_M or self._steps >= 2 * _RESURVEY_STEPS:
            return None
        if self._collided or self._steps == _RESURVEY_STEPS:
            self.places.resurvey()
            self._aim()
        return self._next_step()

    def take_stock(self, *, pin: bool) -> None:
        if pin:
            self.places.pin(self._pose.position)
            self._steps_in_place = 0
        self.places.redraw()

    def go_to(self, place: int) -> Step | None:
        self._target = self.places.ground.points[self.places.goals[place]]
        self._to_look = not self.places.visited[place]
        self._set_off_from, self._steps, self._walking = self._pose.position, 0, True
        self._aim()
        step = self._next_step()
        # Having looked, it turns once more, so that the next choice is made on the new map.
        return step or (Step.RIGHT if self._to_look else None)

    def trips_left(self, observation: Observation) -> int:
        return min(observation.decisions_left - 1, max(observation.decisions_left // _STEPS_A_TRIP, 1))

    def _aim(self) -> None:
        ground = self.places.ground
        self._effort_m, _ = ground.effort_from(ground.cells_near(self._target[None])[0])

    def _next_step(self) -> Step | None:
        offset = self._target - self._pose.position
        (cell,), _ = self.places.ground.cells_near(self._pose.position[None])
        near_m = _LOOK_FROM_M if self._to_look else _ARRIVED_M
        is_there = math.hypot(*offset[:2]) < near_m and self._effort_m[cell] < 8 * near_m
        is_stuck = self._steps_in_place > _PATIENCE_STEPS
        if not (is_there or is_stuck):
            return self._towards(self._best_turn_rad(self._effort_m[cell])) or Step.FORWARD
        turn = self._towards(wrap_angle(heading_of(offset) - self._pose.heading), within_rad=0.5)
        if self._to_look and turn and not is_stuck:
            return turn
        if self._to_look:
            self.places.give_up_on(self._target)
            self._steps_in_place = 0
        self._walking = False
        return None

    def _best_turn_rad(self, effort_here_m: float) -> float:
        """Of the headings that whole turns can give, the one along which effort falls fastest."""
        ground, body = self.places.ground, self._body
        half = round(math.pi / body.turn_rad)
        turns_rad = np.arange(1 - half, half + 1) * body.turn_rad
        headings = self._pose.heading + turns_rad
        directions = np.column_stack([np.sin(headings), np.cos(headings), np.zeros(len(headings))])
        cells, off_m = ground.cells_near(self._pose.position + directions[:, None] * _LOOK_AHEAD_M[:, None])
        level_off_m = np.linalg.norm(
            (ground.points[cells] - self._pose.position - directions[:, None] * _LOOK_AHEAD_M[:, None])[..., :2], axis=2
        )
        is_open = (level_off_m < 0.08) & (ground.fits[cells] | (_LOOK_AHEAD_M < 0.15)) & (off_m < 0.2)
        reachable = np.logical_and.accumulate(is_open, axis=1) & (body.forward_m <= _LOOK_AHEAD_M)
        gains = np.where(reachable, (effort_here_m - self._effort_m[cells]) / (_LOOK_AHEAD_M + 0.5), -np.inf).max(
            axis=1
        )
        if not np.isfinite(gains).any():
            gains = effort_here_m - self._effort_m[cells[:, 1]] - 10 * level_off_m[:, 1]
        scale = max(float(gains.max()), 0.1)
        return float(turns_rad[np.argmax(gains / scale - _TURNING_COST * np.abs(turns_rad))])

    def _towards(self, turn_rad: float, within_rad: float = 1e-6) -> Step | None:
        return None if abs(turn_rad) <= within_rad else Step.RIGHT if turn_rad > 0 else Step.LEFT
