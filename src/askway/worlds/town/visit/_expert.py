"""The privileged robot: A* over the true map, and social forces among the true people."""

import math

import numpy as np
from numpy.typing import NDArray

from askway.core import Action, Body, Pace, Stop
from askway.geometry import Floats, Pose
from askway.mapping.streets import Movers, pursued, safe_move
from askway.worlds.town._moment import PERSON_RADIUS_M, Moment
from askway.worlds.town._town import CAR_SIZE_M, Point, Town
from askway.worlds.town.visit._walks import Walks

_THERE_M, _CLOSE_ENOUGH_M = 0.5, 1.4
_PUSH_M_S, _PUSH_RANGE_M, _FORESIGHT_S, _BEHIND_SHARE = 0.9, 0.45, 1.0, 0.2
_STANDING_M_S, _SWERVE_M = 0.2, 0.35
_BRAKING_M_S2 = 3.0
_PATIENCE_S, _BACKING_S = 3.5, 2.5


class Expert:
    """It keeps to pavements and crossings, waits for green, and never steps out before a car that cannot stop."""

    def __init__(self, town: Town, walks: Walks, body: Body, goal: Point, within_m: float) -> None:
        self._town, self._walks, self._body, self._goal, self._within_m = town, walks, body, np.array(goal), within_m
        self._free_at_s, self._back_until_s = math.inf, 0.0

    def act(self, pose: Pose, moment: Moment) -> Action:
        here, grid = pose.position[:2], self._walks.grid
        is_near = moment.is_out & (np.linalg.norm(moment.people[:, :2] - here, axis=1) < 8)
        people, velocities = moment.people[is_near, :2], moment.people_velocity[is_near]
        is_taken = (np.linalg.norm(people - self._goal, axis=1) < 1).any()
        if np.linalg.norm(self._goal - here) < min(_CLOSE_ENOUGH_M if is_taken else _THERE_M, self._within_m):
            return Stop()
        path = self._walks.roomy(here, self._goal, people[np.linalg.norm(velocities, axis=1) < _STANDING_M_S])
        if not len(path):
            return Stop()
        # The last entry is that of all ground that is no crossing. One that has been begun is finished.
        is_open = np.ones(len(self._town.crossings) + 1, bool)
        for number in set(grid.crossing[grid.cells(path[:20])].tolist()) - {-1, int(grid.crossing[grid.cells(here)])}:
            is_open[number] = self._may_cross(number, moment)

        def is_clear(points: Floats) -> NDArray[np.bool_]:
            is_clear: NDArray[np.bool_] = is_open[grid.crossing[grid.cells(points)]]
            return is_clear & self._walks.is_lawful(points)

        wish = pursued(path[np.logical_and.accumulate(is_open[grid.crossing[grid.cells(path)]])], here, is_clear)
        if np.linalg.norm(wish) > 1:
            wish *= min(1.0, (self._body.pace or Pace()).speed_m_s / float(np.linalg.norm(wish)))
            wish += self._social_force(here - people, wish - velocities, wish)
        movers = _movers(people, velocities, moment, here)
        move = safe_move(pose, self._body, wish, is_clear, movers)
        is_held_up = np.linalg.norm(wish) > 1 and not (move.forward_m or move.right_m) and abs(move.turn_rad) < 0.5
        if not is_held_up:
            self._free_at_s = moment.clock_s
        elif moment.clock_s - self._free_at_s > _PATIENCE_S:
            # A car that waits for the robot may be what the robot waits for.
            self._back_until_s = moment.clock_s + _BACKING_S
        if moment.clock_s < self._back_until_s:
            self._free_at_s = moment.clock_s
            return safe_move(pose, self._body, -wish, is_clear, movers)
        return move

    def _social_force(self, offsets: Floats, closing: Floats, wish: Floats) -> Floats:
        """Each person pushes from where they will be nearest, and less if they are behind."""
        soon_s = (-(offsets * closing).sum(axis=1) / ((closing**2).sum(axis=1) + 1e-6)).clip(0, _FORESIGHT_S)
        away = offsets + closing * soon_s[:, None]
        apart_m = np.linalg.norm(away, axis=1).clip(1e-3)
        pushes = _PUSH_M_S * np.exp((self._body.radius_m + PERSON_RADIUS_M - apart_m).clip(max=0) / _PUSH_RANGE_M)
        force: Floats = (pushes * np.where(offsets @ wish > 0, _BEHIND_SHARE, 1) / apart_m) @ away
        return force

    def _may_cross(self, number: int, moment: Moment) -> bool:
        crossing, cars = self._town.crossings[number], moment.cars
        offsets = np.array(crossing.middle) - cars[:, :2]
        is_coming = offsets[:, 0] * np.sin(cars[:, 2]) + offsets[:, 1] * np.cos(cars[:, 2]) > 0
        needs_m = moment.car_speeds**2 / (2 * _BRAKING_M_S2) + CAR_SIZE_M[1]
        cannot_stop = is_coming & (moment.car_speeds > 1) & (np.linalg.norm(offsets, axis=1) < needs_m)
        return crossing.may_walk(moment.clock_s) and not cannot_stop.any()


def _movers(people: Floats, velocities: Floats, moment: Moment, here: Floats) -> Movers:
    is_near = np.linalg.norm(moment.cars[:, :2] - here, axis=1) < 14
    cars, speeds = moment.cars[is_near], moment.car_speeds[is_near]
    ways = np.column_stack([np.sin(cars[:, 2]), np.cos(cars[:, 2])])
    circles = [cars[:, :2] + along_m * ways for along_m in (-1.5, -0.5, 0.5, 1.5)]
    radii_m = np.concatenate([np.full(len(people), PERSON_RADIUS_M), np.full(4 * len(cars), 1.1)])
    return Movers(
        np.vstack([people, *circles]), np.vstack([velocities, *[ways * speeds[:, None]] * 4]), radii_m, _SWERVE_M
    )
