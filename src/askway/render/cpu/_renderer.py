"""Sharing a batch of views among the cores."""

import os
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numba
import numpy as np

from askway.geometry import Floats
from askway.render._renderer import Images, Output, batch_shape, checked_move
from askway.render.cpu._buffers import Buffers, Lens, lens_of, make_buffers
from askway.render.cpu._lighting import pack_weather
from askway.render.cpu._packing import pack, place
from askway.render.cpu._shading import Canvas, shade
from askway.render.cpu._visibility import find_visible
from askway.scenes import Camera, Scene

_LAYOUT = {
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
        self.shapes = pack(scene)
        self._buffers: dict[int, Buffers] = {}
        self._buffer_size = (0, 0)

    def move(self, instance: int, transform: Floats) -> None:
        place(self.shapes, instance, checked_move(self.scene, instance, transform))

    def render(self, cameras: Sequence[Camera], outputs: Collection[Output] = ("rgb", "depth")) -> Images:
        count, height, width = batch_shape(cameras, outputs)
        images = {name: np.empty((count, height, width, *_LAYOUT[name][1]), _LAYOUT[name][0]) for name in outputs}
        rows = [
            images[name].reshape(count, height, -1) if name in images else np.empty((count, 0, 0), kind)
            for name, (kind, _) in _LAYOUT.items()
        ]
        band = -(-height // -(-height * width // _BAND_PIXELS))
        if self._buffer_size != (band, width):
            self._buffers, self._buffer_size = {}, (band, width)
        jobs = [
            (lens_of(camera, top, min(top + band, height)), Canvas(*(each[view, top : top + band] for each in rows)))
            for view, camera in enumerate(cameras)
            for top in range(0, height, band)
        ]
        pending, weather = iter(jobs), pack_weather(self.weather)
        others = range(1, min(self.threads, len(jobs)))
        helping = [_pool(os.getpid()).submit(self._work, thread, pending, weather) for thread in others]
        self._work(0, pending, weather)
        for future in helping:
            future.result()
        return Images(**images)

    def _work(self, thread: int, pending: Iterator[tuple[Lens, Canvas]], weather: np.ndarray) -> None:
        if thread not in self._buffers:
            self._buffers[thread] = make_buffers(*self._buffer_size)
        for lens, canvas in pending:
            self._find_visible(lens, self._buffers[thread])
            shade(self.shapes, lens, weather, self._buffers[thread], canvas)

    def _find_visible(self, lens: Lens, buffers: Buffers) -> None:
        find_visible(self.shapes, lens, buffers)
