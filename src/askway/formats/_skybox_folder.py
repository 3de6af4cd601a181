"""A house's `matterport_skybox_images` folder, with the poses that its connectivity file gives the images."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import numpy as np
from PIL import Image, UnidentifiedImageError
from pydantic import Field, TypeAdapter

from askway.core import InputError
from askway.formats._folder import DataFile, DataFolder
from askway.formats._json import Many, Record, conform, read_bytes
from askway.formats._skybox import FACE_AXES, Skybox
from askway.geometry import Floats

SKYBOX_FOLDER = "matterport_skybox_images"
MAX_FACE_PX = 2048
_USUAL_HEIGHT_M = 1.5
_END_OF_JPEG = b"\xff\xd9"


class _Viewpoint(Record):
    image_id: str
    pose: Annotated[Many[float], Field(min_length=16, max_length=16)]
    included: bool
    height: float | None = None


_VIEWPOINTS = TypeAdapter(Many[_Viewpoint])


def skybox_files(folder: Path, viewpoint: str, *, merged: bool) -> list[Path]:
    """Matterport3DSimulator's one strip of six faces, or Matterport's six files."""
    endings = ["_small"] if merged else [f"{face}_sami" for face in range(len(FACE_AXES))]
    return [folder / f"{viewpoint}_skybox{ending}.jpg" for ending in endings]


def scans_with_skyboxes(data: DataFolder) -> list[str]:
    return sorted({folder.parent.name for folder in data.folders_named(SKYBOX_FOLDER)})


class SkyboxFolder:
    """The skyboxes of one house. The merged image is read where there is one, as the simulator does."""

    def __init__(self, data: DataFolder, scan: str, connectivity: DataFile) -> None:
        found = [folder for folder in data.folders_named(SKYBOX_FOLDER) if folder.parent.name.lower() == scan.lower()]
        if not found:
            raise InputError(
                f"There is no {scan}/{SKYBOX_FOLDER}/ under {data.root}. Unzip Matterport3D's {SKYBOX_FOLDER}.zip "
                "for this house, or draw a scene with `askway render skyboxes` (see docs/data.md)."
            )
        if len(found) > 1:
            raise InputError(f"Both {found[0]} and {found[1]} hold skyboxes of {scan}. Remove one, or narrow --data.")
        self._folder, self._connectivity = found[0], connectivity
        viewpoints = conform(_VIEWPOINTS, connectivity.json(), connectivity, "a connectivity file")
        self._viewpoints = {each.image_id: each for each in viewpoints if each.included}

    def height_m(self, viewpoint: str) -> float:
        """How far the camera stood above the floor."""
        return self._viewpoints[viewpoint].height or _USUAL_HEIGHT_M

    def read(self, viewpoint: str) -> Skybox:
        faces = []
        for file, _, image in self._images(viewpoint):
            with _decoding(file):
                strip, side = image.convert("RGB"), image.height
            faces += [strip.crop((left, 0, left + side, side)) for left in range(0, strip.width, side)]
        return Skybox(faces, self._rotation(viewpoint))

    def digest(self, viewpoint: str) -> str:
        """A hash of all that decides the viewpoint's views. It checks the files as far as it can without decoding."""
        digest = hashlib.sha256(self._rotation(viewpoint).tobytes())
        for _, content, _ in self._images(viewpoint):
            digest.update(content)
        return digest.hexdigest()

    def _rotation(self, viewpoint: str) -> Floats:
        rotation = np.reshape(self._viewpoints[viewpoint].pose, (4, 4))[:3, :3]
        if not np.allclose(rotation @ rotation.T, np.eye(3), atol=0.01) or np.linalg.det(rotation) < 0:
            raise InputError(
                f"{self._connectivity}: the pose of {viewpoint} holds no rotation, so its skybox cannot be turned. "
                "Use Matterport3DSimulator's file."
            )
        return rotation

    def _images(self, viewpoint: str) -> Iterator[tuple[Path, bytes, Image.Image]]:
        strip, apart = (skybox_files(self._folder, viewpoint, merged=merged) for merged in (True, False))
        files, side = strip if strip[0].is_file() else apart, 0
        for file in files:
            if not file.is_file():
                raise InputError(f"There is no {file}, nor {strip[0].name} beside it. Unzip the house's images again.")
            content = read_bytes(file)
            with _decoding(file):
                image = Image.open(io.BytesIO(content), formats=("JPEG", "PNG"))
            side = side or image.height
            if image.size != (side * len(FACE_AXES) // len(files), side) or side > MAX_FACE_PX:
                raise InputError(
                    f"{file} is {image.width} by {image.height} pixels. A skybox needs six square faces of one size, "
                    f"at most {MAX_FACE_PX} pixels, in a file each or side by side in _skybox_small.jpg."
                )
            # The marker cannot occur within a scan's data, but can in a thumbnail before it.
            if image.format == "JPEG" and content.rfind(_END_OF_JPEG) < content.rfind(b"\xff\xda"):
                raise InputError(f"{file} is cut off. Unzip the house's images again.")
            yield file, content, image


@contextmanager
def _decoding(file: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        reason = "it is no JPEG or PNG" if isinstance(error, UnidentifiedImageError) else error
        raise InputError(f"Cannot read the image {file}: {reason}. Unzip the house's images again.") from None
