"""A look and its waypoints as the rows of a panorama. BEVBert's bird's-eye grid adds a row for each cell in use."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from askway.geometry import Floats, wrap_angle
from askway.learning._panorama import BAG, DISTANCE_M, HERE, OBJECT, VIEW, WAY, Panorama
from askway.learning._vocabulary import Vocabulary
from askway.learning.continuous._look import BEARINGS, MOVER, Look, bearing_numbers

# Nothing is named at a stop in 3D, so that kind of row is free.
CELL = OBJECT
_GRID, _CELL_M, _SAME_FLOOR_M = 11, 1.0, 1.0
_LANDMARKS, _TOWARDS_RAD = 6, math.radians(30)
_BANDS, _SECTORS = 4, (2, 10)
FEATURES = (MOVER + 1) * _BANDS * len(_SECTORS)


def rows_of(look: Look, waypoints: Floats, vocabulary: Vocabulary, grid_from: Sequence[Look] = ()) -> Panorama:
    """`waypoints` are rows of right, ahead and up. The grid is gathered from the looks `grid_from`."""
    (right_m, ahead_m, rises_m), ways = waypoints.T, len(waypoints)
    bearings_rad, level_m = np.arctan2(right_m, ahead_m), np.hypot(right_m, ahead_m)
    is_that_way = np.abs(wrap_angle(look.places[:, 0] - bearings_rad[:, None])) < _TOWARDS_RAD
    bags: list[Iterable[tuple[str, ...]]] = [look.words]
    bags += [[look.words[each] for each in np.flatnonzero(row).tolist()] for row in is_that_way]
    bags += [[each] for each in look.words[:_LANDMARKS]]
    cells = _cells(look, grid_from)
    spots = np.reshape(list(cells), (-1, 2)) * _CELL_M
    kinds = np.repeat([HERE, WAY, VIEW, CELL], [1, ways, len(bags) - 1 - ways, len(cells)])
    turns_rad = np.concatenate([[0], bearings_rad, look.places[:_LANDMARKS, 0], np.arctan2(*spots.T)])
    distances_m = np.concatenate([[0], np.hypot(level_m, rises_m), look.places[:_LANDMARKS, 1], np.hypot(*spots.T)])
    tilts, rises, features = np.zeros(len(kinds)), np.zeros(len(kinds)), np.zeros((len(kinds), FEATURES), np.float32)
    at = slice(1, 1 + ways)
    tilts[at], rises[at], features[at] = np.arctan2(rises_m, level_m), rises_m, _lie_of_the_land(look, bearings_rad)
    return Panorama(
        kinds=kinds,
        words=np.array([_bag(each, vocabulary) for each in (*bags, *cells.values())], np.int64),
        headings=turns_rad + look.pose.heading,
        shapes=np.column_stack([np.sin(tilts), np.cos(tilts), distances_m / DISTANCE_M, rises]).astype(np.float32),
        features=features,
        offsets=look.pose.places(waypoints) - look.pose.position,
        objects=(),
    )


def _bag(things: Iterable[tuple[str, ...]], vocabulary: Vocabulary) -> list[int]:
    found = [vocabulary.number(word) for word in islice(dict.fromkeys(chain(*things)), BAG)]
    return found + [0] * (BAG - len(found))


def _lie_of_the_land(look: Look, bearings_rad: Floats) -> Floats:
    """In place of a depth encoder: how much of each kind lies that way, near and far. A mirror does not change it."""
    bands = look.planes()[: MOVER + 1].reshape(MOVER + 1, _BANDS, -1, BEARINGS).mean(axis=2).reshape(-1, BEARINGS)
    off = np.abs(
        (np.arange(BEARINGS) - bearing_numbers(bearings_rad)[:, None] + BEARINGS // 2) % BEARINGS - BEARINGS // 2
    )
    return np.hstack([(off <= each) @ bands.T / (2 * each + 1) for each in _SECTORS])


def _cells(look: Look, others: Sequence[Look]) -> dict[tuple[int, int], dict[tuple[str, ...], None]]:
    """What each cell holds, by how many cells it is to the right and ahead."""
    cells: dict[tuple[int, int], dict[tuple[str, ...], None]] = defaultdict(dict)
    middle = _GRID // 2
    for other in (each for each in others if abs(each.pose.z - look.pose.z) < _SAME_FLOOR_M):
        offsets = look.pose.sees(np.column_stack([other.marks, np.zeros(len(other.marks))]))
        right, ahead = np.rint(offsets[:, :2] / _CELL_M).astype(int).T + middle
        is_inside = (np.minimum(right, ahead) >= 0) & (np.maximum(right, ahead) < _GRID)
        for code in np.unique(((other.mark_kinds.astype(int) * _GRID + right) * _GRID + ahead)[is_inside]).tolist():
            cells[code // _GRID % _GRID - middle, code % _GRID - middle][other.mark_words[code // _GRID**2]] = None
    return cells
