"""Asking the way in a street, and working out what a stranger has asked."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Protocol

from askway.language.streets._directions import Mark
from askway.language.streets._names import find_names
from askway.language.streets._sought import sought_in, without_asides
from askway.language.streets._spelling import respelled
from askway.language.streets._vocabulary import COMPASS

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

Topic = Literal["way", "is this it", "street", "compass", "thanks", "greeting", "other"]
_POINT = "|".join(COMPASS)
_COMPASS = re.compile(
    rf"\b(?:(?:where|(?:which|what) (?:way|direction))(?: is| to)?"
    rf"|is (?:this|that)(?: way)?|(?:am i|are we) facing|^is) (?:due )?({_POINT})\b"
    r"(?! of\b)|\b(?:way|direction) (?:am i|are we|i am) facing\b"
)
_STREET = re.compile(
    r"\b(?:(?:what|which) (?:street|road) (?:is this|am i|are we|this is)|where (?:am i|are we)(?! \w+(?:ing|ed)\b)"
    r"|(?:name of|what is) this (?:street|road)|is this S\d|am i on S\d)"
)
_IS_THIS_IT = re.compile(
    r"\b(?<!where )(?<!way )(?<!far )(?:(?:is (?:this|that)|(?:am i|are we) at) (?:the )?(?:right |correct |my )?"
    r"(?:it|M\d+|shop|store|place|one|door|entrance|branch|destination)\b"
    r"|(?:am i|are we) (?:there|here)|have i (?:arrived|found))"
)
_WAY = re.compile(
    r"\b(?:where|way|directions?|route|get (?:to|there)|find|looking for|lost|help|go|near\w*|far|f[au]rther|closer?"
    r"|left|(?<!all )right|straight|ahead|behind|back|turn\w*|pass\w*|past|before|after|next|opposite|beside|across"
    r"|cross\w*|side|corner|junctions?|blocks?|lights|street|road|walk\w*|head\w*|continue|keep|carry on|miss\w*|track"
    r"|how long|distance|destination|signs?|landmarks?|short ?cut|(?:the|that|which) (?:shop|store|place)"
    r"|look for|again|repeat|more time|once more|slow\w*|understand|catch that|you (?:say|mean|sure)"
    rf"|what now|then what|now what|{_POINT}|[DS]\d+"
    r"|(?:is|was) it (?:\w+ ){0,3}(?:M\d+|t?here|one)|see it|almost there)\b|^(?:pardon|sorry|what|huh) \?$"
)
_CHAT = re.compile(r"\b(?:do you (?:like|love|enjoy)|favou?rite|weather|what time|your name|are you from|you live)\b")
_THANKS = re.compile(r"\b(?:thanks?|cheers|bye|goodbye|much obliged)\b")
_GREETING = re.compile(r"\b(?:hello|hi|hey|good (?:morning|afternoon|evening|day)|excuse me|how are you)\b")
_ASKING = re.compile(r"\?|\b(?:where|which|how|is it|(?:do|should|am) i|(?:can|could) you|but|lost|repeat)\b")
_ANY = frozenset(("a", "an", "any", "some", "nearest", "closest"))


class _Chance(Protocol):
    def random(self) -> float: ...


@dataclass(frozen=True, slots=True)
class StreetQuestion:
    """What a question is about, and the place or the street that it asks for, if it names one.

    Attributes:
        wants_any: Whether any place of the kind will do: "a bakery", or "the nearest bakery".
        compass: The point of the compass that is asked for.
    """

    topic: Topic
    place: Mark | None = None
    street: str = ""
    wants_any: bool = False
    compass: str = ""


def ask_the_way(goal: str, rng: _Chance) -> str:
    """`rng` is Python's or NumPy's."""
    opening, question = (options[int(rng.random() * len(options))] for options in (_OPENINGS, _QUESTIONS))
    said = opening + question.format(goal.strip() or "the shop")
    return said[0].upper() + said[1:]


def read_street_question(text: str, signs: Iterable[str] = ()) -> StreetQuestion:
    """`signs` are the names of shops, by which a misspelt one is put right."""
    named = find_names(respelled(text, signs))
    said = without_asides(named.text)
    sought = sought_in(said)
    if not sought and (compass := _COMPASS.search(said)):
        return StreetQuestion("compass", compass=compass[1] or "north")
    topic = _topic(said, seeks=bool(sought), names_a_shop=any(mark.text for mark in named.marks))
    if not sought:
        return StreetQuestion(topic)
    # `find_names` leaves capitals only in what stands for a name.
    if sought[-1][0] == "S":
        return StreetQuestion(topic, street=named.streets[int(sought[-1][1:])])
    if sought[-1][0] == "M":
        return StreetQuestion(topic, named.marks[int(sought[-1][1:])], wants_any=not _ANY.isdisjoint(sought))
    return StreetQuestion(topic, Mark(text=_as_said_back(sought)))


def _topic(said: str, *, seeks: bool, names_a_shop: bool) -> Topic:
    if _STREET.search(said):
        return "street"
    if _IS_THIS_IT.search(said):
        return "is this it"
    is_only_thanks = _THANKS.search(said) and not _ASKING.search(said)
    if seeks or (not is_only_thanks and not _CHAT.search(said) and (names_a_shop or _WAY.search(said))):
        return "way"
    return "thanks" if _THANKS.search(said) else "greeting" if _GREETING.search(said) else "other"


def _as_said_back(words: list[str]) -> str:
    """A place that is unheard of: "the moon", "any toilet" or "Starbucks"."""
    rest = " ".join(word for word in words if word not in _ANY | {"the", "this", "that", "my"})
    if not _ANY.isdisjoint(words):
        return f"any {rest}"
    return rest.title() if rest == " ".join(words) else f"the {rest}"
