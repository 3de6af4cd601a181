"""Cutting directions into the phrases that matter: turns, counts, relations and things."""

import re
from typing import NamedTuple

from askway.language.streets._cue_phrases import PHRASES
from askway.language.streets._directions import Side
from askway.language.streets._vocabulary import COMPASS, COUNTS, ORDINALS

_PATTERN = re.compile(
    "".join(rf"\b(?P<{kind}>{'|'.join(options)})\b|" for kind, options in PHRASES.items())
    + r"(?P<comma>,)|(?P<stop>[.?])"
)
_NUMBER_OF = (
    {word: number for words in (COUNTS, ORDINALS) for number, word in enumerate(words, 1)}
    | dict.fromkeys(("next", "following", "nearest", "immediate", "another"), 1)
    | {"couple": 2, "both": 2}
)


class Cue(NamedTuple):
    kind: str
    words: tuple[str, ...]

    def has(self, *words: str) -> bool:
        return any(word in self.words for word in words)

    @property
    def number(self) -> int | None:
        """The count or the ordinal in it."""
        if self.has("but"):
            return 2
        numbers = [_NUMBER_OF[word] for word in self.words if word in _NUMBER_OF]
        return max(numbers) if numbers else None

    @property
    def which(self) -> int:
        """Which street, mark or length it holds."""
        return next(int(word[1:]) for word in self.words if word[0].isupper())

    @property
    def eighths(self) -> int:
        """The direction that it names, in eighths of a turn to the right."""
        if self.kind in ("back", "behind", "straight"):
            return 0 if self.kind == "straight" else 4
        is_rear = self.has("behind", "shoulder", "sharp", "sharply", "hard") or (
            self.kind == "slant" and self.has("back")
        )
        is_fore = self.kind == "slant" or self.has("slight", "slightly", "half", "diagonally", "bit", "bear", "veer")
        return (3 if is_rear else 1 if is_fore else 2) * (-1 if self.has("left") else 1)

    @property
    def side(self) -> Side:
        return "left" if self.has("left", "lefts") else "right"

    @property
    def compass(self) -> int:
        return next(COMPASS.index(bare) for word in self.words if (bare := word.removesuffix("ern")) in COMPASS)


def cues_in(text: str) -> list[Cue]:
    """`text` is a `Named` one, in which `G` stands for the goal."""
    return [Cue(found.lastgroup or "", tuple(found[0].split())) for found in _PATTERN.finditer(text)]
