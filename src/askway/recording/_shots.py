"""Rendering the six views of one moment, with their masks and boxes."""

import math
from collections.abc import Sequence

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import find_objects

from askway.formats.solo import Box2D, Box3D, Shot
from askway.geometry import Floats, heading_of
from askway.recording._categories import categorised
from askway.render import Images
from askway.scenes import Camera
from askway.tasks import Scenery


class Labeller:
    """For one scene. A thing is numbered by its index in the scene plus 1, all through a recording."""

    def __init__(self, scenery: Scenery, *, is_town: bool) -> None:
        self._scenery, self._instances = scenery, scenery.renderer.scene.instances
        self.categories, self._names = categorised(scenery.renderer.scene, is_town=is_town)
        numbers, boxed = {name: at for at, name in enumerate(self.categories.colours)}, set(self.categories.boxed)
        # The last entry is the sky's, whose index is -1.
        self._class_of = np.array([numbers.get(name, -1) for name in (*self._names, "")], np.int32)
        self._number_of = np.array([at * (name in boxed) for at, name in enumerate((*self._names, ""), 1)], np.int32)
        self._standing: dict[int, Box3D] = {}

    def shots(self, cameras: Sequence[Camera], images: Images, rgb: Sequence[NDArray[np.uint8]]) -> list[Shot]:
        assert images.instances is not None and images.depth is not None and images.normals is not None
        numbers, classes = self._number_of.take(images.instances), self._class_of.take(images.instances)
        flat = [self._flat_boxes(each) for each in numbers]
        solid = {number: self._solid_box(number) for number in {box.instance for boxes in flat for box in boxes}}
        return [
            Shot(
                camera=camera,
                rgb=rgb[view],
                depth_m=images.depth[view],
                normals=images.normals[view],
                instances=numbers[view],
                classes=classes[view],
                boxes_2d=flat[view],
                boxes_3d=[solid[box.instance] for box in flat[view]],
            )
            for view, camera in enumerate(cameras)
        ]

    def _flat_boxes(self, numbers: NDArray[np.int32]) -> list[Box2D]:
        found = ((number, spans) for number, spans in enumerate(find_objects(numbers), 1) if spans)
        return [
            Box2D(number, self._names[number - 1], xs.start, ys.start, xs.stop - xs.start, ys.stop - ys.start)
            for number, (ys, xs) in found
        ]

    def _solid_box(self, number: int) -> Box3D:
        if staged := self._scenery.shape_of(number - 1):
            return self._upright_box(number, *staged)
        if number not in self._standing:
            self._standing[number] = self._upright_box(number, self._instances[number - 1].transform, None)
        return self._standing[number]

    def _upright_box(self, number: int, transform: Floats, vertices: ArrayLike | None) -> Box3D:
        """It faces as the thing does. One that was modelled where it stands gets the least box instead."""
        if vertices is None:
            vertices = np.concatenate([mesh.vertices for mesh in self._instances[number - 1].model.meshes])
        points = np.asarray(vertices) @ transform[:3, :3].T + transform[:3, 3]
        heading = heading_of(transform[:3, 1]) if transform[:2, 3].any() else _heading_of_least_box(points)
        sin, cos = math.sin(heading), math.cos(heading)
        axes = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        along = axes @ points.T
        low, high = along.min(axis=1), along.max(axis=1)
        return Box3D(number, self._names[number - 1], (low + high) / 2 @ axes, axes, high - low)


def _heading_of_least_box(points: Floats) -> float:
    corners = shapely.get_coordinates(shapely.oriented_envelope(shapely.linestrings(points[:, :2])))
    return heading_of(corners[1] - corners[0]) if len(corners) > 1 else 0.0
