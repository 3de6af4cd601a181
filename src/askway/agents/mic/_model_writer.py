"""The plan as a language model writes it. An invalid reply is asked for again, and no rule stands in for one."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, StringConstraints, create_model

from askway.agents.mic._parts import PACKAGE, Situation
from askway.language import mentions_in, plain_speech
from askway.models import ChatModel, prompt_from

_MAX_NAME_WORDS, _MAX_STEP_WORDS = 6, 25
_ARTICLE = re.compile(r"^(?:in )?(?:the|an?) ", re.IGNORECASE)
_STEP_NUMBER = re.compile(r"\bstep ?\d+ ?[:.]? ?", re.IGNORECASE)


def _words(text: str, most: int) -> str:
    text = plain_speech(text).strip(" .")
    if len(text.split()) > most:
        raise ValueError(f"use at most {most} words")
    return text


def _name(text: str) -> str:
    return _words(_ARTICLE.sub("", text.strip()), _MAX_NAME_WORDS).lower()


def _one_step(text: str) -> str:
    text = text.strip()
    step = text[numbered.end() :] if (numbered := _STEP_NUMBER.match(text)) else text
    if _STEP_NUMBER.search(step):
        raise ValueError("give one step only")
    return _words(step, _MAX_STEP_WORDS)


def _nouns(text: str) -> set[str]:
    return {term for each in mentions_in(text) for term in (each.name, *each.traits)}


_Name = Annotated[str, StringConstraints(max_length=60), AfterValidator(_name)]


class _Room(BaseModel):
    room: _Name


class _Step(BaseModel):
    step: Annotated[str, StringConstraints(max_length=200), AfterValidator(_one_step)]


class ModelWriter:
    def __init__(self, model: ChatModel) -> None:
        self._model = model

    def target(self, instruction: str) -> str:
        def from_the_order(name: str) -> str:
            if name not in instruction.lower() and not _nouns(name) & _nouns(instruction):
                raise ValueError("name an object that the order names")
            return name

        reply = create_model("Target", object=(Annotated[_Name, AfterValidator(from_the_order)], ...))
        prompt = prompt_from(PACKAGE, "target_object", instruction=instruction)
        return str(self._model.ask(prompt, reply, max_tokens=40).model_dump()["object"])

    def room(self, instruction: str, target: str | None) -> str | None:
        if target is None:
            return None
        prompt = prompt_from(PACKAGE, "target_room", instruction=instruction, target=target)
        return self._model.ask(prompt, _Room, max_tokens=40).room

    def step(self, situation: Situation) -> str:
        prompt = prompt_from(PACKAGE, "next_step", now=situation, most_words=_MAX_STEP_WORDS)
        return self._model.ask(prompt, _Step, max_tokens=80).step
