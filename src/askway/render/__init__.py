"""Drawing scenes. The CPU renderer needs no GPU, display or system package."""

from pkgutil import resolve_name
from typing import Literal

from askway.render._renderer import Images, Output, Renderer
from askway.render._tracking import TrackingRenderer
from askway.scenes import Scene

Backend = Literal["cpu", "gpu"]

_BACKENDS = {"cpu": "askway.render.cpu:CpuRenderer", "gpu": "askway.render.gpu:GpuRenderer"}


def make_renderer(scene: Scene, backend: Backend = "cpu") -> Renderer:
    """Prepare a scene for drawing. Keep the renderer: this takes much longer than a view does."""
    if backend not in _BACKENDS:
        raise ValueError(f"there is no renderer {backend!r}; choose cpu or gpu")
    renderer: Renderer = resolve_name(_BACKENDS[backend])(scene)
    return renderer


__all__ = ["Backend", "Images", "Output", "Renderer", "TrackingRenderer", "make_renderer"]
