"""Models placed in a world."""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from askway.geometry import Floats, Pose
from askway.scenes._light import MAX_LAMPS, Lamp, Weather
from askway.scenes._mesh import Model


def placement(pose: Pose, scale: float | tuple[float, float, float] = 1.0) -> Floats:
    """The transform that scales a model, turns its +y to the pose's heading, and moves its origin there."""
    sin, cos = math.sin(pose.heading), math.cos(pose.heading)
    transform = np.array([[cos, sin, 0, pose.x], [-sin, cos, 0, pose.y], [0, 0, 1, pose.z], [0, 0, 0, 1]])
    transform[:3, :3] *= scale
    return transform


@dataclass(frozen=True, eq=False)
class Instance:
    """One model in one place.

    Attributes:
        transform: A 4 by 4 matrix from the model's frame to the world's.
        name: Its class, such as "sofa" or "wall". It is empty where that is not known.
        traits: Its colour and material, in words.
        solid: Whether it blocks and bears those who walk.
        sunlit: Whether the sun reaches it.
        lamps: The lamps that reach it.
        text: What it says, if it is a sign.
    """

    model: Model
    transform: Floats = field(default_factory=lambda: np.eye(4), repr=False)
    name: str = ""
    traits: tuple[str, ...] = ()
    solid: bool = True
    sunlit: bool = True
    lamps: tuple[Lamp, ...] = ()
    text: str = ""

    def __post_init__(self) -> None:
        if len(self.lamps) > MAX_LAMPS:
            raise ValueError(f"an instance can have {MAX_LAMPS} lamps, not {len(self.lamps)}; keep the nearest")
        if np.shape(self.transform) != (4, 4) or not np.isfinite(self.transform).all():
            raise ValueError("an instance's transform must be a 4 by 4 matrix of finite numbers")

    @property
    def corners(self) -> Floats:
        """The three corners of each triangle, in the world."""
        corners: Floats = self.model.corners @ self.transform[:3, :3].T + self.transform[:3, 3]
        return corners


@dataclass(frozen=True, slots=True, order=True)
class Credit:
    """Whose work is in a scene, as its licence asks to have said."""

    work: str
    creator: str
    licence: str


@dataclass(frozen=True, eq=False)
class Scene:
    """An instance's id is its index in `instances`, and a class's id is its index in `classes`.

    `doubts` are what its reader warned of, such as "seems to lie on its side".
    """

    instances: tuple[Instance, ...] = field(repr=False)
    weather: Weather = field(default_factory=Weather)
    credits: tuple[Credit, ...] = ()
    doubts: tuple[str, ...] = ()

    @cached_property
    def classes(self) -> tuple[str, ...]:
        return tuple(sorted({instance.name for instance in self.instances}))

    @property
    def triangle_count(self) -> int:
        """With each instance of a model counted."""
        return sum(instance.model.triangle_count for instance in self.instances)
