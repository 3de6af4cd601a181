"""The worlds that episodes are played in."""

from askway.worlds._site import Knowledge, Outline, Site

__all__ = ["Knowledge", "Outline", "Site"]
