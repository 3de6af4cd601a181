"""The robot that is sent out: its footprint, its limits and its cameras."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import Field

from askway.core import Body, InputError, Pace
from askway.formats import RobotShape, read_urdf
from askway.worlds import Rig

_BRISK = Pace()
# FreeAskWorld's body and cameras.
_SIDE_M, _HEIGHT_M, _EYE_M = 0.4, 1.8, 1.6
_WIDEST_M = 0.9
_Side = Annotated[float, Field(gt=0, le=10)]


@dataclass(kw_only=True, eq=False)
class Robot:
    """Each setting that is given overrides the URDF, and FreeAskWorld's robot fills in the rest.

    Attributes:
        speed_m_s: Its top speed. No robot goes faster than a brisk walk.
        sideways: Whether it can move in a direction that it does not face.
    """

    urdf: Path | None = None
    robot_width_m: _Side | None = None
    robot_length_m: _Side | None = None
    speed_m_s: Annotated[float, Field(ge=0.1, le=_BRISK.speed_m_s)] | None = None
    turn_deg_s: Annotated[float, Field(ge=10, le=180)] | None = None
    sideways: bool | None = None

    @cached_property
    def rig(self) -> Rig:
        shape = read_urdf(self.urdf.expanduser()) if self.urdf else None
        pace, radius_m = self._pace(shape), self._radius_m(shape)
        if radius_m > _WIDEST_M:
            raise InputError(
                f"The robot reaches {radius_m:.2f} m from its middle, so no shop can be reached: pavements leave room "
                f"for {_WIDEST_M:g} m. Lower robot_width_m and robot_length_m."
            )
        height_m = shape.height_m if shape else _HEIGHT_M
        body = Body(
            radius_m=radius_m,
            height_m=height_m,
            forward_m=pace.speed_m_s,
            turn_rad=min(math.radians(30), pace.turn_rad_s),
            pace=pace,
        )
        size_px = (256, 256)
        return Rig(
            body=body,
            sliding=False,
            eye_m=_EYE_M,
            rgb_px=size_px,
            depth_px=size_px,
            depth_range_m=(0.0, 60.0),
            views=4,
            poles=True,
        )

    def _radius_m(self, shape: RobotShape | None) -> float:
        """The footprint is the circle that it sweeps as it turns."""
        if shape and not (self.robot_width_m or self.robot_length_m):
            return shape.radius_m
        width_m, length_m = (shape.width_m, shape.length_m) if shape else (_SIDE_M, _SIDE_M)
        return math.hypot(self.robot_width_m or width_m, self.robot_length_m or length_m) / 2

    def _pace(self, shape: RobotShape | None) -> Pace:
        speed_m_s = self.speed_m_s or (shape and shape.max_speed_m_s) or _BRISK.speed_m_s
        turn_rad_s = math.radians(self.turn_deg_s or 0) or (shape and shape.max_turn_rad_s) or _BRISK.turn_rad_s
        sideways = not (shape and shape.holonomic is False) if self.sideways is None else self.sideways
        return Pace(
            speed_m_s=min(speed_m_s, _BRISK.speed_m_s), turn_rad_s=min(turn_rad_s, _BRISK.turn_rad_s), sideways=sideways
        )

    def _robot_labels(self) -> dict[str, str]:
        body = self.rig.body
        if body == Robot().rig.body or body.pace is None:
            return {}
        limits = f"{body.pace.speed_m_s:.2f} m/s, {math.degrees(body.pace.turn_rad_s):.0f} deg/s"
        return {"robot": f"radius {body.radius_m:.2f} m, {limits}{'' if body.pace.sideways else ', not sideways'}"}
