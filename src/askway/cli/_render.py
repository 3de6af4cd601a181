"""The commands that draw."""

import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

import askway
from askway.cli._output import say, working
from askway.cli._town import town_from

if TYPE_CHECKING:
    from askway.scenes import Camera, Scene

render = typer.Typer(
    help="Draw views and panoramas of scenes, and maps and videos of episodes.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Source = Annotated[
    str, Argument(metavar="[SCENE]", help="A generated house-7 or town-7, a mesh (.glb .gltf .obj .ply), or a run.")
]
Image = Annotated[
    Path, Option(metavar="FILE", help="A .png, .jpg or .webp to look at, or a .npy with the exact metres or ids.")
]
Show = Annotated[str, Option(metavar="KIND", help="rgb, depth, instances, classes or normals.")]
At = Annotated[str | None, Option(metavar="X,Y,Z", help="The eye, in metres with z up. By default, a good spot.")]
Heading = Annotated[float | None, Option(metavar="DEG", help="Clockwise from +y. By default, the fullest view.")]
Up = Annotated[str | None, Option(metavar="y|z", help="A mesh's up axis. OBJ and PLY need it.")]
Scale = Annotated[float, Option(metavar="M", help="Metres in each of a mesh's units.")]
Furniture = Annotated[Path | None, Option(metavar="PATH", help="Sweet Home 3D libraries, to furnish a house.")]
Hour = Annotated[float | None, Option(metavar="H", help="A town's time of day, from 0 to 24. By default, 12.5.")]
Weather = Annotated[str | None, Option(metavar="KIND", help="A town's weather: clear, rain or fog.")]
TownPairs = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="A town's people, cars, layout or town_size.")
]
Gpu = Annotated[bool, Option("--gpu", help="Use the GPU renderer.")]
Run = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]
EpisodeId = Annotated[str | None, Option(metavar="ID", help="An episode of the run. By default, the first.")]
StepNumber = Annotated[
    int | None, Option(metavar="N", help="Look from this step of it; -1 is the last. By default, 0.")
]
Episodes = Annotated[Path | None, Option(metavar="FILE", help="The run's episode file, if it has moved.")]
Data = Annotated[Path | None, Option(metavar="DIR", help="The run's data folder, if it has moved.")]
Repeat = Annotated[int | None, Option(metavar="K", help="Which repeat. By default, the first.")]


@render.command()
def view(
    scene: Source = "house-0",
    to: Image = Path("view.png"),
    show: Show = "rgb",
    at: At = None,
    heading: Heading = None,
    pitch: Annotated[
        float | None, Option(metavar="DEG", help="Above the horizon: -10, 5 in a town, or the agent's.")
    ] = None,
    fov: Annotated[float | None, Option(metavar="DEG", help="Across the width: 90, or as the agent's.")] = None,
    size: Annotated[str, Option(metavar="WxH", help="In pixels.")] = "1200x800",
    up: Up = None,
    scale: Scale = 1.0,
    furniture: Furniture = None,
    hour: Hour = None,
    weather: Weather = None,
    pairs: TownPairs = None,
    episode: EpisodeId = None,
    step: StepNumber = None,
    seed: Repeat = None,
    episodes: Episodes = None,
    data: Data = None,
    gpu: Gpu = False,
) -> None:
    """Draw one view of a generated house or town, a mesh or a step of a run."""
    with working():
        options = _options(to, show, at, heading, gpu)
        width, height = _numbers(size.lower(), "x", int, "--size", "1200x800")
        moment = {"episode": episode, "step": step, "seed": seed, "episodes": episodes, "data": data}
        opened, camera = _open(scene, up, scale, furniture, moment, town_from(scene, hour, weather, pairs))
        usual: dict[str, Any] = {"pitch_rad": camera.pitch_rad, "fov_rad": camera.fov_rad} if camera else {}
        options |= {key: math.radians(deg) for key, deg in (("pitch_rad", pitch), ("fov_rad", fov)) if deg is not None}
        picture = askway.render_view(opened, size=(width, height), **_eye(camera) | usual | options)
    _describe(picture, to, show)


@render.command()
def panorama(
    scene: Source = "house-0",
    to: Image = Path("panorama.png"),
    show: Show = "rgb",
    at: At = None,
    heading: Heading = None,
    width: Annotated[int, Option(metavar="PIXELS", help="The height is half of it.")] = 2048,
    up: Up = None,
    scale: Scale = 1.0,
    furniture: Furniture = None,
    hour: Hour = None,
    weather: Weather = None,
    pairs: TownPairs = None,
    episode: EpisodeId = None,
    step: StepNumber = None,
    seed: Repeat = None,
    episodes: Episodes = None,
    data: Data = None,
    gpu: Gpu = False,
) -> None:
    """Draw an equirectangular panorama of the same."""
    with working():
        options = _options(to, show, at, heading, gpu)
        moment = {"episode": episode, "step": step, "seed": seed, "episodes": episodes, "data": data}
        opened, camera = _open(scene, up, scale, furniture, moment, town_from(scene, hour, weather, pairs))
        picture = askway.render_panorama(opened, width=width, **_eye(camera) | options)
    _describe(picture, to, show)


@render.command("map")
def top_down(
    run: Run,
    episode: EpisodeId = None,
    to: Annotated[Path, Option(metavar="FILE", help="A .svg or .png.")] = Path("map.svg"),
    seed: Repeat = None,
) -> None:
    """Draw an episode's top-down map."""
    with working():
        file = askway.render_map(run, episode=episode, to=to, seed=seed)
    say(f"Wrote {file}")


@render.command()
def video(
    run: Run,
    episode: EpisodeId = None,
    to: Annotated[Path, Option(metavar="FILE", help="A .webp, .gif or .mp4.")] = Path("video.webp"),
    seed: Repeat = None,
    episodes: Episodes = None,
    data: Data = None,
) -> None:
    """Film an episode: the agent's view beside its map, with captions."""
    with working():
        file = askway.render_video(run, episode=episode, to=to, seed=seed, episodes=episodes, data=data)
    say(f"Wrote {file}")


def _open(
    source: str, up: Any, scale: float, furniture: Path | None, moment: dict[str, Any], town: dict[str, Any]
) -> tuple["Scene | str", "Camera | None"]:
    """The scene and, for a run, the agent's camera."""
    given = {name: value for name, value in moment.items() if value is not None}
    plain = not (up or scale != 1 or furniture)
    if town and plain and not given:
        from askway.runs import open_town

        return open_town(**town), None
    if not (given or Path(source, "run.json").is_file()):
        return source if plain else askway.open_scene(
            source, up=up and up.lower(), scale=scale, furniture=furniture
        ), None
    if not plain:
        raise askway.InputError("A run has its own scenes. Leave out --up, --scale and --furniture.")
    return askway.open_step(source, **given)


def _eye(camera: "Camera | None") -> dict[str, Any]:
    return {"at": camera.pose.position.tolist(), "heading_rad": camera.pose.heading} if camera else {}


def _options(to: Path, show: str, at: str | None, heading: float | None, gpu: bool) -> dict[str, Any]:
    """Those that the user has given."""
    options = {
        "to": to,
        "show": show.lower(),
        "at": None if at is None else _numbers(at, ",", float, "--at", "2.5,4,1.4"),
        "heading_rad": None if heading is None else math.radians(heading),
        "renderer": "gpu" if gpu else "cpu",
    }
    return {name: value for name, value in options.items() if value is not None}


def _numbers(text: str, separator: str, kind: type[Any], flag: str, example: str) -> list[Any]:
    mistake = askway.InputError(f"Cannot read {flag} {text}. Write it as in {flag} {example}.")
    if text.count(separator) != example.count(separator):
        raise mistake
    try:
        return [kind(part) for part in text.split(separator)]
    except ValueError:
        raise mistake from None


def _describe(picture: "askway.Picture", file: Path, show: str) -> None:
    eye, scene = picture.eye, picture.scene
    say(f"Wrote {file}, from --at {eye.x:g},{eye.y:g},{eye.z:g} --heading {round(math.degrees(eye.heading), 6):zg}")
    if show.lower() == "classes" and file.suffix.lower() == ".npy":
        named = (f"{number} {name or '(unnamed)'}" for number, name in enumerate(scene.classes))
        say(f"Classes: -1 sky, {', '.join(named)}")
    for licence in sorted({credit.licence for credit in scene.credits}):
        creators = sorted({credit.creator for credit in scene.credits if credit.licence == licence})
        say(f"Models by {'; '.join(creators)}: {licence}")
