"""The file of people that `askway people` writes and users may edit."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, TypeAdapter, field_validator

from askway.core import InputError, Profile
from askway.formats import Many, conform, read_json
from askway.worlds.town._moment import Resident
from askway.worlds.town.residents._records import (
    Clothes,
    Culture,
    Entry,
    PlainRecord,
    Words,
    one_at_a_time,
    schedule_of,
)
from askway.worlds.town.residents._rules import MAX_RESIDENTS

VERSION = 1
MAX_ACTIVITIES = 200
_EXPECTED = "people as `askway people` writes them"


class _Person(PlainRecord):
    age: Annotated[int, Field(ge=10, le=110)]
    gender: Literal["woman", "man"]
    culture: Culture
    occupation: Words
    personality: Words
    familiarity: Literal["local", "regular", "visitor"]
    clothes: Clothes
    schedule: Annotated[Many[Entry], Field(min_length=1, max_length=MAX_ACTIVITIES), AfterValidator(one_at_a_time)]

    def resident(self) -> Resident:
        profile = Profile(**self.model_dump(exclude={"clothes", "schedule"}))
        return Resident(profile, schedule_of(self.schedule), self.clothes)


class _People(PlainRecord):
    version: int
    people: Annotated[Many[_Person], Field(max_length=MAX_RESIDENTS)]

    @field_validator("version")
    @classmethod
    def _is_known(cls, version: int) -> int:
        if version != VERSION:
            raise ValueError(f"this Askway reads only version {VERSION}, so upgrade it or write the file again")
        return version


def read_residents(path: Path | str) -> tuple[Resident, ...]:
    """Cultures come in title case, all other text in lower case, and schedules in order of time."""
    checked = conform(TypeAdapter(_People), read_json(Path(path)), path, _EXPECTED)
    return tuple(person.resident() for person in checked.people)


def write_residents(residents: Iterable[Resident], path: Path | str) -> None:
    """Times are kept to the minute. Each activity has a line of its own, so that the file is easy to edit."""
    people = ",\n".join(map(_text_of, residents))
    try:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(f'{{"version": {VERSION}, "people": [\n{people}\n]}}\n', encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None


def _text_of(resident: Resident) -> str:
    entries = (Entry.of(activity).model_dump(exclude_defaults=True) for activity in resident.schedule)
    lines = [
        *(f"{_json(key)}: {_json(value)}," for key, value in asdict(resident.profile).items()),
        f'"clothes": {_json(resident.clothes)},',
        '"schedule": [\n      ' + ",\n      ".join(map(_json, entries)),
        "]",
    ]
    return "  {\n    " + "\n    ".join(lines) + "\n  }"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
