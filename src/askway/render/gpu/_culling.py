"""Choosing the clusters that a camera may see."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from askway.core import InputError
from askway.geometry import Floats, Ints
from askway.render.gpu._packing import CLUSTER, Geometry, cluster_boxes
from askway.scenes import Instance

_MAX_CLUSTERS = 2**22


class PlacedClusters:
    """Every cluster of every instance, with its box in the world."""

    def __init__(self, instances: Sequence[Instance], geometry: Geometry) -> None:
        self._geometry, self._spans = geometry, [geometry.spans[each.model] for each in instances]
        counts = [span.stop - span.start for span in self._spans]
        if sum(counts) > _MAX_CLUSTERS:
            raise InputError(
                f"The scene has over about {_MAX_CLUSTERS * CLUSTER // 10**6} million triangles, counting every "
                "instance, which is the GPU renderer's limit. Simplify it."
            )
        self._starts = np.cumsum([0, *counts])
        clusters = np.concatenate([np.zeros((0, 3), np.intp), *(geometry.clusters[span] for span in self._spans)])
        owners = np.repeat(np.arange(len(instances)), counts)
        self._rows = np.column_stack([owners, clusters[:, :2], np.zeros_like(owners)]).astype(np.uint32)
        self._batches = clusters[:, 2]
        self._boxes, self._transforms = np.zeros((6, len(clusters))), np.zeros((len(instances), 4, 4))
        for number, instance in enumerate(instances):
            self.place(number, instance.transform)

    def place(self, instance: int, transform: Floats) -> None:
        self._transforms[instance] = transform
        boxes, own = self._geometry.boxes[self._spans[instance]], slice(*self._starts[instance : instance + 2])
        self._boxes[:3, own] = transform[:3, :3] @ boxes[:, 0].T + transform[:3, 3:]
        self._boxes[3:, own] = np.abs(transform[:3, :3]) @ boxes[:, 1].T

    def refit(self, instance: int) -> None:
        """Follow a change in the positions of its model's vertices."""
        geometry, span = self._geometry, self._spans[instance]
        if len(clusters := geometry.clusters[span]):
            corners = geometry.positions[geometry.triangles[clusters[0, 0] : clusters[-1, 1] + 1, :3]]
            geometry.boxes[span] = cluster_boxes(corners, clusters[:, 0] - clusters[0, 0])
            self.place(instance, self._transforms[instance])

    def in_view(self, view: Floats, number: int) -> tuple[NDArray[np.uint32], Ints]:
        """The shader's rows for what is inside a packed view, by batch and then near to far; and each batch's count."""
        right, up, ahead, eye = view[:, :3]
        inward = np.array([ahead + right, ahead - right, ahead + up, ahead - up])
        furthest_in = np.hstack([inward, np.abs(inward)]) @ self._boxes
        seen = np.flatnonzero((furthest_in >= (inward @ eye)[:, None]).all(axis=0))
        seen = seen[np.lexsort((ahead @ self._boxes[:3, seen], self._batches[seen]))]
        rows = self._rows[seen]
        rows[:, 3] = number
        return rows, np.bincount(self._batches[seen], minlength=len(self._geometry.batches))
