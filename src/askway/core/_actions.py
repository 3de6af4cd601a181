"""What an agent can do."""

from dataclasses import dataclass
from enum import Enum


@dataclass(frozen=True, slots=True)
class GoTo:
    """Walk to a place already seen, along known edges. It is one decision, and every edge counts as walked."""

    place: str


class Step(Enum):
    """A discrete step in a continuous world, which sets its size."""

    FORWARD = "forward"
    LEFT = "left"
    RIGHT = "right"
    LOOK_UP = "look_up"
    LOOK_DOWN = "look_down"


@dataclass(frozen=True, slots=True)
class Move:
    """Move by an offset from the present pose in a continuous world, then turn (to the right if positive)."""

    forward_m: float = 0.0
    right_m: float = 0.0
    turn_rad: float = 0.0


@dataclass(frozen=True, slots=True)
class Ask:
    """Say something to the guide. The answer is the last turn of the next observation's dialog."""

    text: str


@dataclass(frozen=True, slots=True)
class Stop:
    """End the episode, optionally naming an object in sight by its `Label.key`."""

    object: str | None = None


Action = GoTo | Step | Move | Ask | Stop
