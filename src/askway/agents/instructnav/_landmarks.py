"""Which landmarks a link may have, and which objects of the map each stands for."""

import math
from collections.abc import Callable
from functools import lru_cache

from askway.language import FURNISHINGS, is_kind, mentions_in, read_request
from askway.mapping.metric import SemanticMap

_MOST_SEEN = 150
_SURFACES = ("wall", "floor", "ceiling")


def seen_labels(space: SemanticMap) -> list[str]:
    """The nearest first."""
    nearest = sorted(space.instances, key=lambda each: math.dist(each.middle, space.pose.position))
    return list(dict.fromkeys(each.name.lower() for each in nearest))[:_MOST_SEEN]


def named_in(instruction: str) -> list[str]:
    request = read_request(instruction)
    asked_for = request.things if request.kind == "object" else ()
    mentioned = (each.plain(traits=0).say("").lower() for each in mentions_in(instruction))
    return [name for name in dict.fromkeys([*asked_for, *mentioned]) if name not in _SURFACES]


def standing_for(landmark: str | None) -> Callable[[str], bool]:
    """A detector names no rooms, so a room is stood for by what furnishes one."""
    return lambda name: landmark is not None and _stands_for(name.lower(), landmark)


@lru_cache(maxsize=65536)
def _stands_for(name: str, landmark: str) -> bool:
    if is_kind(name, landmark):
        return True
    wanted, seen = mentions_in(landmark)[-1:], mentions_in(name)[-1:]
    return any(set(FURNISHINGS.get(room.name, ())) & set(thing.terms) for room in wanted for thing in seen)
