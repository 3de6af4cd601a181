"""The files that March-in-Chat draws on: its authors' scene predictions and demonstrations, and FGR2R."""

import ast
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, StringConstraints, TypeAdapter

from askway.core import InputError
from askway.formats._folder import DataFolder
from askway.formats._json import Many, Record, conform, read_json

MAX_LITERAL_CHARACTERS = 20_000
_ROOMS_FILE, _OBJECTS_FILE = "room-VitB32.json", "obj_type_top3-VitB32.json"
_STEP_NUMBER = re.compile(r"\bstep\s*\d+\s*:", re.IGNORECASE)
_HELD_OUT = re.compile(r"(?<![a-z])(test|val[_-]?unseen)(?![a-z])")

_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]


def _from_literal(value: Any) -> Any:
    """FGR2R keeps its lists as the text of a Python literal."""
    if not isinstance(value, str):
        return value
    if len(value) > MAX_LITERAL_CHARACTERS:
        raise ValueError(f"it is longer than the limit of {MAX_LITERAL_CHARACTERS:,} characters")
    try:
        return ast.literal_eval(value.strip())
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        raise ValueError("it is not a Python list of lists of words") from None


class _FineGrained(Record):
    path: Many[str] | None = None
    new_instructions: Annotated[Many[Many[Many[str]]], BeforeValidator(_from_literal)]


_FINE_GRAINED = TypeAdapter(Many[_FineGrained])
_TEXTS = TypeAdapter(Many[str])
_NAMES: TypeAdapter[dict[str, list[str]]] = TypeAdapter(dict[str, Annotated[Many[_Name], Field(min_length=1)]])


@dataclass(frozen=True, slots=True)
class ScenePrediction:
    """A vision model's guess for one viewpoint, in its authors' spelling. The likeliest object is first."""

    room: str
    objects: tuple[str, ...]


def read_scene_predictions(folder: Path) -> dict[str, ScenePrediction]:
    """The predictions under a folder, keyed by `<scan>_<viewpoint>`."""
    cure = f"Give --set perceived= the folder with March-in-Chat's {_ROOMS_FILE} and {_OBJECTS_FILE}."
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. {cure}")
    under, expected = DataFolder(folder), "a list of names for each <scan>_<viewpoint>"
    files = [under.require(name, None, cure) for name in (_ROOMS_FILE, _OBJECTS_FILE)]
    rooms, objects = (conform(_NAMES, file.json(), file, expected) for file in files)
    if unpaired := rooms.keys() ^ objects.keys():
        raise InputError(f"Only one of {files[0]} and {files[1]} has {min(unpaired)[:80]}. Download both again.")
    return {key: ScenePrediction(rooms[key][0], tuple(objects[key])) for key in rooms}


def read_demonstrations(file: Path) -> list[tuple[str, ...]]:
    """The steps of each route, from a list of texts such as "Step 1: ... Step 2: ...", or from an FGR2R split."""
    value = read_json(file)
    is_fine_grained = isinstance(value, list) and bool(value) and isinstance(value[0], dict)
    routes = _fine_grained(value, file) if is_fine_grained else _numbered(value, file)
    if not any(routes):
        raise InputError(f"{file} holds no demonstrations. Check that it is the right file.")
    return [route for route in routes if route]


def _numbered(value: Any, file: Path) -> list[tuple[str, ...]]:
    expected = "a list of texts such as 'Step 1: ... Step 2: ...', or an FGR2R split"
    routes = []
    for index, text in enumerate(conform(_TEXTS, value, file, expected)):
        _, *steps = _STEP_NUMBER.split(text)
        if text.strip() and not steps:
            raise InputError(f"{file}: [{index}] has no numbered step: {text[:60]!r}. Expected {expected}.")
        routes.append(_tidy(steps))
    return routes


def _fine_grained(value: Any, file: Path) -> list[tuple[str, ...]]:
    records = conform(_FINE_GRAINED, value, file, "an FGR2R split, whose records have new_instructions")
    # The test split's paths hold only their start.
    if _HELD_OUT.search(file.name.lower()) or all(each.path and len(each.path) == 1 for each in records):
        raise InputError(f"{file} describes the houses that agents are tested in. Use FGR2R's train or val_seen split.")
    return [_tidy(map(" ".join, steps)) for record in records for steps in record.new_instructions]


def _tidy(steps: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, (" ".join(step.split()) for step in steps)))
