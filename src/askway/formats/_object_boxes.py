"""Names for the parts of a scan: the boxes in the `.scn` files that Habitat's tools write for Gibson."""

import logging
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field, StringConstraints, TypeAdapter

from askway.core import InputError
from askway.formats._json import Many, Record, conform, read_json
from askway.geometry import Floats, Ints
from askway.scenes import Instance, Mesh, Model, Scene

MAX_BOXES = 5_000
_MARGIN_M = 0.03
_Metres = Annotated[float, Field(ge=-1e5, le=1e5)]
_log = logging.getLogger("askway")


class _Box(Record):
    class_: Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, min_length=1, max_length=100)]
    location: tuple[_Metres, _Metres, _Metres]
    size: tuple[_Metres, _Metres, _Metres]


class _File(Record):
    objects: Annotated[Many[_Box], Field(min_length=1, max_length=MAX_BOXES)]


_FILE = TypeAdapter(_File)


def with_boxed_objects(scene: Scene, file: Path) -> Scene:
    """The triangles that lie wholly in a box become one named instance. Where boxes overlap, the smaller has them."""
    expected = "an object whose `objects` each have a class_, a location and a size"
    boxes = sorted(conform(_FILE, read_json(file), file, expected).objects, key=lambda box: abs(np.prod(box.size)))
    middles, reaches = np.array([box.location for box in boxes]), np.abs([box.size for box in boxes]) / 2 + _MARGIN_M
    rest: list[Instance] = []
    pieces: dict[int, list[Mesh]] = defaultdict(list)
    for instance in scene.instances:
        meshes = instance.model.meshes
        owners = [_owners(_placed(mesh.vertices, instance)[mesh.triangles], middles, reaches) for mesh in meshes]
        if all((each < 0).all() for each in owners):
            rest.append(instance)
            continue
        left: list[Mesh] = []
        for mesh, its_owners in zip(meshes, owners, strict=True):
            for box in np.unique(its_owners).tolist():
                (left if box < 0 else pieces[box]).append(_cut(mesh, its_owners == box, instance))
        rest += [replace(instance, model=Model(tuple(left)), transform=np.eye(4))] if left else []
    if not pieces:
        raise InputError(f"No box in {file} holds any of the mesh. Give their middles and sizes in metres, with z up.")
    if len(pieces) < len(boxes):
        _log.warning(f"{len(boxes) - len(pieces)} of the {len(boxes)} boxes in {file} hold none of the mesh.")
    named = (Instance(Model(tuple(pieces[box])), name=boxes[box].class_.replace("_", " ")) for box in sorted(pieces))
    return replace(scene, instances=(*rest, *named))


def _placed(vertices: np.ndarray, instance: Instance) -> Floats:
    placed: Floats = vertices @ instance.transform[:3, :3].T + instance.transform[:3, 3]
    return placed


def _owners(corners: Floats, middles: Floats, reaches: Floats) -> Ints:
    """For each triangle, the first box that holds it, or -1."""
    lows, highs, owners = corners.min(axis=1), corners.max(axis=1), np.full(len(corners), -1)
    by_x = np.argsort(lows[:, 0])
    spans = np.searchsorted(lows[by_x, 0], [middles[:, 0] - reaches[:, 0], middles[:, 0] + reaches[:, 0]]).T
    for box in np.flatnonzero(spans[:, 1] > spans[:, 0])[::-1].tolist():
        near = by_x[slice(*spans[box])]
        is_inside = (lows[near] >= middles[box] - reaches[box]) & (highs[near] <= middles[box] + reaches[box])
        owners[near[is_inside.all(axis=1)]] = box
    return owners


def _cut(mesh: Mesh, is_kept: np.ndarray, instance: Instance) -> Mesh:
    """Some of a mesh's triangles, in the world's frame."""
    used, triangles = np.unique(mesh.triangles[is_kept], return_inverse=True)
    linear, normals = instance.transform[:3, :3], None
    if mesh.normals is not None:
        normals = mesh.normals[used] @ np.linalg.pinv(linear)
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-12)
    return Mesh(
        _placed(mesh.vertices[used], instance),
        triangles.reshape(-1, 3)[:, :: -1 if np.linalg.det(linear) < 0 else 1],
        mesh.material,
        normals=normals,
        uvs=None if mesh.uvs is None else mesh.uvs[used],
        colours=None if mesh.colours is None else mesh.colours[used],
        one_sided=mesh.one_sided,
    )
