"""Asking the way in a street, and working out what a stranger has asked."""

import re
from dataclasses import dataclass
from typing import Literal, Protocol

from askway.language.streets._directions import Mark
from askway.language.streets._names import find_names

_OPENINGS = ("Excuse me, ", "Sorry to bother you, ", "Hello, ", "Pardon me, ", "Hi there, ", "")
_QUESTIONS = (
    "how do I get to {}?",
    "where is {}?",
    "do you know the way to {}?",
    "could you tell me how to find {}?",
    "which way is {}?",
    "I'm looking for {}. Can you help?",
    "I can't find {}. Where is it from here?",
    "can you point me to {}?",
)

Topic = Literal["way", "is this it", "street", "thanks", "greeting", "other"]
_TOPICS: dict[Topic, re.Pattern[str]] = {
    "street": re.compile(
        r"\b(?:(?:what|which) (?:street|road) (?:is this|am i|are we|this is)|where (?:am i|are we)"
        r"|(?:name of|what is) this (?:street|road)|is this S\d|am i on S\d)"
    ),
    "is this it": re.compile(
        r"\b(?:is (?:this|that) (?:it|the|M\d)|(?:am i|are we) (?:there|here|at)|have i (?:arrived|found))"
    ),
    "way": re.compile(
        r"\b(?:where|way|directions?|get (?:to|there)|find|looking for|lost|help|how far|go|again|repeat|near\w*"
        r"|[MS]\d+)\b"
    ),
    "thanks": re.compile(r"\b(?:thanks?|cheers|bye|goodbye|much obliged)\b"),
    "greeting": re.compile(r"\b(?:hello|hi|hey|good (?:morning|afternoon|evening|day)|excuse me|how are you)\b"),
}
_ASKED_FOR = re.compile(
    r"\b(?:where(?: is| are)?|(?:way|get|go|me|directions) to|find|looking for|is there|nearest|closest|need|want"
    r"|way is|is this)"
    r" (?:(?:the|a|an|any|nearest|closest|good) ){0,3}([MS])(\d+)"
)
_ANY = re.compile(r"\b(?:an?|any|nearest|closest)\b")


class _Chance(Protocol):
    def random(self) -> float: ...


@dataclass(frozen=True, slots=True)
class StreetQuestion:
    """What a question is about, and the place or the street that it asks for, if it names one.

    Attributes:
        wants_any: Whether any place of the kind will do: "a bakery", or "the nearest bakery".
    """

    topic: Topic
    place: Mark | None = None
    street: str = ""
    wants_any: bool = False


def ask_the_way(goal: str, rng: _Chance) -> str:
    """`rng` is Python's or NumPy's."""
    opening, question = (options[int(rng.random() * len(options))] for options in (_OPENINGS, _QUESTIONS))
    said = opening + question.format(goal.strip() or "the shop")
    return said[0].upper() + said[1:]


def read_street_question(text: str) -> StreetQuestion:
    named = find_names(text)
    topic: Topic = next((topic for topic, pattern in _TOPICS.items() if pattern.search(named.text)), "other")
    if asked := _ASKED_FOR.search(named.text):
        if asked[1] == "S":
            return StreetQuestion(topic, street=named.streets[int(asked[2])])
        return StreetQuestion(topic, named.marks[int(asked[2])], wants_any=bool(_ANY.search(asked[0])))
    is_only_a_name = len(named.marks) == 1 and len(named.text.split()) <= 6
    return StreetQuestion(topic, named.marks[0] if is_only_a_name else None)
