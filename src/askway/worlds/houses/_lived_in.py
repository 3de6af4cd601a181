"""Putting people's belongings into a furnished house."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from askway.geometry import Pose
from askway.worlds._dice import Dice
from askway.worlds.houses import _spots
from askway.worlds.houses._belongings import BELONGINGS, COMPANIONS
from askway.worlds.houses._clutter import Clutter
from askway.worlds.houses._house import House, HouseObject, Opening, Room
from askway.worlds.houses._shapes import pose_at
from askway.worlds.houses._spots import Spot

_SHARED = ("dining table", "counter", "kitchen island")
"""These may hold several things of a kind. Otherwise a room has one at most."""


class _Place(NamedTuple):
    """`where` is "floor", "wall", "window" or a kind of furniture, and `host` what the thing is on or near."""

    where: str
    room: Room
    host: HouseObject | Opening | None


def lived_in(house: House) -> House:
    """The same house with small belongings after its `objects`: food, tableware, toiletries, gadgets and gear.

    They come from the house's seed, and a house that has them already is returned as it is. None blocks a way, and
    each can be seen from a metre away by a camera 0.88 m above the floor.
    """
    if is_lived_in(house):
        return house
    rooms = [Clutter(house, room) for room in house.rooms]
    placed: dict[str, list[tuple[Room, Spot]]] = {}
    added = []
    for kind, entry in BELONGINGS.items():
        dice = Dice("belongings", house.seed, kind)
        placed[kind] = []
        # Larger households have more of each thing.
        most = min(entry.most, 1 + entry.most * len(house.rooms) // 20)
        count = dice.between(1 + most // 2 * (entry.owned == 1), most) if dice.chance(entry.owned) else 0
        colour = dice.pick(entry.colours)
        for number in range(1, count + 1):
            for room, spot in chain(_beside_companion(house, kind, placed), _spots_for(dice, house, kind, placed)):
                if rooms[room.id].admit(spot, in_window=kind == "blinds"):
                    placed[kind].append((room, spot))
                    added.append(_describe(house, kind, number, colour, room, spot))
                    break
            else:
                break
    return replace(house, objects=(*house.objects, *added))


def is_lived_in(house: House) -> bool:
    return any(thing.kind in BELONGINGS for thing in house.objects)


_Placed = dict[str, list[tuple[Room, Spot]]]


def _beside_companion(house: House, kind: str, placed: _Placed) -> Iterator[tuple[Room, Spot]]:
    companion, side = COMPANIONS.get(kind, ("", 0))
    for room, other in placed.get(companion, ()):
        yield from ((room, spot) for spot in _spots.beside(house, other, side, BELONGINGS[kind].size_cm))


def _spots_for(dice: Dice, house: House, kind: str, placed: _Placed) -> Iterator[tuple[Room, Spot]]:
    entry, has_one = BELONGINGS[kind], {room.id for room, _ in placed[kind]}
    for phrase in dice.shuffled(entry.places):
        for where, room, host in dice.shuffled(_places(house, phrase)):
            if room.id in has_one and where not in _SHARED:
                continue
            if where in ("floor", "wall"):
                spots = _spots.along_walls(dice, room, entry.size_cm, entry.at_cm, host)
            elif isinstance(host, HouseObject):
                spots = _spots.on_top(dice, house, host, entry.size_cm, kind)
            else:
                assert host is not None
                spots = iter([_spots.over(dice, host, entry.size_cm[1])])
            yield from ((room, spot) for spot in spots)


def _places(house: House, phrase: str) -> list[_Place]:
    """What a phrase such as "desk in office" or "wall by toilet" stands for in a house."""
    where, link, name = [*re.split(" (in|by) ", phrase), "", ""][:3]
    rooms = [room for room in house.rooms if link != "in" or room.kind == name]
    if where == "floor" and link == "in":
        return [_Place(where, room, None) for room in rooms]
    wanted = name if link == "by" else where
    hosts: list[tuple[int, HouseObject | Opening]] = [(o.room, o) for o in house.objects if o.kind == wanted]
    hosts += [(room, o) for o in house.openings if o.kind == wanted for room in o.rooms]
    return [_Place(where, room, host) for room in rooms for its_room, host in hosts if its_room == room.id]


def _describe(house: House, kind: str, number: int, colour: str, room: Room, spot: Spot) -> HouseObject:
    x, y, z, width, depth, height = (round(cm / 100, 4) for cm in (spot.x, spot.y, spot.z, *spot.size))
    return HouseObject(
        id=f"{kind.replace(' ', '-')}-{number}",
        kind=kind,
        room=room.id,
        pose=Pose(x, y, round(house.storeys[room.floor].z + z, 4), pose_at((0, 0), 0, spot.facing).heading),
        size_m=(width, depth, height),
        colour=colour,
        material=BELONGINGS[kind].material,
        mount=spot.mount,
        support=spot.support.id if spot.support else None,
    )
