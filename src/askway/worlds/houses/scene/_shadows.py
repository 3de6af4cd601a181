"""Soft shadows under furniture and in corners, to be baked into vertex colours, as renderers cast none."""

from collections.abc import Sequence

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import Floats
from askway.scenes import Instance, Lamp, Model
from askway.worlds.houses._house import Storey
from askway.worlds.houses.scene._hollow import Patch
from askway.worlds.houses.scene._lamps import light_on

# How far each shadow spreads, and how dark it is at its deepest: one close and one diffuse.
_PENUMBRAS = ((0.2, 0.42), (0.6, 0.32))
# Light comes mostly from above, so the floor is shaded sooner than a wall is.
_GAINS = (1.0, 1.0, 1.9)
_CORNER_M = 0.35
# Light from the middle of a room would leave the two walls of a corner alike.
_FACING_SHADES = {(0, 1): 0.93, (0, -1): 0.91, (1, 1): 1.0, (1, -1): 0.985}
_BRIGHTEST = 0.47


class Shadows:
    """The shade in one room, or in several that open sides join, whose floor is `plan`."""

    def __init__(self, storey: Storey, plan: shapely.Geometry, things: Sequence[Instance], lamps: Sequence[Lamp]):
        self._floor, self._ceiling, self._lamps = storey.z, storey.z + storey.ceiling_height_m, lamps
        bodies = {model: _body(model) for model in {thing.model for thing in things}}
        # A box stays a box under quarter turns, which are the only ones in a house.
        boxes = [bodies[thing.model][0] @ thing.transform[:3, :3].T + thing.transform[:3, 3] for thing in things]
        self._boxes = np.sort(np.reshape(boxes, (-1, 2, 3)), axis=1)
        self._bulks = np.array([bodies[thing.model][1] for thing in things])
        rings = [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(plan))]
        self._walls = np.sort(np.concatenate([np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings]), axis=1)

    def on(self, patch: Patch) -> Floats:
        """Each point's share of the light that it would get in the open."""
        shade = self._from_things(patch) * self._from_corners(patch) * _FACING_SHADES.get(patch[:2], 1.0)
        # Pale paint beside a lamp would burn out to white, and lose its colour.
        glare = np.maximum(light_on(patch.points, patch.normal, self._lamps) - _BRIGHTEST, 0)
        shade /= 1 + 0.9 * glare
        return shade

    def _from_things(self, patch: Patch) -> Floats:
        """A blur of how much of the space in front of each point is filled."""
        offsets = self._boxes - patch.points[:, None, None]
        offsets[..., patch.axis] = np.sort(np.maximum(offsets[..., patch.axis] * patch.sign, 0), axis=2)
        shade = np.ones(len(patch.points))
        for spread_m, depth in _PENUMBRAS:
            blurred = np.tanh(offsets / spread_m)
            filled = (blurred[:, :, 1] - blurred[:, :, 0]).prod(axis=2) / 4 @ self._bulks
            shade *= 1 - depth * np.minimum(_GAINS[patch.axis] * filled, 1)
        return shade

    def _from_corners(self, patch: Patch) -> Floats:
        offsets = self._walls - patch.points[:, None, None, :2]
        distances = np.linalg.norm(np.maximum(np.maximum(offsets[:, :, 0], -offsets[:, :, 1]), 0), axis=2)
        if patch.axis == 2:
            return np.asarray(1 - 0.15 * np.exp(-distances.min(axis=1) / _CORNER_M))
        in_front = (offsets[..., patch.axis] * patch.sign).max(axis=2) > 0.2
        z = patch.points[:, 2]
        gaps = [np.where(in_front, distances, np.inf).min(axis=1), abs(z - self._floor), abs(z - self._ceiling)]
        return np.asarray((1 - np.array([[0.11], [0.08], [0.08]]) * np.exp(np.divide(gaps, -_CORNER_M))).prod(axis=0))


def _body(model: Model) -> tuple[Floats, float]:
    """Its box without what sticks up, such as a headboard, and how full that is: 1 for a wardrobe, less for a lamp."""
    corners = model.corners
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1) / 2
    box = model.bounds.copy()
    box[1, 2] = np.quantile(corners[..., 2].max(axis=1), 0.75, weights=areas, method="inverted_cdf")
    sides = np.ptp(model.bounds, axis=0)
    return box, float(np.clip(areas.sum() / (2 * sides @ np.roll(sides, 1)), 0.3, 1))
