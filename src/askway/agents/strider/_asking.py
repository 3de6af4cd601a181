"""The planner and the regulator that ask a model."""

from string import ascii_uppercase
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints, create_model

from askway.agents.strider._decision import Choice, Feedback, Situation, Verdict, frame_towards
from askway.core import Observation
from askway.models import ChatModel, Journal, ReplyError, prompt_from

_PROMPTS = "askway.agents.strider"
_STOP = "stop"
_Sentence = Annotated[str, StringConstraints(min_length=1, max_length=300)]


class _Subtasks(BaseModel):
    subtasks: list[_Sentence] = Field(min_length=1, max_length=20)


class _Judgement(BaseModel):
    feedback: _Sentence
    verdict: Verdict


class ModelPlanner:
    """Where the model gives no valid reply, the journal says what was done without one. No rule stands in for it."""

    def __init__(self, model: ChatModel, journal: Journal) -> None:
        self._model, self._journal = model, journal

    def decompose(self, instruction: str) -> tuple[str, ...]:
        prompt = prompt_from(_PROMPTS, "subtasks", instruction=instruction)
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
            reason=(_Sentence, ...),
            choice=(choices, ...),
        )
        try:
            said = self._model.ask(prompt_from(_PROMPTS, "choose", now=situation, options=options), reply).model_dump()
        except ReplyError:
            return Choice(option=None, subtask=0, reason="The model gave no valid choice, so the episode ends here.")
        subtask = min(said["subtasks_finished"], len(situation.subtasks) - 1)
        return Choice(option=options.get(said["choice"]), subtask=subtask, reason=said["reason"])


def judge_by_model(
    model: ChatModel,
    subtask: str,
    before: Observation,
    after: Observation,
    bearing_rad: float,
    seen: tuple[str, str] | None,
) -> Feedback | None:
    """From the view towards the waypoint and the one ahead on arrival, or from `seen`, their descriptions."""
    views = () if seen else (frame_towards(before, bearing_rad).rgb, frame_towards(after, 0.0).rgb)
    rise_m = after.odometry.z - before.odometry.z
    images = [each for each in views if each is not None]
    prompt = prompt_from(
        _PROMPTS, "regulate", images=images, subtask=subtask, seen=seen, rise_m=rise_m, bumped=after.collided
    )
    try:
        said = model.ask(prompt, _Judgement)
    except ReplyError:
        return None
    return Feedback(said.feedback, said.verdict)
