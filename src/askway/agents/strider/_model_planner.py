"""The planner that asks a model."""

from string import ascii_uppercase
from typing import Any, Literal

from pydantic import BaseModel, Field, create_model

from askway.agents.strider._decision import PROMPTS, Choice, Sentence, Situation
from askway.models import ChatModel, Journal, ReplyError, prompt_from

_STOP = "stop"


class _Subtasks(BaseModel):
    subtasks: list[Sentence] = Field(min_length=1, max_length=20)


class ModelPlanner:
    """Where the model gives no valid reply, the journal says what was done without one. No rule stands in for it."""

    def __init__(self, model: ChatModel, journal: Journal) -> None:
        self._model, self._journal = model, journal

    def decompose(self, instruction: str) -> tuple[str, ...]:
        prompt = prompt_from(PROMPTS, "subtasks", instruction=instruction)
        try:
            return tuple(self._model.ask(prompt, _Subtasks, max_tokens=200 + len(instruction) // 2).subtasks)
        except ReplyError:
            self._journal.note("No subtasks", "The model gave none, so the whole instruction is the only one.")
            return (instruction,)

    def choose(self, situation: Situation) -> Choice:
        options = dict(zip(ascii_uppercase, situation.options, strict=False))
        choices: Any = Literal[(*options, *[_STOP] * situation.may_stop)]
        reply = create_model(
            "Decision",
            subtasks_finished=(int, Field(ge=0, le=len(situation.subtasks))),
            reason=(Sentence, ...),
            choice=(choices, ...),
        )
        try:
            said = self._model.ask(prompt_from(PROMPTS, "choose", now=situation, options=options), reply).model_dump()
        except ReplyError:
            return Choice(option=None, subtask=0, reason="The model gave no valid choice, so the episode ends here.")
        subtask = min(said["subtasks_finished"], len(situation.subtasks) - 1)
        return Choice(option=options.get(said["choice"]), subtask=subtask, reason=said["reason"])
