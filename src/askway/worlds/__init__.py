"""The worlds that episodes are played in."""

from askway.worlds._graph_world import GraphWorld, facing, ways_from
from askway.worlds._matterport import Matterport, SightKind
from askway.worlds._matterport_words import plain_object_name
from askway.worlds._site import Knowledge, Outline, Site

__all__ = [
    "GraphWorld",
    "Knowledge",
    "Matterport",
    "Outline",
    "SightKind",
    "Site",
    "facing",
    "plain_object_name",
    "ways_from",
]
