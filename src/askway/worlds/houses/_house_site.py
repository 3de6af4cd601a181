"""A generated house as a graph of places, with what the navigator and the guide each notice there."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import get_args

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.core import InputError, Label, Sight
from askway.geometry import PlaceGraph, wrap_angle
from askway.worlds._dice import Dice
from askway.worlds._site import Knowledge, Outline, Site
from askway.worlds.houses._house import House, HouseObject, Stairs
from askway.worlds.houses._places import FloorPlaces, open_space
from askway.worlds.houses._shapes import AHEAD, Point, facing_of
from askway.worlds.houses._visibility import apparent_size_m, objects_in_sight
from askway.worlds.houses._words import STAIRS, draw_dialects

_EYE_CM = 150
_OFF_STAIRS_CM = 55


@dataclass(frozen=True, eq=False, kw_only=True)
class HouseSite(Site):
    """A `Site` that knows its house.

    Attributes:
        rooms: For each place, the index of its room in `house.rooms`. A place on the stairs is in the nearer hall.
    """

    house: House
    rooms: tuple[int, ...] = field(repr=False)

    @cached_property
    def objects(self) -> Mapping[str, HouseObject]:
        """The object for each `Label.key` of `navigator_sights`."""
        return {thing.id: thing for thing in self.house.objects}

    def places_in(self, room: int) -> tuple[int, ...]:
        """The places of a room. Every room has at least one."""
        return tuple(place for place, its_room in enumerate(self.rooms) if its_room == room)


def house_site(house: House, knowledge: Knowledge = "split") -> HouseSite:
    """Lay a viewpoint graph over a house. The graph is the same for both kinds of knowledge.

    With "split", the navigator and the guide each overlook some objects and have their own words for things. With
    "shared", both have all that is in sight, in the words of the house's description.
    """
    if knowledge not in get_args(Knowledge):
        raise InputError(f"knowledge must be split or shared, not {knowledge!r}")
    spaces = [open_space(house, floor) for floor in range(len(house.storeys))]
    eyes_cm, rooms, edges, on_stairs = _viewpoints(house, spaces)
    in_sight: dict[int, list[int]] = {}
    for floor, space in enumerate(spaces):
        places = [place for place, room in enumerate(rooms) if house.rooms[room].floor == floor]
        eyes = np.array(eyes_cm, dtype=float)[places]
        in_sight.update(zip(places, objects_in_sight(house, floor, space, eyes), strict=True))
    views = [
        (STAIRS if place in on_stairs else house.rooms[room].kind, _sightings(house, eyes_cm[place], in_sight[place]))
        for place, room in enumerate(rooms)
    ]
    navigator, guide = (_sights(house, views, {}, None, keyed=keyed) for keyed in (True, False))
    whole = HouseSite(
        graph=PlaceGraph(np.array(eyes_cm) / 100, edges),
        names=tuple(f"p{place}" for place in range(len(rooms))),
        navigator_sights=navigator,
        guide_sights=guide,
        outlines=tuple(_outlines(house)),
        house=house,
        rooms=tuple(rooms),
    )
    return split_site(whole) if knowledge == "split" else whole


def split_site(whole: HouseSite) -> HouseSite:
    """From a site with shared knowledge, the same with split. It is far quicker than laying the graph again."""
    house, numbers = whole.house, {thing.id: number for number, thing in enumerate(whole.house.objects)}
    views = [
        (
            sight.room or "",
            [(each.distance_m or 0.0, each.bearing_rad, numbers[each.key or ""]) for each in sight.labels],
        )
        for sight in whole.navigator_sights
    ]
    dice = Dice("knowledge", house.seed)
    navigator, guide = (
        _sights(house, views, words, _noticed(dice, house), keyed=keyed)
        for words, keyed in zip(draw_dialects(dice), (True, False), strict=True)
    )
    return replace(whole, navigator_sights=navigator, guide_sights=guide)


_Eye = tuple[int, int, int]
_Sighting = tuple[float, float, int]
"""A distance, a bearing and the index of an object."""


def _viewpoints(house: House, spaces: list[shapely.Geometry]) -> tuple[list[_Eye], list[int], list[Point], range]:
    """The eyes, their rooms, the edges, and which of the places are on stairs."""
    dice = Dice("places", house.seed)
    eyes: list[_Eye] = []
    rooms: list[int] = []
    edges: list[Point] = []
    ends: dict[tuple[Stairs, int], int] = {}
    for floor, space in enumerate(spaces):
        places, first = FloorPlaces(dice, house, floor, space), len(eyes)
        for stairs in house.stairs:
            for end, out_cm in enumerate((-_OFF_STAIRS_CM, round(stairs.length_m * 100) + _OFF_STAIRS_CM)):
                if stairs.floor + end == floor:
                    ends[stairs, end] = first + places.add_near(stairs.rooms[end], _along(stairs, out_cm))
        passages = [opening for opening in house.openings if opening.floor == floor and len(opening.rooms) == 2]
        for opening in sorted(passages, key=lambda opening: opening.width_m):
            places.add_crossing(opening)
        places.fill()
        eyes += [(x, y, round(house.storeys[floor].z * 100) + _EYE_CM) for x, y in places.points]
        rooms += places.rooms
        edges += [(first + a, first + b) for a, b in places.edges().tolist()]
    level = len(eyes)
    for stairs in house.stairs:
        edges += pairwise((ends[stairs, 0], len(eyes), len(eyes) + 1, ends[stairs, 1]))
        rooms += stairs.rooms
        for step in (stairs.risers // 3, stairs.risers - stairs.risers // 3):
            tread_cm = round((stairs.pose.z + step * stairs.rise_m) * 100)
            eyes.append((*_along(stairs, round(stairs.going_m * 100) * (2 * step - 1) // 2), tread_cm + _EYE_CM))
    return eyes, rooms, edges, range(level, len(eyes))


def _along(stairs: Stairs, out_cm: int) -> Point:
    dx, dy = AHEAD[facing_of(stairs.pose)]
    return round(stairs.pose.x * 100) + dx * out_cm, round(stairs.pose.y * 100) + dy * out_cm


def _sightings(house: House, eye_cm: _Eye, numbers: list[int]) -> list[_Sighting]:
    found = []
    for number in numbers:
        pose = house.objects[number].pose
        dx, dy = round(pose.x * 100) - eye_cm[0], round(pose.y * 100) - eye_cm[1]
        # Rounded, because the last bit of atan2 differs between platforms.
        bearing_rad = math.trunc(wrap_angle(math.atan2(dx, dy)) * 10_000) / 10_000
        found.append((round(math.sqrt(dx * dx + dy * dy)) / 100, bearing_rad, number))
    return sorted(found)


def _noticed(dice: Dice, house: House) -> list[bool]:
    """Whether one player notices each object: half of the smallest things, and nearly all of the largest."""
    return [dice.chance(min(0.95, 0.42 + 0.42 * apparent_size_m(thing))) for thing in house.objects]


def _sights(
    house: House,
    views: list[tuple[str, list[_Sighting]]],
    words: Mapping[str, str],
    noticed: list[bool] | None,
    *,
    keyed: bool,
) -> tuple[Sight, ...]:
    names = [words.get(thing.kind, thing.kind) for thing in house.objects]
    traits = [tuple(words.get(word, word) for word in (thing.colour, thing.material)) for thing in house.objects]
    return tuple(
        Sight(
            room=words.get(room, room),
            labels=tuple(
                Label(names[number], bearing, distance, traits[number], house.objects[number].id if keyed else None)
                for distance, bearing, number in sightings
                if noticed is None or noticed[number]
            ),
        )
        for room, sightings in views
    )


def _outlines(house: House) -> Iterator[Outline]:
    heights = [storey.z for storey in house.storeys]
    for room in house.rooms:
        yield Outline("room", room.kind, room.corners, heights[room.floor])
    for opening in house.openings:
        yield Outline("window" if opening.kind == "window" else "door", opening.kind, opening.corners, opening.pose.z)
    for floor in range(len(heights)) if house.stairs else ():
        yield Outline("stairs", STAIRS, house.stairs[max(0, floor - 1)].corners, heights[floor])
    for thing in house.objects:
        if thing.mount != "ceiling":
            yield Outline("object", thing.kind, thing.corners, heights[house.rooms[thing.room].floor])
