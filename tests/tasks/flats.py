"""The made-up flat that the tests of tasks in 3D share. It is 6 m deep, and a wall at x = 5 ends at y = 4.5."""

import math
from itertools import pairwise

import trimesh


def flat(length_m, **more_boxes):
    """With z up. Each box is given by its least and greatest corner."""
    boxes = {
        "floor": [(0, 0, -0.1), (length_m, 6, 0)],
        "wall.1": [(-0.1, 0, 0), (0, 6, 2.5)],
        "wall.2": [(length_m, 0, 0), (length_m + 0.1, 6, 2.5)],
        "wall.3": [(0, -0.1, 0), (length_m, 0, 2.5)],
        "wall.4": [(0, 6, 0), (length_m, 6.1, 2.5)],
        "wall.5": [(4.95, 0, 0), (5.05, 4.5, 2.5)],
        "Sofa_01": [(0.1, 2, 0), (1, 4, 0.9)],
    }
    return trimesh.Scene({name: trimesh.creation.box(bounds=box) for name, box in (boxes | more_boxes).items()})


def export_with_y_up(scene, file):
    scene.copy().apply_transform(trimesh.transformations.rotation_matrix(-math.pi / 2, (1, 0, 0))).export(file)


def steps_along(*corners):
    """Positions in Habitat's frame, at most 0.25 m apart, along straight lines between corners of the plan."""
    positions = [[corners[0][0], 0, -corners[0][1]]]
    for (x0, y0), (x1, y1) in pairwise(corners):
        count = math.ceil(math.hypot(x1 - x0, y1 - y0) / 0.25)
        positions += [[x0 + (x1 - x0) * n / count, 0, -y0 - (y1 - y0) * n / count] for n in range(1, count + 1)]
    return positions
