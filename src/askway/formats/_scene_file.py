"""Users' own 3D scenes, from GLB, glTF, OBJ and PLY files."""

import logging
import math
import re
import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Literal

import numpy as np

from askway.core import InputError
from askway.formats._json import read_bytes
from askway.geometry import Floats
from askway.scenes import Instance, Mesh, Model, Scene

if TYPE_CHECKING:
    from askway.formats._mesh_parts import Fetch, Placed, Source

Up = Literal["y", "z"]

_log = logging.getLogger("askway")

# Named, not imported, as trimesh is slow to load and most commands never need it.
_READERS = {".glb": "_gltf:read_gltf", ".gltf": "_gltf:read_gltf", ".obj": "_obj:read_obj", ".ply": "_ply:read_ply"}
_TO_Z_UP = {"z": np.eye(4), "y": np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])}
_MATTERPORT = re.compile(r".*/mp3d/([^/]+)/\1\.glb")
_TALLEST_M, _WIDEST_M = 150.0, 5000.0
_SUSPICIOUSLY_TALL_M = 60.0
# Single precision is coarser than 4 mm beyond this.
_FURTHEST_M = 50_000.0


def read_scene(
    file: Path | str, *, up: Up | None = None, scale: float = 1.0, unlit: bool = False, textures: bool = True
) -> Scene:
    """Read a mesh file as a scene in metres with z up. Only files within its folder are opened.

    Args:
        file: Its ending tells its format.
        up: The file's up axis. OBJ and PLY must be told. glTF's is y, except that `mp3d/{scan}/{scan}.glb` has z.
        scale: Metres for each of the file's units.
        unlit: Whether to show its colours as they are, as suits a scan. Matterport's always are.
        textures: False skips them, which is quicker and serves for depth or walking.
    """
    file = Path(file)
    matterport = bool(_MATTERPORT.fullmatch(file.absolute().as_posix()))
    if not (isinstance(scale, int | float) and 0 < scale < math.inf):
        raise InputError(f"a scene's scale is metres for each unit of its file, such as 0.01, not {scale!r}")
    if up is None and _format_of(str(file)) in (".obj", ".ply"):
        raise InputError(f"{file} does not say which way is up. State its up axis: y or z.")
    axis = up or ("z" if matterport else "y")
    turn = np.diag([scale, scale, scale, 1.0]) @ _turn(axis)
    placed, source = _read(str(file), read_bytes(file), partial(_beside, file), textures, unlit or matterport)
    scene = Scene(tuple(Instance(model, turn @ transform, name) for model, transform, name in placed))
    if source.degenerate:
        _log.warning("%s: left out %s degenerate triangles, which have no area.", file, f"{source.degenerate:,}")
    if source.undefined and textures:
        _log.warning(
            "%s: no MTL file describes the materials %s, so they are grey.", file, reprlib.repr(source.undefined)
        )
    doubts = tuple(_check_size(file, _bounds(scene), axis, stated=bool(up) or matterport))
    for doubt in doubts:
        _log.warning("%s %s.", file, doubt)
    return Scene(scene.instances, doubts=doubts)


def read_model(name: str, fetch: "Fetch", *, up: Up) -> Model:
    """Read one thing, as from an archive, in its file's units and turned to have z up.

    Args:
        name: The mesh file's name, whose ending tells its format.
        fetch: Gives a file's content by name, and raises `KeyError` or `OSError` where there is none.
        up: The file's up axis.
    """
    folder, turn = PurePosixPath(name).parent, _turn(up)
    placed, _ = _read(name, fetch(name), lambda path: fetch(str(folder / path)), True, False)
    return Model(tuple(_moved(mesh, turn @ transform) for model, transform, _ in placed for mesh in model.meshes))


def _format_of(name: str) -> str:
    ending = PurePosixPath(name.lower().removesuffix(".gz")).suffix
    if ending not in _READERS:
        raise InputError(f"{name} is not a scene that Askway reads. Convert it to GLB, glTF, OBJ or PLY.")
    return ending


def _turn(up: str) -> Floats:
    if str(up).lower() not in _TO_Z_UP:
        raise InputError(f"a scene's up axis must be y or z, not {up!r}")
    return _TO_Z_UP[up.lower()]


def _read(name: str, content: bytes, fetch: "Fetch", textures: bool, unlit: bool) -> tuple[list["Placed"], "Source"]:
    from askway.formats._mesh_parts import Source

    ending = _format_of(name)
    reader, source = resolve_name(f"askway.formats.{_READERS[ending]}"), Source(name, fetch, textures, unlit)
    with faults_named(name, ending, content):
        placed = [each for each in reader(content, source) if each.model.triangle_count]
    if not placed and source.degenerate:
        raise InputError(
            f"{name} has only degenerate triangles: all {source.degenerate:,} have no area. Export it again."
        )
    if not placed:
        raise InputError(f"{name} has no triangles. If it is a point cloud, make a mesh from it first.")
    return placed, source


@contextmanager
def faults_named(name: str, ending: str, content: bytes) -> Iterator[None]:
    """Whatever goes wrong while a mesh file is parsed becomes an `InputError`."""
    if not content.strip() or content.startswith(b"version https://git-lfs"):
        raise InputError(f"{name} is empty, or only a Git LFS pointer. Download it again.")
    try:
        with np.errstate(all="ignore"):
            yield
    except (InputError, MemoryError):
        raise
    except Exception as error:
        # trimesh has no error of its own: a damaged file fails wherever its parsing happens to trip.
        detail = reprlib.Repr()
        detail.maxother = 120
        raise InputError(
            f"{name} is corrupt, cut short or not {ending[1:].upper()} ({detail.repr(error)}). Export it again."
        ) from error


def _beside(file: Path, path: str) -> bytes:
    """A file in a scene's folder. Paths from its maker's disk, or in other letter case, are looked for there too."""
    folder = file.parent.resolve()
    for parts in (PurePosixPath(path).parts, PurePosixPath(path).parts[-1:]):
        found = folder
        for part in parts:
            if not found.is_dir() or not (found := found.resolve()).is_relative_to(folder):
                break
            alike = [] if (found / part).exists() else [p for p in found.iterdir() if p.name.lower() == part.lower()]
            found = alike[0] if len(alike) == 1 else found / part
        else:
            if found.resolve().is_relative_to(folder) and found.is_file():
                return read_bytes(found)
    raise KeyError(path)


def _moved(mesh: Mesh, transform: Floats) -> Mesh:
    normals = None if mesh.normals is None else mesh.normals @ np.linalg.pinv(transform[:3, :3])
    if normals is not None:
        normals /= np.linalg.norm(normals, axis=1, keepdims=True).clip(1e-12)
    vertices = mesh.vertices @ transform[:3, :3].T + transform[:3, 3]
    return Mesh(vertices, mesh.triangles, mesh.material, normals=normals, uvs=mesh.uvs, colours=mesh.colours)


def _bounds(scene: Scene) -> Floats:
    ends = []
    for instance in scene.instances:
        low, high = instance.model.bounds
        middle = instance.transform[:3, :3] @ (low + high) / 2 + instance.transform[:3, 3]
        half = np.abs(instance.transform[:3, :3]) @ (high - low) / 2
        ends += [middle - half, middle + half]
    return np.array([np.min(ends, axis=0), np.max(ends, axis=0)])


def _check_size(file: Path, bounds: Floats, axis: str, *, stated: bool) -> Iterator[str]:
    """Refuse what cannot be right, and give the doubts about the rest."""
    size_m = bounds[1] - bounds[0]
    width_m, depth_m, height_m = size_m.tolist()
    if height_m > _TALLEST_M or size_m.max() > _WIDEST_M:
        raise InputError(
            f"{file} would be {width_m:.0f} by {depth_m:.0f} m and {height_m:.0f} m high, and the limits are "
            f"{_WIDEST_M:.0f} m across and {_TALLEST_M:.0f} m high. If it is in centimetres or millimetres, give a "
            "scale of 0.01 or 0.001; otherwise check its up axis."
        )
    if (away_m := np.abs(bounds).max()) > _FURTHEST_M:
        raise InputError(
            f"{file} lies {away_m / 1000:.0f} km from the origin, as a georeferenced mesh does, and the limit is "
            f"{_FURTHEST_M / 1000:.0f} km. Move it to the origin."
        )
    if height_m > _SUSPICIOUSLY_TALL_M:
        yield f"is {height_m:.0f} m high. If it is in centimetres or inches, scale it by 0.01 or 0.0254"
    # The wrong axis swaps height and depth. A town house is taller than deep too, so only a plain case is refused.
    if height_m > max(1.2 * depth_m, 4.0):
        fault = (
            f"seems to lie on its side: with {axis} up it is {height_m:.1f} m high and {depth_m:.1f} m deep. "
            f"Its up axis is probably {'z' if axis.lower() == 'y' else 'y'}"
        )
        if not stated and height_m > max(2.5 * depth_m, 7.0):
            raise InputError(f"{file} {fault}; state which it is.")
        yield fault
