"""The 36 views into which Matterport3DSimulator cuts a viewpoint, and for which the field computes its features."""

import math

from askway.geometry import Pose, wrap_angle
from askway.scenes import Camera

_WIDTH_PX, _HEIGHT_PX, _VERTICAL_FOV_RAD = 640, 480, math.radians(60)
_FOV_RAD = 2 * math.atan(math.tan(_VERTICAL_FOV_RAD / 2) * _WIDTH_PX / _HEIGHT_PX)

VIEW_CAMERAS = tuple(
    Camera(Pose(heading=wrap_angle(math.radians(heading))), math.radians(elevation), _FOV_RAD, _WIDTH_PX, _HEIGHT_PX)
    for elevation in (-30, 0, 30)
    for heading in range(0, 360, 30)
)
"""In the order of a feature file's rows: twelve headings clockwise from +y looking down, then level, then up."""
