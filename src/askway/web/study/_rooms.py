"""A house's rooms, as the guide's list gives them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
import shapely  # type: ignore[import-untyped]
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from askway.language import FABRIC, ROOM_OF, mentions_in
from askway.runs.maps import HousePlan
from askway.worlds import Site

_AREAS_APART_M, _NEAR_M, _MOST_OBJECTS = 4.5, 3.0, 24


@dataclass(frozen=True)
class Room:
    """`floor` counts from 0. Only a house with a plan of its own has the `area_m2`."""

    kind: str
    floor: int
    places: tuple[int, ...]
    objects: tuple[str, ...]
    area_m2: float | None = None


def rooms_of(site: Site, plan: HousePlan, goals: Sequence[int] = ()) -> list[Room]:
    """Those on its plan; else stretches of one labelled type; else areas of a few metres, named by what is in them."""
    floors = [plan.floor_at(z) for z in site.graph.positions[:, 2].tolist()]
    if any(each.kind == "room" and each.name for each in site.outlines):
        return _drawn_rooms(site, floors)
    kinds: Sequence[Hashable] = [each.room for each in site.navigator_sights]
    kinds = kinds if any(kinds) else _areas(site)
    keys = [(kind, floor, place in goals) for place, (kind, floor) in enumerate(zip(kinds, floors, strict=True))]
    ends = np.reshape([edge for edge in site.graph.edges.tolist() if keys[edge[0]] == keys[edge[1]]], (-1, 2)).T
    _, parts = connected_components(coo_array((np.ones(ends.shape[1]), ends.astype(np.int32)), (len(keys),) * 2), False)
    groups = (tuple(np.flatnonzero(parts == part).tolist()) for part in range(parts.max() + 1))
    return [_seen_room(site, places, floors[places[0]]) for places in groups]


def _drawn_rooms(site: Site, floors: Sequence[int]) -> list[Room]:
    outlines = [each for each in site.outlines if each.kind == "room"]
    shapes, heights = [shapely.Polygon(each.corners) for each in outlines], sorted({each.floor_z for each in outlines})

    def room_at(spot: shapely.Geometry, floor_z: float) -> int:
        return int(np.argmin(shapely.distance(shapes, spot) + [1e3 * abs(each.floor_z - floor_z) for each in outlines]))

    places, objects = defaultdict(list), defaultdict(list)
    for place, (position, floor) in enumerate(zip(site.graph.positions, floors, strict=True)):
        places[room_at(shapely.Point(position[:2]), heights[floor])].append(place)
    for thing in sorted(
        (each for each in site.outlines if each.kind == "object"), key=lambda each: -_area(each.corners)
    ):
        objects[room_at(shapely.Polygon(thing.corners).centroid, thing.floor_z)].append(thing.name)
    return [
        Room(outlines[n].name, floors[own[0]], tuple(own), tuple(dict.fromkeys(objects[n])), shapes[n].area)
        for n, own in sorted(places.items())
    ]


def _area(corners: Sequence[tuple[float, float]]) -> float:
    return float(shapely.Polygon(corners).area)


def _areas(site: Site) -> list[int]:
    """Each place goes to the nearest of some that are spread out by walking distance, which walls lengthen."""
    distances, seeds = site.graph.distances, [0]
    while (away_m := distances[seeds].min(axis=0)).max() > _AREAS_APART_M:
        seeds.append(int(away_m.argmax()))
    nearest: list[int] = distances[seeds].argmin(axis=0).tolist()
    return nearest


def _seen_room(site: Site, places: tuple[int, ...], floor: int) -> Room:
    sights = [site.navigator_sights[place] for place in places] if site.navigator_sights else []
    names = Counter(label.name for each in sights for label in each.labels if (label.distance_m or 0) < _NEAR_M)
    captions = (text for each in sights for view in each.views for text in view.captions)
    names.update(found.name for text in captions for found in mentions_in(text) if not found.is_room)
    objects = tuple(name for name, _ in names.most_common() if name not in FABRIC)[:_MOST_OBJECTS]
    implied = Counter(ROOM_OF[each.name] for name in objects for each in mentions_in(name) if each.name in ROOM_OF)
    guess = "".join(f"{kind}-like " for kind, _ in implied.most_common(1))
    return Room(next((each.room for each in sights if each.room), f"{guess}area"), floor, places, objects)
