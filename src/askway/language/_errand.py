"""Understanding an order about one object, as REVERIE's are."""

import re
from dataclasses import dataclass

from askway.language._lexicon import FABRIC, THINGS, word_set
from askway.language._mentions import Mention, find_mentions
from askway.language._tokens import Token, tokenize

_STOREY = r"(floor|level|story|storey)"
_HIGHER = re.compile(
    rf"\bup ?(the )?stairs\b|\b(top|upper|second|third|2 nd|3 rd) {_STOREY}|\b{_STOREY} (2|3|two|three)\b"
)
_LOWER = re.compile(
    rf"\bdown ?(the )?stairs\b|\b(bottom|lower|lowest|first|1 st|ground) {_STOREY}|\b{_STOREY} (1|one)\b"
)
_CHORES = word_set("""
    bring fetch grab get pick take give hand retrieve remove clean dust wipe polish wash rinse scrub vacuum tidy
    clear open close shut turn switch water fold fluff straighten make flush check inspect look touch tell sit pull
    push empty fill refill replace change fix adjust light hang put move lie lay stand find
""")


@dataclass(frozen=True, slots=True, kw_only=True)
class Errand:
    """What is to be found.

    Attributes:
        target: The object itself.
        room: The kind of room that it is in.
        clues: Other things that are said to be there.
        level: 1 if it is said to be on an upper floor, -1 if on the lowest.
    """

    target: Mention | None = None
    room: Mention | None = None
    clues: tuple[Mention, ...] = ()
    level: int = 0


def read_errand(text: str) -> Errand:
    """Understand an order such as "Go to the bathroom upstairs and fold the towel by the sink"."""
    tokens = list(tokenize(text))
    chores = [index for index in range(len(tokens)) if _is_chore(tokens, index)]
    for index, token in enumerate(tokens):
        is_storey = token.word == "floor" and index > 0 and tokens[index - 1].word != "the"
        if index in chores or is_storey:
            tokens[index] = Token("mark", ",", ",")
    mentions = list(find_mentions(tokens))
    things = [(index, each) for index, each in mentions if not each.is_room]
    ordered = [each for index, each in things if chores and index > chores[-1]] or [each for _, each in things[::-1]]
    target = next((each for each in ordered[:2] if each.name in THINGS), next(iter(ordered), None))
    words = " ".join(token.written for token in tokenize(text))
    return Errand(
        target=target,
        room=next((each for _, each in mentions if each.is_room), None),
        clues=tuple(each for _, each in things if each != target and each.name in THINGS - FABRIC),
        level=1 if _HIGHER.search(words) else -1 if _LOWER.search(words) else 0,
    )


def _is_chore(tokens: list[Token], index: int) -> bool:
    return tokens[index].written in _CHORES and (
        index == 0 or tokens[index - 1].word in ("and", "then", "please", "to", ",", ".")
    )
