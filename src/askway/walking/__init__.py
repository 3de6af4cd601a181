"""Walkable space from any scene: collision, sliding, geodesic distances and shortest paths."""

from askway.walking._field import DistanceField
from askway.walking._floors import Floor
from askway.walking._walkable import Walkable

__all__ = ["DistanceField", "Floor", "Walkable"]
