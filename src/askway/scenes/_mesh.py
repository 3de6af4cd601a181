"""Triangles and what they look like."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.geometry import Floats
from askway.scenes._light import Colour


@dataclass(frozen=True, eq=False)
class Material:
    """A surface's colour is `colour`, times its texture, times its vertices' colours, times the light on it.

    Attributes:
        texture: Rows of RGB or RGBA bytes, the top row first. It repeats. Alpha below 128 is a hole.
        unlit: Whether it ignores light, as lampshades do, and scans, whose photos are lit already.
    """

    colour: Colour = (1.0, 1.0, 1.0)
    texture: NDArray[np.uint8] | None = field(default=None, repr=False)
    unlit: bool = False

    def __post_init__(self) -> None:
        image = self.texture
        if image is not None and not (image.dtype == np.uint8 and image.size and image.shape[2:] in ((3,), (4,))):
            raise ValueError(f"a texture must be rows of RGB or RGBA bytes, not {image.dtype} of shape {image.shape}")


class Mesh:
    """Triangles of one material, in metres with z up.

    Args:
        vertices: A row of x, y, z for each.
        triangles: A row of three vertex numbers for each, anticlockwise as seen from the front.
        normals: One for each vertex, for smooth shading. Without them, triangles are flat.
        uvs: A place in the texture for each vertex. (0, 0) is its top left corner and (1, 1) its bottom right.
        colours: Red, green and blue from 0 to 1 for each vertex.
        one_sided: Whether it is invisible from behind. Closed shapes draw faster so.
    """

    def __init__(
        self,
        vertices: ArrayLike,
        triangles: ArrayLike,
        material: Material | None = None,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colours: ArrayLike | None = None,
        one_sided: bool = False,
    ) -> None:
        self.vertices = _rows(vertices, "vertices", 3)
        self.triangles: NDArray[np.int32] = np.asarray(triangles, dtype=np.int32).reshape(-1, 3)
        if self.triangles.size and not 0 <= self.triangles.min() <= self.triangles.max() < len(self.vertices):
            raise ValueError(f"a triangle names a vertex that is not among the mesh's {len(self.vertices)}")
        self.material, self.one_sided = material or Material(), one_sided
        self.normals = None if normals is None else _rows(normals, "normals", 3, len(self.vertices))
        self.uvs = None if uvs is None else _rows(uvs, "uvs", 2, len(self.vertices))
        self.colours = None if colours is None else _rows(colours, "colours", 3, len(self.vertices))


def _rows(values: ArrayLike, name: str, width: int, count: int | None = None) -> NDArray[np.float32]:
    rows = np.asarray(values, dtype=np.float32)
    if rows.ndim != 2 or rows.shape[1] != width or count not in (None, len(rows)):
        raise ValueError(f"a mesh's {name} need {width} numbers for each vertex, but have shape {rows.shape}")
    if not np.isfinite(rows).all():
        raise ValueError(f"a mesh's {name} include NaN or infinity")
    return rows


@dataclass(frozen=True, eq=False)
class Model:
    """The meshes of one thing. Instances that share a Model object share its memory in a renderer."""

    meshes: tuple[Mesh, ...]

    @property
    def corners(self) -> NDArray[np.float32]:
        """The three corners of each triangle."""
        return np.concatenate([np.empty((0, 3, 3), np.float32), *(m.vertices[m.triangles] for m in self.meshes)])

    @cached_property
    def bounds(self) -> Floats:
        """The least and the greatest x, y and z of its vertices."""
        filled = [mesh.vertices for mesh in self.meshes if len(mesh.vertices)] or [np.zeros((1, 3), np.float32)]
        points = np.concatenate(filled)
        return np.array([points.min(axis=0), points.max(axis=0)], dtype=float)

    @property
    def triangle_count(self) -> int:
        return sum(len(mesh.triangles) for mesh in self.meshes)
