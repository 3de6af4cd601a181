"""What passes between the parts of one decision."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from askway.agents._quarry import Quarry
from askway.agents.instructnav._views import Views
from askway.core import Observation
from askway.mapping.metric import SemanticMap

Act = Literal["explore", "approach", "move forward", "turn left", "turn right", "turn around", "enter", "exit"]
PROMPTS = "askway.agents.instructnav"


@dataclass(frozen=True, slots=True)
class Link:
    """One link of the chain of navigation. With `finished`, the task ends at its landmark."""

    act: Act
    landmark: str | None = None
    finished: bool = False
    reason: str = ""

    def __str__(self) -> str:
        return f"{self.act}{f': {self.landmark}' if self.landmark else ''}{' (finished)' * self.finished}"


@dataclass(frozen=True, slots=True)
class Hunch:
    """Which of the six views to take, and at most how far to walk. With no view, stop here."""

    view: int | None
    reason: str
    within_m: float | None = None


@dataclass(frozen=True, kw_only=True, eq=False)
class Situation:
    """`chain` has the latest links, the oldest first."""

    observation: Observation
    space: SemanticMap
    quarry: Quarry
    views: Views
    chain: Sequence[Link]


class Planner(Protocol):
    def next_link(self, situation: Situation) -> Link | None:
        """None if a model gave no valid reply."""


class Intuition(Protocol):
    def hunch(self, situation: Situation, link: Link) -> Hunch | None:
        """None if it has no opinion."""
