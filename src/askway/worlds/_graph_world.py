"""One episode on a graph of places."""

import heapq
import math
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from askway.core import Action, GoTo, Move, Observation, RuleError, Sight, Step, Stop, Visit, Way
from askway.geometry import heading_of, wrap_angle
from askway.worlds._site import Site


class _Keys:
    """Random keys, dealt in the order in which the agent sees things, so that they tell it nothing."""

    def __init__(self, prefix: str, seed: int) -> None:
        self._prefix = prefix
        self._random = random.Random(f"{prefix} {seed}")
        self._key_of: dict[str, str] = {}
        self.name_of: dict[str, str] = {}

    def deal(self, name: str) -> str:
        while name not in self._key_of:
            key = f"{self._prefix}{self._random.getrandbits(24):06x}"
            if key not in self.name_of:
                self._key_of[name], self.name_of[key] = key, name
        return self._key_of[name]


class GraphWorld:
    """A `World` in which the agent hops between the places of a site.

    Args:
        site: The house.
        start: The agent's first place.
        heading_rad: The way it faces there.
        goals: The places that the expert heads for; none where the split withholds them.
        target: The site's name for the object that the expert names on arrival.
        object_keys: Whether labels carry keys, for the agent to name one in `Stop`.
        seed: Decides the keys.
    """

    ended = False

    def __init__(
        self,
        site: Site,
        start: int,
        heading_rad: float = 0.0,
        *,
        goals: Sequence[int] = (),
        target: str | None = None,
        object_keys: bool = False,
        seed: int = 0,
    ) -> None:
        self._site, self._start, self._start_heading_rad = site, start, heading_rad
        self._goals, self._target, self._object_keys, self._seed = goals, target, object_keys, seed
        self.reset()

    @property
    def path(self) -> Sequence[Visit]:
        return self._path

    def reset(self) -> Observation:
        self._place_keys, self._thing_keys = _Keys("p", self._seed), _Keys("o", self._seed)
        self._known_edges: dict[int, dict[int, float]] = defaultdict(dict)
        self._here = self._start
        self._path = [self._site.visit_at(self._start, self._start_heading_rad)]
        return self._observe()

    def step(self, move: GoTo | Step | Move) -> Observation:
        if not isinstance(move, GoTo):
            raise RuleError(f"the only move on a graph is GoTo, not {move!r}")
        if not isinstance(move.place, str) or move.place not in self._place_keys.name_of:
            raise RuleError(f"the agent has seen no place {move.place!r} in this episode; use a Way.place")
        destination = self._site.numbers[self._place_keys.name_of[move.place]]
        if destination == self._here:
            raise RuleError(f"the agent is already at {move.place!r}; go elsewhere or Stop")
        positions = self._site.graph.positions
        for place in self._known_route(destination):
            self._path.append(self._site.visit_at(place, heading_of(positions[place] - positions[self._here])))
            self._here = place
        return self._observe()

    def expert(self) -> Action:
        if not self._goals:
            raise RuleError("this split withholds the goal, so there is no expert")
        graph = self._site.graph
        route = graph.path(self._here, graph.nearest(self._here, self._goals))
        if len(route) > 1:
            return GoTo(self._place_keys.deal(self._site.names[route[1]]))
        return Stop(self._thing_keys.deal(self._target) if self._target and self._sees(self._target) else None)

    def object_named(self, key: str) -> str:
        name = self._thing_keys.name_of.get(key) if isinstance(key, str) else None
        if name is None or not self._sees(name):
            raise RuleError(f"no object in sight has the key {key!r}; use a Label.key of the last observation")
        return name

    def visit_at(self, place: int) -> Visit:
        return self._site.visit_at(place)

    def _sees(self, name: str) -> bool:
        return self._object_keys and any(label.key == name for label in self._site.navigator_sights[self._here].labels)

    def _known_route(self, destination: int) -> list[int]:
        """The places after this one on the shortest walk along edges that the agent has been shown."""
        came_from: dict[int, int] = {}
        pending = [(0.0, self._here, self._here)]
        while destination not in came_from:
            walked_m, place, previous = heapq.heappop(pending)
            if place not in came_from:
                came_from[place] = previous
                for neighbour, length_m in self._known_edges[place].items():
                    heapq.heappush(pending, (walked_m + length_m, neighbour, place))
        route = [destination]
        while came_from[route[-1]] != self._here:
            route.append(came_from[route[-1]])
        return route[::-1]

    def _observe(self) -> Observation:
        site, pose = self._site, self._path[-1].pose
        here_key = self._place_keys.deal(site.names[self._here])
        ways = []
        for way in ways_from(site, self._here, pose.heading):
            neighbour = site.numbers[way.place]
            self._known_edges[self._here][neighbour] = self._known_edges[neighbour][self._here] = way.distance_m
            ways.append(replace(way, place=self._place_keys.deal(way.place)))
        sight = facing(site.navigator_sights[self._here], pose.heading)
        labels = tuple(
            replace(label, key=self._thing_keys.deal(label.key) if label.key and self._object_keys else None)
            for label in sight.labels
        )
        return Observation(
            sight=replace(sight, labels=labels, frames=site.panorama(self._path[-1]) if site.panorama else ()),
            odometry=pose.relative_to(self._path[0].pose),
            place=here_key,
            ways=tuple(ways),
            allowed=frozenset({GoTo}),
        )


def ways_from(site: Site, place: int, heading_rad: float) -> list[Way]:
    """The edges out of a place, from left to right, under the site's own names."""
    ways = []
    for neighbour in site.graph.neighbours[place]:
        offset = site.graph.positions[neighbour] - site.graph.positions[place]
        bearing_rad = wrap_angle(heading_of(offset) - heading_rad)
        ways.append(Way(site.names[neighbour], bearing_rad, math.hypot(*offset), float(offset[2])))
    return sorted(ways, key=lambda way: (way.bearing_rad, way.distance_m, way.rise_m))


def facing(sight: Sight, heading_rad: float) -> Sight:
    """A sight that was stored for heading 0, as seen facing `heading_rad`: from left to right, hiding the compass."""
    views = [replace(view, bearing_rad=wrap_angle(view.bearing_rad - heading_rad)) for view in sight.views]
    labels = [replace(label, bearing_rad=wrap_angle(label.bearing_rad - heading_rad)) for label in sight.labels]
    views.sort(key=lambda view: view.bearing_rad)
    labels.sort(key=lambda label: (label.bearing_rad, label.name, label.traits))
    return replace(sight, views=tuple(views), labels=tuple(labels))
