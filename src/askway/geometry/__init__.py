"""Pure maths in Askway's one frame: metres, radians, z up, heading 0 along +y and growing to the right."""

from askway.geometry._graph import PlaceGraph
from askway.geometry._pose import Floats, Ints, Pose, heading_of, wrap_angle

__all__ = ["Floats", "Ints", "PlaceGraph", "Pose", "heading_of", "wrap_angle"]
