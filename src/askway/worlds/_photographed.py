"""What is seen of a house through its photos: features of them, or frames cut from its skyboxes."""

import numpy as np
from numpy.typing import NDArray

from askway.core import Frame, Sight, View, Visit
from askway.formats import VIEW_CAMERAS, SkyboxFolder
from askway.worlds._rig import Rig

_RING = Rig(views=12, rgb_px=(256, 256))


def feature_sights(house: NDArray[np.float32]) -> tuple[Sight, ...]:
    """Each place's 36 views, in the file's order and as if facing heading 0."""
    aims = [(camera.pose.heading, camera.pitch_rad) for camera in VIEW_CAMERAS]
    return tuple(
        Sight(tuple(View(bearing, (), pitch, vector) for (bearing, pitch), vector in zip(aims, vectors, strict=True)))
        for vectors in house
    )


def skybox_frames(skyboxes: SkyboxFolder, visit: Visit) -> tuple[Frame, ...]:
    """A ring of level colour frames, from the visit's heading on. Skyboxes have no depth."""
    assert visit.place is not None
    cameras = [_RING.camera(visit.pose, 0.0, _RING.rgb_px, bearing_rad) for bearing_rad in _RING.bearings_rad]
    height_m = skyboxes.height_m(visit.place)
    return tuple(
        Frame(bearing_rad=bearing_rad, fov_rad=_RING.fov_rad, height_m=height_m, rgb=rgb)
        for bearing_rad, rgb in zip(_RING.bearings_rad, skyboxes.read(visit.place).views(cameras), strict=True)
    )
