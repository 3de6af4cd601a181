"""The navigator's three of DialNav's five parts. The guide has the other two."""

from dataclasses import dataclass
from typing import Protocol, runtime_checkable

from askway.core import GoTo, Move, Observation, Step, Stop

NO_QUESTION = "Sorry, I can't describe it. Where should I go?"
"""What the navigator says when its model gave no valid reply."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What the navigator would do unaided, and from 0 to 1 how sure it is that this is right."""

    action: GoTo | Step | Move | Stop
    confidence: float


@runtime_checkable
class Navigator(Protocol):
    def reset(self, *, seed: int) -> None:
        """Forget the last episode."""

    def plan(self, observation: Observation) -> Plan:
        """Choose a move. If a question is asked instead, this is called again in the same place, with the answer."""


@runtime_checkable
class AskPolicy(Protocol):
    def should_ask(self, plan: Plan, moves_since_answer: int | None) -> bool:
        """Whether to ask before carrying out the plan. The count is None until the first answer."""


@runtime_checkable
class Questioner(Protocol):
    def reset(self, *, seed: int) -> None:
        """Forget the last episode."""

    def question(self, observation: Observation, plan: Plan) -> str | Step:
        """What to say to the guide. In 3D it may first turn to look, and is then called again."""
