"""Unity's frame: x right, y up and z forward. It is left-handed, so a positive yaw turns right, as a heading does."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats


def to_unity(points: ArrayLike) -> Floats:
    """Points or directions, along the last axis."""
    swapped: Floats = np.asarray(points, float)[..., [0, 2, 1]]
    return swapped


from_unity = to_unity


def unity_rotation(heading_rad: float, pitch_rad: float = 0.0) -> tuple[float, float, float, float]:
    """The quaternion, as x, y, z and w, that turns Unity's forward to a heading and tilts it up."""
    (sin, cos), (rise, level) = ((math.sin(angle / 2), math.cos(angle / 2)) for angle in (heading_rad, pitch_rad))
    return -cos * rise + 0.0, sin * level, sin * rise + 0.0, cos * level


def unity_heading(rotation: Sequence[float]) -> float:
    """The heading of what a quaternion of any length turns Unity's forward to."""
    x, y, z, w = rotation
    return math.atan2(2 * (x * z + w * y), w * w - x * x - y * y + z * z)


def axes_from_unity(rotation: Sequence[float]) -> Floats:
    """The directions to which a quaternion turns Unity's right, forward and up, as rows."""
    from scipy.spatial.transform import Rotation

    return from_unity(Rotation.from_quat(rotation).as_matrix().T[[0, 2, 1]])


def axes_to_unity(axes: Floats) -> Floats:
    """The quaternion of a thing's right, forward and up, or of each in a stack of them."""
    from scipy.spatial.transform import Rotation

    rotation: Floats = Rotation.from_matrix(np.swapaxes(to_unity(axes[..., [0, 2, 1], :]), -1, -2)).as_quat()
    return rotation
