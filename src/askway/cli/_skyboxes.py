"""The commands that make skyboxes, and features of them."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import askway
from askway.cli._output import say, working
from askway.cli._render import Furniture, Gpu, Scale, Up


def skyboxes(
    scene: Annotated[str, Argument(metavar="SCENE", help="A generated house-7, or a mesh (.glb .gltf .obj .ply).")],
    to: Annotated[Path, Option(metavar="DIR", help="The data folder to which the house is added.")],
    side: Annotated[int, Option(metavar="PIXELS", help="The side of each face.")] = 512,
    six_files: Annotated[bool, Option("--six-files", help="A file for each face, as Matterport3D has.")] = False,
    up: Up = None,
    scale: Scale = 1.0,
    furniture: Furniture = None,
    gpu: Gpu = False,
) -> None:
    """Write a scene as a Matterport3D house: its graph, and a skybox at each viewpoint."""
    opening: dict[str, Any] = {"up": up and up.lower(), "scale": scale, "furniture": furniture}
    with working():
        folder = askway.render_skyboxes(
            scene, to=to, side_px=side, merged=not six_files, renderer="gpu" if gpu else "cpu", **opening
        )
    say(f"Wrote {folder}, and the graph in {to / 'connectivity'}")


def features(
    data: Annotated[Path, Option(metavar="DIR", help="The folder under which the skyboxes and graphs lie.")],
    to: Annotated[Path, Option(metavar="FILE", help="The .hdf5 file to write or add to.")],
    encoder: Annotated[
        str | None, Option(metavar="NAME", help="A SigLIP model or package.module:Class. By default, SigLIP base.")
    ] = None,
    scans: Annotated[
        list[str] | None, Option("--scan", metavar="NAME", help="Only this house. May be repeated.")
    ] = None,
    device: Annotated[str, Option(metavar="NAME", help="Where SigLIP runs: auto, cpu, cuda or mps.")] = "auto",
) -> None:
    """Encode the 36 views of each skybox, for --sight features. The same command resumes."""
    with working():
        file = askway.encode_features(data, to=to, encoder=encoder, scans=scans or (), device=device)
    say(f"Wrote {file}. To use it: --sight features --set features={file}")
