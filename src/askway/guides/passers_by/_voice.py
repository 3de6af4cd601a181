"""One person's choice of words for lengths, landmarks and sentences."""

import re
from collections.abc import Sequence
from random import Random

from askway.core import Landmark
from askway.guides.passers_by import _phrases as phrases
from askway.guides.passers_by._style import Style
from askway.language.streets import COUNTS, ORDINALS, Side

_AMERICANISMS = re.compile(rf"\b({'|'.join(phrases.AMERICAN)})(?=s?\b)")


def side_of(turn: int) -> Side:
    return "right" if turn > 0 else "left"


def round_metres(distance_m: float) -> int:
    step_m = 5 if distance_m < 30 else 10
    return max(5, round(distance_m / step_m) * step_m)


def count(number: int, noun: str) -> str:
    return f"{COUNTS[number - 1] if number <= len(COUNTS) else number} {noun}{'s' * (number > 1)}"


def ordinal(passed: int) -> str:
    return ORDINALS[passed] if passed < len(ORDINALS) else f"{passed + 1}th"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def sentence(*clauses: str) -> str:
    said = ", ".join(filter(None, clauses))
    return f"{said[0].upper()}{said[1:]}." if said else ""


def with_article(words: str) -> str:
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


class Voice:
    def __init__(self, style: Style, rng: Random) -> None:
        self.style, self.rng = style, rng
        self.detail = ("terse", "plain", "full", "rambling").index(style.length)
        self._used: set[str] = set()

    def pick(self, options: Sequence[str], **values: str) -> str:
        """One that has not been said yet, while there is one."""
        chosen = self.rng.choice([each for each in options if each not in self._used] or options)
        self._used.add(chosen)
        return chosen.format(**values) if values else chosen

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def metres(self, distance_m: float) -> str:
        about = self.rng.choice(phrases.HEDGED_ROUGHLY if self.style.hedges else phrases.ROUGHLY)
        return f"{about if self.detail else ''} {round_metres(distance_m)} metres".strip()

    def length(self, distance_m: float | None) -> str:
        """How far to walk, or nothing from someone who would not say."""
        if distance_m is None or self.style.distances == "counted":
            return ""
        if self.style.distances == "measured":
            return self.metres(distance_m)
        return next(words for most_m, words in phrases.ROUGH_LENGTHS if distance_m < most_m) if self.detail else ""

    def lies(self, turn: int) -> str:
        return self.pick(phrases.LIES[abs(turn)], side=side_of(turn))

    def landmark(self, landmark: Landmark, *, is_new: bool = False) -> str:
        """`is_new` is for "you'll see a bakery", and otherwise it is "the bakery"."""
        name_says_kind = landmark.name[:4] in landmark.text.lower()
        if landmark.text and self.detail == 3 and is_new and not name_says_kind:
            return f"{with_article(landmark.name)} called {landmark.text}"
        if landmark.text and self.chance(0.6):
            return landmark.text
        words = f"{landmark.colour if self.detail and not landmark.text else ''} {landmark.name}".strip()
        return with_article(words) if is_new else f"the {words}"

    def spoken(self, sentences: Sequence[str]) -> str:
        said = " ".join(filter(None, sentences))
        return _AMERICANISMS.sub(lambda found: phrases.AMERICAN[found[1]], said) if self.style.is_american else said
