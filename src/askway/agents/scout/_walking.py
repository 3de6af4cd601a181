"""Getting to a place in 3D, one step or turn at a time."""

import math

import numpy as np

from askway.agents._looking import LookAround
from askway.agents._seeing import Seeing
from askway.core import Body, Observation, Step
from askway.geometry import heading_of, wrap_angle
from askway.mapping.metric import MetricMap, SurveyMap, step_downhill, turn_towards

_STRIDE_M = 1.0
_RESURVEY_STEPS = 7
_ARRIVED_M = 0.3
_LOOK_FROM_M = 0.6
_STEPS_A_TRIP = 45
_PATIENCE_STEPS = 30


class WalkingController:
    """Walks down the slope of effort to a spot, and hands back the choice of place after each metre or so."""

    def __init__(self, body: Body, metric: MetricMap | None = None) -> None:
        """With a `metric` map, its keeper also labels the observations."""
        self.places = SurveyMap(body, metric)
        self._body, self._seeing = body, None if metric else Seeing()
        self._first_look: LookAround | None = LookAround()
        self._first_turn: Step | None = None
        self._walking = False
        self._steps = self._steps_in_place = 0
        self._spot = np.zeros(3)

    def observe(self, observation: Observation) -> None:
        self.places.observe(self._seeing.labelled(observation) if self._seeing else observation)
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
            return step_downhill(self.places.ground, self._effort_m, self._pose, self._body)
        turn = turn_towards(wrap_angle(heading_of(offset) - self._pose.heading), within_rad=0.5)
        if self._to_look and turn and not is_stuck:
            return turn
        if self._to_look:
            self.places.give_up_on(self._target)
            self._steps_in_place = 0
        self._walking = False
        return None
