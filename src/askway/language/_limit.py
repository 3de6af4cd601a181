"""Keeping a turn within its word limit."""

import re


def within_limit(text: str, max_words: int) -> str:
    """The whole sentences that fit, or failing that the words that do."""
    words = text.split()
    kept = " ".join(words[:max_words])
    return kept if len(words) <= max_words else re.sub(r"(?<=[.?!]) [^.?!]*$", "", kept)
