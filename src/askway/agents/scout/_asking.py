"""Whether to ask."""

from dataclasses import dataclass

from askway.agents.scout._parts import Plan


@dataclass(frozen=True)
class WhenUnsure:
    """Asks when the navigator's confidence is below `threshold`."""

    threshold: float

    def should_ask(self, plan: Plan, moves_since_answer: int | None) -> bool:
        return plan.confidence < self.threshold


@dataclass(frozen=True)
class AtIntervals:
    """Asks at the start, and then after every `interval` moves."""

    interval: int

    def should_ask(self, plan: Plan, moves_since_answer: int | None) -> bool:
        return moves_since_answer is None or moves_since_answer >= self.interval
