"""Checking a change to an instance's place or shape."""

from collections import Counter

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.geometry import Floats
from askway.scenes import Scene

F32 = NDArray[np.float32]


def checked_move(scene: Scene, instance: int, transform: Floats) -> Floats:
    """The transform as an array, if this is a move that can be made."""
    _check_instance(scene, instance)
    transform = np.array(transform, dtype=float, order="C")
    if transform.shape != (4, 4) or not np.isfinite(transform).all():
        raise ValueError("an instance's transform must be a 4 by 4 matrix of finite numbers")
    return transform


class VertexSpans:
    """Where each model's vertices lie when all are packed in the order of their first use, as renderers pack them."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._users = scene, Counter(each.model for each in scene.instances)
        self._spans, start = {}, 0
        for model in self._users:
            self._spans[model] = slice(start, start := start + sum(len(mesh.vertices) for mesh in model.meshes))

    def checked_shape(self, instance: int, vertices: ArrayLike, normals: ArrayLike | None) -> tuple[slice, F32, F32]:
        """The instance's span, vertices and normals, if it can take this shape."""
        _check_instance(self._scene, instance)
        model = self._scene.instances[instance].model
        if self._users[model] > 1:
            raise ValueError(f"instance {instance} shares its model, so it cannot be reshaped; give it its own Model")
        span = self._spans[model]
        shape = span.stop - span.start, 3
        points = np.ascontiguousarray(vertices, np.float32)
        directions = np.zeros(shape, np.float32) if normals is None else np.ascontiguousarray(normals, np.float32)
        for name, rows in (("vertices", points), ("normals", directions)):
            if rows.shape != shape:
                raise ValueError(f"instance {instance} needs {name} of shape {shape}, not {rows.shape}")
            if not np.isfinite(rows).all():
                raise ValueError(f"the {name} for instance {instance} include NaN or infinity")
        return span, points, directions


def _check_instance(scene: Scene, instance: int) -> None:
    if not 0 <= instance < len(scene.instances):
        raise ValueError(f"there is no instance {instance}; the scene has {len(scene.instances)}")
