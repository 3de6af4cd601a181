"""One table of words for instructions and for what is seen, so that the same word has the same number in both."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from askway.core import Turn

PAD, UNKNOWN, MASK, BEGIN, END = range(5)
_SPECIAL = ("<pad>", "<unknown>", "<mask>", "<begin>", "<end>")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|\d+|[.,?]")
_EMPTY_WORDS = frozenset(
    [
        "a",
        "an",
        "the",
        "and",
        "with",
        "of",
        "in",
        "on",
        "at",
        "to",
        "is",
        "are",
        "it",
        "its",
        "that",
        "this",
        "there",
        "has",
        "have",
        "from",
        "by",
        "for",
        ",",
        ".",
        "?",
    ]
)
_OPPOSITES = {"left": "right", "clockwise": "counterclockwise", "east": "west"}
_MIRRORED = _OPPOSITES | {other: word for word, other in _OPPOSITES.items()}
_MOST_WORDS = 6000


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold().replace("\u2019", "'"))


@lru_cache(1 << 16)
def stem(word: str) -> str:
    """Without the plural, since captions and people differ over it all the time."""
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "'s")):
        return word
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word[:-1]


@lru_cache(1 << 17)
def content_of(text: str) -> tuple[str, ...]:
    """The stems that say something of what is there."""
    return tuple(stem(word) for word in words_of(text) if word not in _EMPTY_WORDS)


def mirrored(text: str) -> str:
    """The same directions for a house's mirror image."""
    return " ".join(_MIRRORED.get(word, word) for word in words_of(text))


class Vocabulary:
    """A word that it lacks gets a number past its end, by which it still matches itself."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = tuple(words)
        self._numbers = {word: number for number, word in enumerate(self.words)}

    @classmethod
    def of(cls, texts: Iterable[str], *, least: int = 3, stemmed: bool = True) -> "Vocabulary":
        """The commonest words, of those that come `least` times or more."""
        counts = Counter(stem(word) if stemmed else word for text in texts for word in words_of(text))
        common = sorted((word for word in counts if counts[word] >= least), key=lambda word: (-counts[word], word))
        return cls((*_SPECIAL, *common[:_MOST_WORDS]))

    def __len__(self) -> int:
        return len(self.words)

    def number(self, word: str) -> int:
        known = self._numbers.get(word)
        return len(self.words) + zlib.crc32(word.encode(errors="replace")) % (1 << 24) if known is None else known

    def numbers(self, text: str, most: int) -> list[int]:
        """The stems of a text, between a beginning and an end. A long one loses its middle."""
        found = [self.number(stem(word)) for word in words_of(text)]
        if len(found) > most - 2:
            found = found[: (most - 2) // 2] + found[-((most - 1) // 2) :]
        return [BEGIN, *found, END]


def text_for(instruction: str, dialog: Sequence[Turn]) -> str:
    """What a navigator reads: the task's words and the last answer, as in DialNav's Table G."""
    return f"{instruction} {dialog[-1].answer}" if dialog else instruction
