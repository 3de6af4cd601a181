"""The guide's two of DialNav's five parts. The agent has the other three."""

from typing import Protocol, runtime_checkable

from askway.core import Atlas, Briefing
from askway.geometry import Floats

NO_ANSWER = "Sorry, I can't tell you. Please ask me again."
"""What the guide says when its model gave no valid reply."""


@runtime_checkable
class Localizer(Protocol):
    def reset(self, atlas: Atlas) -> None:
        """Begin a dialog in this house."""

    def update(self, question: str) -> Floats:
        """The belief after one more question. It sums to 1.

        It has a row for each place, and a column for each of any number of evenly spaced headings from 0.
        """


@runtime_checkable
class Answerer(Protocol):
    def reset(self, briefing: Briefing, *, seed: int) -> None:
        """Begin a dialog about this goal."""

    def answer(self, question: str, belief: Floats) -> str:
        """What to say to a navigator who is where `belief` has it."""
