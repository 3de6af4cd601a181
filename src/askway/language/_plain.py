"""Holding a model's words to plain speech."""

import re
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

_CODE = re.compile(
    r"""
    \d+\.\d+ | \d+\s*(°|deg(ree)?s?\b|rad(ian)?s?\b|o['\u2019]?\s*clock\b|cm\b|centimet\w+)  # too fine
    | \b(?!\d+(st|nd|rd|th|m|ft|s)\b|3d\b)(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]+\b | \d{5,}         # an id
    | \b(node|viewpoint|waypoint|id)\W{0,2}\d+ | -?\d+\s*,\s*-?\d+
    | \w*[_{}\[\]<>|\\\x00-\x08\x0e-\x1f]\w*                                                  # markup
    """,
    re.VERBOSE | re.IGNORECASE,
)


def code_in(text: str) -> str | None:
    """The first piece of a turn that is not plain speech: an id, a coordinate, an angle, a decimal or markup."""
    return found.group() if (found := _CODE.search(text)) else None


def plain_speech(text: str) -> str:
    """A model's turn on one line, or a `ValueError` that tells the model what to change."""
    if code := code_in(text):
        raise ValueError(f"leave out {code!r}: use plain words, with no codes, angles or decimals")
    if not any(character.isalpha() for character in text):
        raise ValueError("say it in words")
    return " ".join(text.split())


# The bound stops a small model that has begun to repeat itself.
PlainTurn = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=800), AfterValidator(plain_speech)
]
"""The field of a model's reply that holds a question or an answer."""
