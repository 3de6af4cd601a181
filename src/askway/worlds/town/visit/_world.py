"""One robot's visit to a living town."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Literal

import numpy as np

from askway.core import Action, GoTo, Listener, Move, Observation, Pace, RuleError, Sight, Step, Stop, Trajectory, Visit
from askway.geometry import Floats, Pose, wrap_angle
from askway.language.streets import read_street_directions
from askway.worlds._eyes import CameraSight, Eyes
from askway.worlds._rig import Noise, Rig
from askway.worlds._wheels import Wheels, as_move, noise_streams, offset_of
from askway.worlds.town._grid import CELL_M, Surface
from askway.worlds.town._moment import PERSON_RADIUS_M, Conditions, Moment
from askway.worlds.town._town import CAR_SIZE_M, Point
from askway.worlds.town.life import STEP_S, Visitor
from askway.worlds.town.scene import rained_on
from askway.worlds.town.visit._approach import Approach
from askway.worlds.town.visit._expert import Expert
from askway.worlds.town.visit._host import Host

SPEAKING_RANGE_M = 4.0
_TICKS = round(1 / STEP_S)
_NO_NOISE = Noise()


@dataclass(frozen=True, slots=True, kw_only=True)
class Occasion:
    """How a visit begins. With the robot's moves and questions, it decides all that happens.

    Attributes:
        informer: The resident who stands at `informer_at`, and has just given the first directions.
        seed: Decides where the others and the cars are.
    """

    start: Pose
    hour: float
    conditions: Conditions
    informer: int
    informer_at: Point
    seed: int


class TownWorld:
    """A `World` in which each move takes a second, and hitting a person or a car ends the episode.

    Args:
        sight: What the agent's cameras give. With None they give nothing, which is enough to replay a visit.
        goal: Where the expert heads, and `within_m` how near it must get.
        seed: Decides the noise.
        is_alone: Whether the informer goes about their day, so that the robot must first find someone.
    """

    def __init__(
        self,
        host: Host,
        occasion: Occasion,
        rig: Rig,
        *,
        sight: CameraSight | None,
        goal: Point,
        within_m: float,
        noise: Noise = _NO_NOISE,
        seed: int = 0,
        is_alone: bool = False,
    ) -> None:
        self._goal, self._is_alone = goal, is_alone
        self._host, self._occasion, self.rig, self._noise, self._seed = host, occasion, rig, noise, seed
        self._new_expert = partial(Expert, host.town, host.walks, rig.body, goal, within_m)
        self._view = host.view(occasion.hour) if sight else None
        self._eyes = sight and self._view and Eyes(self._view.renderer, sight, self._view.detector(occasion.conditions))
        self._begin()

    @property
    def path(self) -> Sequence[Visit]:
        """A visit for the start, and one for each second."""
        return self._path

    @property
    def ended(self) -> bool:
        return self._path[-1].hit is not None

    def reset(self) -> Observation:
        self._begin()
        return self._observe()

    def step(self, move: GoTo | Step | Move) -> Observation:
        here, pace = self._path[-1].pose, self.rig.body.pace or Pace()
        actual = pace.limit(self._wheels.actual(pace.limit(as_move(move, self.rig.body))))
        offset = np.array(offset_of(here, actual))
        share = self._free_share(here, offset, self.rig.body.radius_m)
        x, y = (here.position[:2] + share * offset).tolist()
        self._go(Pose(x, y, heading=wrap_angle(here.heading + actual.turn_rad)), collided=share < 1)
        self._wheels.reckon(here, self._path[-1].pose)
        return self._observe()

    def meets_wall(self, start: Pose, offset: Floats) -> bool:
        """Whether a straight move is surely impossible. It allows for the grid, by which a graze is judged."""
        return self._free_share(start, offset, max(self.rig.body.radius_m - CELL_M, 0.01)) < 1

    def listener(self) -> Listener | None:
        """The nearest person within speaking range, with no shop front in between."""
        grid, here, people = self._host.grid, self._path[-1].pose.position[:2], self.moment.people
        is_indoors = grid.surface[grid.cells(np.vstack([here, people[:, :2]]))] == Surface.INDOORS
        can_hear = self.moment.is_out & (is_indoors[1:] == is_indoors[0])
        apart_m = np.where(can_hear, np.linalg.norm(people[:, :2] - here, axis=1), np.inf)
        if apart_m.min() > SPEAKING_RANGE_M:
            return None
        x, y, heading = people[number := int(apart_m.argmin())].tolist()
        return Listener(number, self._host.residents[number].profile, Pose(x, y, heading=heading))

    def accost(self, answer: str) -> None:
        """They point the way that they say to set out, right or wrong, so the gesture tells no more than the words."""
        if (listener := self.listener()) is None:
            raise RuleError(f"nobody is within {SPEAKING_RANGE_M:g} m to be asked at step {len(self._path) - 1}")
        pose = self._path[-1].pose
        turn_rad = next((leg.turn_rad for leg in read_street_directions(answer).legs), None)
        pointing = None if turn_rad is None else pose.heading + turn_rad
        self._host.life.accost(listener.number, (pose.x, pose.y), pointing_heading=pointing)
        self._approach.note(listener.number)

    def expert(self) -> Action:
        return self._expert.act(self._path[-1].pose, self.moment)

    def approach(self) -> Action:
        """The expert's next move towards someone who has not been asked, or `Stop` once they would hear."""
        if (listener := self.listener()) and self._approach.is_stranger(listener.number):
            return Stop()
        return self._approach.move(self._path[-1].pose, self.moment)

    def object_named(self, key: str) -> str:
        raise RuleError(f"no object has the key {key!r}, as labels carry none in a town; use Stop()")

    def visit_at(self, place: int) -> Visit:
        junctions = self._host.town.map.junctions
        if place not in range(len(junctions)):
            raise RuleError(f"{place!r} is not a place of the atlas, which has {len(junctions)}")
        return Visit(Pose(*junctions[place].tolist()))

    def replay(self, trajectory: Trajectory) -> list[Moment]:
        """Live through a visit again, up to its first hit. `path` then holds the visit, with that hit."""
        self._begin()
        moments, asked = [self.moment], {turn.decision: turn.answer for turn in trajectory.dialog}
        for decision, visit in enumerate([*trajectory.path[1:], None]):
            if self.ended:
                break
            if decision in asked:
                self.accost(asked[decision])
            if visit:
                self._go(visit.pose, collided=bool(visit.collided))
                moments.append(self.moment)
        return moments

    def _begin(self) -> None:
        occasion, life = self._occasion, self._host.life
        start = self._on_ground(occasion.start)
        life.reset(seed=occasion.seed, hour=occasion.hour, visitor=(start.x, start.y))
        if not self._is_alone:
            life.bring(occasion.informer, occasion.informer_at)
            life.accost(occasion.informer, (start.x, start.y))
        self._approach = Approach(self._host, self.rig.body, self._goal)
        self.moment, self._path = life.moment(), [Visit(start, collided=False)]
        self._expert = self._new_expert()
        self._sight_rng, *streams = noise_streams(self._seed)
        self._wheels = Wheels(start, self._noise, *streams)

    def _free_share(self, start: Pose, offset: Floats, radius_m: float) -> float:
        """How much of a straight move can be made before a wall or a fixture stops it."""
        grid, shares = self._host.grid, np.arange(1, _TICKS + 1) / _TICKS
        fits = grid.clearance_m[grid.cells(start.position[:2] + shares[:, None] * offset)] >= radius_m
        return float(np.logical_and.accumulate(fits).mean())

    def _on_ground(self, pose: Pose) -> Pose:
        return replace(pose, z=float(self._host.grid.heights_m(pose.position)))

    def _go(self, to: Pose, *, collided: bool) -> None:
        """Always at an even speed and for the whole second, so that the two poses are enough to replay it."""
        start, life, radius_m = self._path[-1].pose, self._host.life, self.rig.body.radius_m
        dx, dy, hit = to.x - start.x, to.y - start.y, None
        for was_at, at in pairwise((start.x + dx * n / _TICKS, start.y + dy * n / _TICKS) for n in range(_TICKS + 1)):
            life.step(Visitor(was_at, (dx, dy), radius_m))
            self.moment = life.moment()
            hit = hit or _hit(self.moment, at, radius_m)
        self._path.append(Visit(self._on_ground(to), collided=collided, hit=hit))

    def _observe(self) -> Observation:
        visit, sight = self._path[-1], Sight()
        if self._view and self._eyes:
            self._view.show(self.moment, self._occasion.conditions, (visit.pose.x, visit.pose.y))
            sight = self._eyes.look(self.rig, visit, self._noise, self._sight_rng)
        if self._occasion.conditions == "rain" and sight.frames and sight.frames[0].rgb is not None:
            wet = (replace(each, rgb=rained_on(np.asarray(each.rgb), self._sight_rng)) for each in sight.frames)
            sight = replace(sight, frames=tuple(wet))
        return Observation(
            sight=sight,
            odometry=self._wheels.odometry,
            body=self.rig.body,
            collided=bool(visit.collided),
            allowed=frozenset({Step, Move}),
        )


def _hit(moment: Moment, at: Point, radius_m: float) -> Literal["person", "car"] | None:
    offsets, sin, cos = at - moment.cars[:, :2], np.sin(moment.cars[:, 2]), np.cos(moment.cars[:, 2])
    across_m = (np.abs(offsets[:, 0] * cos - offsets[:, 1] * sin) - CAR_SIZE_M[0] / 2).clip(0)
    along_m = (np.abs(offsets[:, 0] * sin + offsets[:, 1] * cos) - CAR_SIZE_M[1] / 2).clip(0)
    if (np.hypot(across_m, along_m) < radius_m).any():
        return "car"
    nearest_m = np.hypot(*(at - moment.people[moment.is_out, :2]).T).min(initial=math.inf)
    return "person" if nearest_m < radius_m + PERSON_RADIUS_M - 1e-6 else None
