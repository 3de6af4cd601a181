"""Text as the speaker writes it. A plural is a stem and an ending, so that the stem can be copied from the sight."""

import re
from collections.abc import Iterable

from askway.learning._vocabulary import Vocabulary, stem, words_of

ENDINGS, MARKS = ("+s", "+es"), (".", ",", "?")


def vocabulary_of(texts: Iterable[str], least: int) -> Vocabulary:
    words = Vocabulary.of(texts, least=least).words
    return Vocabulary((*words, *(piece for piece in (*ENDINGS, *MARKS) if piece not in words)))


def pieces_of(text: str) -> list[str]:
    pairs = ((stem(word), f"+{word.removeprefix(stem(word))}") for word in words_of(text))
    return [piece for pair in pairs for piece in pair if piece != "+"]


def written(pieces: Iterable[str]) -> str:
    """With capitals, and a mark at the end."""
    text = re.sub(r" \+| (?=[.,?])", "", " ".join(pieces)).rstrip(",")
    # Copying from a view with one thing in it gives "a mirror and a mirror".
    text = re.sub(r"\b(an? \w+(?: \w+){0,3}) and \1(?=[.,?]|$| (?:ahead|behind|on)\b)", r"\1", text)
    text = re.sub(r"(?:^|(?<=[.?] ))\w|\bi\b|\btv\b", lambda found: found[0].upper(), text)
    return text if text.endswith((".", "?")) else f"{text}."
