"""What an environment pays."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Rewards:
    """A step's reward is the sum of those that apply.

    Attributes:
        progress: For each metre by which the shortest walk to the goal shrinks. Walking away costs as much.
        success: For a stop that the task counts as a success.
        step: For every action but a question.
        collision: For a move that meets an obstacle.
        question: For each question asked.
    """

    progress: float = 1.0
    success: float = 2.5
    step: float = -0.01
    collision: float = 0.0
    question: float = -0.1
