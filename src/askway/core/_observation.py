"""All that an agent is told. Bearings are relative to its heading and positive to the right."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from askway.core._actions import Ask, Move
from askway.geometry import Pose, wrap_angle


@dataclass(frozen=True, slots=True)
class View:
    """What lies in one direction: captions of the photos taken looking down, level and up.

    With the sight `features` it has an image encoder's vector for one photo instead, taken at `elevation_rad`.
    """

    bearing_rad: float
    captions: tuple[str, ...] = ()
    elevation_rad: float = 0.0
    features: NDArray[np.floating] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Label:
    """An object in sight, such as name "sofa" with traits ("blue", "leather").

    `key` is set where the task wants an object named in `Stop`; it means nothing outside the episode. `text`
    is what a sign says, if it is near enough to read.
    """

    name: str
    bearing_rad: float
    distance_m: float | None = None
    traits: tuple[str, ...] = ()
    key: str | None = None
    text: str = ""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Frame:
    """What one camera shows in a 3D world. Images have their top row first, and each may have its own size.

    Attributes:
        bearing_rad: The way that the camera faces.
        pitch_rad: How far it is tilted up.
        fov_rad: The angle across each image's width. Pixels are square.
        height_m: How far it is above the agent's feet.
        rgb: Red, green and blue bytes.
        depth_m: Metres along the camera's axis. What is out of range reads as the nearer end of `depth_range_m`.
        labels: What a detector finds in this frame. Nothing ties them to the labels of another frame.
        masks: For each pixel of `depth_m`, an index into `labels`, or -1.
    """

    bearing_rad: float = 0.0
    pitch_rad: float = 0.0
    fov_rad: float
    height_m: float
    rgb: NDArray[np.uint8] | None = None
    depth_m: NDArray[np.float32] | None = None
    depth_range_m: tuple[float, float] = (0.0, 10.0)
    labels: tuple[Label, ...] = ()
    masks: NDArray[np.int16] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Pace:
    """The most that one move can do, where each takes a second. The defaults are a brisk walk's."""

    speed_m_s: float = 1.8
    turn_rad_s: float = math.pi
    sideways: bool = True

    def limit(self, move: Move) -> Move:
        """What is carried out of a move that asks for more."""
        right_m = move.right_m if self.sideways else 0.0
        share = self.speed_m_s / max(math.hypot(move.forward_m, right_m), self.speed_m_s)
        turn_rad = min(max(wrap_angle(move.turn_rad), -self.turn_rad_s), self.turn_rad_s)
        return Move(move.forward_m * share, right_m * share, turn_rad)


@dataclass(frozen=True, slots=True, kw_only=True)
class Body:
    """The agent's size in a 3D world, and what each `Step` does. The defaults are R2R-CE's.

    `climb_m` is the highest step that it can walk up or down. It has a `pace` in a town, where time passes.
    """

    radius_m: float = 0.1
    height_m: float = 1.5
    climb_m: float = 0.2
    forward_m: float = 0.25
    turn_rad: float = math.radians(15)
    tilt_rad: float = 0.0
    pace: Pace | None = None


@dataclass(frozen=True, slots=True)
class Sight:
    """What can be seen from one spot. The kind of sight decides which fields are filled."""

    views: tuple[View, ...] = ()
    labels: tuple[Label, ...] = ()
    room: str | None = None
    frames: tuple[Frame, ...] = ()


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
        body: The agent's size and steps in a 3D world.
        collided: Whether something got in the way of its last move there.
        dialog: Every turn so far, including any that the episode began with.
        has_guide: Whether questions are answered in this episode at all. In a town, someone must also be near.
        allowed: The kinds of action that may be taken now.
        decisions_left: How many more moves the episode allows, `Stop` included. Questions are not moves.
    """

    instruction: str = ""
    sight: Sight = field(default_factory=Sight)
    odometry: Pose = field(default_factory=Pose)
    place: str | None = None
    ways: tuple[Way, ...] = ()
    body: Body | None = None
    collided: bool = False
    dialog: tuple[Turn, ...] = ()
    has_guide: bool = False
    allowed: frozenset[type] = frozenset()
    decisions_left: int = 0

    @property
    def can_ask(self) -> bool:
        return Ask in self.allowed
