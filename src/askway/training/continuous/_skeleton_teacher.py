"""Making tapes whose hops are STRIDER's waypoints, which lie elsewhere than a predictor's."""

import math
import random
from collections.abc import Sequence

import numpy as np

from askway.core import Visit
from askway.geometry import Floats, Pose, heading_of
from askway.learning.continuous import evenly, look_of
from askway.mapping.waypoints import WaypointGenerator
from askway.training.continuous._tapes import Spot
from askway.worlds import ContinuousWorld, Noise

_THERE_M, _NEAR_ENOUGH_M, _STRAY_SHARE, _MOST_HOPS = 1.0, 2.0, 0.12, 18


def skeleton_walk(
    world: ContinuousWorld, start: Pose, route: Sequence[tuple[float, ...]], rng: random.Random
) -> tuple[Spot, ...]:
    """It takes the waypoint that is the shortest walk from the route's end. A walk that fails has no spots."""
    assert world.eyes is not None
    walkable, spots = world.walkable, list[Spot]()
    to_goal_m, (x, y, z) = walkable.distances_to(route[-1]), walkable.snap(start.position).tolist()
    here = origin = Pose(x, y, z, start.heading)
    for _ in range(_MOST_HOPS):
        frames = world.eyes.look(world.rig, Visit(here), Noise(), np.random.default_rng(0)).frames
        look, waypoints = (
            look_of(frames, here.relative_to(origin)),
            evenly(WaypointGenerator()(frames, world.rig.body).points),
        )
        ways: Floats = here.places(waypoints[:, :3]) - here.position
        ends = [walkable.step(here.position, way[:2], sliding=True)[0] for way in ways]
        left_m, now_m = [to_goal_m(each) for each in ends], to_goal_m(here.position)
        if now_m < _THERE_M or min(left_m, default=math.inf) > now_m < _NEAR_ENOUGH_M:
            return (*spots, Spot(look, None, waypoints=waypoints))
        if not ends:
            break
        spots.append(Spot(look, waypoints[(best := int(np.argmin(left_m))), :3], waypoints=waypoints))
        taken = rng.randrange(len(ends)) if rng.random() < _STRAY_SHARE else best
        x, y, z = ends[taken].tolist()
        here = Pose(x, y, z, heading_of(ways[taken]))
    return ()
