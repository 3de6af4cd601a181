"""What FreeAskWorld's messages do not say about the client: its camera, its body and its time."""

import math
from collections.abc import Mapping
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from askway.core import Body, Frame, InputError, Pace
from askway.models import Rgb

PREFIX = "robot."
_Length = Annotated[float, Field(ge=0.01, le=10)]
_IN_TOWN = {"forward_m": Pace().speed_m_s, "turn_deg": 30.0, "max_steps": 100, "range_m": 60.0}


class Robot(BaseModel):
    """The body and the camera's height are FreeAskWorld's, and the steps R2R-CE's.

    Attributes:
        range_m: Depth at or beyond it is no surface.
        depth_unit_m: Metres for each level of depth. By default 16 bits are millimetres, and 8 span the range.
        views: How many pictures it takes, turning on the spot, before each decision.
        town: Whether the agent is told that it is among traffic. Steps, range and time are then those of `inquiry`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    fov_deg: Annotated[float, Field(ge=10, le=170)] = 90.0
    camera_m: _Length = 1.6
    range_m: Annotated[float, Field(ge=0.5, le=1000)] = 10.0
    depth_unit_m: Annotated[float, Field(gt=0, le=10)] | None = None
    radius_m: _Length = math.hypot(0.4, 0.4) / 2
    height_m: _Length = 1.8
    forward_m: _Length = 0.25
    turn_deg: Annotated[float, Field(ge=1, le=180)] = 15.0
    max_steps: Annotated[int, Field(ge=1, le=1_000_000)] = 500
    views: Annotated[int, Field(ge=1, le=36)] = 1
    town: bool = False

    @classmethod
    def of(cls, settings: Mapping[str, object], *, views: int) -> "Robot":
        """From those of the settings that begin with `robot.`."""
        own = {key.removeprefix(PREFIX): value for key, value in settings.items() if key.startswith(PREFIX)}
        try:
            robot = cls.model_validate({"views": views} | own)
        except ValidationError as error:
            problem = error.errors()[0]
            listed = ", ".join(PREFIX + name for name in cls.model_fields)
            raise InputError(f"Setting {PREFIX}{problem['loc'][0]}: {problem['msg']}. There are {listed}.") from None
        return robot.model_copy(update={key: value for key, value in _IN_TOWN.items() if robot.town and key not in own})

    @property
    def body(self) -> Body:
        return Body(
            radius_m=self.radius_m,
            height_m=self.height_m,
            forward_m=self.forward_m,
            turn_rad=math.radians(self.turn_deg),
            pace=Pace(speed_m_s=self.forward_m) if self.town else None,
        )

    def frame(self, rgb: Rgb, depth_m: NDArray[np.float32], bearing_rad: float) -> Frame:
        return Frame(
            bearing_rad=bearing_rad,
            fov_rad=math.radians(self.fov_deg),
            height_m=self.camera_m,
            rgb=rgb,
            depth_m=depth_m,
            depth_range_m=(0.0, self.range_m),
        )
