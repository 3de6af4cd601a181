"""Sharing a batch of views among the cores."""

import os
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numba
import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats
from askway.render._changes import VertexSpans, checked_move
from askway.render._renderer import Images, Output, batch_shape
from askway.render.cpu._buffers import Buffers, lens_of, make_buffers, pack_bands
from askway.render.cpu._lanes import kernel
from askway.render.cpu._lighting import pack_weather
from askway.render.cpu._memory import take_number
from askway.render.cpu._packing import F32, I32, Shapes, pack, place
from askway.render.cpu._reshaping import reshape
from askway.render.cpu._shading import Canvas, shade
from askway.render.cpu._visibility import find_visible
from askway.scenes import Camera, Scene

_LAYOUT: dict[Output, tuple[type, tuple[int, ...]]] = {
    "rgb": (np.uint8, (3,)),
    "depth": (np.float32, ()),
    "instances": (np.int32, ()),
    "classes": (np.int32, ()),
    "normals": (np.float32, (3,)),
}
# A view is cut into bands only if it is so large that this gains more than culling twice costs.
_BAND_PIXELS = 160_000


def thread_budget() -> int:
    """All the cores, or fewer if NUMBA_NUM_THREADS or OMP_NUM_THREADS says so, as they do in a run's workers."""
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(numba.config.NUMBA_NUM_THREADS, int(asked) if asked.isdecimal() else os.cpu_count() or 1))


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(os.cpu_count(), thread_name_prefix="askway-render")


class CpuRenderer:
    """A `Renderer` that rasterises on `threads` cores. The images do not depend on how many."""

    def __init__(self, scene: Scene, threads: int | None = None) -> None:
        self.scene, self.weather = scene, scene.weather
        self.threads = threads or thread_budget()
        self.shapes, self._spans = pack(scene), VertexSpans(scene)
        self._buffers: list[Buffers] = []
        self._buffer_size = (0, 0)

    def move(self, instance: int, transform: Floats) -> None:
        place(self.shapes, instance, checked_move(self.scene, instance, transform))

    def reshape(self, instance: int, vertices: ArrayLike, normals: ArrayLike | None = None) -> None:
        span, vertices, normals = self._spans.checked_shape(instance, vertices, normals)
        reshape(self.shapes, instance, span.start, vertices, normals)

    def render(self, cameras: Sequence[Camera], outputs: Collection[Output] = ("rgb", "depth")) -> Images:
        count, height, width = batch_shape(cameras, outputs)
        images: dict[str, np.ndarray] = {
            name: np.empty((count, height, width, *_LAYOUT[name][1]), _LAYOUT[name][0]) for name in outputs
        }
        canvas = Canvas(*(images.get(name, np.empty(0, kind)).ravel() for name, (kind, _) in _LAYOUT.items()))
        band_rows = -(-height // -(-height * width // _BAND_PIXELS))
        bands = pack_bands(cameras, band_rows)
        threads = min(self.threads, len(bands))
        if self._buffer_size != (band_rows, width):
            self._buffers, self._buffer_size = [], (band_rows, width)
        self._buffers += [
            make_buffers(band_rows, width, len(self.shapes.draws)) for _ in range(len(self._buffers), threads)
        ]
        batch = bands, np.zeros(1, np.int32), pack_weather(self.weather), canvas
        helping = [_pool(os.getpid()).submit(self._draw, *batch, buffers) for buffers in self._buffers[1:threads]]
        self._draw(*batch, self._buffers[0])
        for future in helping:
            future.result()
        return Images(**images)

    def _draw(self, bands: Floats, taken: I32, weather: F32, canvas: Canvas, buffers: Buffers) -> None:
        _draw_bands(self.shapes, bands, taken, weather, canvas, buffers)


@kernel
def _draw_bands(shapes: Shapes, bands: Floats, taken: I32, weather: F32, canvas: Canvas, buffers: Buffers) -> None:
    """Draw the bands that no other thread takes first."""
    for _ in range(len(bands)):
        number = take_number(taken, 0)
        if number >= len(bands):
            break
        lens = lens_of(bands, number)
        find_visible(shapes, lens, buffers)
        shade(shapes, lens, weather, buffers, canvas)
