"""Common sense about rooms: their kinds, what they hold and which lead to which."""

import heapq
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

from askway.language import FURNISHINGS, ROOM_OF, Mention, is_kind, kinship, mentions_in

HALLWAY, STAIRS = "hallway", "stairs"
_ALIKE = {"toilet": "bathroom", "dining booth": "dining room", "landing": HALLWAY}
# A hallway leads to every room but these, which are reached only through another.
_INNER = frozenset({"balcony", "closet", "garden", "pantry", "patio"})
_DOORS = {
    frozenset(pair)
    for chain in (
        ("balcony", "bedroom", "bathroom"),
        ("closet", "bedroom"),
        ("pantry", "kitchen", "dining room", "living room", "kitchen", "laundry room", "garage"),
        ("garden", "patio", "living room", "entryway", STAIRS),
    )
    for pair in pairwise(chain)
}
_SHOWN_COST, _VISITED_COST = 0.5, 1.5


@lru_cache(maxsize=4096)
def kind_of(room: str | None) -> str | None:
    """One word for rooms that are alike: a lounge and a family room are both a "living room"."""
    if not room or room in _ALIKE:
        return _ALIKE.get(room or "")
    return next(filter(None, map(kind_named, mentions_in(room))), None)


def kind_named(mention: Mention) -> str | None:
    return _ALIKE.get(mention.name, mention.name) if mention.is_room or mention.name == STAIRS else None


def within(room: str) -> str:
    """ "in the kitchen", but "on the balcony"."""
    return f"{'on' if kind_of(room) in (STAIRS, 'balcony', 'patio') else 'in'} the {room}"


@lru_cache(maxsize=4096)
def usual_room(thing: str) -> str | None:
    """Where a thing is usually found, or None if it could be anywhere."""
    names = [each.name for each in mentions_in(thing)]
    if names and names[-1] in ROOM_OF:
        return ROOM_OF[names[-1]]
    for room, things in FURNISHINGS.items():
        if any(is_kind(thing, each.replace("+", " ")) for each in things):
            return room
    closeness = {room: kinship(thing, things[0].replace("+", " ")) or 0.0 for room, things in FURNISHINGS.items()}
    best = max(closeness, key=closeness.__getitem__)
    return best if closeness[best] > 0.5 else None


@lru_cache(maxsize=16384)
def next_room(here: str, goal: str, shown: tuple[str, ...], visited: frozenset[str]) -> str:
    """The first room on the likeliest way. Rooms that follow each other in `shown` are taken to adjoin."""
    neighbours = _neighbours({here, goal, *shown}, shown)
    pending, reached = [(0.0, here, "")], set()
    while pending:
        cost, room, first = heapq.heappop(pending)
        if room == goal:
            return first or goal
        if room not in reached:
            reached.add(room)
            for other, door_cost in neighbours[room].items():
                heapq.heappush(pending, (cost + door_cost + _VISITED_COST * (other in visited), other, first or other))
    return goal


def _neighbours(rooms: Collection[str], shown: tuple[str, ...]) -> dict[str, dict[str, float]]:
    outer = {*rooms, *(room for pair in _DOORS for room in pair)} - _INNER - {HALLWAY}
    # Of two ways that pass as many doors, that by the hallway is likelier.
    costs = dict.fromkeys(_DOORS, 1.0) | {frozenset((HALLWAY, room)): 0.9 for room in outer}
    costs |= {frozenset(pair): _SHOWN_COST for pair in pairwise(shown) if pair[0] != pair[1]}
    neighbours: dict[str, dict[str, float]] = defaultdict(dict)
    for (a, b), cost in costs.items():
        neighbours[a][b] = neighbours[b][a] = cost
    return neighbours
