"""Materials by name."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Floats
from askway.scenes import Colour, Material
from askway.worlds.furniture._colours import colour_of
from askway.worlds.furniture._patterns import PATTERNS, Pattern

_SMOOTH = ("canvas", "ceramic", "fresh", "glass", "leafy", "paper", "plastic", "rubber", "wax")
_INLAYS = {"tiled": 0.58, "wall tiles": 0.66, "marble": 0.56, "brick": 0.76, "stone": 0.45}
"""The grey of each pattern's grout, veins or mortar."""

SURFACES = tuple(sorted((*PATTERNS, *_SMOOTH)))
"""The materials that `surface` knows."""


@cache
def surface(material: str, colour: str) -> Material:
    """A material, such as ("tiled", "grey"). Its texture, if it has one, repeats once a metre: give uvs in metres.

    "wooden" is floorboards and "timber" one piece of wood; both run along u. "plaster" and "paint" are for walls.
    """
    if material not in SURFACES:
        raise ValueError(f"there is no material {material!r}; choose among {', '.join(SURFACES)}")
    return tinted(material, colour_of(colour, material))


@lru_cache(maxsize=256)
def tinted(material: str, colour: Colour) -> Material:
    """All colours of a material share one grey image, unless it has an inlay of another colour."""
    if material not in PATTERNS:
        return Material(colour)
    shade, inlay = _pattern(material)
    if inlay is not None:
        share = inlay[..., None]
        return Material(texture=_bytes(shade[..., None] * colour * (1 - share) + _INLAYS[material] * share))
    image, mean = _grey_image(material)
    gain = min(1 / mean, 1 / max(*colour, 1e-6))
    return Material((colour[0] * gain, colour[1] * gain, colour[2] * gain), image)


@cache
def _pattern(material: str) -> Pattern:
    return PATTERNS[material]()


@cache
def _grey_image(material: str) -> tuple[NDArray[np.uint8], float]:
    shade = _pattern(material).shade
    shade = shade / np.quantile(shade[::3, ::3], 0.97)
    return _bytes(np.repeat(shade[..., None], 3, axis=2)), float(shade.mean())


def _bytes(image: Floats) -> NDArray[np.uint8]:
    return np.asarray(np.clip(image, 0, 1) * 255 + 0.5, dtype=np.uint8)
