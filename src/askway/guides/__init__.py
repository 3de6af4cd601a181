"""Guides: those who know the house and the goal, and answer in words."""

GUIDES = {
    "remote": "askway.guides._remote:RemoteGuide",
    "omniscient": "askway.guides._remote:OmniscientGuide",
}

__all__ = ["GUIDES"]
