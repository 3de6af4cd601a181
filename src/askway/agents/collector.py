"""The agent of FreeAskWorld's data pipeline."""

import math
from collections.abc import Callable

from pydantic import PositiveInt

from askway.agents.scout import Describer, Plan
from askway.core import Action, Ask, Observation, Rules, Step, Stop
from askway.language.streets import tells_the_way

# It gives up on a second opinion, though never on the first.
_MOST_SEEKING = 12
_RULES = Rules()


class Collector:
    """Privileged: finds someone, asks the way, walks as the expert, and asks again after a time-out.

    Args:
        timeout: The moves after an answer before it asks again. In a town, each takes a second.
    """

    def __init__(self, timeout: PositiveInt = 35, max_words: PositiveInt = _RULES.max_words) -> None:
        self._timeout, self._questioner = timeout, Describer(max_words)

    def reset(self, *, seed: int) -> None:
        self._questioner.reset(seed=seed)
        self._approach: Callable[[], Action] = Stop
        self._turns: int | None = None

    def reveal(self, expert: Callable[[], Action]) -> None:
        self._expert = expert

    def reveal_people(self, approach: Callable[[], Action]) -> None:
        """In a town, receive a function that gives the next move towards a stranger, or `Stop` beside one."""
        self._approach = approach

    def act(self, observation: Observation) -> Action:
        in_town = observation.body is not None and observation.body.pace is not None
        if self._turns is None:
            self._turns = len(observation.dialog)
            self._moves = 0 if in_town and tells_the_way(observation.instruction) else math.inf
        elif len(observation.dialog) > self._turns:
            self._turns = len(observation.dialog)
            if not in_town or tells_the_way(observation.dialog[-1].answer):
                self._moves = 0
        if self._timeout + _MOST_SEEKING <= self._moves < math.inf and in_town:
            self._moves = 0
        action = self._expert()
        is_due = self._moves == math.inf or (self._moves >= self._timeout and not isinstance(action, Stop))
        if is_due and observation.has_guide:
            action = self._inquire(observation) or action
        self._moves += 1
        return action

    def _inquire(self, observation: Observation) -> Action | None:
        if not isinstance(move := self._approach(), Stop):
            return move
        if not observation.can_ask:
            return None
        question = self._questioner.question(observation, Plan(Step.FORWARD, 0.0))
        return question if isinstance(question, Step) else Ask(question)
