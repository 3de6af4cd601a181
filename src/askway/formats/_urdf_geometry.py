"""The shapes of a URDF file's links, each as balls whose hull is its own. Most have a radius of 0."""

import io
import os
import reprlib
from collections.abc import Iterator
from functools import partial
from importlib.util import find_spec
from itertools import product
from pathlib import Path, PurePosixPath

import numpy as np

from askway.core import InputError
from askway.formats._json import read_bytes
from askway.formats._scene_file import _beside, _read, _turn
from askway.formats._xml import Element
from askway.geometry import Floats

MAX_POINTS = 5_000_000
_RIM = np.linspace(0, 2 * np.pi, 128, endpoint=False)
_PACKAGE_DEPTH = 4


def origin_of(element: Element) -> Floats:
    """Roll, pitch and yaw turn about the fixed x, y and z, in that order."""
    from scipy.spatial.transform import Rotation

    origin, transform = element.first("origin"), np.eye(4)
    transform[:3, :3] = Rotation.from_euler("xyz", origin.numbers("rpy", 3, "0 0 0")).as_matrix()
    transform[:3, 3] = origin.numbers("xyz", 3, "0 0 0")
    return transform


def moved(points: Floats, transform: Floats) -> Floats:
    return np.column_stack([points[:, :3] @ transform[:3, :3].T + transform[:3, 3], points[:, 3:]])


class Geometry:
    """Reads each of one robot's meshes once."""

    def __init__(self) -> None:
        self._meshes: dict[Path, Floats] = {}
        self._points = 0

    def of(self, link: Element) -> Floats:
        parts = link.all("collision") or link.all("visual")
        return np.concatenate([np.empty((0, 4)), *(moved(self._balls(part), origin_of(part)) for part in parts)])

    def _balls(self, part: Element) -> Floats:
        if len(shapes := part.first("geometry").children) != 1:
            raise part.fault(f"<{part.tag}> has {len(shapes)} shapes. Give it a <geometry> with exactly one")
        points, radius = self._points_and_radius(shapes[0])
        self._points += len(points)
        if self._points > MAX_POINTS:
            raise part.fault(f"the robot's shapes pass the limit of {MAX_POINTS:,} vertices. Use simpler meshes")
        return np.column_stack([points, np.full(len(points), radius)])

    def _points_and_radius(self, shape: Element) -> tuple[Floats, float]:
        if shape.tag == "mesh":
            if (file := _find_mesh(shape)) not in self._meshes:
                self._meshes[file] = _vertices(file, shape)
            return self._meshes[file] * shape.numbers("scale", 3, "1 1 1"), 0.0
        if shape.tag == "box":
            return np.array(list(product((-0.5, 0.5), repeat=3))) * _sizes(shape, "size", 3), 0.0
        if shape.tag == "sphere":
            return np.zeros((1, 3)), _sizes(shape, "radius")[0]
        if shape.tag not in ("cylinder", "capsule"):
            raise shape.fault(f"there is no shape <{shape.tag}>. Use a box, cylinder, sphere, capsule or mesh")
        radius, length = *_sizes(shape, "radius"), *_sizes(shape, "length")
        ends = np.array([[0, 0, -length / 2], [0, 0, length / 2]])
        if shape.tag == "capsule":
            return ends, radius
        rim = radius * np.column_stack([np.cos(_RIM), np.sin(_RIM), np.zeros_like(_RIM)])
        return np.concatenate([rim + end for end in ends]), 0.0


def _sizes(shape: Element, name: str, count: int = 1) -> list[float]:
    if min(sizes := shape.numbers(name, count)) < 0:
        raise shape.fault(f"<{shape.tag}> has a negative {name}. Give it in metres")
    return sizes


def _find_mesh(mesh: Element) -> Path:
    """Robots are often exported on Windows, so a file's name may be in other letter case."""
    name = mesh.text("filename")
    for wanted in _candidates(mesh, name.replace("\\", "/")):
        try:
            alike = sorted(each for each in wanted.parent.iterdir() if each.name.lower() == wanted.name.lower())
        except OSError:
            continue
        if alike and (found := wanted if wanted in alike else alike[0]).is_file():
            return found
    raise mesh.fault(
        f"the mesh {name[:200]} is missing. Keep the URDF file in its package, set ROS_PACKAGE_PATH, or give the "
        "mesh's path from the URDF file's folder"
    )


def _candidates(mesh: Element, name: str) -> Iterator[Path]:
    folder = mesh.file.resolve().parent
    scheme, _, path = name.rpartition("://")
    if "$(" in name or "${" in name:
        raise mesh.fault(f"this is xacro, not yet URDF. Expand it first: xacro {mesh.file.name} > robot.urdf")
    if scheme in ("", "file"):
        yield folder / path
    elif scheme in ("package", "model"):
        near = [folder, *folder.parents][:_PACKAGE_DEPTH]
        yield from (each / path for each in near)
        for variable, inner in (("ROS_PACKAGE_PATH", ""), ("AMENT_PREFIX_PATH", "share")):
            yield from (Path(each, inner, path) for each in os.environ.get(variable, "").split(os.pathsep) if each)
        # A package that was downloaded as an archive lies in a folder of another name.
        yield from (each.joinpath(*PurePosixPath(path).parts[1:]) for each in near[:-1])
    else:
        raise mesh.fault(f"the mesh {name[:200]} is not a local file. Download it, and give its path")


def _vertices(file: Path, mesh: Element) -> Floats:
    ending = file.suffix.lower()
    if ending in (".stl", ".dae"):
        return _through_trimesh(file, ending[1:])
    if ending not in (".obj", ".ply", ".glb", ".gltf"):
        raise mesh.fault(f"{file.name} is not a mesh that Askway reads. Convert it to STL, DAE, OBJ, PLY or glTF")
    placed, _ = _read(str(file), read_bytes(file), partial(_beside, file), False, False)
    turn = _turn("y" if ending in (".glb", ".gltf") else "z")
    return np.concatenate(
        [moved(each.vertices.astype(float), turn @ at) for model, at, _ in placed for each in model.meshes]
    )


def _through_trimesh(file: Path, kind: str) -> Floats:
    import trimesh

    if kind == "dae" and not find_spec("collada"):
        raise InputError(f"{file} is a COLLADA mesh, which needs pycollada. Run: pip install 'askway[collada]'")
    content = io.BytesIO(read_bytes(file))
    try:
        scene = trimesh.load_scene(content, file_type=kind)
        if scene.units:
            scene = scene.convert_units("meters")
        vertices = np.asarray(scene.to_mesh().vertices, dtype=float)
    except MemoryError:
        raise
    except Exception as error:
        # trimesh has no error of its own.
        raise InputError(
            f"{file} is corrupt or not {kind.upper()} ({reprlib.repr(error)}). Export it again."
        ) from error
    if not len(vertices) or not np.isfinite(vertices).all():
        raise InputError(f"{file} is empty, corrupt or only a Git LFS pointer. Export or download it again.")
    return vertices
