"""A route as someone who has walked it remembers it: rooms, doors, stairs, turns and things along the way."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["left", "right", "ahead"]

Names = tuple[str, ...]
"""Words for one thing or kind of room, the commonest first."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Landmark:
    """A thing that can be seen. It is `one_of_many` if only its colour tells it from others in its room."""

    names: Names
    colour: str | None = None
    material: str | None = None
    side: Side = "ahead"
    one_of_many: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Door:
    """A way from one room into the next.

    Attributes:
        side: Where it is for someone who comes along the stretch that it ends.
        only_one: Whether the room has no other way on.
        number: Which door it is on that side of a hall, from 1, where they can be counted.
        at_end: Whether it is at the far end of a hall.
        beside: A thing that stands next to it, on this side.
    """

    into: Names
    into_hall: bool = False
    kind: Literal["doorway", "archway", "open"] = "doorway"
    side: Side = "ahead"
    only_one: bool = False
    number: int | None = None
    at_end: bool = False
    beside: Landmark | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Stretch:
    """A turn, to the right if positive, and then a fairly straight walk in one room or on one flight of stairs.

    Attributes:
        room: Empty where the scene has no known rooms.
        climb: 1 on stairs going up, and -1 going down.
        passing: Things that it leaves to one side, in order.
        reaching: The thing at which it ends.
        door: The way out by which it ends.
    """

    turn_rad: float
    length_m: float
    room: Names = ()
    in_hall: bool = False
    climb: int = 0
    passing: tuple[Landmark, ...] = ()
    reaching: Landmark | None = None
    door: Door | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Tour:
    """A whole route. It ends `by` a landmark, or just `past` the last door or flight of stairs, or both."""

    stretches: tuple[Stretch, ...]
    by: Landmark | None = None
    in_front: bool = False
    past: Literal["door", "stairs"] | None = None
