"""A renderer's outputs as colours."""

import colorsys
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from askway.render import Output, Renderer
from askway.scenes import Camera, Scene

# From near to far. Brightness falls all the way, so the order survives in grey and for the colour-blind.
_DEPTH_RAMP = np.array([(255, 244, 190), (250, 170, 75), (215, 75, 90), (115, 40, 125), (25, 20, 70)])
_GOLDEN = (5**0.5 - 1) / 2
_MAX_SMOOTHED_SIDE = 2048
# Nothing else is grey, so no object is lost against the room.
_GREYS = {"ceiling": 225, "wall": 175, "floor": 115}


def smooth_views(renderer: Renderer, cameras: Sequence[Camera]) -> list[Image.Image]:
    """Colour views with four samples in each pixel, unless they are so large that one will do."""
    factor = 2 if max(cameras[0].width, cameras[0].height) <= _MAX_SMOOTHED_SIDE else 1
    larger = [replace(camera, width=factor * camera.width, height=factor * camera.height) for camera in cameras]
    rgb = renderer.render(larger, ["rgb"]).rgb
    assert rgb is not None
    return [Image.fromarray(view).reduce(factor) for view in rgb]


def paint(values: NDArray[Any], output: Output, scene: Scene) -> Image.Image:
    """One image of any output. The sky is black in all but rgb, and a class has the same colour in every scene."""
    if output == "depth":
        colours = _depth_colours(values)
    elif output == "normals":
        colours = (values * 127.5 + 128) * values.any(axis=2, keepdims=True)
    elif output == "instances":
        colours = _palette(range(len(scene.instances)))[values]
    elif output == "classes":
        palette = _palette([zlib.crc32(name.encode()) for name in scene.classes])
        for number, name in enumerate(scene.classes):
            palette[number] = _GREYS.get(name, palette[number])
        colours = palette[values]
    else:
        colours = values
    return Image.fromarray(colours.clip(0, 255).astype(np.uint8))


def _depth_colours(depth_m: NDArray[np.float32]) -> NDArray[Any]:
    """The scale is logarithmic, and leaves out the furthest few pixels, which are often seen through a window."""
    seen = np.isfinite(depth_m)
    logs = np.log(depth_m, where=seen, out=np.zeros_like(depth_m))
    near, far = np.quantile(logs[seen], (0, 0.98)) if seen.any() else (0, 1)
    stops = np.linspace(0, 255, len(_DEPTH_RAMP))
    ramp = np.column_stack([np.interp(np.arange(256), stops, channel) for channel in _DEPTH_RAMP.T]).astype(np.uint8)
    steps = ((logs - near) * (255 / max(far - near, 1e-6))).clip(0, 255).astype(np.uint8)
    colours: NDArray[Any] = ramp[steps] * seen[..., None]
    return colours


def _palette(numbers: Sequence[int]) -> NDArray[np.uint8]:
    """Neighbouring numbers get colours far apart. The last row is the sky's, whose id is -1."""
    colours = [colorsys.hsv_to_rgb(n * _GOLDEN % 1, 0.4 + n % 3 * 0.2, 0.95 - n % 4 * 0.12) for n in numbers]
    return np.array(np.multiply(255, [*colours, (0, 0, 0)]), np.uint8)
