"""The Protocols of worlds, agents and guides, and what a guide is told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from askway.core._actions import Action, GoTo, Move, Step
from askway.core._observation import Observation, Sight, Turn
from askway.core._streets import Listener, StreetMap
from askway.core._trajectory import Visit
from askway.geometry import PlaceGraph, Pose


@runtime_checkable
class Agent(Protocol):
    """A navigator. One object plays many episodes, with `reset` before each."""

    def reset(self, *, seed: int) -> None:
        """Forget the last episode. All randomness must come from `seed`."""

    def act(self, observation: Observation) -> Action:
        """Choose what to do next."""


@runtime_checkable
class PrivilegedAgent(Agent, Protocol):
    """An agent that is given the expert's actions. Its runs are marked as privileged."""

    def reveal(self, expert: Callable[[], Action]) -> None:
        """Receive, after `reset`, a function that returns the expert's next action."""


@dataclass(frozen=True, eq=False)
class Atlas:
    """A guide's knowledge of a house: its places, and the sight from each as if facing heading 0.

    Episodes in one house share one Atlas, so a guide may cache what it derives from it. A town's has `streets`,
    and its places are the junctions.
    """

    graph: PlaceGraph
    sights: tuple[Sight, ...]
    streets: StreetMap | None = None


@dataclass(frozen=True, slots=True)
class Briefing:
    """What a guide knows as an episode begins.

    Attributes:
        goals: Places of the atlas. Any of them will do. For a shop, its index in `atlas.streets.landmarks`.
        goal: Whether they make up a room, lie round the spot where a route ends, or are each in sight of an object.
        targets: For each of `goals`, the name of its object, if it has one.
    """

    atlas: Atlas
    goals: tuple[int, ...]
    instruction: str = ""
    dialog: tuple[Turn, ...] = ()
    max_words: int = 80
    goal: Literal["room", "spot", "object", "shop"] = "room"
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Question:
    """The navigator's words.

    Attributes:
        pose: Its true pose, given only to a guide that is declared omniscient, or that stands beside it.
        listener: In a town, the person whom it asks, and whom the guide plays.
    """

    text: str
    pose: Pose | None = None
    listener: Listener | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """The guide's words. `located` is the atlas place where it thinks the navigator is: recorded, never passed on."""

    text: str
    located: int | None = None


@runtime_checkable
class Guide(Protocol):
    """Someone to ask. With a class attribute `omniscient = True` it is told the pose, and its runs say so."""

    def reset(self, briefing: Briefing, *, seed: int) -> None:
        """Forget the last episode. All randomness must come from `seed`."""

    def answer(self, question: Question) -> Answer:
        """Reply in plain language."""


@runtime_checkable
class Locator(Protocol):
    """A guide that can place the speaker of a finished dialog, as the `way` task needs."""

    def locate(self, atlas: Atlas, dialog: Sequence[Turn]) -> int:
        """The place where the navigator, who spoke each turn's `question`, stood at the end."""


class World(Protocol):
    """One episode's surroundings. It fills in what is sensed; the loop adds the words and the limits."""

    @property
    def path(self) -> Sequence[Visit]:
        """Every pose passed so far, the start included."""

    @property
    def ended(self) -> bool:
        """Whether the world has ended the episode, as a collision in traffic does."""

    def reset(self) -> Observation:
        """Put the agent at the start. `Observation.allowed` lists the moves that this world has."""

    def step(self, move: GoTo | Step | Move) -> Observation:
        """Carry out a move, or raise `RuleError`."""

    def expert(self) -> Action:
        """The next action on the best way to the goal."""

    def object_named(self, key: str) -> str:
        """The dataset's name for the object with this `Label.key`, or raise `RuleError`."""

    def visit_at(self, place: int) -> Visit:
        """A place of the guide's atlas, as the trajectory records it."""


@runtime_checkable
class Peopled(Protocol):
    """A `World` in which only someone who is near can be asked."""

    def listener(self) -> Listener | None:
        """Who would hear a question now."""

    def accost(self, answer: str) -> None:
        """Have the listener stop and say this."""
