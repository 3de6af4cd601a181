"""The voxels of a metric map, and the loops over them. Lengths here are in cells."""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats

Voxels = NDArray[np.uint8]
Index = NDArray[np.int32]

CELL_M = 0.1
SIDE, HEIGHT = 1024, 256
# A column holds at most one standing place in each band of this many voxels.
BAND = 8

# What has been seen only from below may be a ceiling, so nobody can stand on it until it is `OVERLOOKED`.
SEEN, OVERLOOKED, ASSUMED, TRODDEN, BUMPED = 1, 2, 4, 8, 16
WALL, UNKNOWN = -1, -2
STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])

_MARGIN = 2
_CLIMB = 3
# From floor that is only assumed, real floor may lie this far down: stairs going down are hidden from close by.
_HIDDEN_DROP = 12
_CARVED_WITHIN = 25
_ASSUMED_WITHIN = 22
_STAIR_SLOPE = 0.7
# Walls and the lintels of doors reach this high, and furniture seldom does.
_LINTEL = 22


@compiled
def _inside(x: float, y: float, z: float) -> bool:
    return _MARGIN <= x < SIDE - _MARGIN and _MARGIN <= y < SIDE - _MARGIN and 32 <= z < HEIGHT - 32


@compiled
def add_surfaces(
    voxels: Voxels, depth: NDArray[np.float32], eye: Floats, axes: Floats, focal: float, reach: tuple[float, float]
) -> None:
    """Mark what each pixel shows. Far floor falls between rows, and treads hide each other, so gaps are filled."""
    height, width = depth.shape
    for column in range(0, width, max(1, width // 128)):
        across = (column + 0.5 - width / 2) / focal
        last = (0.0, 0.0, math.nan)
        for row in range(height - 1, -1, -max(1, height // 200)):
            ray, distance = _ray(axes, across, (row + 0.5 - height / 2) / focal), depth[row, column]
            x, y, z = eye[0] + distance * ray[0], eye[1] + distance * ray[1], eye[2] + distance * ray[2]
            if not (reach[0] < distance < reach[1] and _inside(x, y, z)):
                last = (0.0, 0.0, math.nan)
                continue
            voxels[int(x), int(y), int(z)] |= SEEN | OVERLOOKED if z < eye[2] - 1 else SEEN
            gap = abs(x - last[0]) + abs(y - last[1])
            is_level, is_step_down = abs(z - last[2]) < 0.4 and gap < 12, 0 < last[2] - z < 2.4 and gap < 5
            if z < eye[2] - 5 and gap > 1 and (is_level or is_step_down):
                for part in range(1, int(gap) + 1):
                    share = part / (int(gap) + 1)
                    between = int(x + share * (last[0] - x)), int(y + share * (last[1] - y)), int(z)
                    voxels[between] |= SEEN | OVERLOOKED
            last = (x, y, z)


@compiled
def carve(voxels: Voxels, depth: NDArray[np.float32], eye: Floats, axes: Floats, focal: float, lowest: int) -> None:
    """Forget nearby obstacles that the camera now sees well past: they were noise, drift, or have moved."""
    height, width = depth.shape
    for x in range(max(int(eye[0]) - _CARVED_WITHIN, 0), min(int(eye[0]) + _CARVED_WITHIN, SIDE)):
        for y in range(max(int(eye[1]) - _CARVED_WITHIN, 0), min(int(eye[1]) + _CARVED_WITHIN, SIDE)):
            for z in range(max(lowest, 0), min(lowest + 14, HEIGHT)):
                if voxels[x, y, z] & SEEN:
                    dx, dy, dz = x + 0.5 - eye[0], y + 0.5 - eye[1], z + 0.5 - eye[2]
                    ahead = axes[2, 0] * dx + axes[2, 1] * dy + axes[2, 2] * dz
                    if ahead < 4:
                        continue
                    column = int((axes[0, 0] * dx + axes[0, 1] * dy) / ahead * focal + width / 2)
                    row = int((axes[1, 0] * dx + axes[1, 1] * dy + axes[1, 2] * dz) / ahead * focal + height / 2)
                    half = int(0.7 * focal / ahead) + 1
                    in_view = half <= column < width - half and half <= row < height - half
                    if not in_view or depth[row, column] <= ahead + 1.5:
                        continue
                    if depth[row - half : row + half + 1, column - half : column + half + 1].min() > ahead + 1:
                        voxels[x, y, z] &= ~np.uint8(SEEN | OVERLOOKED)


@compiled
def assume_floor(
    voxels: Voxels, depth: NDArray[np.float32], eye: Floats, axes: Floats, focal: float, feet_z: float, tall: int
) -> None:
    """A level camera cannot see the floor near its feet. Take it to be there, up to the first obstacle.

    It is level, unless the nearest thing in view is lower than the feet or is a flight of stairs.
    """
    height, width = depth.shape
    for column in range(0, width, max(1, width // 48)):
        if depth[height - 1, column] <= 0 and depth[:, column].max() <= 0:
            continue
        across = (column + 0.5 - width / 2) / focal
        x, y, fall = _ray(axes, across, (height - 0.5 - height / 2) / focal)
        level = math.hypot(x, y)
        seen_at, seen_z = level * depth[height - 1, column], eye[2] + fall * depth[height - 1, column]
        descends = seen_z < feet_z - 2
        ascends = seen_z > feet_z + 1.5 and _is_flight(depth, axes, focal, column)
        reach = seen_at if descends else level * (eye[2] - feet_z) / max(-fall, 0.3) + 2
        for distance in np.arange(0, min(reach, _ASSUMED_WITHIN * (1 + descends)), 0.6):
            lag = _STAIR_SLOPE * max(seen_at - distance, 0.0)
            z = min(feet_z, seen_z + lag) if descends else max(feet_z, seen_z - lag) if ascends else feet_z
            z = min(max(z, feet_z - distance), feet_z + distance)
            at = int(eye[0] + distance * x / level), int(eye[1] + distance * y / level), int(z)
            if not _inside(*at) or _is_blocked(voxels, *at, tall) or (ascends and distance > seen_at):
                break
            for other in range(at[2] - _HIDDEN_DROP, at[2] + _HIDDEN_DROP + 1):
                voxels[at[0], at[1], other] &= ~np.uint8(ASSUMED)
            voxels[at] |= ASSUMED


@compiled
def _ray(axes: Floats, across: float, below: float) -> tuple[float, float, float]:
    return (
        axes[0, 0] * across + axes[1, 0] * below + axes[2, 0],
        axes[0, 1] * across + axes[1, 1] * below + axes[2, 1],
        axes[1, 2] * below + axes[2, 2],
    )


@compiled
def _is_flight(depth: NDArray[np.float32], axes: Floats, focal: float, column: int) -> bool:
    """Whether what one column of pixels shows first climbs as stairs do, for three steps."""
    height, width = depth.shape
    first_at = first_z = half_way = 0.0
    for row in range(height - 1, -1, -max(1, height // 64)):
        x, y, fall = _ray(axes, (column + 0.5 - width / 2) / focal, (row + 0.5 - height / 2) / focal)
        at, z = math.hypot(x, y) * depth[row, column], fall * depth[row, column]
        if row == height - 1:
            first_at, first_z = at, z
        run, rise = at - first_at, z - first_z
        if not 0.4 * run - 2.2 < rise < 0.9 * run + 2.2:
            return False
        half_way = rise if run < 4 else half_way
        if run > 8:
            return bool(rise > 3 and rise > half_way + 1)
    return False


@compiled
def _is_blocked(voxels: Voxels, x: int, y: int, z: int, tall: int) -> bool:
    found = voxels[x, y, z] & BUMPED
    for above in range(z + _CLIMB, z + tall):
        found |= voxels[x, y, above] & SEEN
    return bool(found)


@compiled
def _footing(voxels: Voxels, x: int, y: int, z: int, drop: int, tall: int) -> int:
    """The height at which someone coming from height `z` would stand in this column, or `WALL` or `UNKNOWN`."""
    if not _inside(x, y, z):
        return WALL
    for level in range(z + _CLIMB, z - _CLIMB - 1, -1):
        if voxels[x, y, level] & TRODDEN:
            return level
    for kind in (SEEN, ASSUMED):
        for level in range(z + _CLIMB - 1, z - (drop if kind == SEEN else _CLIMB + 1) - 1, -1):
            if voxels[x, y, level] & kind:
                if voxels[x, y, level + 1] & SEEN or _is_blocked(voxels, x, y, level, tall):
                    return WALL
                return level if voxels[x, y, level] & (OVERLOOKED | ASSUMED) else UNKNOWN
    for level in range(z - _HIDDEN_DROP, z + tall):
        if voxels[x, y, level] & (SEEN | BUMPED if level >= z else OVERLOOKED | BUMPED):
            return WALL
    return UNKNOWN


@compiled
def flood(voxels: Voxels, index: Index, start: tuple[int, int, int], tall: int, cells: Index, links: Index) -> int:
    """List the cells that can be walked to, number them from 1 in `index`, and link each to its eight neighbours."""
    cells[0, 0], cells[0, 1], cells[0, 2] = start
    index[start[0], start[1], start[2] // BAND] = count = 1
    done = 0
    while done < count:
        x, y, z = cells[done, 0], cells[done, 1], cells[done, 2]
        drop = _CLIMB if voxels[x, y, z] & (SEEN | TRODDEN) else _HIDDEN_DROP
        for side in range(4):
            nx, ny = x + STEPS[side, 0], y + STEPS[side, 1]
            nz = links[done, side] = _footing(voxels, nx, ny, z, drop, tall)
            if nz >= 0:
                if not index[nx, ny, nz // BAND] and count < len(cells):
                    cells[count, 0], cells[count, 1], cells[count, 2] = nx, ny, nz
                    index[nx, ny, nz // BAND] = count = count + 1
                links[done, side] = index[nx, ny, nz // BAND] - 1
        done += 1
    for cell in range(count):
        for side in range(4):
            first, second = links[cell, side], links[cell, (side + 1) % 4]
            links[cell, 4 + side] = links[first, (side + 1) % 4] if first >= 0 and second >= 0 else WALL
        index[cells[cell, 0], cells[cell, 1], cells[cell, 2] // BAND] = 0
    return count


@compiled
def walled_off(voxels: Voxels, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
    """For each pair of points on the floor, whether a wall or a doorway lies between them."""
    apart = np.zeros((len(starts), len(ends)), np.bool_)
    for i, (x, y, z) in enumerate(starts):
        for j in range(len(ends)):
            dx, dy = ends[j, 0] - x, ends[j, 1] - y
            steps, over = int(1.5 * math.hypot(dx, dy)) + 1, int(max(z, ends[j, 2])) + _LINTEL
            apart[i, j] = abs(ends[j, 2] - z) > _LINTEL or not (
                _inside(x, y, z) and _inside(x + dx, y + dy, ends[j, 2])
            )
            for step in range(steps):
                if apart[i, j]:
                    break
                column = voxels[int(x + dx * step / steps), int(y + dy * step / steps)]
                apart[i, j] = column[over - 1] & column[over] & SEEN
    return apart
