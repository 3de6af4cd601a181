"""Habitat's frame, which has y up, faces -z and turns to the left, and Askway's, which has z up."""

import math
from collections.abc import Sequence

from askway.geometry import wrap_angle

_Point = tuple[float, float, float]


def from_habitat(position: Sequence[float]) -> _Point:
    x, y, z = position
    return x, -z, y


def to_habitat(position: Sequence[float]) -> _Point:
    x, y, z = position
    return x, z, -y


def heading_from_habitat(rotation: Sequence[float]) -> float:
    """The heading of an agent that is turned by a quaternion (x, y, z, w), which need not be of unit length."""
    x, y, z, w = rotation
    return math.atan2(-2 * (x * z + w * y), w * w + z * z - x * x - y * y)


def mirror_heading(heading_rad: float) -> float:
    """A heading as Habitat's heading sensor reports it, or such a reading as a heading: each is minus the other."""
    return wrap_angle(-heading_rad)
