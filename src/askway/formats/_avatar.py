"""Users' own skinned characters, from GLB and glTF files."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from askway.core import InputError
from askway.formats._json import read_bytes
from askway.formats._scene_file import _beside, faults_named
from askway.geometry import Floats
from askway.scenes import Model

Choose = Callable[[Sequence[str]], Collection[str]]


class Animation(NamedTuple):
    """Evenly spaced poses from its first key to its last."""

    poses: NDArray[np.float32]
    duration_s: float


@dataclass(frozen=True, eq=False, kw_only=True)
class Avatar:
    """A character in its file's own frame and units. Every node of the file counts as a joint.

    A pose has a row for each joint, relative to its parent: translation, quaternion (x, y, z, w) and scale.
    A binding is a joint, and the matrix from the model's frame to that joint's.

    Attributes:
        parents: For each joint an earlier one, or -1.
        bindings: For each vertex of each mesh in turn, those that it follows,
        weights: and how far, from greatest to least. They sum to 1.
    """

    model: Model
    joint_names: tuple[str, ...]
    parents: NDArray[np.int32]
    rest: NDArray[np.float32]
    bound_joints: NDArray[np.int32]
    inverse_binds: NDArray[np.float32]
    bindings: NDArray[np.int32]
    weights: NDArray[np.float32]
    animations: Mapping[str, Animation]


def read_avatar(file: Path | str, choose: Choose = list) -> Avatar:
    """Only files within its folder are opened. Given the names of its animations, `choose` gives those to be read."""
    # Not imported above, as trimesh is slow to load.
    from askway.formats._gltf_skins import read_skinned
    from askway.formats._mesh_parts import Source

    file = Path(file)
    ending = Path(file.name.lower().removesuffix(".gz")).suffix
    if ending not in (".glb", ".gltf"):
        raise InputError(f"{file} is not an avatar that Askway reads. Export it as GLB or glTF, with its skin.")
    content = read_bytes(file)
    with faults_named(str(file), ending, content):
        return read_skinned(content, Source(str(file), partial(_beside, file)), choose)


def pose_rows(matrices: Floats) -> Floats:
    """Each of a stack of 4 by 4 matrices as a row of a pose. Shear is lost."""
    scales = np.linalg.norm(matrices[:, :3, :3], axis=1)
    scales[:, 0] *= np.where(np.linalg.det(matrices[:, :3, :3]) < 0, -1, 1)
    has_volume = scales.all(axis=1)
    turns = np.tile(np.eye(3), (len(matrices), 1, 1))
    turns[has_volume] = matrices[has_volume, :3, :3] / scales[has_volume, None]
    return np.hstack([matrices[:, :3, 3], Rotation.from_matrix(turns).as_quat(), scales])
