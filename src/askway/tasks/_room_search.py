"""CVDN's kind of goal, which DialNav and NDH share: a room known only by an object that other rooms have too."""

import re
from collections import defaultdict
from dataclasses import dataclass

from askway.tasks._generated import Draft, Room
from askway.worlds import plain_object_name

_ROOMS_WITH_TARGET = (2, 3)
# CVDN starts as far from all the candidate rooms as it can. Choosing among the farthest few adds variety.
_FARTHEST_SHARE = 0.15
_MIN_DISTANCE_M = 8.0
_UNCOUNTED = {"shampoo", "soap", "something", "toilet paper"}


@dataclass(frozen=True, slots=True)
class RoomSearch:
    target: str
    start: int
    goals: tuple[int, ...]


def goal_room_hint(target: str) -> str:
    """The instruction for a target word, which CVDN spells without spaces."""
    name = plain_object_name(target)
    head = name.partition(" of ")[0]
    if name in _UNCOUNTED or (head.endswith("s") and not head.endswith(("ss", "us", "as"))):
        return f"The goal room contains {name}."
    return f"The goal room contains {'an' if name[0] in 'aeiou' else 'a'} {name}."


def target_in(hint: str) -> str:
    """A word of which `goal_room_hint` makes this hint."""
    return re.sub(r"^The goal room contains (an? )?|\.$", "", hint)


def invent_room_search(draft: Draft) -> RoomSearch | None:
    """A target that two or three rooms have, one of those rooms, and a start far from them all."""
    rooms_with: dict[str, list[Room]] = defaultdict(list)
    for room in draft.house.rooms:
        for name in {thing.name for thing in room.things}:
            rooms_with[name].append(room)
    targets = sorted(name for name, rooms in rooms_with.items() if len(rooms) in _ROOMS_WITH_TARGET)
    if not targets:
        return None
    target = draft.rng.choice(targets)
    goal_room = draft.rng.choice(rooms_with[target])
    if all(thing.best_view is None for thing in goal_room.things if thing.name == target):
        return None
    goals = goal_room.places
    distances = draft.site.graph.distances
    to_any_m = distances[[place for room in rooms_with[target] for place in room.places]].min(axis=0)
    farthest = (-to_any_m).argsort(kind="stable")[: max(1, round(_FARTHEST_SHARE * len(to_any_m)))]
    starts = [int(place) for place in farthest if to_any_m[place] and distances[place, goals].min() >= _MIN_DISTANCE_M]
    return RoomSearch(target, draft.rng.choice(starts), goals) if starts else None
