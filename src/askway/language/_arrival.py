"""Hearing that one has arrived."""

import re

from askway.language._lexicon import word_set
from askway.language._tokens import sentences, tokenize

_GOAL = r"(goal|target|destination)"
_ARRIVED = re.compile(
    rf"""
    \b(made|found)\ it\b | \byou\ (have\ |are\ )?(arrived|there|here)$ | \b(that|this)\ is\ it\b
    | \b(right|correct)\ (place|room|spot)\b | \b(can|may)\ stop\b | \bcongratulation
    | \b(that|this|it)\ is(\ \w+)?\ (the|our|your)\ ({_GOAL}|place|room|one|spot)\b
    | \byou\ (are|have)(\ \w+){{0,2}}\ (in|at|inside|reached|found|entered)\ (the|our|your)\ {_GOAL}
    """,
    re.VERBOSE,
)
_HEDGED = re.compile(r"\b(not|no|never|almost|nearly|close|may be|might|maybe|perhaps|possibly)\b")
_CONDITIONAL = re.compile(r"^(if|once|when|after)\b|\b(whether|if so)\b")
_ASSENT = word_set("yes yep yeah yup correct exactly stop")
_FILLER = word_set("ok okay great good it is you are have right there here now please indeed")


def says_arrived(text: str) -> bool:
    """Whether the text plainly tells the listener that it is at the goal, or is a bare yes."""
    for sentence in sentences(text):
        words = " ".join(token.written for token in sentence)
        if sentence[-1].word != "?" and not _CONDITIONAL.search(words):
            clauses = (clause.strip() for clause in re.split(r"[,;:.!]| so | but ", words))
            if any(_ARRIVED.search(clause) and not _HEDGED.search(clause) for clause in clauses):
                return True
    said = {token.written for token in tokenize(text)} - set(",;:.!")
    return bool(said & _ASSENT) and said <= _ASSENT | _FILLER
