"""Looking through the voxels of a metric map. Lengths here are in cells."""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats
from askway.mapping.metric._voxels import HEIGHT, SEEN, SIDE, Voxels

_RAYS = 16
_RANGE = 30
_KNEE, _HEAD, _BELOW = 3, 20, 12
# A surface is about this thick in voxels, so it would hide itself.
_SKIN = 2.0


@compiled
def unseen_area(voxels: Voxels, spots: Floats) -> Floats:
    """For each spot on the floor, how many columns around it are wholly unknown and not behind anything known."""
    areas = np.zeros(len(spots))
    for number, (x, y, z) in enumerate(spots):
        level = min(max(int(z), _BELOW), HEIGHT - _HEAD)
        for ray in range(_RAYS):
            dx, dy = math.sin(ray * math.tau / _RAYS), math.cos(ray * math.tau / _RAYS)
            for distance in range(1, _RANGE):
                at_x, at_y = int(x + distance * dx), int(y + distance * dy)
                if not (0 <= at_x < SIDE and 0 <= at_y < SIDE):
                    break
                solid = floor = 0
                for above in range(level + _KNEE, level + _HEAD):
                    solid |= voxels[at_x, at_y, above] & SEEN
                if solid:
                    break
                for under in range(level - _BELOW, level + _KNEE):
                    floor |= voxels[at_x, at_y, under]
                if not floor:
                    areas[number] += distance * math.tau / _RAYS
    return areas


@compiled
def clear_lines(voxels: Voxels, eyes: Floats, ends: Floats) -> NDArray[np.bool_]:
    """For each eye, whether nothing known lies between it and its own end point, which is on a surface."""
    clear = np.ones(len(eyes), np.bool_)
    for number, (x, y, z) in enumerate(eyes):
        dx, dy, dz = ends[number, 0] - x, ends[number, 1] - y, ends[number, 2] - z
        length = math.sqrt(dx * dx + dy * dy + dz * dz)
        for distance in np.arange(1.0, length - _SKIN, 0.5):
            share = distance / length
            at_x, at_y, at_z = int(x + share * dx), int(y + share * dy), int(z + share * dz)
            if 0 <= at_x < SIDE and 0 <= at_y < SIDE and 0 <= at_z < HEIGHT and voxels[at_x, at_y, at_z] & SEEN:
                clear[number] = False
                break
    return clear
