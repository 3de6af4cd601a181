"""Residents from a language model, which is asked three times for each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from askway.models import ChatModel, ModelError, ReplyError, prompt_from
from askway.worlds._dice import Dice
from askway.worlds.town._moment import Resident
from askway.worlds.town.residents._profiles import draw_profile
from askway.worlds.town.residents._records import (
    Clothes,
    Culture,
    Entry,
    PlainRecord,
    Words,
    one_at_a_time,
    schedule_of,
)
from askway.worlds.town.residents._rules import check_count
from askway.worlds.town.residents._schedules import PLACES

_Reply = TypeVar("_Reply", bound=BaseModel)
_REMEMBERED = 8
_NOCTURNAL_EVERY = 4
_MAX_TOKENS = {"profile": 200, "schedule": 2000, "clothes": 200}


class Character(PlainRecord):
    culture: Culture
    occupation: Words
    personality: Words


class Day(PlainRecord):
    schedule: Annotated[list[Entry], Field(min_length=4, max_length=40), AfterValidator(one_at_a_time)]


class Outfit(PlainRecord):
    clothes: Clothes


def imagine_residents(count: int, model: ChatModel, *, seed: int) -> tuple[Resident, ...]:
    """Age, gender and familiarity are drawn from the seed, as a model left to itself repeats a few favourites.

    Raises:
        ModelError: If a reply stays invalid. Rules never stand in for the model.
    """
    check_count(count)
    residents: list[Resident] = []
    for number in range(count):
        residents.append(_imagine(model, Dice("resident", seed, number), residents))
    return tuple(residents)


def _imagine(model: ChatModel, dice: Dice, earlier: Sequence[Resident]) -> Resident:
    number = len(earlier) + 1
    is_nocturnal = number % _NOCTURNAL_EVERY == 0

    def ask(stage: str, reply: type[_Reply], **values: Any) -> _Reply:
        prompt = prompt_from("askway.worlds.town.residents", stage, is_nocturnal=is_nocturnal, **values)
        try:
            return model.ask(prompt, reply, max_tokens=_MAX_TOKENS[stage])
        except ReplyError as error:
            raise ModelError(
                f"Person {number}: {error}. Allow more tries with --set model.reasks=5, or use another model."
            ) from None

    drawn = draw_profile(dice)
    character = ask("profile", Character, person=drawn, others=[each.profile for each in earlier[-_REMEMBERED:]])
    profile = replace(drawn, **character.model_dump())
    day = ask("schedule", Day, person=profile, places=PLACES)
    return Resident(profile, schedule_of(day.schedule), ask("clothes", Outfit, person=profile).clothes)
