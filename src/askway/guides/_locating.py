"""Placing the speaker of a finished dialog, as Where Are You asks."""

from collections.abc import Sequence

import numpy as np

from askway.core import Atlas, Turn
from askway.guides._localizer import weighed_terms
from askway.guides._outlook import outlook_of
from askway.language import read_whereabouts

_FOUND_WITHIN_M = 3.0
_TALK = 0.5
_ASKED = 0.5
_EARLIER = 0.9
_ROOM = 1.0
_UNSEEN = 0.3
_REPEAT = 0.5


def locate(atlas: Atlas, dialog: Sequence[Turn]) -> int:
    outlook = outlook_of(atlas)
    evidence = np.zeros(len(atlas.graph))
    counts = {}
    for age, turn in enumerate(reversed(dialog)):
        for text, share in ((turn.question, 1.0), (turn.answer, _ASKED)):
            said = read_whereabouts(text)
            share *= _EARLIER**age
            if said.room is not None:
                evidence += _ROOM * share * np.log(outlook.room_odds(said.room.name))
            for mention in [each for each, _ in said.seen] + [said.room] * (said.room is not None):
                for term, weight in weighed_terms(mention):
                    counts[term] = counts.get(term, -1) + 1
                    evidence += _REPEAT ** counts[term] * share * weight * np.log(outlook.odds(term)[1])
    belief = np.exp(_TALK * (evidence - evidence.max())) * [bool(ways) for ways in atlas.graph.neighbours]
    return int(np.argmax((atlas.graph.distances <= _FOUND_WITHIN_M) @ belief + 0.1 * belief))
