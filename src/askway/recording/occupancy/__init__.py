"""Occupancy maps of what stands still in a scene."""

from askway.recording.occupancy._files import read_maps, write_maps
from askway.recording.occupancy._making import occupancy_maps
from askway.recording.occupancy._map import OccupancyMap

__all__ = ["OccupancyMap", "occupancy_maps", "read_maps", "write_maps"]
