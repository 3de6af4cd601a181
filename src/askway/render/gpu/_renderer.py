"""Drawing a batch of views with one submit and one read-back."""

from collections.abc import Collection, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
import wgpu
from numpy.typing import ArrayLike, NDArray

from askway.geometry import Floats, Ints
from askway.render._changes import VertexSpans, checked_move
from askway.render._renderer import Images, Output, batch_shape
from askway.render.gpu._culling import PlacedClusters
from askway.render.gpu._device import open_device, upload, upload_textures
from askway.render.gpu._film import Film
from askway.render.gpu._packing import CLUSTER, pack_instance, pack_models, pack_view, pack_weather
from askway.render.gpu._pipelines import TARGETS, layouts, sky_pipeline, surface_pipeline
from askway.scenes import Camera, Scene

_FILMS_KEPT = 4
_MAX_LAYERS = 256  # What WebGPU promises of every adapter.


class GpuRenderer:
    """A `Renderer` on the fastest graphics adapter, which `adapter` names."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.weather = scene, scene.weather
        self._device = device = open_device()
        self.adapter: str = device.adapter.summary
        geometry = pack_models(list(dict.fromkeys(each.model for each in scene.instances)), _MAX_LAYERS)
        self._clusters, self._batches = PlacedClusters(scene.instances, geometry), geometry.batches
        self._geometry, self._spans = geometry, VertexSpans(scene)
        self._shapes = [
            upload(device, geometry.positions, "vertices"),
            upload(device, geometry.attributes, "vertices"),
            upload(device, geometry.triangles, "triangles"),
        ]
        instances = np.array([pack_instance(each, each.transform) for each in scene.instances], np.float32)
        self._instances = upload(device, instances, "instances")
        self._banks = [_bind(device, 1, [upload_textures(device, bank)]) for bank in geometry.banks]
        self._sampler = device.create_sampler(
            address_mode_u="repeat", address_mode_v="repeat", mag_filter="linear", min_filter="linear"
        )
        numbers = {name: number for number, name in enumerate(scene.classes)}
        # The sky's id, -1, picks the last.
        self._class_of = np.array([*(numbers[each.name] for each in scene.instances), -1], np.int32)
        self._film = lru_cache(_FILMS_KEPT)(partial(Film, device))

    def move(self, instance: int, transform: Floats) -> None:
        transform = checked_move(self.scene, instance, transform)
        packed = pack_instance(self.scene.instances[instance], transform)
        self._device.queue.write_buffer(self._instances, instance * packed.nbytes, packed)
        self._clusters.place(instance, transform)

    def reshape(self, instance: int, vertices: ArrayLike, normals: ArrayLike | None = None) -> None:
        span, vertices, normals = self._spans.checked_shape(instance, vertices, normals)
        geometry = self._geometry
        geometry.positions[span], geometry.attributes[span, :3] = vertices, normals
        if len(vertices):
            for buffer, rows in zip(self._shapes[:2], (geometry.positions, geometry.attributes), strict=True):
                self._device.queue.write_buffer(buffer, span.start * rows[0].nbytes, rows[span])
        self._clusters.refit(instance)

    def render(self, cameras: Sequence[Camera], outputs: Collection[Output] = ("rgb", "depth")) -> Images:
        shape = batch_shape(cameras, outputs)
        needed = {"instances" if name == "classes" else name for name in outputs}
        if not (targets := tuple(name for name in TARGETS if name in needed)):
            return Images()
        film = self._film(targets, *shape)
        drawn = {name: np.empty((*shape, min(TARGETS[name].channels, 3)), TARGETS[name].dtype) for name in targets}
        for first in range(0, len(cameras), film.capacity):
            part = slice(first, first + film.capacity)
            self._submit(cameras[part], targets, film)
            film.develop({name: image[part] for name, image in drawn.items()})
        images: dict[str, NDArray[Any]] = {
            name: image[..., 0] if image.shape[3] == 1 else image for name, image in drawn.items()
        }
        if "classes" in outputs:
            images["classes"] = self._class_of[images["instances"]]
        return Images(**{name: images[name] for name in outputs})

    def _submit(self, cameras: Sequence[Camera], targets: tuple[str, ...], film: Film) -> None:
        device, views = self._device, np.array([pack_view(camera) for camera in cameras])
        rows, counts = zip(*(self._clusters.in_view(view, number) for number, view in enumerate(views)), strict=True)
        clusters = upload(device, np.concatenate(rows), "visible clusters", "VERTEX")
        changing = upload(device, views.astype(np.float32), "views")
        weather = upload(device, pack_weather(self.weather), "weather", "UNIFORM")
        buffers = [{"buffer": each} for each in (*self._shapes, self._instances, changing, weather)]
        scene = _bind(device, 0, [*buffers, self._sampler])
        encoder, first = device.create_command_encoder(), 0
        for number, per_batch in enumerate(counts):
            drawing = film.begin_view(encoder)
            drawing.set_bind_group(0, scene)
            drawing.set_vertex_buffer(0, clusters)
            self._draw_surfaces(drawing, targets, first, per_batch)
            drawing.set_pipeline(sky_pipeline(device, targets))
            drawing.draw(3, 1, 0, number)
            drawing.end()
            film.keep_view(encoder, number)
            first += len(rows[number])
        device.queue.submit([encoder.finish()])

    def _draw_surfaces(
        self, drawing: wgpu.GPURenderPassEncoder, targets: tuple[str, ...], first: int, counts: Ints
    ) -> None:
        for batch, count in zip(self._batches, counts.tolist(), strict=True):
            if count:
                drawing.set_pipeline(surface_pipeline(self._device, targets, batch.holed, batch.one_sided))
                drawing.set_bind_group(1, self._banks[batch.bank])
                drawing.draw(3 * CLUSTER, count, 0, first)
                first += count


def _bind(device: wgpu.GPUDevice, group: int, resources: Sequence[Any]) -> wgpu.GPUBindGroup:
    entries = [{"binding": number, "resource": resource} for number, resource in enumerate(resources)]
    return device.create_bind_group(layout=layouts(device)[group], entries=entries)
