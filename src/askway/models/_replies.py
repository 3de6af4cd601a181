"""Finding a typed reply in a model's text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import getitem
from typing import Any

from pydantic import BaseModel, ValidationError

from askway.models._request import Completion
from askway.models._types import ReplyT

_MAX_STARTS = 20


class Unusable(Exception):
    """Says what is wrong with a reply, in words for the model and the report alike."""


def read_reply(completion: Completion, reply: type[ReplyT]) -> ReplyT:
    """A server that ignores the schema may wrap the object in prose, code fences or thoughts."""
    if completion.ending in ("refused", "too long"):
        raise Unusable("the model refused" if completion.ending == "refused" else "the prompt is too long")
    text = completion.text.strip()
    if not text.startswith("{"):
        text = re.sub(r"\A.*</think>|\A<think>.*", "", text, count=1, flags=re.DOTALL)
    problem = "it holds no JSON object" if text.strip() else "it is empty"
    for candidate in _objects(text, reply, whole=completion.ending != "cut off"):
        try:
            return _validated(candidate, reply)
        except ValidationError as error:
            faults = error.errors()[:3]
            problem = "; ".join(f"{'.'.join(map(str, each['loc'])) or 'the object'}: {each['msg']}" for each in faults)
    raise Unusable("it was cut off" if completion.ending == "cut off" else problem)


def _validated(candidate: str, reply: type[ReplyT]) -> ReplyT:
    """Limits of length are there to make small models finish, so a string or a list that passes one is cut to it."""
    while True:
        try:
            return reply.model_validate_json(candidate)
        except ValidationError as error:
            value = json.loads(candidate)
            for fault in error.errors():
                if fault["type"] in ("string_too_long", "too_long"):
                    with suppress(LookupError, TypeError, ValueError):
                        *outer, last = fault["loc"]
                        holder = reduce(getitem, outer, value)
                        holder[last] = holder[last][: fault["ctx"]["max_length"]]
            if (cut := json.dumps(value)) == json.dumps(json.loads(candidate)):
                raise
            candidate = cut


def _objects(text: str, reply: type[BaseModel], *, whole: bool) -> Iterator[str]:
    fields = reply.model_json_schema().get("properties", {})
    needs_any = fields and not any(field.is_required() for field in reply.model_fields.values())
    end = 0
    for _ in range(_MAX_STARTS):
        if (start := text.find("{", end)) < 0:
            return
        end = start
        with suppress(ValueError, RecursionError):
            value, end = json.JSONDecoder().raw_decode(text, start)
            # Where every field has a default, any stray object would pass for a reply.
            if not (needs_any and value and value.keys().isdisjoint(fields)):
                yield text[start:end]
        if end == start:
            if not whole:
                return  # What follows is inside an unfinished object.
            end += 1


def schema_text(reply: type[BaseModel]) -> str:
    """The schema as the prompt shows it, without the titles that only repeat each name."""

    def untitled(pairs: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in pairs.items() if not (key == "title" and isinstance(value, str))}

    schema = json.loads(json.dumps(reply.model_json_schema()), object_hook=untitled)
    return json.dumps(schema, separators=(",", ":"), ensure_ascii=False)


def field_names(reply: type[BaseModel]) -> list[str]:
    """Each with its description, if it has one."""
    fields = reply.model_json_schema().get("properties", {})
    return [f"{name} ({each['description']})" if "description" in each else name for name, each in fields.items()]
