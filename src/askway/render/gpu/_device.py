"""The graphics device, and putting things on it."""

import logging
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import wgpu
from numpy.typing import NDArray

from askway.core import InputError
from askway.render._textures import mipmaps, side_of
from askway.render.gpu._packing import Texture

# A binding must hold at least one of the shader's largest struct, even in an empty scene.
_LEAST_BYTES = 256
_BACKENDS = ("Vulkan", "Metal", "D3D12")
_RANKS = {"DiscreteGPU": 0, "IntegratedGPU": 1, "CPU": 3}
_log = logging.getLogger("askway")


@cache
def open_device() -> wgpu.GPUDevice:
    """The fastest adapter, which all renderers share. wgpu gives a device all that its adapter's limits allow."""
    # Through OpenGL, wgpu runs without complaint but draws wrong images.
    adapters = [each for each in wgpu.gpu.enumerate_adapters_sync() if each.info["backend_type"] in _BACKENDS]
    if not adapters:
        raise InputError(
            "The GPU renderer found no graphics adapter. Install a Vulkan, Metal or Direct3D 12 driver (OpenGL will "
            "not do), such as Debian's mesa-vulkan-drivers, or use the cpu renderer."
        )
    adapter = min(adapters, key=lambda each: _RANKS.get(each.info["adapter_type"], 2))
    if adapter.info["adapter_type"] == "CPU":
        _log.warning(f"There is no GPU, so {adapter.info['device']} stands in for one. The cpu renderer is faster.")
    return adapter.request_device_sync()


def upload(device: wgpu.GPUDevice, array: NDArray[Any], name: str, usage: str = "STORAGE") -> wgpu.GPUBuffer:
    limit = device.limits["max-storage-buffer-binding-size" if usage == "STORAGE" else "max-buffer-size"]
    if array.nbytes > limit:
        raise InputError(
            f"The scene's {name} need {array.nbytes >> 20} MiB in one buffer, and this graphics adapter allows "
            f"{limit >> 20} MiB. Simplify the scene, or use the cpu renderer."
        )
    buffer = device.create_buffer(label=name, size=max(array.nbytes, _LEAST_BYTES), usage=f"{usage}|COPY_DST")
    if array.size:
        device.queue.write_buffer(buffer, 0, np.ascontiguousarray(array))
    return buffer


def upload_textures(device: wgpu.GPUDevice, bank: Sequence[Texture]) -> wgpu.GPUTextureView:
    side = side_of(bank[0])
    array = device.create_texture(
        size=(side, side, len(bank)),
        mip_level_count=side.bit_length(),
        format="rgba8unorm",
        usage="TEXTURE_BINDING|COPY_DST",
    )
    for layer, texture in enumerate(bank):
        for level, texels in enumerate(mipmaps(texture)):
            device.queue.write_texture(
                {"texture": array, "mip_level": level, "origin": (0, 0, layer)},
                texels,
                {"bytes_per_row": 4 * len(texels)},
                (len(texels), len(texels), 1),
            )
    # Until a submit, wgpu keeps a second copy of all that was written.
    device.queue.submit([])
    return array.create_view(dimension="2d-array")
