"""Placing the speaker of a finished dialog, as Where Are You asks."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from askway.core import Atlas, Turn
from askway.geometry import Floats
from askway.guides._localizer import weighed_terms
from askway.guides._outlook import outlook_of
from askway.language import read_whereabouts

_FOUND_WITHIN_M = 3.0
_REPEAT = 0.5
# People are looser with their words than scout is.
_LOOSENESS = 0.8


def pooled_belief(atlas: Atlas, dialog: Sequence[Turn]) -> Floats:
    """A belief over places from all that either speaker named, whichever way it was said to lie.

    People turn about as they describe a room, and the locator's questions name what the observer then confirms.
    """
    outlook = outlook_of(atlas)
    evidence = np.zeros(len(atlas.graph))
    repeats: Counter[str] = Counter()
    for text in (text for turn in dialog for text in (turn.question, turn.answer)):
        said = read_whereabouts(text)
        mentions = [mention for mention, _ in said.seen] + ([said.room] if said.room else [])
        for term, weight in (pair for mention in mentions for pair in weighed_terms(mention)):
            evidence += _LOOSENESS * _REPEAT ** repeats[term] * weight * np.log(outlook.odds(term)[1])
            repeats[term] += 1
    belief: Floats = np.exp(evidence - evidence.max())
    belief /= belief.sum()
    return belief


def safest_guess(atlas: Atlas, belief: Floats) -> int:
    """The place with the best chance of being near the truth. One that no edge reaches is never chosen."""
    chances = (atlas.graph.distances <= _FOUND_WITHIN_M) @ belief + 0.1 * belief
    return int(np.argmax((1 + chances) * [bool(ways) for ways in atlas.graph.neighbours]))
