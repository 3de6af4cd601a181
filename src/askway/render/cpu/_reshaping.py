"""Giving a packed model new vertices. Its clusters keep their triangles, and only their boxes are fitted again."""

import numpy as np

from askway._compiling import compiled
from askway.render.cpu._lanes import WIDTH
from askway.render.cpu._packing import F32, I32, Shapes


def reshape(shapes: Shapes, instance: int, first_vertex: int, vertices: F32, normals: F32) -> None:
    model = shapes.instances[instance, 0]
    _write_vertices(
        shapes.groups[slice(*shapes.models[model].tolist())],
        shapes.clusters,
        shapes.triangles,
        first_vertex,
        vertices,
        normals,
        shapes.corners,
        shapes.attributes,
        (shapes.model_boxes[model], shapes.group_boxes[shapes.models[model, 0] :], shapes.cluster_boxes),
    )


@compiled
def _write_vertices(
    groups: I32,
    clusters: I32,
    triangles: I32,
    first_vertex: int,
    vertices: F32,
    normals: F32,
    corners: F32,
    attributes: F32,
    boxes: tuple[F32, F32, F32],
) -> None:
    model_box, group_boxes, cluster_boxes = boxes
    for axis in range(3):
        for vertex in range(len(normals)):
            attributes[np.uint64(first_vertex + vertex), axis] = normals[vertex, axis]
        model_low, model_high = np.inf, -np.inf
        for group in range(len(groups)):
            group_low, group_high = np.inf, -np.inf
            for cluster in range(groups[group, 0], groups[group, 1]):
                low, high = np.float32(np.inf), np.float32(-np.inf)
                for number in range(clusters[cluster, 0], clusters[cluster, 0] + clusters[cluster, 1]):
                    # Unsigned indices spare Numba its test for negative ones.
                    triangle = np.uint64(number)
                    batch, lane = triangle // np.uint64(WIDTH), triangle % np.uint64(WIDTH)
                    a = corners[batch, axis, lane] = vertices[np.uint64(triangles[triangle, 0] - first_vertex), axis]
                    b = corners[batch, 3 + axis, lane] = vertices[
                        np.uint64(triangles[triangle, 1] - first_vertex), axis
                    ]
                    c = corners[batch, 6 + axis, lane] = vertices[
                        np.uint64(triangles[triangle, 2] - first_vertex), axis
                    ]
                    low, high = min(low, min(a, b, c)), max(high, max(a, b, c))
                cluster_boxes[cluster, axis], cluster_boxes[cluster, 3 + axis] = _middle_and_half(low, high)
                group_low, group_high = min(group_low, float(low)), max(group_high, float(high))
            group_boxes[group, axis], group_boxes[group, 3 + axis] = _middle_and_half(group_low, group_high)
            model_low, model_high = min(model_low, group_low), max(model_high, group_high)
        if len(groups):
            model_box[axis], model_box[3 + axis] = _middle_and_half(model_low, model_high)


@compiled
def _middle_and_half(low: float | np.float32, high: float | np.float32) -> tuple[float, float]:
    return (float(low) + float(high)) / 2, (float(high) - float(low)) / 2 + 1e-4
