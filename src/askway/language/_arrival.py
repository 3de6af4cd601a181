"""Hearing that one has arrived."""

import re

from askway.language._tokens import sentences

_GOAL = r"(goal|target|destination)"
_ARRIVED = re.compile(
    rf"""
    \b(made|found|got)\ it\b | \byou\ (have\ |are\ )?(arrived|there|here)$ | \b(that|this)\ is\ it\b
    | \b(right|correct)\ (place|room|spot)\b | \b(can|may)\ stop\b | \bcongratulation
    | \b(that|this|it)\ is(\ \w+)?\ (the|our|your)\ ({_GOAL}|place|room|one|spot)\b
    | \byou\ (are|have)(\ \w+){{0,2}}\ (in|at|inside|reached|found|entered)\ (the|our|your)\ {_GOAL}
    | ^(yes|yep|yeah|yup|correct|exactly)(\ it\ is|\ you\ are|\ you\ have)?$
    | ^((yes|ok|okay)\ )?stop(\ right)?(\ (there|here|now))?$
    """,
    re.VERBOSE,
)
_HEDGED = re.compile(r"\b(not|no|nope|never|almost|nearly|close|may be|might|maybe|perhaps|possibly|if|whether|once)\b")


def says_arrived(text: str) -> bool:
    """Whether some sentence plainly tells the listener that it is at the goal."""
    for sentence in sentences(text):
        words = " ".join(token.written for token in sentence if token.kind != "mark")
        if sentence[-1].word != "?" and _ARRIVED.search(words) and not _HEDGED.search(words):
            return True
    return False
