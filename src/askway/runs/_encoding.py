"""Encoding the 36 views of every skybox under a data folder, for `--sight features`."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from rich.console import Console
from rich.progress import track

from askway.core import InputError, load_plugin
from askway.formats import SKYBOX_FOLDER, VIEW_CAMERAS, FeatureWriter
from askway.runs._cast import Plugin, as_text, describe_error, search_current_directory
from askway.runs._folder import PathLike
from askway.worlds import Matterport

_Encoder = Callable[[Sequence[NDArray[np.uint8]]], ArrayLike]


def encode_features(
    data: PathLike, *, to: PathLike, encoder: Plugin | None = None, scans: Sequence[str] = (), device: str = "auto"
) -> Path:
    """Write an HDF5 file of features, laid out as DUET's and HAMT's are. The same call resumes, or adds houses.

    Args:
        data: The folder under which the skyboxes and connectivity files lie.
        encoder: A SigLIP model's name or folder, or a class (also as `package.module:Class`) whose instances turn a
            list of RGB arrays into a row of numbers for each. By default, the `Perceiver`'s SigLIP.
        scans: The houses to encode. By default, all that have skyboxes.
        device: Where SigLIP runs: `auto`, or a PyTorch device such as `cpu` or `cuda:1`.
    """
    file, houses = Path(to).expanduser(), Matterport(Path(data).expanduser())
    if file.suffix.lower() not in (".hdf5", ".h5"):
        raise InputError(f"Features are written as HDF5. End the name of {file} with .hdf5 or .h5.")
    if not (scans := scans or houses.photographed_scans()):
        raise InputError(
            f"There is no SCAN/{SKYBOX_FOLDER}/ under {data}. Unzip Matterport3D's {SKYBOX_FOLDER}.zip files there, "
            f"or draw a scene: askway render skyboxes house-7 --to {data}"
        )
    name, encode = _open_encoder(encoder, device)
    console = Console(stderr=True)
    places = {f"{scan}_{viewpoint}": (scan, viewpoint) for scan in scans for viewpoint in houses.layout(scan).names}
    with FeatureWriter(file, name) as writer:
        # Every image is checked before hours are spent on the first.
        sources = {
            key: hashlib.sha256(f"{name} {houses.skyboxes(scan).digest(viewpoint)}".encode()).hexdigest()[:32]
            for key, (scan, viewpoint) in track(places.items(), f"Checking {len(places):,} skyboxes", console=console)
        }
        pending = [key for key, source in sources.items() if not writer.has(key, source)]
        for key in track(pending, f"Encoding {len(pending):,} of them", console=console) if pending else ():
            scan, viewpoint = places[key]
            images = houses.skyboxes(scan).read(viewpoint).views(VIEW_CAMERAS)
            writer.add(key, sources[key], _blaming(name, lambda: np.asarray(encode(images), np.float32)))  # noqa: B023
        writer.finish(sources)
    return file


def _open_encoder(encoder: Plugin | None, device: str) -> tuple[str, _Encoder]:
    from askway.perception import Perceiver, SiglipEncoder

    name = as_text(encoder or Perceiver.classifier)
    if not isinstance(encoder, type) and (":" not in name or Path(name).is_dir()):
        return name, SiglipEncoder(name, device)
    search_current_directory(name)
    return name, _blaming(name, encoder if isinstance(encoder, type) else load_plugin("encoder", name, {}))


def _blaming(name: str, work: Callable[[], Any]) -> Any:
    try:
        return work()
    except InputError:
        raise
    except Exception as error:
        raise InputError(f"The encoder {name} failed: {describe_error(error)}. See docs/data.md.") from error
