"""Writing views and panoramas of a scene."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway import pictures
from askway.core import InputError
from askway.geometry import Pose
from askway.render import Backend, Output, Renderer, make_renderer
from askway.runs._folder import PathLike, replacing
from askway.runs._opening import HOUSE_NAME, open_scene
from askway.runs._town_views import LiveScene
from askway.scenes import Camera, Scene

_IMAGE_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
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


def render_view(
    scene: Scene | PathLike,
    *,
    to: PathLike | None = None,
    show: Output = "rgb",
    at: Sequence[float] | None = None,
    heading_rad: float | None = None,
    pitch_rad: float | None = None,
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
        pitch_rad: Above the horizon. By default, -10 degrees, and 5 in a town.
        fov_rad: The angle across the width.
        size: Width and height in pixels.
    """
    _check(to, show, size, at, heading_rad)
    if not 0 < fov_rad < math.pi:
        raise InputError(f"The field of view must be between 0 and 180 degrees, not {math.degrees(fov_rad):g}.")
    if not abs(pitch_rad or 0) <= math.pi / 2:
        raise InputError(f"The pitch must be from -90 to 90 degrees, not {math.degrees(pitch_rad or 0):g}.")
    opened = _opened(scene, renderer)
    drawing = _prepared(opened, renderer)
    eye = _eye(_scouting(drawing, opened, renderer, at), scene, opened, at, heading_rad, all_round=False)
    if pitch_rad is None:
        pitch_rad = math.radians(5 if isinstance(opened, LiveScene) else -10)
    cameras = [Camera(eye, pitch_rad, fov_rad, *size)]
    if show == "rgb":
        values = np.asarray(pictures.smooth_views(drawing, cameras)[0])
    else:
        values = getattr(drawing.render(cameras, [show]), show)[0]
    return _finish(values, show, eye, opened, to)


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
    opened = _opened(scene, renderer)
    drawing = _prepared(opened, renderer)
    eye = _eye(_scouting(drawing, opened, renderer, at), scene, opened, at, heading_rad, all_round=True)
    if show == "rgb" and width <= _MAX_SMOOTHED_PANORAMA and width % 2 == 0:
        values = np.asarray(Image.fromarray(pictures.panorama(drawing, eye, 2 * width)).reduce(2))
    else:
        values = pictures.panorama(drawing, eye, width, show)
    return _finish(values, show, eye, opened, to)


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


def _opened(scene: Scene | PathLike, backend: Backend) -> Scene:
    if backend not in get_args(Backend):
        raise InputError(f"There is no renderer {backend!r}. Choose cpu or gpu.")
    return scene if isinstance(scene, Scene) else open_scene(scene)


def _prepared(scene: Scene, backend: Backend) -> Renderer:
    return scene.staged(backend) if isinstance(scene, LiveScene) else make_renderer(scene, backend)


def _scouting(drawing: Renderer, scene: Scene, backend: Backend, at: Sequence[float] | None) -> Renderer:
    """The CPU searches for a spot whichever renderer draws, so that both give the same picture."""
    return _prepared(scene, "cpu") if at is None and backend != "cpu" else drawing


def _eye(
    renderer: Renderer,
    source: Scene | PathLike,
    scene: Scene,
    at: Sequence[float] | None,
    heading_rad: float | None,
    *,
    all_round: bool,
) -> Pose:
    if at is None:
        try:
            if isinstance(scene, LiveScene) and scene.vantages:
                best = pictures.liveliest_vantage(renderer, scene.vantages)
            else:
                best = pictures.best_vantage(renderer, all_round=all_round, eyes=_viewpoints(source))
        except InputError as error:
            raise InputError(f"{str(error).rstrip('.')}. Or say where the eye is, with --at X,Y,Z.") from None
        return Pose(best.x, best.y, best.z, best.heading if heading_rad is None else heading_rad)
    x, y, z = map(float, at)
    return Pose(x, y, z, pictures.best_heading(renderer, (x, y, z)) if heading_rad is None else heading_rad)


def _viewpoints(source: Scene | PathLike) -> list[list[float]]:
    """A generated house knows where one can stand, which saves working out its walkable space."""
    if not (house := HOUSE_NAME.fullmatch(str(source))):
        return []
    from askway.worlds.houses import generate_house, house_site

    eyes: list[list[float]] = house_site(generate_house(int(house[1]))).graph.positions.round(2).tolist()
    return eyes


def _finish(values: NDArray[Any], show: Output, eye: Pose, scene: Scene, to: PathLike | None) -> Picture:
    if show == "rgb" and isinstance(scene, LiveScene):
        values = scene.weathered(values)
    image = pictures.paint(values, show, scene)
    if to is not None:
        file = Path(to).expanduser()
        with replacing(file) as stream:
            if file.suffix.lower() == ".npy":
                np.save(stream, values, allow_pickle=False)
            else:
                image.save(stream, _IMAGE_FORMATS[file.suffix.lower()], quality=90)
    return Picture(image, values, eye, scene)
