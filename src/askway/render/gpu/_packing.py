"""A scene, its weather and its cameras as the arrays that _scene.wgsl reads."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Floats, Ints
from askway.render._textures import has_holes, side_of
from askway.scenes import MAX_LAMPS, Camera, Instance, Mesh, Model, Weather

F32 = NDArray[np.float32]
Texture = NDArray[np.uint8]

CLUSTER = 64
_WHITE = np.full((1, 1, 3), 255, np.uint8)
_SKY_DISTANCE_M = 100.0
_CURVE_BITS = 10


class Batch(NamedTuple):
    """What the triangles of one draw call have in common. Those with holes sort last, when most is hidden."""

    holed: bool
    one_sided: bool
    bank: int


@dataclass(frozen=True, kw_only=True)
class Geometry:
    """The models of a scene, cut into clusters of up to `CLUSTER` neighbouring triangles of one batch.

    Attributes:
        banks: Textures of one size, each list to become one texture array.
        clusters: Rows of first triangle, last triangle and index into `batches`.
        boxes: For each cluster, its middle and its half-size.
        spans: Each model's clusters.
    """

    positions: F32
    attributes: F32
    triangles: NDArray[np.uint32]
    banks: list[list[Texture]]
    batches: list[Batch]
    clusters: Ints
    boxes: Floats
    spans: dict[Model, slice]


def pack_models(models: Sequence[Model], max_layers: int) -> Geometry:
    owned = [(number, mesh) for number, model in enumerate(models) for mesh in model.meshes]
    meshes = [mesh for _, mesh in owned]
    banks, batch_of, look_of = _sort_textures(meshes, max_layers)
    batches = sorted(set(batch_of))
    numbers = {batch: number for number, batch in enumerate(batches)}

    def per_triangle(values: Sequence[int] | Ints) -> Ints:
        return np.repeat(np.array(values, np.intp), [len(mesh.triangles) for mesh in meshes])

    positions = np.concatenate([np.zeros((0, 3), np.float32), *(mesh.vertices for mesh in meshes)])
    corners = np.concatenate([np.zeros((0, 3), np.intp), *(mesh.triangles for mesh in meshes)])
    corners += per_triangle(np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])[:-1])[:, None]
    model, batch = per_triangle([number for number, _ in owned]), per_triangle([numbers[each] for each in batch_of])
    points = positions[corners]
    bounds = np.array([each.bounds for each in models], np.float32).reshape(-1, 2, 3)
    order = np.lexsort((_along_curve(points.mean(axis=1), bounds[model]), batch, model))
    points, model, batch = points[order], model[order], batch[order]

    group = model * len(batches) + batch
    firsts = np.flatnonzero((np.arange(len(group)) - np.searchsorted(group, group)) % CLUSTER == 0)
    starts = np.searchsorted(model[firsts], np.arange(len(models) + 1)).tolist()
    return Geometry(
        positions=positions,
        attributes=np.concatenate([np.zeros((0, 8), np.float32), *map(_attributes, meshes)]),
        triangles=np.column_stack([corners, per_triangle(look_of)])[order].astype(np.uint32),
        banks=banks,
        batches=batches,
        clusters=np.column_stack([firsts, np.append(firsts, len(group))[1:] - 1, batch[firsts]]),
        boxes=cluster_boxes(points, firsts),
        spans={each: slice(starts[number], starts[number + 1]) for number, each in enumerate(models)},
    )


def cluster_boxes(corners: F32, firsts: Ints) -> Floats:
    """`Geometry.boxes`, from each triangle's corners and each cluster's first triangle."""
    low, high = (extreme.reduceat(corners.reshape(-1, 3), 3 * firsts) for extreme in (np.minimum, np.maximum))
    return np.stack([(low + high) / 2, (high - low) / 2 + 1e-4], axis=1).astype(float)


def _sort_textures(meshes: Sequence[Mesh], max_layers: int) -> tuple[list[list[Texture]], list[Batch], list[int]]:
    """The banks, and each mesh's batch and look. The first bank is plain white."""
    banks, filling = [[_WHITE]], {1: 0}
    shelved = {id(None): (0, 0, False)}
    batches, looks = [], []
    for mesh in meshes:
        texture = mesh.material.texture
        if texture is not None and id(texture) not in shelved:
            side = side_of(texture)
            if side not in filling or len(banks[filling[side]]) == max_layers:
                filling[side] = len(banks)
                banks.append([])
            shelved[id(texture)] = filling[side], len(banks[filling[side]]), has_holes(texture)
            banks[filling[side]].append(texture)
        bank, layer, holed = shelved[id(texture)]
        batches.append(Batch(holed, mesh.one_sided, bank))
        looks.append(2 * layer + mesh.material.unlit)
    return banks, batches, looks


def _along_curve(points: F32, bounds: F32) -> NDArray[np.uint32]:
    """How far each point lies along a Z-order curve through its own box, so that sorting keeps neighbours together."""
    longest = (bounds[:, 1] - bounds[:, 0]).max(axis=1, keepdims=True) + 1e-9
    cells = ((points - bounds[:, 0]) / longest * (2**_CURVE_BITS - 1)).clip(0, 2**_CURVE_BITS - 1).astype(np.uint32)
    spread = sum((np.arange(2**_CURVE_BITS, dtype=np.uint32) >> bit & 1) << 3 * bit for bit in range(_CURVE_BITS))
    along: NDArray[np.uint32] = np.asarray(spread)[cells] @ np.array([1, 2, 4], np.uint32)
    return along


def _attributes(mesh: Mesh) -> F32:
    attributes = np.zeros((len(mesh.vertices), 8), np.float32)
    attributes[:, :3] = 0 if mesh.normals is None else mesh.normals
    attributes[:, 3::4] = 0 if mesh.uvs is None else mesh.uvs
    attributes[:, 4:7] = np.multiply(mesh.material.colour, 1 if mesh.colours is None else mesh.colours)
    return attributes


def pack_instance(instance: Instance, transform: Floats) -> F32:
    packed = np.zeros((8 + 2 * MAX_LAMPS, 4), np.float32)
    x, y, z = transform[:3, :3].T
    # Cofactors turn normals as the inverse transpose does, and exist even for a model squashed flat.
    cofactors = np.cross([y, z, x], [z, x, y])
    mirrored = cofactors[0] @ x < 0
    packed[:4, :3] = transform[:3].T
    packed[4:7, :3] = (-1 if mirrored else 1) * cofactors / max(np.abs(cofactors).max(), 1e-30)
    packed[7, :3] = mirrored, instance.sunlit, len(instance.lamps)
    for number, lamp in enumerate(instance.lamps):
        packed[8 + 2 * number : 10 + 2 * number] = (*lamp.position, lamp.reach_m**-2), (*lamp.colour, 0)
    return packed


def pack_weather(weather: Weather) -> F32:
    fog_per_m = 1 / weather.fog_m if weather.fog_m else 0.0
    clear = math.exp(-_SKY_DISTANCE_M * fog_per_m)
    packed = np.zeros((6, 4), np.float32)
    packed[0, :3] = np.divide(weather.sun_direction, max(math.hypot(*weather.sun_direction), 1e-9))
    packed[1:4, :3] = weather.sun, weather.from_above, weather.from_below
    packed[4, :3] = np.multiply(weather.zenith, clear) + np.multiply(weather.horizon, 1 - clear)
    packed[5] = *weather.horizon, fog_per_m
    return packed


def pack_view(camera: Camera) -> Floats:
    packed = np.zeros((4, 4))
    packed[:3, :3] = camera.axes * [[2 * camera.focal_px / camera.width], [-2 * camera.focal_px / camera.height], [1]]
    packed[3, :3] = camera.pose.position
    return packed
