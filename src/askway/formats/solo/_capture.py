"""One camera's part of a frame."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter

from askway.core import InputError
from askway.formats._json import Record, conform
from askway.formats._unity import axes_from_unity, from_unity
from askway.formats.solo import _records as records
from askway.formats.solo._boxes import Box2D, Box3D
from askway.formats.solo._images import read_exr, read_png
from askway.geometry import Floats

_Annotation = TypeVar("_Annotation", bound=Record)
_adapter: Any = cache(TypeAdapter)


class Capture:
    """Each image is read when it is asked for, and has its top row first.

    Attributes:
        position: The camera's, in the world.
        axes: The world directions of its right, its front and its top, as rows.
        size_px: The width and height of its images.
        focal_px: Its focal lengths across and down. Its axis meets the middle of the image.
        file: Its colour image.
    """

    def __init__(self, record: records.CaptureRecord, frame_file: Path) -> None:
        self._record, self._frame_file = record, frame_file
        self.id, self.size_px, self.file = record.id, record.dimension, frame_file.with_name(record.filename)
        self.position, self.axes = from_unity(record.position), axes_from_unity(record.rotation)
        self.focal_px = record.matrix[0] * self.size_px[0] / 2, record.matrix[4] * self.size_px[1] / 2

    def rgb(self) -> NDArray[np.uint8]:
        return read_png(self.file, "RGB", self.size_px)

    def depth_m(self) -> NDArray[np.float32]:
        """Along the camera's axis, and infinite where there is only sky."""
        found = self._annotation(records.Depth)
        depth_m = read_exr(self.file.with_name(found.filename), "R", self.size_px)[..., 0]
        if found.strategy.lower() == "range":
            depth_m /= np.linalg.norm(self._rays(), axis=-1)
        return np.where(depth_m > 0, depth_m, np.float32(np.inf))

    def points(self) -> Floats:
        """Where in the world each pixel's surface is, and NaN for the sky."""
        depth_m = self.depth_m()
        points: Floats = self.position + np.where(np.isinf(depth_m), np.nan, depth_m)[..., None] * self._rays()
        return points

    def normals(self) -> NDArray[np.float32]:
        """Unit vectors in the world's frame, and zero for the sky."""
        packed = read_exr(self.file.with_name(self._annotation(records.Normal).filename), "RGB", self.size_px)
        normals: NDArray[np.float32] = ((2 * packed - 1) @ normal_axes(self.axes)).astype(np.float32)
        return normals * packed.any(axis=-1, keepdims=True)

    def instances(self) -> NDArray[np.int32]:
        """Each pixel's instance, by the number that its boxes have, or 0 for what has no box."""
        found = self._annotation(records.InstanceSegmentation)
        return self._decoded(found.filename, {each.colour: each.instance for each in found.instances}, 0)

    def classes(self) -> tuple[NDArray[np.int32], tuple[str, ...]]:
        """For each pixel an index into the categories, or -1, and those categories."""
        found = self._annotation(records.SemanticSegmentation)
        numbers = {each.colour: number for number, each in enumerate(found.instances)}
        return self._decoded(found.filename, numbers, -1), tuple(each.category for each in found.instances)

    def boxes_2d(self) -> list[Box2D]:
        return [
            Box2D(each.instance, each.category, *map(round, (*each.origin, *each.dimension)))
            for each in self._annotation(records.BoundingBox2D).values
        ]

    def boxes_3d(self) -> list[Box3D]:
        return [
            Box3D(
                each.instance,
                each.category,
                self.position + from_unity(each.translation) @ self.axes,
                axes_from_unity(each.rotation) @ self.axes,
                from_unity(each.size),
            )
            for each in self._annotation(records.BoundingBox3D).values
        ]

    def _annotation(self, kind: type[_Annotation]) -> _Annotation:
        # Ids gain suffixes where there are several cameras, so the type is all that can be matched.
        wanted, source = f"{records.TYPE_PREFIX}{kind.__name__}Annotation", f"{self._frame_file}, camera {self.id}"
        for each in self._record.annotations:
            if each.get("@type") == wanted:
                found: _Annotation = conform(_adapter(kind), each, source, f"SOLO's {kind.__name__} annotation")
                return found
        raise InputError(f"{source} has no {kind.__name__} annotation. It was recorded without one.")

    def _rays(self) -> Floats:
        (width, height), (right, ahead, up) = self.size_px, self.axes
        across = (np.arange(width) + 0.5 - width / 2) / self.focal_px[0]
        below = (np.arange(height) + 0.5 - height / 2) / self.focal_px[1]
        rays: Floats = ahead + across[:, None] * right - below[:, None, None] * up
        return rays

    def _decoded(self, name: str, values: dict[tuple[int, int, int, int], int], other: int) -> NDArray[np.int32]:
        pixels = read_png(self.file.with_name(name), "RGBA", self.size_px).view(np.uint32)[..., 0]
        known = np.array(list(values), np.uint8).reshape(-1, 4).view(np.uint32)[:, 0]
        order = known.argsort()
        known, numbers = np.append(known[order], 0), np.append(np.array(list(values.values()), int)[order], other)
        at = np.searchsorted(known[:-1], pixels)
        return np.where(known[at] == pixels, numbers[at], other).astype(np.int32)


def normal_axes(axes: Floats) -> Floats:
    """Perception's red, green and blue are a normal's parts along the camera's right, top and back."""
    return np.array([axes[0], axes[2], -axes[1]])
