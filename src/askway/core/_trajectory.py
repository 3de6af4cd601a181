"""The record of one episode, in the world's frame and names. Agents never see it."""

from dataclasses import dataclass
from typing import Literal

from askway.geometry import Pose


@dataclass(frozen=True, slots=True)
class Visit:
    """A pose on the way: that of the eyes on a graph, and of the feet in a 3D world.

    Attributes:
        place: The dataset's name for the place, on a graph.
        pitch_rad: How far the agent's cameras were tilted up.
        collided: Whether something got in the way of the move that ended here, where that is known.
        hit: What that move ran into in a town, which ended the episode.
    """

    pose: Pose
    place: str | None = None
    pitch_rad: float = 0.0
    collided: bool | None = None
    hit: Literal["person", "car"] | None = None


@dataclass(frozen=True, slots=True)
class Exchange:
    """A question and its answer.

    Attributes:
        decision: How many decisions came before it.
        asked_at: Where the agent stood.
        located_at: Where the guide thought it stood, if the guide said.
    """

    question: str
    answer: str
    decision: int
    asked_at: Visit
    located_at: Visit | None = None


@dataclass(frozen=True, slots=True)
class Trajectory:
    """All that is needed to score an episode.

    Attributes:
        path: Every pose passed, the start included.
        dialog: The turns taken during the episode.
        stopped: Whether the agent ended the episode itself.
        object: The dataset's name for the object that it named.
    """

    path: tuple[Visit, ...]
    dialog: tuple[Exchange, ...] = ()
    stopped: bool = True
    object: str | None = None
