"""A town's people and cars, as one thing that can be reset, stepped and looked at."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from askway.core import InputError
from askway.geometry import Floats
from askway.worlds._dice import Dice
from askway.worlds.town._grid import CELL_M, Surface, TownGrid
from askway.worlds.town._moment import PERSON_RADIUS_M, Moment, Resident
from askway.worlds.town._town import Point, Town
from askway.worlds.town.life._forces import SIGHT_M
from askway.worlds.town.life._lanes import lay_lanes, line_up, room_for_cars
from askway.worlds.town.life._paths import Paths
from askway.worlds.town.life._people import People
from askway.worlds.town.life._spots import Spots
from askway.worlds.town.life._state import COMING_OUT, STEP_S, VISITOR, Crowd, Ground, Traffic, crossings_of
from askway.worlds.town.life._stepping import advance
from askway.worlds.town.life._vectors import Points

_STEPS_PER_DECISION, _WARMING_STEPS = 10, 40
_PAVEMENT_EACH_M2 = 10.0
_TALK_S, _POINT_S = 2.5, 1.5
_NOWHERE = complex(math.inf)


@dataclass(frozen=True, slots=True)
class Visitor:
    """The robot at the start of a step, and the velocity that it has during it."""

    position: Point
    velocity: Point
    radius_m: float


class Life:
    """The same seed and the same calls give the same life. Until it is reset, it is noon with seed 0.

    Raises:
        InputError: If there is no room for the people or the cars, or a shop cannot be reached.
    """

    def __init__(self, town: Town, grid: TownGrid, residents: Sequence[Resident], *, cars: int) -> None:
        most_people = int((grid.surface == Surface.PAVEMENT).sum() * CELL_M**2 / _PAVEMENT_EACH_M2)
        if len(residents) > most_people:
            raise InputError(
                f"{town.name} has room for {most_people} people, not {len(residents)}. Have fewer, or raise town_size."
            )
        self._town, self._grid, self._residents, self._car_count = town, grid, tuple(residents), cars
        self._links, self._marks = lay_lanes(town, crossings_of(town))
        most_cars = room_for_cars(self._links)
        if not 0 <= cars <= most_cars:
            raise InputError(
                f"{town.name} has room for 0 to {most_cars} cars, not {cars}. Have fewer, or raise town_size."
            )
        self._paths = Paths(town, grid)
        self._spots = Spots(town, self._paths)
        if residents and not self._spots.suiting("home"):
            raise InputError(f"{town.name} has no room for people: there is no home that they can reach.")
        self._ground = Ground(complex(*grid.origin), grid.surface, grid.crossing, grid.clearance_m)
        self._cells = np.full([int(side * CELL_M / SIGHT_M) + 2 for side in grid.surface.shape], -1, np.int32)
        self._visitor = np.zeros(1, VISITOR)
        self.reset(seed=0, hour=12.0)

    def reset(self, *, seed: int, hour: float, visitor: Point | None = None) -> None:
        """Put everybody where their schedule has them at that hour, and nobody within 1 m of the visitor."""
        if not 0 <= hour <= 24:
            raise InputError(f"The hour is from 0 to 24, not {hour}.")
        kept_clear = _NOWHERE if visitor is None else _point(visitor)
        self._start_s, self._steps = hour * 3600.0, -_WARMING_STEPS
        self._people = people = People(self._paths, self._spots, self._residents, Dice("people", seed))
        people.scatter(self._start_s, kept_clear)
        self._crowd = Crowd(people.table, people.routes, self._cells, self._paths.nodes, people.spots)
        cars = line_up(self._links, self._marks, self._car_count, Dice("cars", seed), kept_clear)
        self._traffic, self._crossings = Traffic(cars, self._links, self._marks), crossings_of(self._town)
        # A few unseen seconds bring everybody up to speed.
        self._advance(_WARMING_STEPS, None if visitor is None else Visitor(visitor, (0.0, 0.0), 1.0))

    def step(self, visitor: Visitor | None = None) -> None:
        """Let `STEP_S` pass."""
        self._advance(1, visitor)

    def run(self, seconds: float) -> None:
        """Do as many steps as that takes, without a visitor."""
        if not 0 <= seconds < math.inf:
            raise InputError(f"A town cannot run for {seconds} seconds.")
        self._advance(round(seconds / STEP_S), None)

    def moment(self) -> Moment:
        people, cars = self._people.table, self._traffic.cars
        return Moment(
            clock_s=self._clock_s,
            people=_poses(people["at"], people["heading"]),
            people_velocity=people["velocity"].copy().view(np.float64).reshape(-1, 2),
            is_out=people["stage"] > COMING_OUT,
            motions=people["motion"].copy(),
            last_motions=people["last_motion"].copy(),
            motion_s=people["motion_s"].copy(),
            walked_m=people["walked_m"].copy(),
            cars=_poses(cars["at"], np.arctan2(cars["facing"].real, cars["facing"].imag)),
            car_speeds=cars["speed"].copy(),
        )

    def accost(self, person: int, facing: Point, *, pointing_heading: float | None = None) -> None:
        """Have someone stop for 4 s, turn to a point and talk, and then point. A sitter stays as they are."""
        if not (0 <= person < len(self._residents) and self._people.table["stage"][person] > COMING_OUT):
            raise InputError(f"Person {person} is not out, so they cannot be spoken to.")
        if pointing_heading is not None and not math.isfinite(pointing_heading):
            raise InputError(f"Nobody can point at a heading of {pointing_heading}.")
        row = self._people.table[person]
        way = _point(facing) - row["at"]
        row["talk_heading"], row["point_heading"] = math.atan2(way.real, way.imag), pointing_heading or 0.0
        row["point_s"] = 0.0 if pointing_heading is None else _POINT_S
        row["talk_s"], row["velocity"] = _TALK_S + _POINT_S - row["point_s"], 0

    def bring(self, person: int, position: Point) -> None:
        """Stand a resident on a free spot of pavement for 6 s."""
        at, cell = _point(position), self._grid.cells(position)
        if person not in range(len(self._residents)):
            raise InputError(f"{self._town.name} has {len(self._residents)} residents, so there is no person {person}.")
        if self._grid.surface[cell] != Surface.PAVEMENT or self._grid.clearance_m[cell] < PERSON_RADIUS_M:
            raise InputError(f"Nobody can stand at ({at.real:.1f}, {at.imag:.1f}): it is not free pavement.")
        self._people.bring(person, at, self._clock_s)

    @property
    def _clock_s(self) -> float:
        return self._start_s + self._steps * STEP_S

    def _advance(self, steps: int, visitor: Visitor | None) -> None:
        at = _NOWHERE if visitor is None else _point(visitor.position)
        self._visitor[0] = (
            (0, 0, 0, False) if visitor is None else (at, _point(visitor.velocity), visitor.radius_m, True)
        )
        last = self._steps + steps
        while self._steps < last:
            if self._steps % _STEPS_PER_DECISION == 0:
                self._people.decide(self._clock_s, at)
            end = min(last, (self._steps // _STEPS_PER_DECISION + 1) * _STEPS_PER_DECISION)
            state = self._crowd, self._ground, self._traffic, self._crossings, self._visitor
            advance(*state, self._start_s, self._steps, end)
            self._steps = end


def _point(pair: Point) -> complex:
    if not cmath.isfinite(point := complex(pair[0], pair[1])):
        raise InputError(f"An x and a y must be finite, not {pair}.")
    return point


def _poses(points: Points, headings: Floats) -> Floats:
    poses = np.empty((len(points), 3))
    poses[:, 0], poses[:, 1], poses[:, 2] = points.real, points.imag, headings
    return poses
