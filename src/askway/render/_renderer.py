"""What every renderer takes and gives."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from askway.geometry import Floats
from askway.scenes import Camera, Scene, Weather

Output = Literal["rgb", "depth", "instances", "classes", "normals"]


@dataclass(frozen=True, slots=True, eq=False)
class Images:
    """One image for each camera, the top row first. What was not asked for is None.

    Attributes:
        rgb: Red, green and blue bytes.
        depth: Metres along the camera's axis, and infinity where there is only sky.
        instances: Indices into `Scene.instances`, and -1 for sky.
        classes: Indices into `Scene.classes`, and -1 for sky.
        normals: Unit vectors in the world's frame, on the side that faces the camera, and zero for sky.
    """

    rgb: NDArray[np.uint8] | None = None
    depth: NDArray[np.float32] | None = None
    instances: NDArray[np.int32] | None = None
    classes: NDArray[np.int32] | None = None
    normals: NDArray[np.float32] | None = None


class Renderer(Protocol):
    """Draws one scene. `weather` may be replaced between calls. Use it from one thread at a time."""

    scene: Scene
    weather: Weather

    def render(self, cameras: Sequence[Camera], outputs: Collection[Output] = ("rgb", "depth")) -> Images:
        """Draw a batch of views, which must all be of one size."""

    def move(self, instance: int, transform: Floats) -> None:
        """Put an instance elsewhere from the next call on. The scene itself is not changed."""

    def reshape(self, instance: int, vertices: ArrayLike, normals: ArrayLike | None = None) -> None:
        """Give an instance, which must not share its `Model` object, another shape from the next call on.

        Both arrays are in the model's frame, with a row for each vertex of each of its meshes in turn. Triangles are
        flat without normals, or where theirs are zero.
        """


def batch_shape(cameras: Sequence[Camera], outputs: Collection[Output]) -> tuple[int, int, int]:
    """Check a request, and give its number of views, their height and their width."""
    if unknown := set(outputs) - set(get_args(Output)):
        raise ValueError(f"there is no output {min(unknown)!r}; choose among {', '.join(get_args(Output))}")
    sizes = {(camera.height, camera.width) for camera in cameras}
    if len(sizes) != 1:
        raise ValueError(f"a batch needs one or more cameras of a single size, not sizes {sorted(sizes)}")
    return len(cameras), *sizes.pop()
