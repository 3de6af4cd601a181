"""What an agent builds from its own observations: a map, and readings of words against that map."""

from askway.mapping._following import Following
from askway.mapping._graph_map import GraphMap
from askway.mapping._place_map import PlaceMap

__all__ = [
    "Following",
    "GraphMap",
    "PlaceMap",
]
