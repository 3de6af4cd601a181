"""Guides: those who know the house and the goal, and answer in words."""

from askway.guides._parts import NO_ANSWER, Answerer, Localizer

GUIDES = {
    "remote": "askway.guides._remote:RemoteGuide",
    "omniscient": "askway.guides._remote:OmniscientGuide",
    "passers-by": "askway.guides.passers_by:PassersBy",
}

__all__ = ["GUIDES", "NO_ANSWER", "Answerer", "Localizer"]
