"""Blending clips into a pose, and bending a skin to it.

A pose has a row for each joint, relative to its parent: translation, quaternion (x, y, z, w) and scale.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled

F32 = NDArray[np.float32]
I32 = NDArray[np.int32]


class Clip(NamedTuple):
    """A loop of evenly spaced poses, whose last is where it ends. `period` is in seconds, or for a walk in metres."""

    poses: F32
    period: float


class Skin(NamedTuple):
    """Vertices that follow a skeleton. A binding is a joint and the matrix from the vertices' frame to that joint's.

    Attributes:
        parents: For each joint an earlier one, or -1.
        bindings: For each vertex, those that it follows, by `weights` that run from greatest to least.
    """

    parents: I32
    bound_joints: I32
    inverse_binds: F32
    vertices: F32
    normals: F32
    bindings: I32
    weights: F32


def blend(layers: Iterable[tuple[Clip, float, float]], joints: int) -> F32:
    """The pose between clips, each given with the share of its loop that has passed and a weight. These sum to 1."""
    pose = np.zeros((joints, 10), np.float32)
    for clip, phase, weight in layers:
        _add_clip(pose, clip.poses, phase % 1.0, weight)
    return pose


def bend(skin: Skin, pose: F32) -> tuple[F32, F32, float]:
    """The vertices, their normals, and the height of the lowest."""
    return _bend(joint_frames(skin.parents, pose), *skin[1:])


@compiled
def _add_clip(pose: F32, poses: F32, phase: float, weight: float) -> None:
    at = phase * (len(poses) - 1)
    before = min(int(at), len(poses) - 2)
    for frame, share in ((before, weight * (before + 1 - at)), (before + 1, weight * (at - before))):
        for joint in range(len(pose)):
            # A quaternion and its negative are one rotation, and the nearer of them goes the short way round.
            agreement = 0.0
            for part in range(3, 7):
                agreement += pose[joint, part] * poses[frame, joint, part]
            for part in range(10):
                pose[joint, part] += poses[frame, joint, part] * (-share if agreement < 0 and 3 <= part < 7 else share)


@compiled
def joint_frames(parents: I32, pose: F32) -> F32:
    """For each joint, the 4 by 4 matrix from its frame to the model's."""
    frames = np.zeros((len(pose), 4, 4), np.float32)
    for joint in range(len(pose)):
        x, y, z, w = pose[joint, 3], pose[joint, 4], pose[joint, 5], pose[joint, 6]
        s = 2 / max(x * x + y * y + z * z + w * w, 1e-12)
        turn = (
            (1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)),
            (s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)),
            (s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)),
        )
        parent, frames[joint, 3, 3] = parents[joint], 1
        for row in range(3):
            frames[joint, row, 3] = frames[parent, row, 3] if parent >= 0 else 0
            for inner in range(3):
                above = frames[parent, row, inner] if parent >= 0 else np.float32(row == inner)
                frames[joint, row, 3] += above * pose[joint, inner]
                for column in range(3):
                    frames[joint, row, column] += above * turn[inner][column] * pose[joint, 7 + column]
    return frames


@compiled
def _bend(
    frames: F32, bound_joints: I32, inverse_binds: F32, vertices: F32, normals: F32, bindings: I32, weights: F32
) -> tuple[F32, F32, float]:
    moves = np.zeros((len(bound_joints), 3, 4), np.float32)
    for binding in range(len(moves)):
        for row in range(3):
            for inner in range(4):
                factor = frames[bound_joints[binding], row, inner]
                for column in range(4):
                    moves[binding, row, column] += factor * inverse_binds[binding, inner, column]
    points, directions, lowest = np.zeros_like(vertices), np.zeros_like(normals), np.inf
    for vertex in range(len(vertices)):
        x, y, z = vertices[vertex, 0], vertices[vertex, 1], vertices[vertex, 2]
        u, v, w = normals[vertex, 0], normals[vertex, 1], normals[vertex, 2]
        for slot in range(weights.shape[1]):
            weight, at = weights[vertex, slot], np.uint64(bindings[vertex, slot])
            if weight == 0:
                break
            for row in range(3):
                a, b, c = moves[at, row, 0], moves[at, row, 1], moves[at, row, 2]
                points[vertex, row] += weight * (a * x + b * y + c * z + moves[at, row, 3])
                directions[vertex, row] += weight * (a * u + b * v + c * w)
        lowest = min(lowest, points[vertex, 2])
    return points, directions, lowest
