"""Directions through a town, as a speaker means them and as a reader takes them."""

from dataclasses import dataclass
from typing import Literal

Side = Literal["left", "right"]


@dataclass(frozen=True, slots=True)
class Mark:
    """A landmark as spoken of: its kind ("bakery", "bus stop"), the words on its sign, or both."""

    name: str = ""
    text: str = ""
    side: Side | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StreetLeg:
    """A turn, and the walk that follows it. Whatever was not said is None or empty.

    Attributes:
        turn_rad: To the right if positive. The first leg's is from the way that the listener faces, and a later
            one's from the way that they were walking.
        street: The name of the street to walk along.
        crosses: How many junctions it goes straight through: 1 for "at the second junction, turn".
        skips: How many turnings it passes on the side of the next turn: 1 for "take the second left".
        to_end: Whether it goes on until the street ends.
        to_lights: Whether it ends at traffic lights.
        until: What stands at the corner where it ends.
        until_street: The street at which it ends, as in "until you hit Elm".
        over: The streets that it was said to cross.
        lights_passed: How many sets of lights it goes through: 1 for "at the second lights".
        compass_rad: Its direction, clockwise from north. `turn_rad` is worked out from these where it can be.
    """

    turn_rad: float | None = None
    street: str = ""
    distance_m: float | None = None
    crosses: int | None = None
    skips: int | None = None
    to_end: bool = False
    to_lights: bool = False
    until: Mark | None = None
    passes: tuple[Mark, ...] = ()
    until_street: str = ""
    over: tuple[str, ...] = ()
    lights_passed: int = 0
    compass_rad: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StreetDirections:
    """Every leg but the last ends at a junction. The last ends at the goal, unless the directions are `vague`.

    Attributes:
        goal: The name on the sign of the place to find, if it was said.
        from_corner: Whether the listener stands at a junction, which then counts for nothing in the first leg.
        side: The side of the last street that the goal is on, as it is walked.
        beside: What is next to the goal or across from it.
        vague: Whether the last part is left open, so that the goal is only somewhere near the end of the last leg.
        knows: False if the speaker could not help.
        arrived: Whether the speaker said that the goal is right here. A leg then gives its bearing and distance.
        wrong_branch: Whether the speaker said that the shop of that name here is not the one to find.
    """

    legs: tuple[StreetLeg, ...] = ()
    goal: str = ""
    from_corner: bool = False
    side: Side | None = None
    beside: Mark | None = None
    vague: bool = False
    knows: bool = True
    arrived: bool = False
    wrong_branch: bool = False
