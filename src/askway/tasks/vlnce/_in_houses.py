"""Episodes in generated houses. As in R2R-CE, each route follows a path of the house's viewpoint graph.

They are made from the house's description alone, so no renderer, furniture library or body changes them.
"""

import math
import random
from collections.abc import Iterator
from itertools import islice

import numpy as np

from askway.geometry import Pose
from askway.language import describe_tour
from askway.tasks._generated import Draft, GeneratedHouses
from askway.tasks._routes import as_points, step_by_step
from askway.tasks.vlnce._episode import MIN_ROUTE_M, VlnceEpisode
from askway.tasks.vlnce._house_tour import Tours
from askway.worlds.houses import HouseSite

EPISODES_PER_HOUSE = 5
_ATTEMPTS_PER_HOUSE = 80
_STAIRS_SHARE = 0.2
# The least, most and commonest length along the graph, which zigzags, so that the shortest walks are like R2R-CE's.
_GRAPH_LENGTH_M = (5.5, 20.0, 10.0)
_LENGTH_TOLERANCE_M = 0.75
# A flight is about 5 m long, so these routes are long enough whatever else they hold.
_LEAST_WITH_STAIRS_M = 8.0


def episodes_in_houses(houses: GeneratedHouses, seed: int) -> Iterator[VlnceEpisode]:
    """The endless series of episodes that a seed stands for."""
    number = with_stairs = 0
    for scene in houses.scenes(seed):
        site = houses.layout(scene)
        tours = Tours(site)
        ends: set[int] = set()
        for attempt in range(_ATTEMPTS_PER_HOUSE):
            rng = random.Random(f"vlnce {scene} {attempt}")
            # Houses of one floor have no stairs, so the others make up for them.
            stairs = bool(site.house.stairs) and with_stairs + 0.5 <= _STAIRS_SHARE * (number + 1)
            path = _route(site, tours, rng, stairs=stairs)
            if not path or {path[0], path[-1]} & ends:
                continue
            if not (episode := next(_wordings(str(number), scene, tours, path, rng), None)):
                continue
            yield episode
            number, with_stairs = number + 1, with_stairs + stairs
            ends |= {path[0], path[-1]}
            if len(ends) == 2 * EPISODES_PER_HOUSE:
                break


def practice_in_house(houses: GeneratedHouses, scene: str, routes: int, rng: random.Random) -> Iterator[VlnceEpisode]:
    """Up to so many routes of the same kind, each in three wordings. Unlike a set's, they may share their ends."""
    site = houses.layout(scene)
    tours = Tours(site)
    drawn = (_route(site, tours, rng, stairs=bool(site.house.stairs) and rng.random() < 0.4) for _ in range(4 * routes))
    for path in islice(filter(None, drawn), routes):
        yield from islice(_wordings("practice", scene, tours, path, rng), 3)


def _wordings(id: str, scene: str, tours: Tours, path: list[int], rng: random.Random) -> Iterator[VlnceEpisode]:
    """Endless, unless the path cannot be described."""
    heading_rad, feet = round(rng.uniform(-math.pi, math.pi), 3), tours.route(path)
    tour, route = tours.tour(path, feet, heading_rad), as_points(feet)
    while tour:
        yield VlnceEpisode(
            id=id,
            scene=scene,
            split=Draft.split,
            instruction=describe_tour(tour, rng=rng),
            start=Pose(*route[0], heading_rad),
            goal=route[-1],
            route=route,
            locations=step_by_step(feet),
        )


def _route(site: HouseSite, tours: Tours, rng: random.Random, *, stairs: bool) -> list[int] | None:
    graph, rooms = site.graph, site.house.rooms
    start, length_m = rng.choice(tours.level_places), rng.triangular(*_GRAPH_LENGTH_M)
    floor = rooms[site.rooms[start]].floor
    distances_m = np.round(graph.distances[start], 6)
    goals = [
        place
        for place in tours.level_places
        if abs(rooms[site.rooms[place]].floor - floor) == stairs
        and abs(distances_m[place] - length_m) < _LENGTH_TOLERANCE_M
        and (not stairs or distances_m[place] >= _LEAST_WITH_STAIRS_M)
    ]
    if not goals:
        return None
    goal = rng.choice(goals)
    ends = graph.positions[start, :2], graph.positions[goal, :2]
    if not stairs and math.dist(*ends) < MIN_ROUTE_M and tours.plans[floor].least_walk_m(*ends) < MIN_ROUTE_M:
        return None
    return graph.path(start, goal)
