"""Curtains and blinds. They are part of a window's model, whose +y is indoors."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from askway.scenes import Material, Mesh
from askway.worlds._dice import Dice
from askway.worlds.furniture import surface
from askway.worlds.houses._house import House, Opening
from askway.worlds.houses._lived_in import is_lived_in
from askway.worlds.houses.scene._carpentry import Carpentry
from askway.worlds.houses.scene._decor import IRON, TRIM
from askway.worlds.houses.scene._space import WallSpace, footprint

# Quiet colours, which no one would take for a landmark.
_CLOTHS = ((0.9, 0.87, 0.8), (0.74, 0.68, 0.58), (0.56, 0.59, 0.63), (0.93, 0.93, 0.92))
_CURTAINED_ROOMS = ("bedroom", "dining room", "family room", "library", "living room", "music room", "nursery")
_OVER_GLASS_M, _OVER_WALL_M, _ABOVE_M = 0.1, 0.2, 0.11
_FROM_WALL_M, _FOLD_M, _FOLDS = 0.058, 0.015, 4
_SLAT = Material((0.8, 0.79, 0.76))


class Dressing(NamedTuple):
    """Curtains that hang down to `hem_m` above the floor, or without one a blind."""

    cloth: int
    hem_m: float | None


def dressing_for(house: House, window: Opening) -> Dressing | None:
    """The longest curtains that there is room for. Rooms of one kind have the same cloth, as look-alikes must."""
    room = house.rooms[window.rooms[0]]
    cloth = Dice("curtains", house.seed, room.kind).between(0, len(_CLOTHS) - 1)
    if room.kind in _CURTAINED_ROOMS:
        space, half, face = WallSpace(house, room), window.width_m / 2, window.depth_m / 2
        ys, top = (face + 0.01, face + _FROM_WALL_M + _FOLD_M), window.top_m + _ABOVE_M + 0.02
        sides = [footprint(window.pose, (s * (half - _OVER_GLASS_M), s * (half + 0.25)), ys) for s in (-1, 1)]
        for hem_m in (0.04, window.bottom_m - 0.12):
            if all(space.is_free(side, (hem_m, top), window) for side in sides):
                return Dressing(cloth, hem_m)
    # Where blinds are objects, none may be a mere part of a window.
    return None if is_lived_in(house) else Dressing(cloth, None)


def dress(parts: Carpentry, window: Opening, dressing: Dressing) -> Iterator[Mesh]:
    """Add the rigid parts to `parts`, and yield the cloth."""
    half, face, top = window.width_m / 2, window.depth_m / 2, window.top_m
    if dressing.hem_m is None:
        _blind(parts, half - 0.018, top - 0.014, 0.28 * (top - window.bottom_m))
        return
    y, z, end = face + _FROM_WALL_M, top + _ABOVE_M, half + _OVER_WALL_M + 0.02
    parts.box(IRON, (-end, end), (y - 0.008, y + 0.008), (z - 0.008, z + 0.008))
    cloth = Material(_CLOTHS[dressing.cloth], surface("fabric", "white").texture)
    across, down = np.meshgrid(np.linspace(0, 1, 4 * _FOLDS + 1), np.linspace(0, 1, 3))
    first = np.arange(across.size).reshape(across.shape)[:-1, :-1].reshape(-1, 1)
    triangles = first + np.array([0, 1, across.shape[1] + 1, 0, across.shape[1] + 1, across.shape[1]])
    for side in (-1, 1):
        parts.box(IRON, (side * end, side * (end + 0.02)), (face - 0.01, y + 0.014), (z - 0.014, z + 0.014))
        # Folds are even at the rod, and wander on the way down.
        wave = np.sin(2 * np.pi * _FOLDS * across)
        spread = across + 0.05 * down * np.sin(7 * across + 2 * side) * np.sin(np.pi * across)
        x = side * (half - _OVER_GLASS_M + spread * (_OVER_GLASS_M + _OVER_WALL_M))
        height = z - 0.006 + (dressing.hem_m - z) * down
        points = np.stack([x, y + _FOLD_M * wave, height], axis=-1).reshape(-1, 3)
        shade = (0.86 + 0.14 * wave).reshape(-1, 1).repeat(3, axis=1)
        yield Mesh(points, triangles[:, ::side], cloth, uvs=points[:, ::2], colours=shade)


def _blind(parts: Carpentry, half: float, top: float, drop_m: float) -> None:
    """A venetian blind in the reveal, most of the way up."""
    parts.box(TRIM, (-half, half), (0.012, 0.06), (top - 0.045, top))
    for z in np.arange(top - 0.05, top - drop_m, -0.045):
        slat = [(0.055, z - 0.034), (0.056, z - 0.031), (0.018, z + 0.003), (0.017, z)]
        parts.loft(_SLAT, [[(x, y, height) for y, height in slat] for x in (0.005 - half, half - 0.005)])
