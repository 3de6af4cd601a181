"""Knowing where things are after they have been moved or reshaped."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats
from askway.render._renderer import Images, Output, Renderer
from askway.scenes import Camera, Weather


class TrackingRenderer:
    """A `Renderer` that passes all on to another, and keeps the latest `transforms` and `vertices` that it got."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer, self.scene = renderer, renderer.scene
        self.transforms: dict[int, Floats] = {}
        self.vertices: dict[int, ArrayLike] = {}

    @property
    def weather(self) -> Weather:
        return self._renderer.weather

    @weather.setter
    def weather(self, weather: Weather) -> None:
        self._renderer.weather = weather

    def render(self, cameras: Sequence[Camera], outputs: Collection[Output] = ("rgb", "depth")) -> Images:
        return self._renderer.render(cameras, outputs)

    def move(self, instance: int, transform: Floats) -> None:
        self._renderer.move(instance, transform)
        self.transforms[instance] = np.asarray(transform)

    def reshape(self, instance: int, vertices: ArrayLike, normals: ArrayLike | None = None) -> None:
        self._renderer.reshape(instance, vertices, normals)
        self.vertices[instance] = vertices
