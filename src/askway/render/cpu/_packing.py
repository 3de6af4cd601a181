"""A scene as the flat arrays that the kernels read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway.core import InputError
from askway.geometry import Floats, Ints
from askway.render._textures import has_holes, mipmaps, side_of
from askway.render.cpu._lanes import WIDTH
from askway.scenes import MAX_LAMPS, Material, Mesh, Model, Scene

F32 = NDArray[np.float32]
I32 = NDArray[np.int32]

CLUSTER_BITS = 6
CLUSTER = 1 << CLUSTER_BITS
GROUP = 8
ONE_SIDED, HOLED, PADDING = 1, 2, 4
BATCH = 10 * WIDTH
"""The floats that `Shapes.corners` has for eight triangles."""
UNLIT = 0
"""The row of `Shapes.lightings` that leaves colours as they are."""

# Ids in the visibility buffer and offsets into the texels are 32-bit.
_MAX_CLUSTERS = 2**31 // CLUSTER - 1
_MAX_TEXELS = 2**31 - 1


class Shapes(NamedTuple):
    """A scene for the kernels. A box is its middle, then its half-size.

    A model is cut into groups of up to `GROUP` clusters of up to `CLUSTER` neighbouring triangles. A draw is one
    cluster of one instance, and the visibility buffer holds `draw * CLUSTER + triangle`.

    Attributes:
        transforms: For each instance, three rows of four.
        turns: For each instance, three rows of eight that take a vertex's normal into the world.
        instances: Rows of model, draw less cluster, class, lighting, and -1 if mirrored or else 1.
        models: Rows of first group and the one after the last.
        groups: Rows of first cluster and the one after the last.
        clusters: Rows of first triangle and number of triangles, padded to a multiple of eight.
        corners: For each eight triangles, ten rows: the x, y and z of each corner, then the flags.
        triangles: For each triangle, three rows of `attributes` and one of `materials`.
        attributes: For each vertex: normal (zero if flat), u, v, red, green and blue.
        materials: Rows of first texel, log2 of the texture's side, and whether it is unlit.
        texels: RGBA. Each texture's levels follow each other, the smallest first. Each level repeats its last row
            and column before its first, so that blending never has to wrap round.
        lightings: Whether it is sunlit, how many lamps, then for each: x, y, z, red, green, blue and 1 / reach squared.
        draws: Rows of instance and first triangle.
    """

    transforms: F32
    turns: F32
    instances: I32
    models: I32
    model_boxes: F32
    groups: I32
    group_boxes: F32
    clusters: I32
    cluster_boxes: F32
    corners: F32
    triangles: I32
    attributes: F32
    materials: I32
    texels: I32
    lightings: F32
    draws: I32


def pack(scene: Scene) -> Shapes:
    models = {model: number for number, model in enumerate(dict.fromkeys(each.model for each in scene.instances))}
    meshes = [mesh for model in models for mesh in model.meshes]
    looks = {look: number for number, look in enumerate(dict.fromkeys(mesh.material for mesh in meshes))}
    vertices = np.concatenate([np.zeros((0, 3), np.float32), *(mesh.vertices for mesh in meshes)])
    triangles, flags = _triangles(meshes, looks)
    middles = vertices[triangles[:, 0]] + vertices[triangles[:, 1]] + vertices[triangles[:, 2]]
    runs, groups, model_rows = _cut(list(models), middles)
    clusters, order, is_padding = _padded(runs)
    triangles, flags = triangles[order], np.where(is_padding, PADDING, flags[order])
    corners, bounds = _batches(vertices, triangles, flags, clusters)
    # Their memory can then serve for the attributes and texels.
    del vertices, middles, runs, order
    lightings, lighting_of = _lightings(scene)
    instances, draws = _instances(scene, models, [groups[a:b] for a, b in model_rows], clusters, lighting_of)
    materials, texels = _materials(list(looks))
    shapes = Shapes(
        transforms=np.zeros((len(instances), 3, 4), np.float32),
        turns=np.zeros((len(instances), 3, WIDTH), np.float32),
        instances=instances,
        models=model_rows,
        model_boxes=_boxes([model.bounds for model in models]),
        groups=groups,
        group_boxes=_boxes([(bounds[a:b, 0].min(axis=0), bounds[a:b, 1].max(axis=0)) for a, b in groups]),
        clusters=clusters,
        cluster_boxes=_boxes(bounds),
        corners=corners,
        triangles=triangles,
        attributes=_attributes(meshes),
        materials=materials,
        texels=texels,
        lightings=lightings,
        draws=draws,
    )
    for number, instance in enumerate(scene.instances):
        place(shapes, number, instance.transform)
    return shapes


def place(shapes: Shapes, instance: int, transform: Floats) -> None:
    # Plain floats, as NumPy takes ten times as long over nine numbers and a town moves hundreds of things a step.
    (a, b, c, _), (d, e, f, _), (g, h, i, _), _ = np.asarray(transform).tolist()
    # Cofactors turn normals as the inverse transpose does, and exist even for a model squashed flat.
    of_x = e * i - f * h, c * h - b * i, b * f - c * e
    of_y = f * g - d * i, a * i - c * g, c * d - a * f
    of_z = d * h - e * g, b * g - a * h, a * e - b * d
    handedness = -1 if a * of_x[0] + d * of_x[1] + g * of_x[2] < 0 else 1
    scale = handedness / max(*map(abs, of_x + of_y + of_z), 1e-30)
    shapes.transforms[instance] = transform[:3]
    shapes.turns[instance, :, :3] = [(x * scale, y * scale, z * scale) for x, y, z in (of_x, of_y, of_z)]
    shapes.instances[instance, 4] = handedness


def _triangles(meshes: Sequence[Mesh], looks: dict[Material, int]) -> tuple[I32, NDArray[np.uint8]]:
    counts = [len(mesh.triangles) for mesh in meshes]
    firsts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)], dtype=np.int32)[:-1]
    corners = np.concatenate([np.zeros((0, 3), np.int32), *(mesh.triangles for mesh in meshes)])
    materials = np.repeat(np.array([looks[mesh.material] for mesh in meshes], np.int32), counts)
    holed = {look: has_holes(look.texture) for look in looks}
    flags = np.array([ONE_SIDED * mesh.one_sided + HOLED * holed[mesh.material] for mesh in meshes], np.uint8)
    return np.column_stack([corners + np.repeat(firsts, counts)[:, None], materials]), np.repeat(flags, counts)


def _attributes(meshes: Sequence[Mesh]) -> F32:
    attributes, start = np.zeros((sum(len(mesh.vertices) for mesh in meshes), WIDTH), np.float32), 0
    for mesh in meshes:
        own, start = attributes[start : start + len(mesh.vertices)], start + len(mesh.vertices)
        own[:, :3] = 0 if mesh.normals is None else mesh.normals
        own[:, 3:5] = 0 if mesh.uvs is None else mesh.uvs
        own[:, 5:] = np.multiply(mesh.material.colour, 1 if mesh.colours is None else mesh.colours)
    return attributes


def _cut(models: Sequence[Model], middles: F32) -> tuple[list[Ints], I32, I32]:
    """The triangles of each cluster, the clusters of each group, and the groups of each model."""
    runs: list[Ints] = []
    groups: list[tuple[int, int]] = []
    model_rows, first = [], 0
    for model in models:
        first_group = len(groups)
        for group in _halves(np.arange(first, first + model.triangle_count), middles, GROUP * CLUSTER):
            clusters = list(_halves(group, middles, CLUSTER))
            groups.append((len(runs), len(runs) + len(clusters)))
            runs += clusters
        model_rows.append((first_group, len(groups)))
        first += model.triangle_count
    return runs, np.array(groups, np.int32).reshape(-1, 2), np.array(model_rows, np.int32).reshape(-1, 2)


def _halves(members: Ints, middles: F32, size: int) -> Iterator[Ints]:
    """Halve a set of triangles across its longest side until each part has at most `size`."""
    if len(members) > size:
        points = middles[members].T.copy()
        half = -(-len(members) // size) // 2 * size
        members = members[np.argpartition(points[np.argmax(points.max(axis=1) - points.min(axis=1))], half)]
        yield from _halves(members[:half], middles, size)
        yield from _halves(members[half:], middles, size)
    elif len(members):
        yield members


def _padded(runs: Sequence[Ints]) -> tuple[I32, Ints, NDArray[np.bool_]]:
    """The clusters, their triangles in order, and which of those only repeat another to fill a batch."""
    counts = np.array([len(run) for run in runs], np.intp)
    sizes = -(-counts // WIDTH) * WIDTH
    firsts = np.cumsum(sizes) - sizes
    within, last = np.arange(sizes.sum()) - np.repeat(firsts, sizes), np.repeat(counts - 1, sizes)
    members = np.concatenate([np.zeros(0, np.intp), *runs])
    order = members[np.repeat(np.cumsum(counts) - counts, sizes) + np.minimum(within, last)]
    return np.column_stack([firsts, sizes]).astype(np.int32), order, within > last


def _batches(vertices: F32, triangles: I32, flags: NDArray[np.uint8], clusters: I32) -> tuple[F32, F32]:
    """`Shapes.corners`, and the bounds of each cluster."""
    corners = np.empty((len(triangles) // WIDTH, BATCH // WIDTH, WIDTH), np.float32)
    for row in range(9):
        corners[:, row] = vertices[triangles[:, row // 3], row % 3].reshape(-1, WIDTH)
    corners[:, 9] = flags.reshape(-1, WIDTH)
    points, starts = corners[:, :9].reshape(-1, 3, 3, WIDTH), clusters[:, 0] // WIDTH
    ends = [extreme.reduceat(extreme.reduce(points, axis=(1, 3)), starts) for extreme in (np.minimum, np.maximum)]
    return corners, np.stack(ends, axis=1)


def _boxes(bounds: Sequence[object] | F32) -> F32:
    low, high = np.array(bounds, np.float32).reshape(-1, 2, 3).transpose(1, 0, 2)
    return np.hstack([(low + high) / 2, (high - low) / 2 + 1e-4]).astype(np.float32)


def _lightings(scene: Scene) -> tuple[F32, list[int]]:
    keys = [(each.sunlit, each.lamps) for each in scene.instances]
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys), start=UNLIT + 1)}
    lightings = np.zeros((len(numbers) + 1, 2 + 7 * MAX_LAMPS), np.float32)
    for (sunlit, lamps), number in numbers.items():
        values = [value for lamp in lamps for value in (*lamp.position, *lamp.colour, lamp.reach_m**-2)]
        lightings[number, : 2 + len(values)] = sunlit, len(lamps), *values
    return lightings, [numbers[key] for key in keys]


def _instances(
    scene: Scene, models: dict[Model, int], groups_of: Sequence[I32], clusters: I32, lighting_of: Sequence[int]
) -> tuple[I32, I32]:
    classes = {name: number for number, name in enumerate(scene.classes)}
    spans = [(int(groups[0, 0]), int(groups[-1, 1])) if len(groups) else (0, 0) for groups in groups_of]
    rows, draws, count = [], [np.zeros((0, 2), np.int32)], 0
    for number, instance in enumerate(scene.instances):
        first, end = spans[models[instance.model]]
        rows.append((models[instance.model], count - first, classes[instance.name], lighting_of[number], 1))
        draws.append(np.column_stack([np.full(end - first, number, np.int32), clusters[first:end, 0]]))
        if (count := count + end - first) > _MAX_CLUSTERS:
            raise InputError("The scene has over two billion triangles, counting every instance. Simplify it.")
    return np.array(rows, np.int32).reshape(-1, 5), np.concatenate(draws)


def _materials(looks: Sequence[Material]) -> tuple[I32, I32]:
    textures = {id(look.texture): look.texture for look in looks if look.texture is not None}
    # The first texture is a white one, for materials that have none.
    places, count = {id(None): (0, 0)}, 4
    for key, texture in textures.items():
        largest_level = side_of(texture).bit_length() - 1
        places[key] = count, largest_level
        if (count := count + sum((2**level + 1) ** 2 for level in range(largest_level + 1))) > _MAX_TEXELS:
            raise InputError("The scene's textures need over 8 GB. Make them smaller.")
    texels = np.full(count, -1, np.int32)
    for key, texture in textures.items():
        levels = [np.pad(level, ((1, 0), (1, 0), (0, 0)), mode="wrap").ravel() for level in mipmaps(texture)[::-1]]
        chain = np.concatenate(levels).view(np.int32)
        texels[places[key][0] :][: len(chain)] = chain
    rows = [(*places[id(look.texture)], look.unlit) for look in looks]
    return np.array(rows, np.int32).reshape(-1, 3), texels
