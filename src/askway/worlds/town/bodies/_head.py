"""The head, with its face and hair, and what is worn on it."""

import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats
from askway.scenes import Colour
from askway.worlds.town.bodies._clay import Clay, Paint, on_rings, rings, rows_at
from askway.worlds.town.bodies._fabrics import mixed, shaded
from askway.worlds.town.bodies._outfit import Garment, Outfit
from askway.worlds.town.bodies._physique import MODELLED_M, Physique
from askway.worlds.town.bodies._skeleton import HEAD

_SIDES = 10
_CHIN_Z, _EYE_Z, _BROW_Z, _TOP_Z = 1.51, 1.632, 1.675, 1.742
# Rows of z, x, y, half-width and half-depth.
_SKULL = np.array(
    [
        (_CHIN_Z, 0, 0.042, 0.032, 0.04),
        (1.545, 0, 0.02, 0.064, 0.076),
        (1.6, 0, 0.006, 0.079, 0.096),
        (_BROW_Z, 0, 0.002, 0.082, 0.1),
        (1.72, 0, -0.002, 0.063, 0.078),
        (_TOP_Z, 0, -0.004, 0.026, 0.034),
    ]
)
# How thick the hair is, and how low it comes at each corner from the forehead round to the nape.
_HAIR = {
    "cropped": (0.004, (1.7, 1.695, 1.64, 1.635, 1.585, 1.57)),
    "short": (0.011, (1.69, 1.69, 1.635, 1.635, 1.575, 1.56)),
    "curly": (0.03, (1.69, 1.685, 1.62, 1.59, 1.56, 1.55)),
    "bob": (0.015, (1.68, 1.672, 1.535, 1.525, 1.52, 1.52)),
    "long": (0.014, (1.7, 1.675, 1.5, 1.45, 1.39, 1.38)),
    "ponytail": (0.008, (1.7, 1.685, 1.64, 1.63, 1.58, 1.57)),
    "bun": (0.008, (1.7, 1.685, 1.64, 1.63, 1.58, 1.57)),
    "balding": (0.006, (1.7, 1.695, 1.63, 1.625, 1.585, 1.575)),
    "headscarf": (0.014, (1.68, 1.668, 1.5, 1.47, 1.45, 1.45)),
}
# A hat's outline from its edge up, as heights above the brow and sizes against the skull's there; then its peak.
_HATS = {
    "cap": (((0, 1.16), (0.05, 1.0), (0.082, 0.45)), 0.075),
    "beanie": (((-0.008, 1.2), (0.025, 1.2), (0.07, 0.9), (0.1, 0.3)), 0.0),
    "helmet": (((0, 1.42), (0.01, 1.22), (0.065, 1.02), (0.1, 0.45)), 0.04),
    "brimmed": (((0.002, 1.75), (0.012, 1.14), (0.095, 0.92)), 0.0),
    "wide": (((-0.015, 2.25), (0.014, 1.15), (0.07, 1.0), (0.09, 0.55)), 0.0),
    "tall": (((0.01, 1.6), (0.012, 1.08), (0.17, 1.1)), 0.0),
    "beret": (((0.002, 1.13), (0.035, 1.36), (0.078, 0.7)), 0.0),
    "toque": (((0.004, 1.13), (0.085, 1.08), (0.125, 1.38), (0.17, 0.95)), 0.0),
    "turban": (((-0.012, 1.15), (0.035, 1.36), (0.085, 1.1), (0.115, 0.4)), 0.0),
}


class _Head:
    """Takes points on a head of the usual size, and grows them down from its top to this one's."""

    def __init__(self, clay: Clay, size: float) -> None:
        self._clay, self._size = clay, size

    def _sized(self, points: ArrayLike) -> Floats:
        top = np.array([0, 0, MODELLED_M])
        sized: Floats = (points - top) * self._size + top
        return sized

    def tube(self, grid: Floats, paint: Paint, caps: str = "") -> None:
        self._clay.tube(self._sized(grid), paint, HEAD, caps)

    def patch(self, grid: ArrayLike, paint: Paint) -> None:
        self._clay.patch(self._sized(grid), paint, HEAD)

    def pair(self, grid: ArrayLike, paint: Paint) -> None:
        """A patch and its mirror image."""
        self.patch(grid, paint)
        self.patch(np.multiply(grid, (-1, 1, 1)), paint)

    def ball(self, middle: tuple[float, float, float], radii: tuple[float, float, float], paint: Paint) -> None:
        self._clay.ball(self._sized(middle).tolist(), [self._size * each for each in radii], paint, HEAD, 5)


def _on_face(heights: ArrayLike, places: ArrayLike, lift: float) -> Floats:
    return on_rings(rows_at(_SKULL, heights), _SIDES, places, lift)


def add_head(clay: Clay, physique: Physique, outfit: Outfit) -> None:
    head, hat = _Head(clay, physique.head), outfit.hat
    is_veiled = hat is not None and hat.cut == "headscarf"
    is_bare = physique.haircut == "balding" and not hat
    head.tube(
        rings(_SKULL if is_bare else _SKULL[: 4 if hat else 5], _SIDES),
        physique.skin,
        "first last" if is_bare else "first",
    )
    _add_face(head, physique)
    if hat and is_veiled:
        _add_hair(head, "headscarf", hat.colour, is_covered=False)
        head.tube(rings([(1.44, 0, 0, 0.125, 0.1), (1.53, 0, 0.005, 0.072, 0.078)], 8), hat.colour)
    else:
        _add_hair(head, physique.haircut, physique.hair, is_covered=hat is not None)
    if hat and not is_veiled:
        outline, peak_m = _HATS[hat.cut]
        head.tube(rings([(_BROW_Z + up, 0, 0, 0.082 * out, 0.1 * out) for up, out in outline], _SIDES), hat, "last")
        if peak_m:
            root = _on_face([_BROW_Z], (-2, -1, 0, 1, 2), 0.012)[0] + (0, 0, 0.006)
            head.patch(
                [root + np.outer((0.2, 0.85, 1, 0.85, 0.2), (0, peak_m, -0.012)), root], shaded(hat.colour, -0.15)
            )
    if outfit.glasses:
        _add_glasses(head, outfit.glasses)


def _add_face(head: _Head, physique: Physique) -> None:
    skin, eye = physique.skin, (_EYE_Z - 0.007, _EYE_Z + 0.007)
    head.pair(_on_face(eye, [(0.42, 0.88), (0.38, 0.92)], 0.0015), (0.93, 0.92, 0.9))
    head.pair(_on_face(eye, (0.52, 0.76), 0.003), (0.13, 0.09, 0.08))
    head.pair(_on_face((1.648, 1.655), [(0.3, 1.0), (0.33, 0.92)], 0.002), shaded(physique.hair, -0.25))
    nose = [[(0.01, 0.096, 1.586), (0, 0.1, 1.584), (-0.01, 0.096, 1.586)]]
    nose += [[(0.017, 0.096, 1.592), (0, 0.122, 1.594), (-0.017, 0.096, 1.592)]]
    nose += [[(0.005, 0.1, 1.636), (0, 0.103, 1.636), (-0.005, 0.1, 1.636)]]
    head.patch(nose, shaded(skin, -0.06))
    lips = _on_face((1.558, 1.567), [(-0.32, 0, 0.32), (-0.52, 0, 0.52)], 0.006 if physique.has_beard else 0.002)
    head.patch(lips, mixed(skin, (0.5, 0.14, 0.16), 0.55))
    if physique.has_beard:
        places = (-2, -1, 0, 1, 2)
        beard = _on_face((_CHIN_Z, 1.545, 1.578), places, 0.004)
        beard[0, :, 2] -= 0.008
        beard[2, [0, -1]] = _on_face([1.625], (-2, 2), 0.005)[0]
        head.patch(beard, physique.hair)
    if _HAIR[physique.haircut][1][2] > 1.6:
        ear = [
            [(0.074, 0.008, z), (0.074 + out, -0.01, z + up), (0.072, -0.016, z)]
            for z, out, up in ((1.595, 0.012, 0), (1.634, 0.022, 0.006))
        ]
        head.pair(ear, shaded(skin, -0.08))


def _add_hair(head: _Head, haircut: str, colour: Colour, *, is_covered: bool) -> None:
    thick, half = _HAIR[haircut]
    thick = min(thick, 0.009) if is_covered else thick
    hairline = np.array([*half, *half[-2:0:-1]])
    # Hair that is longer than the skull falls straight from its widest part.
    fall = _SKULL[2:] if hairline.min() < 1.555 else _SKULL
    heights = np.maximum(hairline, np.array([0.0, 1.6, _BROW_Z, 1.72, _TOP_Z])[:, None])
    heights = heights[:3] if is_covered or haircut == "balding" else heights
    rows = rows_at(fall, heights.ravel())
    grid = on_rings(rows, _SIDES, np.tile(np.arange(_SIDES), len(heights))[:, None], thick).reshape(-1, _SIDES, 3)
    grid[..., 2] = heights + thick * ((heights - _BROW_Z) / (_TOP_Z - _BROW_Z)).clip(0, 1)
    # The edge lies on the skin, so that there is no gap under it.
    edge = on_rings(rows[:_SIDES], _SIDES, np.arange(_SIDES)[:, None], 0.002)[:, 0]
    grid[0] = np.where(hairline[:, None] > 1.555, edge, grid[0])
    if is_covered or haircut == "balding":
        head.patch(grid[:, 2:-1], colour)
    else:
        head.tube(grid, colour, "last")
    if haircut == "ponytail":
        head.ball((0, -0.122, 1.575), (0.028, 0.028, 0.095), colour)
    elif haircut == "bun" and not is_covered:
        head.ball((0, -0.105, 1.71), (0.042, 0.042, 0.038), colour)


def _add_glasses(head: _Head, glasses: Garment) -> None:
    y, z = 0.109, _EYE_Z
    corners = np.array(
        [(0.01, y, z + 0.014), (0.062, y - 0.014, z + 0.014), (0.057, y - 0.014, z - 0.017), (0.016, y, z - 0.017)]
    )
    if glasses.cut == "dark":
        head.pair(corners[[[0, 1], [3, 2]]], shaded(glasses.colour, -0.25))
    else:
        rim = corners[[0, 1, 2, 3, 0]]
        head.pair([rim, rim + 0.24 * (corners.mean(axis=0) - rim)], glasses.colour)
    arm = np.array(
        [(0, y, z + 0.008), (0.01, y, z + 0.008), corners[1], (0.086, 0.035, z + 0.012), (0.086, -0.01, z + 0.008)]
    )
    head.pair([arm, arm + np.array([0, 0, 0.005])], glasses.colour)
