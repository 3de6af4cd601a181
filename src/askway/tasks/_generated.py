"""Generated houses as the tasks use them, and the pieces from which episodes in them are made."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from askway.geometry import heading_of
from askway.language import describe_place, describe_route
from askway.worlds import Site, facing, ways_from

# R2R's paths have 4 to 6 edges and are at least 5 m long.
_ROUTE_EDGES = range(4, 7)
_MIN_ROUTE_M = 5.0


@dataclass(frozen=True, slots=True)
class Thing:
    key: str
    name: str
    traits: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Room:
    kind: str
    floor: int
    places: tuple[int, ...]
    things: tuple[Thing, ...]


@dataclass(frozen=True, slots=True)
class Furnished:
    """What an episode's author knows of a house: its rooms, with their places and the objects visible in them."""

    floors: int
    rooms: tuple[Room, ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """All that goes into the set's episode `number`."""

    split: ClassVar[str] = "generated"

    number: int
    scene: str
    house: Furnished
    site: Site
    rng: random.Random

    def names(self, places: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.site.names[place] for place in places)

    def any_place(self) -> int:
        return self.rng.randrange(len(self.site.names))

    def any_heading_rad(self) -> float:
        return round(self.rng.uniform(0, math.tau), 3)

    def heading_at_end_rad(self, path: Sequence[int]) -> float:
        positions = self.site.graph.positions
        return round(heading_of(positions[path[-1]] - positions[path[-2]]), 3)

    def route_to(self, goal: int) -> list[int] | None:
        """A shortest path to `goal` of the length that R2R's have, if there is one."""
        graph = self.site.graph
        paths = (graph.path(start, goal) for start in range(len(graph)) if graph.distances[start, goal] >= _MIN_ROUTE_M)
        fitting = [path for path in paths if len(path) - 1 in _ROUTE_EDGES]
        return self.rng.choice(fitting) if fitting else None

    def directions(self, path: Sequence[int], heading_rad: float) -> str:
        """A path in the words of someone who knows what the guide knows."""
        return describe_route(self.site.atlas, path, heading_rad, rng=self.rng)

    def description(self, place: int, heading_rad: float) -> str:
        """A place in the words of someone who stands there and sees what the navigator sees."""
        sight = facing(self.site.navigator_sights[place], heading_rad)
        return describe_place(sight, ways_from(self.site, place, heading_rad), rng=self.rng)


class GeneratedHouses:
    pass
