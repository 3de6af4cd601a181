"""Putting the parts together."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from askway.agents.scout._parts import AskPolicy, Navigator, Questioner
from askway.core import Action, Ask, Observation, Rules, build_part

_RULES = Rules()
_NAVIGATORS = {"map": "askway.agents.scout._navigator:MapNavigator"}
_ASK_POLICIES = {
    "confidence": "askway.agents.scout._asking:WhenUnsure",
    "interval": "askway.agents.scout._asking:AtIntervals",
}
_QUESTIONERS = {"describe": "askway.agents.scout._questioner:Describer"}


class Scout:
    """Keeps a map, follows directions over it, and asks again when they stop fitting.

    Args:
        navigate: The `Navigator`: `map`, or `package.module:Class`.
        ask: The `AskPolicy`: `confidence`, `interval`, or `package.module:Class`.
        question: The `Questioner`: `describe`, or `package.module:Class`.
        threshold: The confidence below which `ask=confidence` asks.
        interval: The number of moves between the questions of `ask=interval`.
        max_questions: After this many, it carries on alone.
        max_words: The length of a question, which is also a setting of the task.
    """

    def __init__(
        self,
        navigate: str = "map",
        ask: str = "confidence",
        question: str = "describe",
        threshold: Annotated[float, Field(ge=0, le=1)] = 0.5,
        interval: PositiveInt = 5,
        max_questions: NonNegativeInt = 12,
        max_words: PositiveInt = _RULES.max_words,
    ) -> None:
        settings = {"threshold": threshold, "interval": interval, "max_words": max_words}
        self._navigator: Navigator = build_part("navigator", navigate, _NAVIGATORS, Navigator, settings)
        self._ask_policy: AskPolicy = build_part("ask policy", ask, _ASK_POLICIES, AskPolicy, settings)
        self._questioner: Questioner = build_part("questioner", question, _QUESTIONERS, Questioner, settings)
        self._max_questions = max_questions

    def reset(self, *, seed: int) -> None:
        self._navigator.reset(seed=seed)
        self._questioner.reset(seed=seed)
        self._questions_left = self._max_questions
        self._moves_since_answer: int | None = None

    def act(self, observation: Observation) -> Action:
        plan = self._navigator.plan(observation)
        if observation.can_ask and self._questions_left and self._ask_policy.should_ask(plan, self._moves_since_answer):
            self._questions_left -= 1
            self._moves_since_answer = 0
            return Ask(self._questioner.question(observation, plan))
        if self._moves_since_answer is not None:
            self._moves_since_answer += 1
        return plan.action
