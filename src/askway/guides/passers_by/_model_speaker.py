"""Having a model put a way into words."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints, field_validator

from askway.core import Profile
from askway.guides._parts import NO_ANSWER
from askway.guides.passers_by._checking import faults_in
from askway.guides.passers_by._style import Style
from askway.guides.passers_by._voice import ordinal, round_metres
from askway.guides.passers_by._way import Way
from askway.language import plain_speech
from askway.language.streets import COMPASS
from askway.models import ChatModel, Journal, ReplyError, prompt_from

_WORDS = {"terse": 25, "plain": 50, "full": 90, "rambling": 160}
_FAULTS_TOLD = 3


def model_says_way(
    model: ChatModel, journal: Journal, question: str, way: Way, profile: Profile, style: Style, max_words: int
) -> str:
    """A reply that does not agree with `way` is sent back with what is wrong, as any invalid reply is."""

    class Directions(BaseModel):
        # The bound stops a small model that has begun to repeat itself.
        directions: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]

        @field_validator("directions")
        @classmethod
        def _agree_with_the_way(cls, text: str) -> str:
            said = plain_speech(text)
            if len(text.split()) > max_words:
                raise ValueError(f"use at most {max_words} words")
            if faults := faults_in(said, way):
                raise ValueError("; ".join(faults[:_FAULTS_TOLD]))
            return said

    prompt = prompt_from(
        "askway.guides.passers_by",
        "give_street_directions",
        question=question,
        way=way,
        profile=profile,
        style=style,
        words=min(_WORDS[style.length], max_words),
        max_words=max_words,
        compass=COMPASS,
        ordinal=ordinal,
        round_metres=round_metres,
    )
    try:
        return model.ask(prompt, Directions, max_tokens=600).directions
    except ReplyError as error:
        journal.note("The model wrote no answer", str(error))
        return NO_ANSWER
