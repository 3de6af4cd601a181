"""Cutting English into words, the eight directions and distances."""

import math
import re
from functools import lru_cache
from typing import Literal, NamedTuple

from askway.language._lexicon import FUNCTION_WORDS, SYNONYMS, word_set

EIGHTH_RAD = math.tau / 8

NUMBER_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_NUMBERS = {word: value for value, word in enumerate(NUMBER_WORDS)} | {
    "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "dozen": 12, "a": 1, "another": 1, "single": 1,
    "couple": 2, "few": 3, "several": 4,
}  # fmt: skip
_UNITS_M = {"m": 1.0, "f": 0.3048, "y": 0.9144, "p": 0.75}
_CONTRACTIONS = [
    (re.compile(pattern), words)
    for pattern, words in [
        (r"\bcan'?t\b|\bcannot\b", "can not"),
        (r"n't\b|(?<=\bdo)nt\b|(?<=\bis)nt\b", " not"),
        (r"'m\b|(?<=\bi)m\b", " am"),
        (r"'re\b|(?<=\byou)re\b", " are"),
        (r"'ve\b", " have"),
        (r"'ll\b|'d\b", " will"),
        (r"'s\b|(?<=\bthere)s\b|(?<=\bthat)s\b", " is"),
        (r"\s[-\u2013]+\s|\u2014", " , "),
        (r"[-\s]+", " "),
    ]
]

_NUMBER = (
    rf"\d{{1,4}}(?:\.\d{{1,3}})?|(?:twenty|thirty|forty|fifty) (?:{'|'.join(NUMBER_WORDS[1:10])})|{'|'.join(_NUMBERS)}"
)
_PLURAL_NUMBER = "|".join(NUMBER_WORDS[2:])
_SIDE = r"(?:left|right)"
_FILLER = r"a bit|a little|slightly|off|over|to|on|at|towards?|the|my|your"
_LINK = rf"(?: (?:of me|of you|me|you))?(?: (?:and (?=to|off|a |sl))?(?:{_FILLER})\b){{0,5}}"
_SLIGHT = r"slight(?:ly)?|half|diagonal(?:ly)?|a bit|a little(?: bit)?|gentl[ey]|soft|45 degrees|partly|somewhat"
_SHARP = r"sharp(?:ly)?|hard|135 degrees"
_BEHIND = r"behind|back(?:wards?)?|rear"
# "Behind the couch" is the couch's back, not the listener's.
_NOT_OWN = r"(?! (?:of )?(?:the|an?|it|them|that|this)\b)"
_AFTER_TURNING = "|".join(f"(?<={word} )" for word in ("turn", "turned", "turning", "spin", "yourself", "completely"))
_UNIT = r"met(?:re|er)s?|m|feet|foot|ft|yards?|paces?"
# The first to match wins, so the longer phrases come first.
_PHRASES = {
    "clock": [rf"(?P<hour>{_NUMBER}) o'? ?clock"],
    "length": [
        rf"(?P<count>{_NUMBER})(?P<half> and a half)?(?: (?:more|of|further|or so))?"
        rf"(?: |(?<=\d))(?P<unit>{_UNIT})(?! of\b)"
    ],
    "steps": [
        rf"(?<!up )(?<!down )(?<!the )(?<!climb )(?P<paces>\d{{1,2}}|{_PLURAL_NUMBER}) steps(?! (?:up|down|from))"
    ],
    "bare": [rf"(?<=then )(?:\d{{1,2}}|{_PLURAL_NUMBER})(?= (?:more )?(?:to (?:your|the) {_SIDE}|ahead|forward))"],
    "rear": [rf"(?:{_BEHIND}|{_SHARP}){_LINK} {_SIDE}", rf"{_SIDE} (?:rear|sharply|shoulder|(?:by )?135 degrees)"],
    "fore": [
        rf"(?:ahead|front|forwards?|{_SLIGHT}){_LINK} {_SIDE}",
        rf"{_SIDE} (?:slightly|diagonally|front|a bit|a little|(?:by )?45 degrees)",
    ],
    "side": [rf"{_SIDE}(?:wards?)?(?!(?: hand)?(?: side)? of (?:the|an?|it)\b)"],
    "back": [
        rf"(?:{_BEHIND})(?! (?:of|door|wall|yard)\b){_NOT_OWN}",
        r"u turn|reverse|the way you came|about (?:face|turn)|180|other way|opposite direction",
        rf"(?:{_AFTER_TURNING})a?round{_NOT_OWN}",
    ],
    "ahead": [
        r"straight(?: ahead| on)?|ahead|forwards?|onwards?|before me",
        rf"(?<=in )front{_NOT_OWN}(?! of (?!me|you))",
    ],
}
_PATTERN = re.compile(
    "".join(rf"\b(?P<{name}>{'|'.join(options)})\b|" for name, options in _PHRASES.items())
    + r"(?P<word>[a-z]+|\d+)|(?P<mark>[.!?;:,\n])"
)
_RIGHT_AS_ADVERB = re.compile(
    r" (?:there|here|now|next|in|at|by|before|after|behind|beside|near|outside|inside|ahead|away|above|under|on|where"
    r"|between|up|past|around)\b"
)
# As in "the ways out are right or back".
_ANOTHER_DIRECTION = re.compile(r"(?:,| or) (?:(?:sharp|half|slightly|diagonally) )?(?:left|right|back|straight)\b")
_RIGHT_AS_CORRECT = re.compile(r" (?:room|place|spot|location|track|way|one(?! (?:m|met..s?)\b))\b")
_BEFORE_A_FLIGHT = word_set("the these those up down")
_BEFORE_A_SIDE = word_set("turn turning turned a go head bear veer the your my then walk another first second")


class Token(NamedTuple):
    """A `word` in its dictionary form, a `direction` (eighths to the right), a `distance` (metres) or a `mark`."""

    kind: Literal["word", "direction", "distance", "mark"]
    word: str
    written: str
    value: float = 0.0


def eighth_of(bearing_rad: float) -> int:
    """The nearest of the eight directions: 0 is ahead, 2 right, 4 behind and 6 left."""
    return round(bearing_rad / EIGHTH_RAD) % 8


@lru_cache(maxsize=8192)
def tokenize(text: str) -> tuple[Token, ...]:
    text = text.lower().replace("\u2019", "'").replace("\n", " . ")
    for pattern, words in _CONTRACTIONS:
        text = pattern.sub(words, text)
    tokens: list[Token] = []
    for match in _PATTERN.finditer(text):
        tokens.append(_token(match, tokens[-1].written if tokens else ""))
        _join_phrase(tokens)
    return tuple(tokens)


def sentences(text: str) -> list[tuple[Token, ...]]:
    """The tokens of each sentence, with its closing mark."""
    found: list[list[Token]] = [[]]
    for token in tokenize(text):
        found[-1].append(token)
        if token.kind == "mark" and token.word in ".!?":
            found.append([])
    return [tuple(tokens) for tokens in found if any(token.kind != "mark" for token in tokens)]


def _token(match: re.Match[str], previous: str) -> Token:
    written = match[0]
    if match["mark"]:
        return Token("mark", written, written)
    if match["word"]:
        is_flight = written == "steps" and previous in _BEFORE_A_FLIGHT
        return Token("word", "stairs" if is_flight else _dictionary_form(written), written)
    if match["unit"]:
        return Token(
            "distance", "", written, (_number(match["count"]) + 0.5 * bool(match["half"])) * _UNITS_M[match["unit"][0]]
        )
    if match["paces"]:
        return Token("distance", "", written, _number(match["paces"]) * _UNITS_M["p"])
    if match["bare"]:
        return Token("distance", "", written, _number(written))
    if match["hour"]:
        return Token("direction", "", written, eighth_of(_number(match["hour"]) * math.tau / 12))
    if match["side"] and not _is_a_side(match, previous):
        return Token("word", written, written)
    eighths = {"ahead": 0, "fore": 1, "side": 2, "rear": 3, "back": 4}[match.lastgroup or ""]
    return Token("direction", "", written, -eighths % 8 if "left" in written else eighths)


def _is_a_side(match: re.Match[str], previous: str) -> bool:
    """Tell the sides from "I left the room", "that is right" and "right next to"."""
    if match[0] == "left":
        return previous not in ("i", "have", "you", "just")
    if match[0] != "right":
        return True
    is_one_of_several = previous == "are" and _ANOTHER_DIRECTION.match(match.string, match.end())
    if (previous in ("is", "are", "all") and not is_one_of_several) or _RIGHT_AS_CORRECT.match(
        match.string, match.end()
    ):
        return False
    if not previous and match.string.startswith((",", "."), match.end()):
        return False
    return previous in _BEFORE_A_SIDE or not _RIGHT_AS_ADVERB.match(match.string, match.end())


def _number(written: str) -> float:
    return float(written) if written[0].isdigit() else float(sum(_NUMBERS[word] for word in written.split()))


def _dictionary_form(word: str) -> str:
    if word in SYNONYMS or word in FUNCTION_WORDS:
        return SYNONYMS.get(word, word)
    singular = _singular(word)
    return SYNONYMS.get(singular, singular)


def _singular(word: str) -> str:
    for ending, replacement in (
        ("lves", "lf"),
        ("ies", "y"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("sses", "ss"),
    ):
        if word.endswith(ending):
            return word.removesuffix(ending) + replacement
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")) else word


def _join_phrase(tokens: list[Token]) -> None:
    """Make one token of a known phrase, such as "living room", that has just ended."""
    for length in (3, 2):
        tail = tokens[-length:]
        if len(tail) == length and all(token.kind == "word" for token in tail):
            written = " ".join(token.written for token in tail)
            if phrase := SYNONYMS.get(written) or SYNONYMS.get(_singular(written)):
                tokens[-length:] = [Token("word", phrase, written)]
                return
