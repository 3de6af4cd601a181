"""A house's description, built in triangles."""

from askway.worlds.houses.scene._assembly import house_scene
from askway.worlds.houses.scene._library import FurnitureLibrary

__all__ = ["FurnitureLibrary", "house_scene"]
