"""A dialog as a localizer reads it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from askway.core import Turn
from askway.language import mentions_in
from askway.learning._vocabulary import Vocabulary, stem, words_of

TERMS_A_WORD, MARKS = 3, 4
_MOST_WORDS = 160
_REPEAT = 0.7

Terms = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Query:
    """A row for each word.

    Attributes:
        terms: What it can match in a house: see `terms_of`.
        marks: Whether the guide said it, whether it is in the last turn, how late it comes, and what share of its
            term's weight it has, which is less for a term that is said again.
    """

    words: tuple[int, ...]
    terms: tuple[Terms, ...]
    marks: NDArray[np.float32]


@lru_cache(1 << 16)
def _entry(word: str) -> str:
    """The lexicon's form, in which a sofa is a couch. It is empty for a word that names nothing."""
    return next((mention.name for mention in mentions_in(word)), "")


def spelled(text: str) -> list[str]:
    return [_entry(word) or stem(word) for word in words_of(text)]


@lru_cache(1 << 16)
def terms_of(text: str) -> tuple[Terms, ...]:
    """For each word: itself, and itself with each of the two words before it in its phrase. Any may be empty."""
    found, last, before_last = [], "", ""
    for entry in map(_entry, words_of(text)):
        found.append((entry, *(entry and other and f"{other} {entry}" for other in (last, before_last))))
        last, before_last = entry, entry and last
    return tuple(found)


def query_of(dialog: Sequence[Turn], vocabulary: Vocabulary) -> Query:
    """A long dialog loses its beginning."""
    last = max((number for number, turn in enumerate(dialog) if turn.question), default=0)
    rows: list[tuple[str, Terms, bool, bool]] = [(".", ("",) * TERMS_A_WORD, False, False)]
    for number, turn in enumerate(dialog):
        for is_guide, text in ((False, turn.question), (True, turn.answer)):
            rows += [(*pair, is_guide, number >= last) for pair in zip(spelled(text), terms_of(text), strict=True)]
    rows = rows[-_MOST_WORDS:]
    repeats = Counter(row[0] for row in rows)
    marks = [(*row[2:], at / len(rows), repeats[row[0]] ** -_REPEAT) for at, row in enumerate(rows)]
    words = tuple(vocabulary.number(row[0]) for row in rows)
    return Query(words, tuple(row[1] for row in rows), np.array(marks, np.float32))
