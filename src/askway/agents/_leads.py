"""What the things seen so far suggest about where another is."""

from collections.abc import Sequence

import numpy as np
from scipy.spatial.distance import cdist

from askway.geometry import Floats
from askway.language import is_perch, kinship
from askway.mapping.metric import Instance, SemanticMap

_FADE_M = 2.5
_DOUBT = 0.5
_INSPECTED_M = 1.3
_STOREY = np.array([1, 1, 1.5])
_AMPLE_M2 = 5.0
_SCRAP_M = 9.0
_HUNCH_M = 8.0


def hunches(space: SemanticMap, sought: Sequence[str], spots: Floats) -> Floats:
    """For each spot, from -1 to 1: whether the things around it belong in a room with one that is sought."""
    known = [(each, kin) for each in space.instances if (kin := kinship_to(each, sought)) is not None]
    if not known or not len(spots):
        return np.zeros(len(spots))
    middles = np.array([each.middle for each, _ in known])
    nearness = np.exp(-cdist((spots + np.array([0, 0, 0.8])) * _STOREY, middles * _STOREY) / _FADE_M)
    votes = np.array([min(3 * kin, 2.0) - 0.5 for _, kin in known])
    mean: Floats = np.clip(nearness @ votes / (nearness.sum(axis=1) + _DOUBT), -1, 1)
    return mean


def kinship_to(instance: Instance, sought: Sequence[str]) -> float | None:
    return max((kin for kind in sought if (kin := kinship(instance.name, kind)) is not None), default=None)


def perches(space: SemanticMap, sought: Sequence[str]) -> list[Instance]:
    """Furniture on which a small thing may lie, and which has not been seen from close by."""
    far = (each for each in space.instances if each.seen_from_m > _INSPECTED_M)
    return [each for each in far if any(is_perch(each.name, kind) for kind in sought)]


def frontier_worth_m(space: SemanticMap, sought: Sequence[str]) -> Floats:
    """How far out of its way an agent should go for each frontier. A scrap of floor behind a sofa is worth least."""
    frontiers = space.frontiers
    ample = np.sqrt(np.minimum(frontiers.unseen_m2 / _AMPLE_M2, 1.0))
    worth_m: Floats = _SCRAP_M * ample + _HUNCH_M * ample * hunches(space, sought, space.ground.points[frontiers.cells])
    return worth_m
