"""The renderer for Vulkan, Metal and Direct3D 12, through wgpu. It draws what the CPU renderer draws."""

from importlib.util import find_spec

from askway.core import InputError

if find_spec("wgpu") is None:
    raise InputError("The GPU renderer needs wgpu. Install it with: pip install 'askway[gpu]'")

from askway.render.gpu._renderer import GpuRenderer

__all__ = ["GpuRenderer"]
