"""What the readers of mesh files share: side files, textures, and checked triangles."""

import io
import math
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway.core import InputError
from askway.geometry import Floats
from askway.scenes import Material, Mesh, Model

Fetch = Callable[[str], bytes]
"""Gives the file at a path relative to the mesh's own, and raises `KeyError` or `OSError` where there is none."""

MAX_TRIANGLES = 20_000_000
MAX_INSTANCES = 100_000
_MAX_IMAGE_PIXELS = 8192 * 8192
_TEXEL_BUDGET = 1 << 28
_LONGEST_SIDE = 4096
_FARTHEST = 1e9
_IMAGE_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TGA", "TIFF", "GIF")
_KTX = b"\xabKTX"
_BASIS = b"sB"

CLEAR = Material(texture=np.zeros((1, 1, 4), np.uint8))
"""For glass: solid, but not drawn."""


class Placed(NamedTuple):
    """A model in a file's own frame, with the class that its name suggests."""

    model: Model
    transform: Floats
    name: str


@dataclass
class Source:
    """One mesh file being read.

    Attributes:
        name: What to call it in messages.
        textures: Whether to read them.
        unlit: Whether every material ignores light.
        triangles: How many have been read.
        degenerate: How many of those were dropped for having no area.
        undefined: The materials that it uses but never describes.
    """

    name: str
    fetch: Fetch
    textures: bool = True
    unlit: bool = False
    triangles: int = 0
    degenerate: int = 0
    undefined: list[str] = field(default_factory=list)
    _images: dict[object, NDArray[np.uint8]] = field(default_factory=dict)

    def side_file(self, path: str, role: str) -> bytes:
        if re.match(r"[a-zA-Z][\w+.-]+://", path):
            raise InputError(
                f"{self.name} wants its {role} from {path!r}, but nothing is fetched. "
                "Save it in the scene's folder and name it by a relative path."
            )
        try:
            return self.fetch(path.replace("\\", "/"))
        except (KeyError, OSError):
            raise InputError(
                f"{self.name} needs the {role} {path!r}, which is missing. Put it in the scene's folder, "
                "as nothing outside that is read."
            ) from None

    def image(self, name: str, content: Callable[[], bytes], among: int) -> NDArray[np.uint8]:
        """A texture as RGB or RGBA, shrunk if need be so that `among` such would fit in memory together."""
        if name not in self._images:
            side = min(_LONGEST_SIDE, 1 << int(math.log2(max(_TEXEL_BUDGET / max(among, 1), 1)) / 2))
            self._images[name] = self._decode(name, content(), side)
        return self._images[name]

    def _decode(self, name: str, content: bytes, side: int) -> NDArray[np.uint8]:
        if content.startswith((_KTX, _BASIS)):
            raise compressed(self.name, "Basis textures")
        try:
            with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
                image: Image.Image = Image.open(io.BytesIO(content), formats=_IMAGE_FORMATS)
            if image.width * image.height > _MAX_IMAGE_PIXELS:
                raise Image.DecompressionBombError
            if image.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip.
                image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
            image.thumbnail((side, side))
        except Image.DecompressionBombError:
            raise InputError(f"{self.name}: the texture {name!r} is over 8192 by 8192 pixels. Shrink it.") from None
        except (OSError, ValueError, SyntaxError):
            raise InputError(f"{self.name}: the texture {name!r} is damaged or no image. Save it as PNG.") from None
        return np.asarray(image)

    def mesh(
        self,
        part: str,
        vertices: Any,
        faces: Any,
        material: Material,
        *,
        normals: Any = None,
        uvs: Any = None,
        colours: Any = None,
    ) -> Mesh:
        """Checked triangles, without those that have no area."""
        where = f"{self.name}: {part}" if part else self.name
        points, triangles = np.asarray(vertices, dtype=float), np.asarray(faces, dtype=np.int64)
        self.triangles += len(triangles)
        check_count(self.name, self.triangles)
        if triangles.size and not 0 <= triangles.min() <= triangles.max() < len(points):
            raise InputError(f"{where} is corrupt: a face names a vertex that is not there. Export it again.")
        if not (sound := (np.abs(points) < _FARTHEST).all(axis=1)).all():
            raise InputError(
                f"{where} has NaN, infinite or absurd coordinates at {len(sound) - sound.sum():,} of its vertices, "
                f"first at number {np.argmin(sound)}. Repair it in a mesh editor."
            )
        corner = points[triangles[:, 0]]
        has_area = np.cross(points[triangles[:, 1]] - corner, points[triangles[:, 2]] - corner).any(axis=1)
        self.degenerate += len(triangles) - int(has_area.sum())
        if material is CLEAR:
            uvs = np.zeros((len(points), 2))
        elif uvs is None and material.texture is not None:
            red, green, blue = material.texture[..., :3].mean(axis=(0, 1)) / 255 * material.colour
            material = Material((red, green, blue), unlit=material.unlit)
        return Mesh(
            points,
            triangles[has_area],
            material,
            normals=_unit(normals),
            uvs=None if material.texture is None else np.nan_to_num(uvs, posinf=0, neginf=0),
            colours=None if colours is None else np.nan_to_num(colours[:, :3]).clip(0, 1),
        )


def _unit(normals: Any) -> Floats | None:
    """Normals of length one, or None, for flat shading, if any of them has no direction."""
    if normals is None:
        return None
    lengths = np.linalg.norm(np.asarray(normals, dtype=float), axis=1, keepdims=True)
    return normals / lengths if ((lengths > 0) & np.isfinite(lengths)).all() else None


def fractions(values: Any) -> Floats:
    """Whole numbers as shares of their type's greatest, and other numbers as they are."""
    array = np.asarray(values)
    shares: Floats = array / (np.iinfo(array.dtype).max if array.dtype.kind in "iu" else 1.0)
    return shares


def check_count(name: str, triangles: int, instances: int = 0) -> None:
    if triangles > MAX_TRIANGLES or instances > MAX_INSTANCES:
        raise InputError(
            f"{name} is too large: the limits are {MAX_TRIANGLES:,} triangles, with every instance counted, and "
            f"{MAX_INSTANCES:,} instances. Simplify it in a mesh editor."
        )


def compressed(name: str, how: str) -> InputError:
    return InputError(
        f"{name} is compressed with {how}, which Askway cannot unpack. Use the uncompressed file if its makers offer "
        "one, or export it again without compression."
    )
