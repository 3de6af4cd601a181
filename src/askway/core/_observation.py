"""All that an agent is told. Bearings are relative to its heading and positive to the right."""

from dataclasses import dataclass, field

from askway.core._actions import Ask
from askway.geometry import Pose


@dataclass(frozen=True, slots=True)
class View:
    """What lies in one direction: captions of the photos taken looking down, level and up."""

    bearing_rad: float
    captions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Label:
    """An object in sight, such as name "sofa" with traits ("blue", "leather").

    `key` is set where the task wants an object named in `Stop`; it means nothing outside the episode.
    """

    name: str
    bearing_rad: float
    distance_m: float | None = None
    traits: tuple[str, ...] = ()
    key: str | None = None


@dataclass(frozen=True, slots=True)
class Sight:
    """What can be seen from one spot. The kind of sight decides which fields are filled."""

    views: tuple[View, ...] = ()
    labels: tuple[Label, ...] = ()
    room: str | None = None


@dataclass(frozen=True, slots=True)
class Way:
    """An edge out of the present place. `distance_m` is its full length, and `rise_m` is positive going up."""

    place: str
    bearing_rad: float
    distance_m: float
    rise_m: float


@dataclass(frozen=True, slots=True)
class Turn:
    """What the navigator said, and what the guide said back."""

    question: str
    answer: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Observation:
    """One moment of an episode, as the agent knows it.

    Attributes:
        instruction: The task's words.
        sight: What is in view.
        odometry: The agent's pose in a frame that has its start at zero, facing +y.
        place: The key of the present place on a graph. Keys mean nothing outside the episode.
        ways: The edges out of that place, from left to right.
        dialog: Every turn so far, including any that the episode began with.
        allowed: The kinds of action that may be taken now.
        decisions_left: How many more moves the episode allows, `Stop` included. Questions are not moves.
    """

    instruction: str = ""
    sight: Sight = field(default_factory=Sight)
    odometry: Pose = field(default_factory=Pose)
    place: str | None = None
    ways: tuple[Way, ...] = ()
    dialog: tuple[Turn, ...] = ()
    allowed: frozenset[type] = frozenset()
    decisions_left: int = 0

    @property
    def can_ask(self) -> bool:
        return Ask in self.allowed
