"""Textures as every renderer samples them."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

MAX_SIDE = 2048


def side_of(texture: NDArray[np.uint8]) -> int:
    """The nearest power of two, at most `MAX_SIDE`."""
    return min(1 << round(math.log2(math.sqrt(texture.shape[0] * texture.shape[1]))), MAX_SIDE)


def mipmaps(texture: NDArray[np.uint8]) -> list[NDArray[np.uint8]]:
    """RGBA squares from the texture's `side_of` down to one texel."""
    side = side_of(texture)
    levels = [Image.fromarray(texture).convert("RGBA").resize((side, side), Image.Resampling.BILINEAR)]
    while levels[-1].width > 1:
        levels.append(levels[-1].reduce(2))
    return [np.asarray(level) for level in levels]


def has_holes(texture: NDArray[np.uint8] | None) -> bool:
    return texture is not None and texture.shape[2] == 4 and bool(texture[..., 3].min() < 128)
