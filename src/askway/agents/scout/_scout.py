"""Putting the parts together."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveInt

from askway.agents._allowance import Allowance
from askway.agents.scout._parts import AskPolicy, Navigator, Questioner
from askway.core import Action, Ask, Observation, Rules, Step, build_part
from askway.models import Models

_RULES = Rules()
_NO_MODELS = Models()
_NAVIGATORS = {"map": "askway.agents.scout._navigator:MapNavigator"}
_ASK_POLICIES = {
    "confidence": "askway.agents.scout._asking:WhenUnsure",
    "interval": "askway.agents.scout._asking:AtIntervals",
}
_QUESTIONERS = {
    "describe": "askway.agents.scout._questioner:Describer",
    "exits": "askway.agents.scout._questioner:ExitLister",
    "model": "askway.agents.scout._model_questioner:ModelQuestioner",
    "lana": "askway.agents.learned._questioner:LanaQuestioner",
}


class Scout:
    """Keeps a map, follows directions over it, and asks again when they stop fitting.

    Args:
        navigate: The `Navigator`: `map`, or `package.module:Class`.
        ask: The `AskPolicy`: `confidence`, `interval`, or `package.module:Class`.
        question: The `Questioner`: `describe`, `exits`, `model`, `lana`, or `package.module:Class`. `auto` is `model`
            if the run has one, and else `describe`.
        threshold: The confidence below which `ask=confidence` asks.
        interval: The number of moves between the questions of `ask=interval`.
        max_questions: After this many, it carries on alone.
        max_words: The length of a question, which is also a setting of the task.
        speaker_weights: From `askway train speaker`, for `question=lana`.
    """

    def __init__(
        self,
        navigate: str = "map",
        ask: str = "confidence",
        question: str = "auto",
        threshold: Annotated[float, Field(ge=0, le=1)] = 0.5,
        interval: PositiveInt = 5,
        max_questions: NonNegativeInt = 12,
        max_words: PositiveInt = _RULES.max_words,
        models: Models = _NO_MODELS,
        speaker_weights: Path | None = None,
    ) -> None:
        settings = {"threshold": threshold, "interval": interval, "max_words": max_words, "models": models}
        settings["speaker_weights"] = speaker_weights
        if question.lower() == "auto":
            question = "describe" if models.planner is None else "model"
        self._navigator: Navigator = build_part("navigator", navigate, _NAVIGATORS, Navigator, settings)
        self._ask_policy: AskPolicy = build_part("ask policy", ask, _ASK_POLICIES, AskPolicy, settings)
        self._questioner: Questioner = build_part("questioner", question, _QUESTIONERS, Questioner, settings)
        self.check_questioner = getattr(self._questioner, "check", None)
        self._max_questions = max_questions
        self.needs_labels_in_towns = navigate.lower() == "map"

    def reset(self, *, seed: int) -> None:
        self._navigator.reset(seed=seed)
        self._questioner.reset(seed=seed)
        self._allowance = Allowance(self._max_questions)
        self._moves_since_answer: int | None = None
        self._is_preparing = False

    def act(self, observation: Observation) -> Action:
        plan = self._navigator.plan(observation)
        may_ask = self._allowance.permits(observation, in_the_same_spot=observation.body is None)
        if self._is_preparing or (may_ask and self._ask_policy.should_ask(plan, self._moves_since_answer)):
            question = self._questioner.question(observation, plan)
            self._is_preparing = isinstance(question, Step)
            if isinstance(question, Step):
                return question
            self._allowance.spend(observation)
            self._moves_since_answer = 0
            return Ask(question)
        if self._moves_since_answer is not None:
            self._moves_since_answer += 1
        return plan.action
