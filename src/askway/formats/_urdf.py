"""A robot's footprint and motion limits, from its URDF file."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from askway.core import InputError
from askway.formats._urdf_drive import drive_of
from askway.formats._urdf_links import read_links

_LARGEST_M = 20.0


@dataclass(frozen=True, slots=True, kw_only=True)
class RobotShape:
    """A robot with all its joints at zero. What its file does not tell is None.

    Attributes:
        length_m: Its extent along the base link's x, which is forwards. `width_m` is along y.
        radius_m: The farthest that it reaches from the base link's vertical axis.
        max_turn_rad_s: How fast it can turn on the spot.
        holonomic: Whether it can move sideways.
    """

    length_m: float
    width_m: float
    height_m: float
    radius_m: float
    max_speed_m_s: float | None = None
    max_turn_rad_s: float | None = None
    holonomic: bool | None = None


def read_urdf(path: Path | str) -> RobotShape:
    """Each link counts with its collision geometry or, if it has none, its visual geometry."""
    links, base = read_links(file := Path(path))
    balls = np.concatenate([link.balls for link in links])
    if not len(balls):
        raise InputError(f"{file} has no geometry. Give at least one link a <collision> or a <visual>.")
    centres, radii = balls[:, :3], balls[:, 3:]
    length_m, width_m, height_m = ((centres + radii).max(axis=0) - (centres - radii).min(axis=0)).round(6).tolist()
    radius_m = round(float((np.hypot(*centres[:, :2].T) + radii[:, 0]).max()), 6)
    if max(length_m, width_m, height_m, radius_m) > _LARGEST_M:
        raise InputError(
            f"{file} describes a robot of {length_m:.0f} by {width_m:.0f} by {height_m:.0f} m that reaches "
            f"{radius_m:.0f} m from its base, and the limit is {_LARGEST_M:.0f} m. URDF is in metres: give meshes in "
            'millimetres scale="0.001 0.001 0.001".'
        )
    if min(length_m, width_m) <= 0:
        raise InputError(f"{file} describes a robot whose footprint has no area. Check the sizes of its geometry.")
    return RobotShape(
        length_m=length_m, width_m=width_m, height_m=height_m, radius_m=radius_m, **drive_of(links, base)._asdict()
    )
