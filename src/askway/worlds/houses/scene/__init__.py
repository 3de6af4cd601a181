"""A house's description, built in triangles."""

from askway.worlds.houses.scene._assembly import house_scene

__all__ = ["house_scene"]
