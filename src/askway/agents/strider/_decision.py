"""What passes between the parts of one decision."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, Protocol

import numpy as np
from pydantic import StringConstraints

from askway.core import Frame, Observation
from askway.geometry import Floats, wrap_angle
from askway.mapping.waypoints import Waypoint

Verdict = Literal["advanced", "unclear", "strayed"]
Sentence = Annotated[str, StringConstraints(min_length=1, max_length=300)]
PROMPTS = "askway.agents.strider"
_DIRECTIONS = ("ahead", "ahead right", "right", "behind right", "behind", "behind left", "left", "ahead left")
_STAIR_M = 0.3


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Option:
    """A waypoint as the planner is offered it. `position` is where it lies in the frame of odometry."""

    waypoint: Waypoint
    position: Floats
    was_here: bool
    description: str = ""

    @property
    def whereabouts(self) -> str:
        point = self.waypoint
        climb = "" if abs(point.rise_m) < _STAIR_M else ", up some stairs" if point.rise_m > 0 else ", down some stairs"
        back = ", back where you have been" if self.was_here else ""
        return f"{point.distance_m:.1f} m {direction_of(point.bearing_rad)}{climb}{back}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Choice:
    """`option` is None for a stop. `subtask` is the index of the one in hand."""

    option: Option | None
    subtask: int
    reason: str


@dataclass(frozen=True, slots=True)
class Feedback:
    """What the regulator made of a hop."""

    text: str
    verdict: Verdict


@dataclass(frozen=True, slots=True, kw_only=True)
class Hop:
    """A decision that has been carried out."""

    choice: Choice
    feedback: Feedback | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Situation:
    """All that a planner decides on."""

    observation: Observation
    subtasks: tuple[str, ...]
    panorama: str
    options: tuple[Option, ...]
    history: tuple[Hop, ...]
    hops_left: int
    may_stop: bool


class Planner(Protocol):
    def decompose(self, instruction: str) -> tuple[str, ...]: ...

    def choose(self, situation: Situation) -> Choice: ...


def direction_of(bearing_rad: float) -> str:
    return _DIRECTIONS[round(bearing_rad / math.tau * 8) % 8]


def frame_towards(observation: Observation, bearing_rad: float) -> Frame:
    frames = observation.sight.frames
    return frames[int(np.argmin([abs(wrap_angle(frame.bearing_rad - bearing_rad)) for frame in frames]))]
