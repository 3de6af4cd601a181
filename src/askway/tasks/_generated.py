"""Generated houses as the tasks use them, and the pieces from which episodes in them are made."""

import math
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import ClassVar

from askway.core import InputError, Label
from askway.geometry import Floats, heading_of
from askway.language import describe_place, describe_route
from askway.tasks._house_store import HouseStore
from askway.worlds import Knowledge, SightKind, Site, facing, ways_from
from askway.worlds.houses import HouseSite, split_site

# R2R's paths have 4 to 6 edges and are at least 5 m long.
_ROUTE_EDGES = range(4, 7)
_MIN_ROUTE_M = 5.0
# Unpacking one again takes about 10 ms.
_CACHED_HOUSES = 16


@dataclass(frozen=True, slots=True)
class Thing:
    """An object. `best_view` is the nearest place in its room from which it is visible, if there is one."""

    key: str
    name: str
    traits: tuple[str, ...]
    best_view: int | None


@dataclass(frozen=True, slots=True, eq=False)
class Room:
    kind: str
    floor: int
    places: tuple[int, ...]
    things: tuple[Thing, ...]


@dataclass(frozen=True, slots=True)
class Furnished:
    """What an episode's author knows of a house: its rooms, with their places and objects."""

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


def feet_of(site: HouseSite) -> Floats:
    """Where someone stands whose eyes are at each place of a house's graph."""
    eyes = site.graph.positions
    feet: Floats = eyes - (0, 0, eyes[:, 2].min() - site.house.storeys[0].z)
    return feet


class GeneratedHouses:
    """Houses named `house-<seed>`, offered as `Matterport` offers its own."""

    def __init__(self, *, with_belongings: bool = False) -> None:
        self.store = HouseStore(with_belongings=with_belongings)
        # Each has everything in it, whatever the players will know.
        self.layout = lru_cache(_CACHED_HOUSES)(self.store.site)
        self.site = lru_cache(_CACHED_HOUSES)(self._site)

    def scenes(self, seed: int) -> Iterator[str]:
        """The endless series of houses that a seed stands for. It is the same for every task."""
        rng = random.Random(f"houses {seed}")
        return self.store.made_ahead(f"house-{rng.getrandbits(40)}" for _ in count())

    def default_sight(self) -> SightKind:
        return "labels"

    def objects(self, scene: str) -> tuple[tuple[Label, ...], ...]:
        """The objects visible from each place."""
        return tuple(sight.labels for sight in self.layout(scene).navigator_sights)

    def furnished(self, scene: str) -> Furnished:
        site = self.layout(scene)
        views: dict[str, list[tuple[float, int]]] = defaultdict(list)
        for place, labels in enumerate(self.objects(scene)):
            for label in labels:
                if label.key and site.objects[label.key].room == site.rooms[place]:
                    views[label.key].append((label.distance_m or 0.0, place))
        things: dict[int, list[Thing]] = defaultdict(list)
        for each in site.house.objects:
            best_view = min(views[each.id])[1] if views[each.id] else None
            things[each.room].append(Thing(each.id, each.kind, (each.colour, each.material), best_view))
        rooms = (
            Room(each.kind, each.floor, site.places_in(each.id), tuple(things[each.id])) for each in site.house.rooms
        )
        return Furnished(len(site.house.storeys), tuple(rooms))

    def _site(self, scene: str, sight: SightKind, knowledge: Knowledge, all_objects: bool = False) -> Site:
        if sight != "labels":
            raise InputError(f"Generated houses have no {sight}. Use --sight labels, or give --episodes and --data.")
        whole = self.layout(scene)
        site = whole if knowledge == "shared" else split_site(whole)
        return replace(site, navigator_sights=whole.navigator_sights) if all_objects else site
