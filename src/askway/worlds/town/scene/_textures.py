"""Surfaces that repeat. They are nearly grey, and take their colour from the vertices."""

from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter

from askway.geometry import Floats
from askway.scenes import Material

_SIDE = 256


def _noise(seed: int, *blurs_px: float, side: int = _SIDE) -> Floats:
    """The sum of a layer for each blur, with a spread of about 1."""
    rng = np.random.default_rng(seed)
    layers = [gaussian_filter(rng.random((side, side)) - 0.5, blur, mode="wrap") for blur in blurs_px]
    noise: Floats = sum(each / each.std() for each in layers) / np.sqrt(len(layers))
    return noise


def _material(brightness: Floats) -> Material:
    return Material(texture=np.repeat((brightness.clip(0, 1) * 255).astype(np.uint8)[..., None], 3, axis=2))


def _courses(seed: int, rows: int, columns: int, spread: float, joint: float, stagger: float = 0.5) -> Floats:
    """Blocks in rows, each of its own shade, between joints of the brightness `joint`."""
    down, across = np.mgrid[:_SIDE, :_SIDE] / _SIDE
    row, below = np.divmod(down * rows, 1)
    column, along = np.divmod((across * columns + row % 2 * stagger) % columns, 1)
    shades = 0.94 - spread * np.random.default_rng(seed).random((rows, columns))
    is_joint = (below < rows / _SIDE) | (along < columns / _SIDE)
    return np.where(is_joint, joint, shades[row.astype(int), column.astype(int)]) + 0.02 * _noise(seed, 0.5, 3, 14)


@cache
def asphalt() -> Material:
    return _material(0.86 + 0.04 * _noise(1, 0.4, side=512) + 0.017 * _noise(2, 3, 10, 24, side=512))


@cache
def flagstones() -> Material:
    return _material(_courses(3, 8, 6, 0.09, 0.66))


@cache
def setts() -> Material:
    return _material(_courses(4, 16, 10, 0.2, 0.58))


@cache
def floor_tiles() -> Material:
    return _material(_courses(5, 4, 4, 0.08, 0.62, stagger=0))


@cache
def bricks() -> Material:
    return _material(_courses(6, 32, 10, 0.24, 1.0))


@cache
def ashlar() -> Material:
    return _material(_courses(7, 8, 4, 0.06, 0.72))


@cache
def stucco() -> Material:
    return _material(0.93 + 0.014 * _noise(8, 0.5, 4, 18))


@cache
def roof_tiles() -> Material:
    lap = (np.arange(_SIDE)[:, None] * 8 / _SIDE) % 1
    return _material(_courses(9, 8, 12, 0.18, 0.6) * (0.78 + 0.26 * lap))
