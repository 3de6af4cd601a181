"""The skins of a glTF file: its tree of joints, and which of them each vertex follows."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from askway.core import InputError
from askway.formats._avatar import Avatar, Choose, pose_rows
from askway.formats._gltf import Gltf, Json, drawn_primitives, node_transform, open_gltf
from askway.formats._gltf_animations import read_animations
from askway.formats._mesh_parts import Source, fractions
from askway.geometry import Floats, Ints
from askway.scenes import Model

MAX_VERTICES, MAX_TRIANGLES, MAX_NODES = 300_000, 100_000, 2_000
_MOST_WEIGHTS = 8


def read_skinned(content: bytes, source: Source, choose: Choose) -> Avatar:
    gltf, name = open_gltf(content, source), source.name
    nodes = gltf.header.get("nodes", [])
    if len(nodes) > MAX_NODES:
        raise _too_large(name)
    children = {child for node in nodes for child in node.get("children", ())}
    # A skin's joints need not be in the scene that shows its mesh.
    parent_of = _tree(nodes, [number for number in range(len(nodes)) if number not in children], name)
    if len(parent_of) < len(nodes):
        raise InputError(f"{name} is corrupt: its nodes are each other's parents. Export it again.")
    joint_of = {number: joint for joint, number in enumerate(parent_of)}
    shown = [number for number in _tree(nodes, gltf.roots(), name) if "mesh" in nodes[number]]
    parts = [
        (number, each) for number in shown for each in drawn_primitives(gltf.header["meshes"][nodes[number]["mesh"]])
    ]
    if not any("skin" in nodes[number] for number, _ in parts):
        raise InputError(f"{name} has no skin, so it cannot move. Rig it to a skeleton and export it with skinning.")
    _check_size(gltf.header, [primitive for _, primitive in parts], name)
    bindings = _Bindings(gltf, name)
    meshes, followed = [], []
    for number, primitive in parts:
        label = f"mesh {nodes[number].get('name', nodes[number]['mesh'])!r}"
        meshes.append(gltf.primitive(primitive, label))
        followed.append(bindings.of_vertices(number, primitive, len(meshes[-1].vertices), label))
    if not (model := Model(tuple(meshes))).triangle_count:
        raise InputError(f"{name} has no triangles with any area. Export it again.")
    rest = pose_rows(_finite(np.array([node_transform(nodes[number]) for number in parent_of]), "nodes", name))
    indices, weights = map(np.concatenate, zip(*followed, strict=True))
    return Avatar(
        model=model,
        joint_names=tuple(str(nodes[number].get("name", "")) for number in parent_of),
        parents=np.array([joint_of.get(parent, -1) for parent in parent_of.values()], np.int32),
        rest=rest.astype(np.float32),
        bound_joints=np.array([joint_of[number] for number in bindings.nodes], np.int32),
        inverse_binds=_finite(np.array(bindings.matrices, np.float32), "inverse bind matrices", name),
        bindings=indices.astype(np.int32),
        weights=weights.astype(np.float32),
        animations=read_animations(gltf, rest, joint_of, choose, name),
    )


def _tree(nodes: list[Json], roots: list[int], name: str) -> dict[int, int]:
    """The parent, or -1, of each node from these down. Parents come first."""
    parent_of: dict[int, int] = {}
    pending = [(number, -1) for number in roots]
    for number, parent in pending:
        if number in parent_of:
            raise InputError(f"{name} is corrupt: node {number} is in its tree twice. Export it again.")
        parent_of[number] = parent
        pending += [(child, number) for child in nodes[number].get("children", ())]
    return parent_of


def _check_size(header: Json, primitives: list[Json], name: str) -> None:
    points = [each["attributes"]["POSITION"] for each in primitives]
    corners = [each.get("indices", own) for each, own in zip(primitives, points, strict=True)]
    vertices, indices = (sum(header["accessors"][number]["count"] for number in each) for each in (points, corners))
    if vertices > MAX_VERTICES or indices > 3 * MAX_TRIANGLES:
        raise _too_large(name)


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} is too large for an avatar: the limits are {MAX_TRIANGLES:,} triangles, {MAX_VERTICES:,} vertices "
        f"and {MAX_NODES:,} nodes. Simplify it in a mesh editor."
    )


def _finite(values: Any, what: str, name: str) -> Any:
    if not np.isfinite(values).all():
        raise InputError(f"{name} has NaN or infinity in its {what}. Export it again.")
    return values


class _Bindings:
    """Those of all the skins in use, in one list of nodes and one of inverse bind matrices."""

    def __init__(self, gltf: Gltf, name: str) -> None:
        self._gltf, self._name = gltf, name
        self.nodes: list[int] = []
        self.matrices: list[Floats] = []
        self._firsts: dict[int, int] = {}

    def of_vertices(self, node: int, primitive: Json, count: int, label: str) -> tuple[Ints, Floats]:
        """A mesh with no skin, such as a hat, goes with its node."""
        indices, weights = np.zeros((count, _MOST_WEIGHTS), np.intp), np.zeros((count, _MOST_WEIGHTS))
        if (skin := self._gltf.header["nodes"][node].get("skin")) is None:
            indices[:], weights[:, 0] = len(self.nodes), 1
            self.nodes.append(node)
            self.matrices.append(np.eye(4))
            return indices, weights
        if "JOINTS_0" not in primitive["attributes"] or "WEIGHTS_0" not in primitive["attributes"]:
            raise InputError(f"{self._name}: {label} has a skin but no joints or weights. Export it with skinning.")
        joints, shares = map(np.hstack, zip(*self._sets(primitive["attributes"], label), strict=True))
        shares = _finite(shares, "weights", self._name).clip(0)
        joints = np.where(shares > 0, joints, 0).astype(np.intp)
        if joints.min() < 0 or joints.max() >= len(self._gltf.header["skins"][skin]["joints"]):
            raise InputError(f"{self._name}: {label} follows a joint that its skin does not have. Export it again.")
        order = np.argsort(-shares, axis=1, kind="stable")[:, :_MOST_WEIGHTS]
        indices[:, : order.shape[1]] = np.take_along_axis(joints, order, axis=1)
        weights[:, : order.shape[1]] = np.take_along_axis(shares, order, axis=1)
        # A vertex that was left unweighted goes with the skin's first joint.
        weights[weights[:, 0] == 0, 0] = 1
        return indices + self._first_of(skin), weights / weights.sum(axis=1, keepdims=True)

    def _sets(self, attributes: Json, label: str) -> Iterator[tuple[Ints, Floats]]:
        """They come four to a set."""
        for key in sorted(key for key in attributes if key.startswith("JOINTS_")):
            wanted = {"joints": attributes[key], "weights": attributes[key.replace("JOINTS", "WEIGHTS")]}
            arrays = self._gltf.decode(wanted, label)
            yield arrays["joints"], fractions(arrays["weights"])

    def _first_of(self, number: int) -> int:
        if number not in self._firsts:
            skin, self._firsts[number] = self._gltf.header["skins"][number], len(self.nodes)
            matrices = np.tile(np.eye(4), (len(skin["joints"]), 1, 1))
            if "inverseBindMatrices" in skin:
                stored = self._gltf.decode({"binds": skin["inverseBindMatrices"]}, f"skin {number}")["binds"]
                if len(stored) < len(matrices):
                    raise InputError(f"{self._name}: skin {number} has too few inverse bind matrices. Export it again.")
                matrices = stored[: len(matrices)].reshape(-1, 4, 4).transpose(0, 2, 1)
            self.nodes += skin["joints"]
            self.matrices += list(matrices)
        return self._firsts[number]
