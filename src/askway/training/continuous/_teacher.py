"""Making tapes in 3D scenes, by hopping along each episode's route and now and then straying from it."""

import math
import random
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from askway.core import Visit
from askway.geometry import Floats, Pose, heading_of, wrap_angle
from askway.learning.continuous import look_of
from askway.tasks.vlnce import VlnceEpisode
from askway.training.continuous._tapes import Spot, Tape
from askway.worlds import ContinuousWorld, Noise

_HOP_M, _LEAST_HOP_M, _THERE_M, _POINTS_M = 2.25, 0.3, 0.6, 0.25
_MARGINS_RAD = (0.0, -0.08, 0.08)
_LANDING_M, _FACING_RAD = 0.2, 0.15
_STRAY_SHARE, _STRAY_RAD, _STRAY_M = 0.15, math.radians(45), 1.0
_MOST_HOPS = 20


def taught_tapes(world: ContinuousWorld, episodes: Iterable[VlnceEpisode], rng: random.Random) -> list[Tape]:
    """The episodes are of the world's scene. Those that share a route share a tape. A blocked route has none."""
    texts = defaultdict(list)
    for episode in episodes:
        texts[episode.start, episode.route].append(episode.instruction)
    walks = ((_Teacher(world, route, rng).walk(start), tuple(own)) for (start, route), own in texts.items() if route)
    return [Tape(own, spots) for spots, own in walks if spots]


class _Teacher:
    def __init__(self, world: ContinuousWorld, route: Iterable[tuple[float, ...]], rng: random.Random) -> None:
        self._world, self._rng, corners = world, rng, np.array(list(route))
        along_m = np.cumsum(np.linalg.norm(np.diff(corners, axis=0, prepend=corners[:1]), axis=1))
        at_m = np.linspace(0, along_m[-1], math.ceil(along_m[-1] / _POINTS_M) + 1)
        self._points = np.column_stack([np.interp(at_m, along_m, each) for each in corners.T])

    def walk(self, start: Pose) -> tuple[Spot, ...]:
        world, rng, spots, done, came_from = self._world, self._rng, list[Spot](), 0, None
        assert world.eyes is not None
        here = _pose(world.walkable.snap(start.position), start.heading)
        origin, has_strayed = here, False
        for _ in range(_MOST_HOPS):
            sight = world.eyes.look(world.rig, Visit(here), Noise(), np.random.default_rng(0))
            look, back = (
                look_of(sight.frames, here.relative_to(origin)),
                None if came_from is None else here.sees(came_from),
            )
            if done + 3 >= len(self._points) and math.dist(here.position, self._points[-1]) < _THERE_M:
                return (*spots, Spot(look, None, back))
            onward = self._onward(here.position, done)
            if onward is None and not has_strayed:
                break
            # After straying round a corner, the way leads back first.
            aim = came_from if onward is None else self._points[onward]
            assert aim is not None
            spots.append(Spot(look, here.sees(aim), back))
            stray = None if has_strayed or rng.random() >= _STRAY_SHARE else self._stray(here.position, aim)
            has_strayed, done = stray is not None, done if stray is not None or onward is None else onward
            came_from, here = here.position, self._land(here.position, aim if stray is None else stray)
        return ()

    def _onward(self, here: Floats, done: int) -> int | None:
        """The furthest point of the route that one hop reaches, with room to spare if there is such a point."""
        apart_m = np.linalg.norm(self._points[done : done + 20] - here, axis=1)
        near = done + np.flatnonzero((apart_m > _LEAST_HOP_M) & (apart_m < _HOP_M))[::-1]
        tries = ((point, margins) for margins in (_MARGINS_RAD, (0.0,)) for point in near.tolist())
        return next((point for point, margins in tries if self._is_clear(here, self._points[point], margins)), None)

    def _is_clear(self, here: Floats, there: Floats, margins_rad: Iterable[float]) -> bool:
        heading, length_m = heading_of(there - here), math.dist(here[:2], there[:2])
        return not any(self._world.walkable.step(here, _along(heading + each, length_m))[1] for each in margins_rad)

    def _stray(self, here: Floats, aim: Floats) -> Floats | None:
        headings = (self._rng.uniform(0, math.tau) for _ in range(8))
        wrong = (each for each in headings if abs(wrap_angle(each - heading_of(aim - here))) > _STRAY_RAD)
        ends = [self._world.walkable.step(here, _along(each, _HOP_M))[0] for each in wrong]
        end = max(ends, key=lambda each: math.dist(each, here), default=here)
        return here + 0.85 * (end - here) if math.dist(end, here) > _STRAY_M else None

    def _land(self, here: Floats, aim: Floats) -> Pose:
        """A little off, as a controller with coarse steps does."""
        walkable, rng = self._world.walkable, self._rng
        there, _ = walkable.step(here, (aim - here)[:2], sliding=True)
        there, _ = walkable.step(there, [rng.gauss(0, _LANDING_M / 2) for _ in "xy"], sliding=True)
        return _pose(there, heading_of(aim - here) + rng.gauss(0, _FACING_RAD))


def _pose(position: Floats, heading_rad: float) -> Pose:
    x, y, z = position.tolist()
    return Pose(x, y, z, heading_rad)


def _along(heading_rad: float, length_m: float) -> tuple[float, float]:
    return length_m * math.sin(heading_rad), length_m * math.cos(heading_rad)
