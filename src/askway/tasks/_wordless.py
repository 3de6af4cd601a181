"""Refusing players that work on words, where a graph shows them only features or pixels."""

from askway.agents import needs_words
from askway.core import Agent, Guide, InputError
from askway.worlds import GuideSight, SightKind

_WORDS = ("captions", "labels")


def check_has_words(agent: Agent | None, sight: SightKind, guide: Guide | None, guide_sight: GuideSight | None) -> None:
    """A player says what it needs with the attribute `needs_words`. Askway's rule-based ones are known to."""
    if sight not in _WORDS and needs_words(agent):
        raise InputError(
            f"The agent {type(agent).__name__} finds its way on a graph by words, and --sight {sight} has none. "
            f"Use --sight captions or labels, or an --agent that takes {sight} (see docs/data.md)."
        )
    is_house_guide = getattr(guide, "knows", None) == "houses"
    if guide_sight not in _WORDS and getattr(guide, "needs_words", is_house_guide):
        has = f"it would have only {guide_sight}" if guide_sight else "there are none under --data"
        cure = "Use --sight captions or labels" if agent is None else "Give it either (see docs/data.md)"
        other = "a --guide that takes features" if agent is None else "use --guide none"
        raise InputError(
            f"The guide {type(guide).__name__} knows a house by its captions or labels, but {has}. {cure}, or {other}."
        )
