"""The planner that asks a language model."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, StringConstraints, create_model

from askway.agents.instructnav._decision import PROMPTS, Act, Link, Situation
from askway.agents.instructnav._landmarks import named_in, seen_labels
from askway.models import ChatModel, ReplyError, prompt_from

Sentence = Annotated[str, StringConstraints(min_length=1, max_length=300)]
_NO_LANDMARK = "none"


def as_listed(value: object) -> object:
    """`Turn_Left` is `turn left`, and the number 2 is the choice "2"."""
    return " ".join(str(value).lower().replace("_", " ").split()) if isinstance(value, str | int) else value


class ModelPlanner:
    def __init__(self, model: ChatModel) -> None:
        self._model = model

    def next_link(self, situation: Situation) -> Link | None:
        instruction, seen = situation.observation.instruction, seen_labels(situation.space)
        named = named_in(instruction)
        # Any other landmark makes the reply invalid, so the model is told why and asked again.
        landmarks: Any = Literal[tuple(dict.fromkeys(map(as_listed, [*seen, *named, _NO_LANDMARK])))]
        reply = create_model(
            "Link",
            reason=(Sentence, ...),
            action=(Annotated[Act, BeforeValidator(as_listed)], ...),
            landmark=(Annotated[landmarks, BeforeValidator(as_listed)], ...),
            finished=(bool, ...),
        )
        prompt = prompt_from(PROMPTS, "chain", instruction=instruction, chain=situation.chain, seen=seen, named=named)
        try:
            said = self._model.ask(prompt, reply).model_dump()
        except ReplyError:
            return None
        landmark = None if said["landmark"] == _NO_LANDMARK else said["landmark"]
        return Link(said["action"], landmark, said["finished"], said["reason"])
