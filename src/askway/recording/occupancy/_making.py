"""FreeAskWorld's method: sample voxels, average several rounds, clean them, and project them onto the floor."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import NDArray
from scipy import ndimage

from askway.core import Body
from askway.geometry import Floats
from askway.recording.occupancy._map import OccupancyMap
from askway.scenes import Scene
from askway.worlds import Outline

# The paper gives none of these.
_ROUNDS, _SAMPLES, _SAMPLE_SETS, _REACH_VOXELS = 4, 8, 61, 0.5
_BLUR_VOXELS, _OCCUPIED, _LEAST_VOXELS = 0.5, 0.3, 3
_FINEST_M, _MOST_COLUMNS, _MARGIN_M = 0.05, 1_500_000, 0.5
_SAME_FLOOR_M, _ABOVE_FLOOR_M = 1.2, 0.3
_GROUND = ("room", "road")


def occupancy_maps(scene: Scene, outlines: Sequence[Outline], body: Body) -> Iterator[OccupancyMap]:
    """One for each floor, from the lowest, of what is solid between what the body steps over and its height."""
    corners = np.concatenate([each.corners for each in outlines])
    low, high = corners.min(axis=0) - _MARGIN_M, corners.max(axis=0) + _MARGIN_M
    cell_m = _FINEST_M * 2 ** max(0, math.ceil(math.log(np.prod((high - low) / _FINEST_M) / _MOST_COLUMNS, 4)))
    below = -math.inf
    for floor_z in sorted({each.floor_z for each in outlines if each.kind in _GROUND}):
        if floor_z - below < _SAME_FLOOR_M:
            continue
        below = floor_z
        # A probe must not reach down to the floor, nor to a kerb.
        start = np.append(low, floor_z + max(_ABOVE_FLOOR_M, body.climb_m) + _REACH_VOXELS * cell_m)
        shape = np.ceil((np.append(high, floor_z + body.height_m) - start) / cell_m).astype(int).clip(1)
        heat, is_occupied = _cleaned(_sampled(scene, start, cell_m, shape))
        own = [each for each in outlines if 0 <= each.floor_z - floor_z < _SAME_FLOOR_M and len(each.corners) > 2]
        is_free = _reached(~is_occupied, own, low, cell_m)
        x, y = low.tolist()
        yield OccupancyMap(
            origin=(x, y), floor_z=floor_z, cell_m=cell_m, heat=heat, is_occupied=is_occupied, is_free=is_free
        )


def _sampled(scene: Scene, start: Floats, cell_m: float, shape: NDArray[np.intp]) -> NDArray[np.float32]:
    """The share of each voxel's probes that hit something. The rounds are of one size, so that is also their mean."""
    from askway.recording.occupancy._probing import probe

    samples, hits = np.random.default_rng(0).random((_SAMPLE_SETS, _ROUNDS * _SAMPLES, 3)), np.zeros(shape, np.uint32)
    for instance in scene.instances:
        if instance.solid:
            probe((instance.corners - start) / cell_m, samples, _REACH_VOXELS, hits)
    shares: NDArray[np.float32] = np.divide(np.bitwise_count(hits), _ROUNDS * _SAMPLES, dtype=np.float32)
    return shares


def _cleaned(voxels: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
    """Filter, close gaps of a voxel, drop specks, and project."""
    voxels = ndimage.gaussian_filter(voxels, _BLUR_VOXELS)
    is_solid = voxels > _OCCUPIED
    is_solid |= ndimage.binary_closing(is_solid, np.ones((2, 2, 1)))
    lumps, _ = ndimage.label(is_solid, np.ones((3, 3, 3)))
    is_speck = is_solid & (np.bincount(lumps.ravel()) < _LEAST_VOXELS)[lumps]
    return np.where(is_speck, 0, voxels).max(axis=2), (is_solid & ~is_speck).any(axis=2)


def _reached(is_open: NDArray[np.bool_], outlines: Sequence[Outline], low: Floats, cell_m: float) -> NDArray[np.bool_]:
    """Only surfaces are hit, so the inside of a wardrobe or a building is open too. It joins no room or road."""
    xs, ys = (low[axis] + (np.arange(count) + 0.5) * cell_m for axis, count in enumerate(is_open.shape))

    def covered(shape: shapely.Geometry) -> NDArray[np.bool_]:
        shapely.prepare(shape)
        inside: NDArray[np.bool_] = shapely.contains_xy(shape, xs[:, None], ys)
        return inside

    shapes = [shapely.Polygon(each.corners).buffer(_MARGIN_M / 2, join_style="mitre") for each in outlines]
    spaces, _ = ndimage.label(is_open & covered(shapely.union_all(shapes)))
    grounds = (shapely.Polygon(each.corners) for each in outlines if each.kind in _GROUND)
    tallies = (np.bincount(spaces[covered(each)], minlength=2)[1:] for each in grounds)
    return np.isin(spaces, [1 + each.argmax() for each in tallies if each.any()])
