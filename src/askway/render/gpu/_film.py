"""The textures that a view is drawn on, and the one buffer through which a batch of views comes back."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import wgpu
from numpy.typing import NDArray

from askway.core import InputError
from askway.render.gpu._pipelines import DEPTH_FORMAT, TARGETS

_ROW_ALIGNMENT = 256
_BATCH_BYTES = 2**28
_BATCH_VIEWS = 1024


class Film:
    """Holds up to `capacity` views, which is `count` unless they would need too large a buffer."""

    def __init__(self, device: wgpu.GPUDevice, targets: tuple[str, ...], count: int, height: int, width: int) -> None:
        self._size = width, height, 1
        # A view is a record of its images, each with rows padded as a copy from a texture needs.
        fields = []
        for name in targets:
            _, _, dtype, channels = TARGETS[name]
            step = _ROW_ALIGNMENT // (np.dtype(dtype).itemsize * channels)
            fields.append((name, dtype, (height, -(-width // step) * step, channels)))
        view_bytes = sum(np.dtype(dtype).itemsize * rows * row * each for _, dtype, (rows, row, each) in fields)
        limit = min(device.limits["max-buffer-size"], np.iinfo(np.int32).max)
        if view_bytes > limit or max(height, width) > device.limits["max-texture-dimension-2d"]:
            raise InputError(
                f"A view of {width} by {height} pixels with these outputs is too large for this graphics adapter. "
                "Ask for a smaller one, or use the cpu renderer."
            )
        self._view = np.dtype(fields)
        self.capacity = max(1, min(count, _BATCH_VIEWS, _BATCH_BYTES // view_bytes))
        self._buffer = device.create_buffer(size=self.capacity * view_bytes, usage="COPY_DST|MAP_READ")

        def texture(kind: str) -> wgpu.GPUTexture:
            return device.create_texture(size=self._size, format=kind, usage="RENDER_ATTACHMENT|COPY_SRC")

        self._textures = {name: texture(TARGETS[name].format) for name in targets}
        self._colours = [
            {"view": each.create_view(), "clear_value": (0, 0, 0, 0), "load_op": "clear", "store_op": "store"}
            for each in self._textures.values()
        ]
        self._depth = {
            "view": texture(DEPTH_FORMAT).create_view(),
            "depth_clear_value": 0.0,
            "depth_load_op": "clear",
            "depth_store_op": "discard",
        }

    def begin_view(self, encoder: wgpu.GPUCommandEncoder) -> wgpu.GPURenderPassEncoder:
        return encoder.begin_render_pass(color_attachments=self._colours, depth_stencil_attachment=self._depth)

    def keep_view(self, encoder: wgpu.GPUCommandEncoder, number: int) -> None:
        offset, height = number * self._view.itemsize, self._size[1]
        for name, texture in self._textures.items():
            image_bytes = self._view[name].itemsize
            place = {"buffer": self._buffer, "offset": offset, "bytes_per_row": image_bytes // height}
            encoder.copy_texture_to_buffer({"texture": texture}, place | {"rows_per_image": height}, self._size)
            offset += image_bytes

    def develop(self, images: Mapping[str, NDArray[Any]]) -> None:
        """Wait for the GPU, and fill each array of views, rows, columns and channels."""
        self._buffer.map_sync("READ")
        try:
            views = np.frombuffer(self._buffer.read_mapped(copy=False), self._view)
            for name, image in images.items():
                for channel in range(image.shape[3]):
                    image[..., channel] = views[name][: len(image), :, : self._size[0], channel]
            del views
        finally:
            self._buffer.unmap()
