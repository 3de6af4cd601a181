"""The commands that draw."""

import math
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

import askway
from askway.cli._output import say, working

render = typer.Typer(
    help="Draw views and panoramas of scenes, and maps and videos of episodes.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

Source = Annotated[
    str, Argument(metavar="[SCENE]", help="A mesh (.glb, .gltf, .obj, .ply), or a generated house such as house-7.")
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
Gpu = Annotated[bool, Option("--gpu", help="Use the GPU renderer.")]
Run = Annotated[Path, Argument(metavar="RUN", help="A run folder.")]
EpisodeId = Annotated[str, Option(metavar="ID", help="The episode's id, as the report lists it.")]
Repeat = Annotated[int | None, Option(metavar="K", help="Which repeat. By default, the first.")]


@render.command()
def view(
    scene: Source = "house-0",
    to: Image = Path("view.png"),
    show: Show = "rgb",
    at: At = None,
    heading: Heading = None,
    pitch: Annotated[float, Option(metavar="DEG", help="Above the horizon.")] = -10,
    fov: Annotated[float, Option(metavar="DEG", help="The angle across the width.")] = 90,
    size: Annotated[str, Option(metavar="WxH", help="In pixels.")] = "1200x800",
    up: Up = None,
    scale: Scale = 1.0,
    furniture: Furniture = None,
    gpu: Gpu = False,
) -> None:
    """Draw one view of a generated house or a mesh."""
    with working():
        options = _options(to, show, at, heading, gpu)
        width, height = _numbers(size.lower(), "x", int, "--size", "1200x800")
        picture = askway.render_view(
            _open(scene, up, scale, furniture),
            pitch_rad=math.radians(pitch),
            fov_rad=math.radians(fov),
            size=(width, height),
            **options,
        )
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
    gpu: Gpu = False,
) -> None:
    """Draw an equirectangular panorama of a generated house or a mesh."""
    with working():
        options = _options(to, show, at, heading, gpu)
        picture = askway.render_panorama(_open(scene, up, scale, furniture), width=width, **options)
    _describe(picture, to, show)


@render.command("map")
def top_down(
    run: Run,
    episode: EpisodeId,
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
    episode: EpisodeId,
    to: Annotated[Path, Option(metavar="FILE", help="A .webp, .gif or .mp4.")] = Path("video.webp"),
    seed: Repeat = None,
    episodes: Annotated[Path | None, Option(metavar="FILE", help="The run's episode file, if it has moved.")] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="The run's data folder, if it has moved.")] = None,
) -> None:
    """Film an episode: the agent's view beside its map, with captions."""
    with working():
        file = askway.render_video(run, episode=episode, to=to, seed=seed, episodes=episodes, data=data)
    say(f"Wrote {file}")


def _open(scene: str, up: Any, scale: float, furniture: Path | None) -> Any:
    return askway.open_scene(scene, up=up and up.lower(), scale=scale, furniture=furniture)


def _options(to: Path, show: str, at: str | None, heading: float | None, gpu: bool) -> dict[str, Any]:
    return {
        "to": to,
        "show": show.lower(),
        "at": None if at is None else _numbers(at, ",", float, "--at", "2.5,4,1.4"),
        "heading_rad": None if heading is None else math.radians(heading),
        "renderer": "gpu" if gpu else "cpu",
    }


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
    if makers := sorted({f"{credit.creator} ({credit.licence})" for credit in scene.credits}):
        say(f"Models by {'; '.join(makers)}")
