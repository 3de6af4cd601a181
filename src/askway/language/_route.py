"""Directions, as both the speaker and the reader hold them."""

from dataclasses import dataclass, field
from typing import TypeVar

from askway.geometry import Floats
from askway.language._mentions import Mention

_Length = TypeVar("_Length", float, Floats)


@dataclass(frozen=True, slots=True, kw_only=True)
class Leg:
    """One roughly straight stretch of a route. Whatever was not said is None or empty.

    Attributes:
        turn: Eighths of a turn to the right, made before walking.
        side: The direction in which its end lies, where that was only implied ("the door on your left").
        distance_m: Its length as seen from above.
        climb: 1 for going up stairs, -1 for going down.
        leaving: What is at its start.
        passing: What is along it.
        reaching: What is at its end.
        crosses: Whether it goes out of a room or into one.
        halts: Whether it only says where to stop, and so may need no walking.
    """

    turn: int | None = None
    side: int | None = None
    distance_m: float | None = None
    climb: int = 0
    leaving: tuple[Mention, ...] = ()
    passing: tuple[Mention, ...] = ()
    reaching: tuple[Mention, ...] = ()
    crosses: bool = field(default=False, compare=False)
    halts: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Directions:
    """All that an instruction or an answer says.

    Attributes:
        legs: The way to go.
        goal: What the goal is said to look like.
        arrived: Whether the listener is told that it is at the goal already.
        report_back: Whether it is told to speak again after the last leg.
        queried: The things that it is asked whether it can see.
    """

    legs: tuple[Leg, ...] = ()
    goal: tuple[Mention, ...] = ()
    arrived: bool = False
    report_back: bool = False
    queried: tuple[Mention, ...] = ()


def realignment(length_m: _Length) -> _Length:
    """How far a walker's sense of "ahead" swings to the way really walked: a long stretch resets it, a step hardly."""
    return length_m / (length_m + 2.0)
