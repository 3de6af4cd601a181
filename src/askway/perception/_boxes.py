"""Choosing among a detector's proposals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from askway.perception._loading import Vectors

_SAME_THING_OVERLAP = 0.6
_SAME_NAME_OVERLAP = 0.3
_PART_OF = 0.8


@dataclass(frozen=True, slots=True)
class Box:
    """`corners` are left, top, right and bottom, as shares of the image's width and height."""

    name: str
    score: float
    corners: tuple[float, ...]


def best_boxes(corners: Vectors, scores: Vectors, names: Sequence[str], threshold: float) -> list[Box]:
    """One box for each thing, the surest first. `scores` has a row for each proposal and a column for each name."""
    kinds, best = scores.argmax(axis=1), scores.max(axis=1)
    areas = (corners[:, 2:] - corners[:, :2]).prod(axis=1)
    left = np.flatnonzero((best >= threshold) & (areas > 0))
    left = left[np.argsort(-best[left], kind="stable")]
    boxes = []
    while len(left):
        first, left = left[0], left[1:]
        boxes.append(Box(names[kinds[first]], float(best[first]), tuple(corners[first].tolist())))
        sides = np.minimum(corners[first, 2:], corners[left, 2:]) - np.maximum(corners[first, :2], corners[left, :2])
        shared = sides.clip(0).prod(axis=1)
        overlap = shared / (areas[first] + areas[left] - shared)
        is_part = shared > _PART_OF * np.minimum(areas[first], areas[left])
        is_namesake = (kinds[left] == kinds[first]) & (is_part | (overlap > _SAME_NAME_OVERLAP))
        left = left[~is_namesake & (overlap <= _SAME_THING_OVERLAP)]
    return boxes
