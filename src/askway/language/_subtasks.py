"""Cutting an instruction into the steps that a follower ticks off, each in the instruction's own words."""

import re

from askway.language._clauses import HALTING, VERBS, is_movement
from askway.language._lexicon import word_set
from askway.language._mentions import find_mentions
from askway.language._tokens import tokenize

_VERB = rf"(?:{'|'.join(sorted(each for each in VERBS if not each.endswith('ing')))})\b"
_LEAD_IN = r"(?:(?:and|then|now|next|finally|immediately|you|will|should)\b[\s,]*)"
_BOUNDARY = re.compile(
    rf"(?<=[.!?;])(?:\s+|(?=[A-Z]))|(?<=,)\s*(?={_LEAD_IN}*{_VERB})|\s+(?=(?:and|then)\b[\s,]*{_LEAD_IN}*{_VERB})",
    re.IGNORECASE,
)
_PLACES = word_set("room exit leave enter out outside inside through upstairs downstairs end corner")
_MAX_SUBTASKS = 40


def split_subtasks(instruction: str) -> tuple[str, ...]:
    """Each subtask leads somewhere or says where to stop. A bare turn goes with the walk that follows it."""
    subtasks: list[str] = []
    is_open = False
    for part in filter(None, map(str.strip, _BOUNDARY.split(instruction))):
        tokens = tokenize(part)
        halts = any(token.word in HALTING for token in tokens)
        if subtasks and (is_open or not (halts or is_movement(tokens)) or len(subtasks) == _MAX_SUBTASKS):
            subtasks[-1] += f" {part}"
        else:
            subtasks.append(part)
        whole = tokenize(subtasks[-1])
        goes_somewhere = any(find_mentions(whole)) or any(
            token.kind == "distance" or token.word in _PLACES for token in whole
        )
        is_open = (
            not halts and not (goes_somewhere and is_movement(whole)) and not (len(subtasks) > 1 and part[-1] == ".")
        )
    return tuple(subtasks)
