"""Opening what is to be drawn: a generated house or town, a user's mesh or a moment of a saved run."""

import re
from functools import cache, partial
from pathlib import Path
from typing import Literal

from askway.core import InputError
from askway.render import Backend, Renderer
from askway.runs._figure import find_record
from askway.runs._folder import PathLike, RunFolder
from askway.runs._records import TOWN_NAME
from askway.runs._replay import scenery_of
from askway.runs._town_views import LiveScene, open_town
from askway.scenes import Camera, Scene

HOUSE_NAME = re.compile(r"house-([0-9]{1,20})", re.IGNORECASE)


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
    scene, visit = scenery.renderer.scene, step % len(path)
    if not scenery.moments(record.trajectory):
        return scene, scenery.camera(path[visit])

    @cache
    def staged(backend: Backend) -> Renderer:
        chosen = scenery if backend == "cpu" else scenery_of(folder, record, episodes, data, backend)
        assert chosen is not None
        chosen.stage(record.trajectory, visit)
        return chosen.renderer

    weather, weathered = staged("cpu").weather, partial(scenery.weathered, visit=visit)
    live = LiveScene(scene.instances, weather, scene.credits, staged=staged, weathered=weathered)
    return live, scenery.camera(path[visit])


def open_scene(
    source: PathLike, *, up: Literal["y", "z"] | None = None, scale: float = 1.0, furniture: PathLike | None = None
) -> Scene:
    """A generated house or town, named as in reports (`house-7`, `town-7`), or a mesh file.

    Args:
        up: A mesh's up axis. OBJ and PLY must be told.
        scale: Metres for each of a mesh's units.
        furniture: Sweet Home 3D's libraries, whose models then furnish a house.
    """
    if town := TOWN_NAME.fullmatch(str(source)):
        if up is not None or scale != 1 or furniture is not None:
            raise InputError(f"--up, --scale and --furniture are not for a town such as {source}. Leave them out.")
        return open_town(int(town[1]))
    if house := HOUSE_NAME.fullmatch(str(source)):
        from askway.worlds.houses import FurnitureLibrary, generate_house, house_scene

        if up is not None or scale != 1:
            raise InputError(f"--up and --scale are for mesh files, and {source} is generated. Leave them out.")
        library = None if furniture is None else FurnitureLibrary(Path(furniture).expanduser())
        return house_scene(generate_house(int(house[1])), library=library)
    from askway.formats import read_scene

    if not (file := Path(source).expanduser()).is_file():
        raise InputError(f"{source} is not a file. Name a mesh, a run, or a generated house-7 or town-7.")
    if furniture is not None:
        raise InputError(f"--furniture is for generated houses, and {source} is a mesh. Leave it out.")
    return read_scene(file, up=up, scale=scale)
