"""Users' meshes: finding the one that a `scene_id` names, and drawing its floor plan."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Literal

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.core import InputError
from askway.formats import DataFolder, read_scene, with_boxed_objects
from askway.scenes import Scene
from askway.worlds import Outline

if TYPE_CHECKING:
    from askway.walking import Walkable

_PLAN_TOLERANCE_M = 0.04
_NOTABLE_M2 = 15.0
_SCAN_FOLDER = re.compile(r"mp3d|hm3d(_v[0-9.]+)?|gibson(_semantic)?")


class MeshFolder:
    """The folder under which meshes lie."""

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise InputError(f"{root} is not a folder. Give --data the folder under which the meshes lie.")
        self._root = root

    def find(self, scene_id: str) -> Path:
        """The file at that path or, failing that, the one anywhere below with its name and its folder's name."""
        named = _as_path(scene_id)
        if not named.is_absolute() and ".." not in named.parts and _is_file(self._root / named):
            return self._root / named
        found = self._folder.find(named.name, named.parent.name or None)
        # SCAN/SCAN.glb and 00800-SCAN/SCAN.basis.glb are known by their names, but SCAN/mesh.glb could be any scene's.
        folder, stem = named.parent.name.lower(), named.name.lower().partition(".")[0]
        if found is None and (folder in stem or folder.endswith(f"-{stem}")):
            found = self._folder.find(named.name)
        if found is None:
            raise InputError(
                f"There is no mesh {scene_id} under {self._root}. Give --data the folder that holds it "
                "(see docs/data.md), or leave out --episodes and --data for generated houses."
            )
        return Path(found.path)

    @cached_property
    def _folder(self) -> DataFolder:
        return DataFolder(self._root)


def _as_path(scene_id: str) -> PurePosixPath:
    return PurePosixPath(scene_id.replace("\\", "/"))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False  # The name is too long to be any file's.


def read_mesh(file: Path, scene_id: str, up: Literal["y", "z"] | None, scale: float, *, textures: bool) -> Scene:
    """A `scene_id` under one of Habitat's folders is a scan wherever the file lies: z is up, and no part has a name."""
    scan = any(_SCAN_FOLDER.fullmatch(part.lower()) for part in _as_path(scene_id).parts[:-1])
    try:
        scene = read_scene(file, up=up or ("z" if scan else None), scale=scale, unlit=scan, textures=textures)
    except InputError as error:
        if "up axis" in str(error):
            raise InputError(f"{error} The settings are --set up=y|z and --set scale=METRES.") from None
        raise
    if scan:
        scene = replace(scene, instances=tuple(replace(each, name="") for each in scene.instances))
    return with_boxed_objects(scene, boxes) if (boxes := boxes_beside(file)) else scene


def boxes_beside(mesh: Path) -> Path | None:
    """The file that names a mesh's objects, if there is one."""
    wanted = f"{mesh.stem.lower()}.scn"
    beside = mesh.parent.iterdir() if mesh.parent.is_dir() else ()
    return min((each for each in beside if each.name.lower() == wanted), default=None)


def unjoined_floor(walkable: "Walkable") -> str | None:
    """A note of the largest floor that the main one does not reach, such as a shut house's on its lawn."""
    others = walkable.other_floors()
    if not others or others[0].area_m2 < _NOTABLE_M2:
        return None
    x, y, z = others[0].random_point(np.random.default_rng(0)).tolist()
    return (
        f"no walk joins these episodes' floor to another of {others[0].area_m2:.0f} square metres, "
        f"which start={x:.2f},{y:.2f},{z:.2f} would choose"
    )


def floor_outlines(walkable: "Walkable") -> Iterator[Outline]:
    """The open floor of each storey as a nameless room, and whatever it surrounds as objects."""
    for floor in walkable.floors:
        reach = floor.shape.buffer(walkable.body.radius_m, join_style="mitre", mitre_limit=1.5)
        for part in shapely.get_parts(reach.simplify(_PLAN_TOLERANCE_M)):
            for number, ring in enumerate(shapely.get_rings(part)):
                corners = tuple((x, y) for x, y in shapely.get_coordinates(ring)[:-1].round(2).tolist())
                yield Outline("object" if number else "room", "", corners, floor.z)
