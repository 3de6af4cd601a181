"""The six photos round a Matterport3D viewpoint, and the views that are cut from them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway.geometry import Floats
from askway.scenes import Camera

# Each face's right, down and ahead, in the frame of the viewpoint's pose: x right, y down and z ahead in face 3.
# Faces 1 to 4 turn to the right. Face 0 is face 1 tilted up, and face 5 is face 1 tilted down.
FACE_AXES: Floats = np.array(
    [
        [[-1, 0, 0], [0, 0, -1], [0, -1, 0]],
        [[-1, 0, 0], [0, 1, 0], [0, 0, -1]],
        [[0, 0, 1], [0, 1, 0], [-1, 0, 0]],
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[0, 0, -1], [0, 1, 0], [1, 0, 0]],
        [[-1, 0, 0], [0, 0, 1], [0, 1, 0]],
    ],
    dtype=float,
)
# A pixel on the seam between two faces must not round to just outside the one that it is taken from.
_INSIDE = 1 - 1e-5


@dataclass(frozen=True, eq=False)
class Skybox:
    """Six square images of one size, and the `rotation` from the frame of the viewpoint's pose to the world's."""

    faces: Sequence[Image.Image]
    rotation: Floats

    def views(self, cameras: Sequence[Camera]) -> list[NDArray[np.uint8]]:
        """What each camera would show from the viewpoint. Its own position is ignored."""
        side = self.faces[0].width
        # Sampling faces that are much finer than the view would alias.
        side //= max(side // math.ceil(2 * max(camera.focal_px for camera in cameras)), 1)
        faces = [face.resize((side, side), Image.Resampling.BOX) for face in self.faces]
        return [_cut(faces, self.rotation, camera) for camera in cameras]


def _cut(faces: Sequence[Image.Image], rotation: Floats, camera: Camera) -> NDArray[np.uint8]:
    """A face and a view are both planes, so one homography takes each face into the view."""
    width, height, half = camera.width, camera.height, faces[0].width / 2
    pixel_to_ray = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, camera.focal_px]])
    pixel_to_pose = rotation.T @ camera.axes.T @ pixel_to_ray
    ray_to_pixel = np.array([[half * _INSIDE, 0, half], [0, half * _INSIDE, half], [0, 0, 1]])
    columns, rows = np.arange(width, dtype=np.float32) + 0.5, np.arange(height, dtype=np.float32)[:, None] + 0.5
    rays = [across * columns + (down * rows + origin) for across, down, origin in pixel_to_pose.tolist()]
    longest = np.maximum(np.maximum(np.abs(rays[0]), np.abs(rays[1])), np.abs(rays[2]))
    view = Image.new("RGB", (width, height))
    for face, axes in zip(faces, FACE_AXES, strict=True):
        axis = np.abs(axes[2]).argmax()
        mask = Image.fromarray(rays[axis] * int(axes[2, axis]) == longest)
        if box := mask.getbbox():
            left, top, right, bottom = box
            # Pillow wants the last coefficient to be 1, so it must not be 0, as it is where a face's plane is met.
            homography = ray_to_pixel @ axes @ pixel_to_pose @ [[1, 0, left], [0, 1, top], [0, 0, 1]]
            coefficients = (homography / (homography[2, 2] or 1e-9)).ravel()[:8].tolist()
            size = right - left, bottom - top
            piece = face.transform(size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BILINEAR)
            view.paste(piece, box, mask.crop(box))
    return np.array(view)
