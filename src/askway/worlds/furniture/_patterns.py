"""Seeded patterns that tile. Each covers one square metre, and grain runs along its rows."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from askway.geometry import Floats

SIDE = 256
_DOWN, _ACROSS = (np.mgrid[:SIDE, :SIDE] + 0.5) / SIDE


class Pattern(NamedTuple):
    """`shade` is about 1. `inlay` is how much of each pixel is grout, mortar or vein, which keeps its own colour."""

    shade: Floats
    inlay: Floats | None = None


@cache
def _spectrum(seed: int) -> np.ndarray:
    return np.fft.rfft2(np.random.default_rng(seed).standard_normal((SIDE, SIDE))).astype(np.complex64)


def noise(seed: int, across_px: float, down_px: float | None = None) -> Floats:
    """Blurred noise of unit deviation that wraps round."""
    across, down = np.fft.rfftfreq(SIDE) * across_px, np.fft.fftfreq(SIDE) * (down_px or across_px)
    blur = np.exp(-20 * down**2)[:, None] * np.exp(-20 * across**2)
    blur[0, 0] = 0
    field = np.fft.irfft2(_spectrum(seed) * blur)
    return np.asarray(field / field.std(), dtype=float)


def _courses(rows: int, columns: int, stagger: float, joint_px: float) -> tuple[Floats, Floats]:
    """Blocks laid in rows: a number from -1 to 1 for each block, and a mask of the joints."""
    down = _DOWN * rows
    across = (_ACROSS * columns + np.floor(down) * stagger) % columns
    tones = np.random.default_rng(rows).uniform(-1, 1, (rows, columns))[down.astype(int), across.astype(int)]
    to_edge = np.minimum((0.5 - abs(down % 1 - 0.5)) / rows, (0.5 - abs(across % 1 - 0.5)) / columns) * SIDE
    return tones, np.clip(joint_px / 2 + 0.5 - to_edge, 0, 1)


def _grain(shift: Floats | float = 0.0) -> Floats:
    rings = np.sin(2 * np.pi * (22 * _DOWN + 0.55 * noise(0, 34, 9) + shift))
    grain: Floats = 1 + 0.03 * rings + 0.028 * noise(1, 18, 0.5) + 0.022 * noise(2, 50, 6)
    return grain


def _planks() -> Pattern:
    tones, joints = _courses(8, 1, 3 / 8, 1.1)
    return Pattern(_grain(3 * tones) * (1 + 0.09 * tones) * (1 - 0.5 * joints))


def _tiles(rows: int, columns: int, stagger: float, joint_px: float) -> Pattern:
    tones, joints = _courses(rows, columns, stagger, joint_px)
    return Pattern(1 + 0.025 * tones + 0.012 * noise(0, 7) + 0.006 * noise(1, 1), joints)


def _bricks() -> Pattern:
    tones, joints = _courses(14, 5, 0.5, 2.4)
    return Pattern(1 + 0.13 * tones + 0.04 * noise(0, 0.7) + 0.03 * noise(1, 4), joints)


def _blocks() -> Pattern:
    tones, joints = _courses(4, 2, 0.5, 3.0)
    return Pattern((1 + 0.045 * tones + 0.03 * noise(0, 0.8) + 0.025 * noise(1, 14)) * (1 - 0.3 * joints))


def _stone() -> Pattern:
    tones, joints = _courses(4, 2, 0.25, 2.6)
    return Pattern(1 + 0.08 * tones + 0.035 * noise(0, 5) + 0.03 * noise(1, 0.8), joints)


def _marble() -> Pattern:
    warp = 0.2 * noise(0, 22) + 0.05 * noise(1, 6) + 0.015 * noise(2, 1.5)
    wide, fine = (
        np.exp(-abs(np.sin(np.pi * phase)) * sharpness)
        for phase, sharpness in ((_ACROSS + 2 * _DOWN + warp, 11), (3 * _ACROSS + _DOWN - 1.7 * warp, 18))
    )
    return Pattern(1 + 0.014 * noise(3, 9), np.clip((0.55 * wide + 0.3 * fine) * (0.8 + 0.35 * noise(3, 20)), 0, 1))


def _wicker() -> Pattern:
    down, across = _DOWN * 64, _ACROSS * 16
    over = np.cos(2 * np.pi * (across + np.floor(down) / 2))
    return Pattern((0.65 + 0.5 * np.sin(np.pi * (down % 1))) * (1 + 0.2 * over) + 0.03 * noise(0, 6, 1))


def _shingles() -> Pattern:
    tones, joints = _courses(6, 4, 0.5, 1.5)
    return Pattern((0.88 + 0.24 * (_DOWN * 6 % 1) + 0.07 * tones + 0.04 * noise(0, 0.6)) * (1 - 0.4 * joints))


def _mottled(*layers: tuple[float, float, float]) -> Callable[[], Pattern]:
    """Layers of noise, each with its strength and its width and height in pixels."""
    return lambda: Pattern(1 + np.sum([s * noise(i, x, y) for i, (s, x, y) in enumerate(layers)], axis=0))


PATTERNS: dict[str, Callable[[], Pattern]] = {
    "wooden": _planks,
    "timber": lambda: Pattern(_grain()),
    "tiled": lambda: _tiles(3, 3, 0, 1.8),
    "wall tiles": lambda: _tiles(10, 5, 0.5, 1.0),
    "brick": _bricks,
    "blocks": _blocks,
    "stone": _stone,
    "marble": _marble,
    "wicker": _wicker,
    "shingles": _shingles,
    "siding": lambda: Pattern(np.minimum(0.7 + 2.5 * (_DOWN * 6 % 1), 1.02) + 0.008 * noise(0, 20, 0.7)),
    "carpeted": _mottled((0.06, 0.4, 0.4), (0.02, 1.5, 1.5), (0.01, 12, 12)),
    "wool": _mottled((0.05, 0.5, 0.5), (0.02, 2, 2)),
    "fabric": _mottled((0.025, 2.5, 0.2), (0.025, 0.2, 2.5), (0.008, 10, 10)),
    "velvet": _mottled((0.045, 6, 14), (0.015, 1, 2)),
    "leather": _mottled((0.022, 0.6, 0.6), (0.035, 9, 9)),
    "concrete": _mottled((0.025, 0.5, 0.5), (0.018, 3, 3), (0.022, 18, 18)),
    "asphalt": _mottled((0.09, 0.3, 0.3), (0.02, 10, 10)),
    "grass": _mottled((0.1, 0.4, 1.2), (0.05, 3, 3), (0.025, 16, 16)),
    "foliage": _mottled((0.17, 2.2, 2.2), (0.1, 7, 7), (0.05, 0.8, 0.8)),
    "plaster": _mottled((0.007, 0.7, 0.7), (0.004, 10, 10)),
    "paint": _mottled((0.004, 0.6, 6), (0.003, 12, 12)),
    "metal": _mottled((0.014, 30, 0.3), (0.014, 60, 10)),
    "cardboard": _mottled((0.012, 0.4, 14), (0.012, 5, 5)),
}
