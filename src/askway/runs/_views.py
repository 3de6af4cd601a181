"""Writing views and panoramas of a generated house, a user's mesh or a moment of a saved run."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway import pictures
from askway.core import InputError
from askway.geometry import Pose
from askway.render import Backend, Output, Renderer, make_renderer
from askway.runs._figure import find_record
from askway.runs._folder import PathLike, RunFolder, replacing
from askway.runs._replay import scenery_of
from askway.scenes import Camera, Scene

_IMAGE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
_HOUSE = re.compile(r"house-([0-9]{1,20})", re.IGNORECASE)
_MAX_SIDE = 8192
_MAX_SMOOTHED_PANORAMA = 4096
_MAX_COORDINATE_M = 1e6


@dataclass(frozen=True, eq=False)
class Picture:
    """What was drawn, and from where. `values` are as the renderer gives them: colours, metres, ids or normals."""

    image: Image.Image
    values: NDArray[Any] = field(repr=False)
    eye: Pose
    scene: Scene = field(repr=False)


def open_step(
    run: PathLike,
    *,
    episode: str | int | None = None,
    step: int = 0,
    seed: int | None = None,
    episodes: PathLike | None = None,
    data: PathLike | None = None,
) -> tuple[Scene, Camera]:
    """The scene of a saved 3D episode, and the agent's forward camera at a step of it.

    Args:
        step: As reports count them. Below 0, it counts from the end. The other arguments are `render_video`'s.
    """
    folder = RunFolder(run)
    record = find_record(folder, episode, seed)
    path = record.trajectory.path
    if not -len(path) <= step < len(path):
        raise InputError(f"Episode {record.id} has steps 0 to {len(path) - 1}, and no step {step}.")
    if (scenery := scenery_of(folder, record, episodes, data)) is None:
        raise InputError(f"{folder.path} was played on a graph, so it has no views. Draw its map or a video.")
    return scenery.renderer.scene, scenery.camera(path[step])


def open_scene(
    source: PathLike, *, up: Literal["y", "z"] | None = None, scale: float = 1.0, furniture: PathLike | None = None
) -> Scene:
    """A generated house, named as in reports (`house-7`), or a mesh file.

    Args:
        up: A mesh's up axis. OBJ and PLY must be told.
        scale: Metres for each of a mesh's units.
        furniture: Sweet Home 3D's libraries, whose models then furnish a house.
    """
    if house := _HOUSE.fullmatch(str(source)):
        from askway.worlds.houses import FurnitureLibrary, generate_house, house_scene

        if up is not None or scale != 1:
            raise InputError(f"--up and --scale are for mesh files, and {source} is generated. Leave them out.")
        library = None if furniture is None else FurnitureLibrary(Path(furniture).expanduser())
        return house_scene(generate_house(int(house[1])), library=library)
    from askway.formats import read_scene

    if not (file := Path(source).expanduser()).is_file():
        raise InputError(f"{source} is not a file. Name a mesh, a run, or a generated house such as house-7.")
    if furniture is not None:
        raise InputError(f"--furniture is for generated houses, and {source} is a mesh. Leave it out.")
    return read_scene(file, up=up, scale=scale)


def render_view(
    scene: Scene | PathLike,
    *,
    to: PathLike | None = None,
    show: Output = "rgb",
    at: Sequence[float] | None = None,
    heading_rad: float | None = None,
    pitch_rad: float = -math.radians(10),
    fov_rad: float = math.pi / 2,
    size: tuple[int, int] = (1200, 800),
    renderer: Backend = "cpu",
) -> Picture:
    """Draw one view.

    Args:
        scene: A scene, or what `open_scene` takes.
        to: A file to write. An image (.png, .jpg, .webp) is in colours for the eye, and .npy has the `values`.
        show: rgb, depth, instances, classes or normals.
        at: The eye's x, y and z. By default, a spot from which there is much to see.
        heading_rad: Clockwise from +y. By default, the way in which there is most to see.
        fov_rad: The angle across the width.
        size: Width and height in pixels.
    """
    _check(to, show, size, at, heading_rad)
    if not 0 < fov_rad < math.pi:
        raise InputError(f"The field of view must be between 0 and 180 degrees, not {math.degrees(fov_rad):g}.")
    if not abs(pitch_rad) <= math.pi / 2:
        raise InputError(f"The pitch must be from -90 to 90 degrees, not {math.degrees(pitch_rad):g}.")
    drawing = _prepared(scene, renderer)
    eye = _eye(_scouting(drawing, renderer, at), scene, at, heading_rad, all_round=False)
    cameras = [Camera(eye, pitch_rad, fov_rad, *size)]
    if show == "rgb":
        values = np.asarray(pictures.smooth_views(drawing, cameras)[0])
    else:
        values = getattr(drawing.render(cameras, [show]), show)[0]
    return _finish(values, show, eye, drawing.scene, to)


def render_panorama(
    scene: Scene | PathLike,
    *,
    to: PathLike | None = None,
    show: Output = "rgb",
    at: Sequence[float] | None = None,
    heading_rad: float | None = None,
    width: int = 2048,
    renderer: Backend = "cpu",
) -> Picture:
    """Draw an equirectangular panorama, half as high as it is wide, with the heading in its middle.

    The arguments are those of `render_view`. Depth is the distance from the eye.
    """
    _check(to, show, (width, width // 2), at, heading_rad)
    drawing = _prepared(scene, renderer)
    eye = _eye(_scouting(drawing, renderer, at), scene, at, heading_rad, all_round=True)
    if show == "rgb" and width <= _MAX_SMOOTHED_PANORAMA and width % 2 == 0:
        values = np.asarray(Image.fromarray(pictures.panorama(drawing, eye, 2 * width)).reduce(2))
    else:
        values = pictures.panorama(drawing, eye, width, show)
    return _finish(values, show, eye, drawing.scene, to)


def _check(
    to: PathLike | None, show: str, size: tuple[int, int], at: Sequence[float] | None, heading_rad: float | None
) -> None:
    if to is not None and Path(to).suffix.lower() not in (*_IMAGE_FORMATS, ".npy"):
        raise InputError(f"Cannot tell which format {to} should have. End its name with .png, .jpg, .webp or .npy.")
    if show not in get_args(Output):
        raise InputError(f"There is no {show!r} to show. Choose among {', '.join(get_args(Output))}.")
    if not all(1 <= side <= _MAX_SIDE for side in size):
        raise InputError(f"A picture's sides must be 1 to {_MAX_SIDE} pixels, not {size[0]} by {size[1]}.")
    if at is not None and not (len(at) == 3 and all(abs(each) <= _MAX_COORDINATE_M for each in at)):
        raise InputError(f"The eye's position must be x, y and z in metres, within 1,000 km, not {tuple(at)}.")
    if not math.isfinite(heading_rad or 0):
        raise InputError(f"The heading must be a finite angle, not {heading_rad}.")


def _prepared(scene: Scene | PathLike, backend: Backend) -> Renderer:
    if backend not in get_args(Backend):
        raise InputError(f"There is no renderer {backend!r}. Choose cpu or gpu.")
    return make_renderer(scene if isinstance(scene, Scene) else open_scene(scene), backend)


def _scouting(drawing: Renderer, backend: Backend, at: Sequence[float] | None) -> Renderer:
    """The CPU searches for a spot whichever renderer draws, so that both give the same picture."""
    return make_renderer(drawing.scene) if at is None and backend != "cpu" else drawing


def _eye(
    renderer: Renderer,
    source: Scene | PathLike,
    at: Sequence[float] | None,
    heading_rad: float | None,
    *,
    all_round: bool,
) -> Pose:
    if at is None:
        try:
            best = pictures.best_vantage(renderer, all_round=all_round, eyes=_viewpoints(source))
        except InputError as error:
            raise InputError(f"{str(error).rstrip('.')}. Or say where the eye is, with --at X,Y,Z.") from None
        return Pose(best.x, best.y, best.z, best.heading if heading_rad is None else heading_rad)
    x, y, z = map(float, at)
    return Pose(x, y, z, pictures.best_heading(renderer, (x, y, z)) if heading_rad is None else heading_rad)


def _viewpoints(source: Scene | PathLike) -> list[list[float]]:
    """A generated house knows where one can stand, which saves working out its walkable space."""
    if not (house := _HOUSE.fullmatch(str(source))):
        return []
    from askway.worlds.houses import generate_house, house_site

    eyes: list[list[float]] = house_site(generate_house(int(house[1]))).graph.positions.round(2).tolist()
    return eyes


def _finish(values: NDArray[Any], show: Output, eye: Pose, scene: Scene, to: PathLike | None) -> Picture:
    image = pictures.paint(values, show, scene)
    if to is not None:
        file = Path(to).expanduser()
        with replacing(file) as stream:
            if file.suffix.lower() == ".npy":
                np.save(stream, values, allow_pickle=False)
            else:
                image.save(stream, _IMAGE_FORMATS[file.suffix.lower()], quality=90)
    return Picture(image, values, eye, scene)
