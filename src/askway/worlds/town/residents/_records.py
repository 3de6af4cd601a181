"""The checks on a resident's parts, whether a user or a model wrote them. Letter case and spacing do not matter."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, field_validator, model_validator

from askway.formats import Record
from askway.worlds.town._moment import Activity, Doing
from askway.worlds.town.residents._schedules import PLACES

_TIME = re.compile(r"(\d{1,2}):([0-5]\d)(?::00)? ?([ap]m)?")


def _plain(value: Any) -> Any:
    return " ".join(value.lower().split()) if isinstance(value, str) else value


def _in_words(text: str) -> str:
    if not (text.isprintable() and any(character.isalpha() for character in text)):
        raise ValueError("write it in words")
    return text


Words = Annotated[str, Field(max_length=60), AfterValidator(_in_words)]
Culture = Annotated[Words, AfterValidator(str.title)]
Clothes = Annotated[str, Field(max_length=300), AfterValidator(_in_words)]


class PlainRecord(Record):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=False)

    @model_validator(mode="before")
    @classmethod
    def _in_lower_case(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        plain = {_plain(key): _plain(value) for key, value in fields.items()}
        if len(plain) < len(fields):
            raise ValueError(f"keep one of the two keys {Counter(map(_plain, fields)).most_common(1)[0][0]!r}")
        return plain


class Entry(PlainRecord):
    at: Annotated[str, Field(json_schema_extra={"pattern": "^([01][0-9]|2[0-3]):[0-5][0-9]$"})]
    doing: Doing
    place: Annotated[str, Field(json_schema_extra={"enum": ["", *PLACES]}), BeforeValidator(lambda it: it or "")] = ""

    @field_validator("at", mode="before")
    @classmethod
    def _is_a_time_of_day(cls, text: Any) -> str:
        found = _TIME.fullmatch(text) if isinstance(text, str) else None
        if not found or int(found[1]) not in (range(1, 13) if found[3] else range(24)):
            raise ValueError('give a time from "00:00" to "23:59"')
        hour = int(found[1]) % 12 + 12 * (found[3] == "pm") if found[3] else int(found[1])
        return f"{hour:02}:{found[2]}"

    @field_validator("place")
    @classmethod
    def _is_in_towns(cls, place: str) -> str:
        if place and place not in PLACES:
            raise ValueError(f"leave it empty, or use one of: {', '.join(PLACES)}")
        return place

    @classmethod
    def of(cls, activity: Activity) -> "Entry":
        hour, minute = divmod(round(activity.start_h * 60) % (24 * 60), 60)
        return cls(at=f"{hour}:{minute:02}", doing=activity.doing, place=activity.place)


def one_at_a_time(entries: list[Entry]) -> list[Entry]:
    for at, count in Counter(entry.at for entry in entries).items():
        if count > 1:
            raise ValueError(f"{count} activities start at {at}: keep one")
    return entries


def schedule_of(entries: Iterable[Entry]) -> tuple[Activity, ...]:
    return tuple(
        Activity((int(each.at[:2]) * 60 + int(each.at[3:])) / 60, each.doing, each.place)
        for each in sorted(entries, key=lambda entry: entry.at)
    )
