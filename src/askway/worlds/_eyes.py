"""What an agent's cameras show it in a 3D world."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from askway.core import Frame, Sight, Visit
from askway.render import Images, Output, Renderer
from askway.worlds._detector import Detector, true_names
from askway.worlds._rig import Noise, Rig

CameraSight = Literal["labels", "pixels"]


class Eyes:
    """Renders only what one kind of sight needs: depth and masks for `labels`, or colour and depth for `pixels`.

    Args:
        detector: The one that gives the labels. By default it knows every instance of the scene by its own name.
    """

    def __init__(self, renderer: Renderer, sight: CameraSight = "labels", detector: Detector | None = None) -> None:
        self.renderer, self.sight = renderer, sight
        self._detector = detector or Detector(true_names(renderer.scene))

    def look(self, rig: Rig, at: Visit, noise: Noise, rng: np.random.Generator) -> Sight:
        aims_rad = rig.aims_rad(at.pitch_rad)

        def render(size_px: tuple[int, int], *outputs: Output) -> Images:
            cameras = [rig.camera(at.pose, pitch, size_px, bearing) for bearing, pitch in aims_rad]
            return self.renderer.render(cameras, outputs)

        if self.sight == "labels":
            images, rgb = render(rig.depth_px, "depth", "instances"), None
        elif rig.rgb_px == rig.depth_px:
            images = render(rig.depth_px, "depth", "rgb")
            rgb = images.rgb
        else:
            images, rgb = render(rig.depth_px, "depth"), render(rig.rgb_px, "rgb").rgb
        assert images.depth is not None
        depth_rng, label_rng = rng.spawn(2)
        depth_m = _measured(images.depth, rig.depth_range_m, noise.depth, depth_rng)
        far_m = rig.depth_range_m[1]
        frames = []
        for view, (bearing_rad, pitch_rad) in enumerate(aims_rad):
            found = None
            if images.instances is not None:
                # From the measured depth, so that labels know no distance better than the camera does.
                seen = images.instances[view], depth_m[view], rig.camera(at.pose, pitch_rad, rig.depth_px)
                found = self._detector.detect(*seen, range_m=far_m, bearing_rad=bearing_rad)
                found = self._detector.garble(found, noise.label, label_rng) if noise.label else found
            frames.append(
                Frame(
                    bearing_rad=bearing_rad,
                    pitch_rad=pitch_rad,
                    fov_rad=rig.fov_rad,
                    height_m=rig.eye_m,
                    rgb=None if rgb is None else rgb[view],
                    depth_m=depth_m[view],
                    depth_range_m=rig.depth_range_m,
                    labels=found[0] if found else (),
                    masks=found[1] if found else None,
                )
            )
        labels = sorted((label for frame in frames for label in frame.labels), key=lambda label: label.bearing_rad)
        return Sight(labels=tuple(labels), frames=tuple(frames))


def _measured(
    true_m: NDArray[np.float32], range_m: tuple[float, float], error: float, rng: np.random.Generator
) -> NDArray[np.float32]:
    if error:
        # The sky stays infinitely far whatever the error.
        true_m = true_m * np.maximum(1 + error * rng.standard_normal(true_m.shape, np.float32), np.float32(0.01))
    return true_m.clip(*range_m)
