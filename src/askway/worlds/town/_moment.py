"""Who lives in a town, and where everybody is at one instant."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from askway.core import Profile
from askway.geometry import Floats

PERSON_RADIUS_M = 0.25
SEAT_HEIGHT_M = 0.45
MOTIONS = ("idling", "walking", "talking", "pointing", "sitting")
Doing = Literal["home", "work", "shop", "eat", "stroll", "sit", "chat", "wait"]
Conditions = Literal["clear", "rain", "fog"]


@dataclass(frozen=True, slots=True)
class Activity:
    """What someone does from an hour of the day until their next activity, the walk there included.

    `place` is a kind of shop, "office", "square" or "bus stop". Where it is empty, or the town has none, any place
    that suits will do.
    """

    start_h: float
    doing: Doing
    place: str = ""


@dataclass(frozen=True, slots=True)
class Resident:
    """A schedule is in order of time and repeats every day. `clothes` is plain English."""

    profile: Profile
    schedule: tuple[Activity, ...]
    clothes: str


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Moment:
    """A copy of the state of a town's life, with a row for each resident and each moving car.

    Attributes:
        clock_s: Seconds since the first midnight.
        people: Their x, y and heading. Someone who points does so straight ahead.
        is_out: Whether they can be seen and met, which they cannot behind a closed door.
        motions: What their bodies are doing, as indices into `MOTIONS`.
        last_motions: What they did before, and `motion_s` how long ago that changed, so that motions can blend.
        walked_m: How far they have walked in all, which sets the phase of their stride.
        cars: The x and y of their middles, and their heading. Each is `CAR_SIZE_M` large.
    """

    clock_s: float
    people: Floats
    people_velocity: Floats
    is_out: NDArray[np.bool_]
    motions: NDArray[np.int8]
    last_motions: NDArray[np.int8]
    motion_s: Floats
    walked_m: Floats
    cars: Floats
    car_speeds: Floats
