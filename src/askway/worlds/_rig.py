"""An agent's body and cameras in a 3D world, and how far they can be trusted."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

from askway.core import Body
from askway.geometry import Pose, wrap_angle
from askway.scenes import Camera

Preset = Literal["r2r", "rxr", "objectnav"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Rig:
    """A body and its cameras. The defaults are R2R-CE's.

    Attributes:
        sliding: Whether a move that meets a wall carries on along it.
        eye_m: The cameras' height above the feet.
        fov_rad: The angle across each image's width.
        rgb_px: The width and height of colour images.
        depth_px: Those of depth images and masks.
        views: How many cameras there are, in an even ring that begins straight ahead and runs to the right.
        poles: Whether two more follow those, which look straight up and straight down.
    """

    body: Body = Body()  # noqa: RUF009  (it is frozen)
    sliding: bool = True
    eye_m: float = 1.25
    fov_rad: float = math.pi / 2
    rgb_px: tuple[int, int] = (224, 224)
    depth_px: tuple[int, int] = (256, 256)
    depth_range_m: tuple[float, float] = (0.0, 10.0)
    views: int = 1
    poles: bool = False

    @property
    def bearings_rad(self) -> list[float]:
        return [wrap_angle(math.tau * view / self.views) if view else 0.0 for view in range(self.views)]

    def aims_rad(self, pitch_rad: float) -> list[tuple[float, float]]:
        """Each camera's bearing and pitch, when the ring is tilted so."""
        poles = [(0.0, math.pi / 2), (0.0, -math.pi / 2)] if self.poles else []
        return [(bearing_rad, pitch_rad) for bearing_rad in self.bearings_rad] + poles

    def camera(self, feet: Pose, pitch_rad: float, size_px: tuple[int, int], bearing_rad: float = 0.0) -> Camera:
        eye = Pose(feet.x, feet.y, feet.z + self.eye_m, feet.heading + bearing_rad)
        return Camera(eye, pitch_rad, self.fov_rad, *size_px)


_LOCOBOT = Rig(
    body=Body(radius_m=0.18, height_m=0.88, turn_rad=math.radians(30), tilt_rad=math.radians(30)),
    sliding=False,
    eye_m=0.88,
    fov_rad=math.radians(79),
    rgb_px=(640, 480),
    depth_px=(640, 480),
    depth_range_m=(0.5, 5.0),
)

# From the task configurations of jacobkrantz/VLN-CE and habitat-lab's objectnav_hm3d.yaml, and Habitat's defaults
# where those say nothing. RxR-CE and ObjectNav have the same robot.
PRESETS: Mapping[Preset, Rig] = MappingProxyType({"r2r": Rig(), "rxr": _LOCOBOT, "objectnav": _LOCOBOT})


@dataclass(frozen=True, slots=True, kw_only=True)
class Noise:
    """Errors in sensing and moving. All but `label` are standard deviations of a Gaussian, as shares of the truth.

    Attributes:
        label: The chance that a detection is wrong: half of those are missed, and half get another name.
        depth: The error in each pixel's depth.
        odometry: The error in each measured move and turn. It adds up over an episode.
        actuation: The error in each move and turn that is made.
    """

    label: float = 0.0
    depth: float = 0.0
    odometry: float = 0.0
    actuation: float = 0.0
