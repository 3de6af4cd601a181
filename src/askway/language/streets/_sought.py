"""Finding the place that a question asks for, as against those that it only mentions."""

import re
from itertools import takewhile

from askway.language._lexicon import word_set
from askway.language.streets._vocabulary import COMMON

_NAME = re.compile(r"[MS]\d+")
_RULED_OUT = re.compile(
    r"\b(?:not(?: (?:want|need|mean|after|looking for|asking (?:for|about)|going to))?|no|instead of|rather than"
    r"|forget(?: about)?|never mind)(?: to (?:find|go to|get to))? (?:(?:the|an?) )?[MS]\d+\b"
)
# In "when I find the bank" and "is there a bank next to it?", the bank is only a help in finding the goal.
_ON_THE_WAY = re.compile(
    r"\b(?:(?:when|once|after|until|before) (?:i|we)|(?:will|do|should) (?:i|we)(?<!where do i)(?<!where will i)"
    r"(?<!how do i)(?<!how will i)(?<!how do we)|(?:told|tells) me to|(?:said|told) to) (?:find|need|want)\b"
    r"|\bis (?:there )?(?:\w+ ){1,3}(?:(?:next to|close to|near|by|beside|opposite|before|after|past|outside|from)"
    r" (?:it|there|that place|the (?:shop|store|place))|on (?:the|my) way)\b"
)
_ASKS = (
    r"where(?: exactly)?(?: is| are)|where (?:can|could|do|would) (?:i|we) (?:find|get|buy)|(?:way|direction|far) is"
    r"|(?:way|route|directions|far(?: is it)?) to|(?:point|direct|take|guide|lead) (?:me|us) (?:to|towards?)|is there"
    r"|how (?:\w+ ){0,2}(?:to|i|we)(?: can)? (?:(?:get|go|walk) to|reach|find)"
)
_WANTS = r"find|(?:looking|searching) for|(?:want|need|like|trying|have) to (?:(?:get|go) to|reach)|(?:know|me) where"
_LEADS = (
    (re.compile(rf"\b(?:{_ASKS}) "), True),
    (re.compile(rf"\b(?:{_WANTS}) |\b(?:need|want) (?=(?:the|an?) )"), True),
    (
        re.compile(
            r"\b(?:need|want|mean|where|is this|is that|(?:am i|are we) at|(?:street|road|side) is|what about) "
            r"|(?:^|[,.?] )(?=(?:the )?(?:nearest|closest) )|\bis (?=(?:the )?[MS]\d+ )"
        ),
        False,
    ),
)
"""The surest first, each with whether what follows is a place even if its name is unheard of."""
_DETERMINERS = word_set("the a an any some this that my nearest closest")
_ENDS_A_PHRASE = word_set("""
, . ? i you we they he she it me us him her them there here that this which who where what when how is are was and or
but so if then at by for from in into of off on to up down out with near nearby around round past after before behind
beside opposite close next please again now today anywhere somewhere located situated supposed relative compared
exactly actually precisely roughly mentioned described the a an
""")
_OF_THE_WAY = word_set("""
destination goal target location address business establishment venue storefront shopfront route path shortcut detour
landmark landmarks marker clue hint tip reminder guidance assistance information clarification instructions details
description distance best better quicker quickest faster fastest shorter shortest easier easiest safer safest nearer
closer anything everything one ones chance problem else
""")
_SHOP = word_set("shop store")
_FILLERS = _DETERMINERS | word_set(", . ? please excuse me sorry hello hi hey thanks and to so ok okay just")
_LONGEST_PHRASE = 5


def without_asides(text: str) -> str:
    """`text` is a `Named.text`."""
    return _ON_THE_WAY.sub("on the way ,", _RULED_OUT.sub(",", text))


def sought_in(text: str) -> list[str]:
    """The words for the place, ending in `M0` or `S0` if it has one. Empty for "it", "there" or "the shop"."""
    for lead, takes_any_name in _LEADS:
        for found in lead.finditer(text):
            phrase = _phrase(text[found.end() :].split())
            if phrase and (_NAME.fullmatch(phrase[-1]) or (takes_any_name and _is_another_place(phrase))):
                return phrase
    rest = [word for word in text.split() if word not in _FILLERS]
    is_only_a_name = len(rest) == 1 and _NAME.fullmatch(rest[0])
    return [word for word in text.split() if word in _DETERMINERS] + rest if is_only_a_name else []


def _phrase(words: list[str]) -> list[str]:
    opening = list(takewhile(_DETERMINERS.__contains__, words))
    rest = list(takewhile(lambda word: word not in _ENDS_A_PHRASE, words[len(opening) :][:_LONGEST_PHRASE]))
    end = next((at + 1 for at, word in enumerate(rest) if _NAME.fullmatch(word)), len(rest))
    return opening + rest[:end] if rest else []


def _is_another_place(phrase: list[str]) -> bool:
    """A "pet shop" is, and "the right shop" is not."""
    head = phrase[-2] if phrase[-1] in _SHOP and len(phrase) > 1 else phrase[-1]
    return head.islower() and head not in COMMON and head not in _OF_THE_WAY
