"""The demonstration set, and finding the one that is most like an instruction."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from askway.agents.mic._parts import PACKAGE
from askway.formats import read_demonstrations
from askway.language import Mention, mentions_in

TFIDF = "tfidf"
_WORD = re.compile(r"[a-z]+(?: (?:room|area)\b)?")
# An order speaks of where a route ends, so a demonstration's last steps count for more.
_LAST_STEPS, _LAST_WEIGHT = 2, 3.0
# Rooms are common words, yet they matter most.
_ROOM_WEIGHT = 3.0


class _Index(Protocol):
    def similarities(self, text: str) -> NDArray[np.floating]:
        """For each demonstration, a positive multiple of its cosine with the text."""


class Demonstrations:
    """Routes as lists of steps. They are indexed when the first is asked for."""

    def __init__(self, file: Path | None, retriever: str) -> None:
        self.routes = _built_in() if file is None else read_demonstrations(file)
        self._retriever = retriever
        self._index: _Index | None = None

    def most_like(self, instruction: str) -> tuple[str, ...]:
        self._index = self._index or self._make_index()
        return self.routes[int(self._index.similarities(instruction).argmax())]

    def _make_index(self) -> _Index:
        if self._retriever.lower() == TFIDF:
            return _TfIdf(self.routes)
        from askway.agents.mic._sentences import SentenceIndex

        return SentenceIndex(self._retriever, [". ".join(route) for route in self.routes])


def _built_in() -> list[tuple[str, ...]]:
    lines = files(PACKAGE).joinpath("demonstrations.txt").read_text("utf-8").splitlines()
    return [tuple(line.split("; ")) for line in lines]


class _TfIdf:
    def __init__(self, routes: Sequence[Sequence[str]]) -> None:
        postings: dict[str, dict[int, float]] = defaultdict(dict)
        for number, route in enumerate(routes):
            for position, step in enumerate(route):
                for term in _terms(step):
                    postings[term][number] = _LAST_WEIGHT if position >= len(route) - _LAST_STEPS else 1.0
        rarity = {term: 1 + math.log((1 + len(routes)) / (1 + len(found))) for term, found in postings.items()}
        rarity |= {term: _ROOM_WEIGHT * value for term, value in rarity.items() if Mention(term).is_room}
        columns = {
            term: (np.array(list(found)), rarity[term] * np.array(list(found.values())))
            for term, found in postings.items()
        }
        squares = np.zeros(len(routes))
        for numbers, weights in columns.values():
            squares[numbers] += weights**2
        # The query's own weight for a term is multiplied in beforehand.
        self._columns = {
            term: (numbers, rarity[term] * weights / np.sqrt(squares[numbers]))
            for term, (numbers, weights) in columns.items()
        }
        self._count = len(routes)

    def similarities(self, text: str) -> NDArray[np.floating]:
        scores = np.zeros(self._count)
        for term, count in Counter(_terms(text)).items():
            if term in self._columns:
                numbers, weights = self._columns[term]
                scores[numbers] += count * weights
        return scores


def _terms(text: str) -> list[str]:
    return [term for word in _WORD.findall(text.lower()) for term in _dictionary_forms(word)]


@lru_cache(maxsize=65536)
def _dictionary_forms(word: str) -> tuple[str, ...]:
    """Word by word, which is many times quicker than reading sentences. Function words have none."""
    return tuple(each.name for each in mentions_in(word))
