"""How someone gives directions, drawn from who they are."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from random import Random
from typing import Literal, NamedTuple

from askway.core import Profile

_YOUNG_UNDER, _OLD_FROM = 30, 60


@dataclass(frozen=True, slots=True, kw_only=True)
class Style:
    """FreeAskWorld's four features, and two habits of speech.

    Attributes:
        landmarks: How much they steer by what can be seen.
        directions: Left and right, or the compass.
        distances: Measured, counted in blocks and turnings, or in words such as "a little way".
        hedges: Whether they soften what they say, however well they know it.
    """

    landmarks: Literal["none", "some", "many"] = "some"
    directions: Literal["egocentric", "cardinal"] = "egocentric"
    distances: Literal["measured", "counted", "rough"] = "measured"
    length: Literal["terse", "plain", "full", "rambling"] = "plain"
    hedges: bool = False
    is_american: bool = False


class Tendency(NamedTuple):
    """A row of the knowledge base. Each number pushes one feature, in standard deviations of chance."""

    attribute: str
    words: re.Pattern[str]
    landmarks: float
    cardinal: float
    measured: float
    length: float
    hedges: float
    american: float


@cache
def _knowledge_base() -> tuple[Tendency, ...]:
    lines = files(__package__).joinpath("tendencies.txt").read_text(encoding="utf-8").splitlines()
    rows = ([cell.strip() for cell in line.split("|")] for line in lines if line and not line.startswith("#"))
    return tuple(
        Tendency(attribute, re.compile(rf"\b(?:{words.replace(', ', '|')})"), *(float(each or 0) for each in pushes))
        for attribute, *pushes, words in rows
    )


def draw_style(profile: Profile, rng: Random) -> Style:
    """A profile's words that the knowledge base does not have push nothing."""
    said = {
        "age": "young" if profile.age < _YOUNG_UNDER else "old" if profile.age >= _OLD_FROM else "",
        "gender": profile.gender,
        "culture": profile.culture,
        "occupation": profile.occupation,
        "personality": profile.personality,
        "familiarity": profile.familiarity,
    }
    rows = [row for row in _knowledge_base() if row.words.search(said[row.attribute].lower())]

    def drawn(feature: str) -> float:
        return rng.gauss(sum(getattr(row, feature) for row in rows), 1.0)

    landmarks, measured, length = drawn("landmarks"), drawn("measured"), drawn("length")
    return Style(
        landmarks="none" if landmarks < -0.7 else "some" if landmarks < 0.7 else "many",
        directions="cardinal" if drawn("cardinal") > 1.0 else "egocentric",
        distances="measured" if measured > -0.1 else "counted" if measured > -0.9 else "rough",
        length="terse" if length < -0.8 else "plain" if length < 0.3 else "full" if length < 1.1 else "rambling",
        hedges=drawn("hedges") > 0.8,
        is_american=drawn("american") > 2.0,
    )
