"""Places worth walking to next, from one ring of depth images. Like `metric`, it is slow to import."""

from askway.mapping.waypoints._generator import Degree, Waypoint, WaypointGenerator, Waypoints

__all__ = ["Degree", "Waypoint", "WaypointGenerator", "Waypoints"]
