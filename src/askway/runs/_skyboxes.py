"""Writing a scene as a Matterport3D house: a connectivity file, and a skybox at each viewpoint."""

import json
import math
import random
import re
from pathlib import Path
from typing import Literal, get_args

import numpy as np
from PIL import Image
from rich.console import Console
from rich.progress import track

from askway.core import InputError
from askway.formats import MAX_FACE_PX, SKYBOX_FOLDER, skybox_files
from askway.geometry import PlaceGraph, Pose
from askway.pictures import smooth_views
from askway.render import Backend, Renderer, make_renderer
from askway.runs._folder import PathLike, replacing
from askway.runs._opening import HOUSE_NAME, open_scene
from askway.runs._records import TOWN_NAME
from askway.scenes import Camera
from askway.worlds import Rig, lay_viewpoints

_MIN_FACE_PX = 16
# Each face's turn from the pose's heading, and its pitch. A pose looks through face 3.
_FACE_AIMS_DEG = ((180, 90), (180, 0), (-90, 0), (0, 0), (90, 0), (180, -90))


def render_skyboxes(
    scene: PathLike,
    *,
    to: PathLike,
    side_px: int = 512,
    merged: bool = True,
    up: Literal["y", "z"] | None = None,
    scale: float = 1.0,
    furniture: PathLike | None = None,
    renderer: Backend = "cpu",
) -> Path:
    """Add a house to the data folder `to`, and return its folder of images. Its name is that of `scene`.

    Args:
        scene: A generated house such as `house-7`, or a mesh. `up`, `scale` and `furniture` are `open_scene`'s.
        side_px: The side of each face.
        merged: Whether a viewpoint has one image, as Matterport3DSimulator reads them, or six, as Matterport3D has.
    """
    if not _MIN_FACE_PX <= side_px <= MAX_FACE_PX:
        raise InputError(f"A skybox's side must be {_MIN_FACE_PX} to {MAX_FACE_PX} pixels, not {side_px}.")
    if renderer not in get_args(Backend):
        raise InputError(f"There is no renderer {renderer!r}. Choose cpu or gpu.")
    if TOWN_NAME.fullmatch(str(scene)):
        raise InputError(
            f"{scene} is a town, which has no graph of viewpoints. Name a house such as house-7, or a mesh."
        )
    drawing = make_renderer(open_scene(scene, up=up, scale=scale, furniture=furniture), renderer)
    scan, graph, height_m = _viewpoints(scene, drawing)
    root = Path(to).expanduser()
    folder, connectivity = root / scan / SKYBOX_FOLDER, root / "connectivity" / f"{scan}_connectivity.json"
    # As in a scan, each camera faces its own way.
    rng = random.Random(scan)
    eyes = [Pose(x, y, z, rng.uniform(-math.pi, math.pi)) for x, y, z in graph.positions.tolist()]
    description = json.dumps([_viewpoint(graph, place, eye, height_m) for place, eye in enumerate(eyes)]).encode()
    if connectivity.exists() and connectivity.read_bytes() != description:
        raise InputError(f"{connectivity} describes another house of this name. Give --to another folder.")
    for place, eye in enumerate(track(eyes, f"Drawing {len(eyes):,} skyboxes", console=Console(stderr=True))):
        _write_skybox(drawing, eye, side_px, folder, f"p{place}", merged)
    with replacing(connectivity) as stream:
        stream.write(description)
    return folder


def _viewpoints(scene: PathLike, renderer: Renderer) -> tuple[str, PlaceGraph, float]:
    """The house's name, its graph, and the eyes' height above the floor."""
    if name := HOUSE_NAME.fullmatch(str(scene)):
        from askway.worlds.houses import generate_house, house_site

        site = house_site(generate_house(int(name[1])))
        return f"house-{int(name[1])}", site.graph, site.graph.positions[:, 2].min() - site.house.storeys[0].z
    graph = lay_viewpoints(renderer.scene, renderer=renderer).graph
    if not len(graph.edges):
        raise InputError(f"{scene} has room for only one viewpoint. Check --up and --scale.")
    return re.sub(r"[^\w.-]+", "-", Path(scene).stem), graph, Rig().eye_m


def _viewpoint(graph: PlaceGraph, place: int, eye: Pose, height_m: float) -> dict[str, object]:
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = Camera(eye).axes.T, eye.position
    joined = np.isin(np.arange(len(graph)), graph.neighbours[place]).tolist()
    return {
        "image_id": f"p{place}",
        "pose": pose.ravel().round(6).tolist(),
        "included": True,
        "visible": joined,
        "unobstructed": joined,
        "height": round(height_m, 3),
    }


def _write_skybox(renderer: Renderer, eye: Pose, side_px: int, folder: Path, viewpoint: str, merged: bool) -> None:
    cameras = [
        Camera(Pose(eye.x, eye.y, eye.z, eye.heading + turn), pitch, math.pi / 2, side_px, side_px)
        for turn, pitch in np.radians(_FACE_AIMS_DEG).tolist()
    ]
    faces = smooth_views(renderer, cameras)
    images = [Image.fromarray(np.hstack([np.asarray(face) for face in faces]))] if merged else faces
    for file, image in zip(skybox_files(folder, viewpoint, merged=merged), images, strict=True):
        with replacing(file) as stream:
            image.save(stream, "JPEG", quality=92)
    # Those of an earlier drawing in the other form might be read instead.
    for file in skybox_files(folder, viewpoint, merged=not merged):
        file.unlink(missing_ok=True)
