"""One decision of many walks, as tensors. Rows of different walks lie end to end, and are padded only for attention."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor

from askway.geometry import Floats, Ints
from askway.learning._walk import Walk

ROW_NUMBERS, PLACE_NUMBERS = 18, 9
_GLIMPSES = 3
# DUET divides by 30 m and 10 hops. Smaller scales are quicker to learn from.
_SCALE_M, _SCALE_HOPS = 10.0, 5.0


class Ragged:
    """Runs of rows, one for each walk."""

    def __init__(self, counts: Sequence[int], device: Any) -> None:
        sizes = np.array(counts)
        self.starts: Ints = np.cumsum(sizes) - sizes
        self.owners: Ints = np.repeat(np.arange(len(sizes)), sizes)
        is_real = np.arange(sizes.max()) < sizes[:, None]
        self.is_real, self.owner = torch.as_tensor(is_real, device=device), torch.as_tensor(self.owners, device=device)
        self.firsts = torch.as_tensor(self.starts, device=device)
        self._spots = torch.as_tensor(np.flatnonzero(is_real), device=device)

    def pad(self, rows: Tensor, value: float = 0.0) -> Tensor:
        padded = rows.new_full((self.is_real.numel(), *rows.shape[1:]), value).index_copy_(0, self._spots, rows)
        return padded.unflatten(0, self.is_real.shape)

    def unpad(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self._spots)


@dataclass(eq=False)
class Batch:
    """`episodes` are the walks' rows among the texts of the memory."""

    walks: Sequence[Walk]
    episodes: Sequence[int]
    device: Any

    def tensor(self, values: Any, dtype: Any = torch.long) -> Tensor:
        return torch.as_tensor(np.asarray(values), dtype=dtype, device=self.device)

    @cached_property
    def rows(self) -> Ragged:
        return Ragged([len(walk.panorama.kinds) for walk in self.walks], self.device)

    @cached_property
    def places(self) -> Ragged:
        """Stopping comes first, and then the places of the map."""
        return Ragged([1 + len(walk.keys) for walk in self.walks], self.device)

    @cached_property
    def kinds(self) -> Tensor:
        return self.tensor(np.concatenate([walk.panorama.kinds for walk in self.walks]))

    @cached_property
    def words(self) -> Tensor:
        return self.tensor(np.concatenate([walk.panorama.words for walk in self.walks]))

    @cached_property
    def features(self) -> Tensor | None:
        found = [walk.panorama.features for walk in self.walks if walk.panorama.features is not None]
        return self.tensor(np.concatenate(found), torch.float) if found else None

    @cached_property
    def row_numbers(self) -> Tensor:
        """Each row's direction and shape, whether it leads back, and where the start is."""
        walks, rows, places = self.walks, self.rows, self.places
        headings = np.concatenate([walk.panorama.headings for walk in walks])
        turns = self._turns(headings, rows.owners)
        turns[rows.starts] = 0
        flags = np.zeros((len(headings), 2))
        flags[self.ways[0], 0] = self.steps[self.ways[1]] > 0
        came_from = places.starts + [1 + walk.came_by.place if walk.came_by else 0 for walk in walks]
        flags[self.ways[0], 1] = self.ways[1] == came_from[rows.owners[self.ways[0]]]
        shapes = np.concatenate([walk.panorama.shapes for walk in walks])
        start = self._place_numbers[places.starts + 1][rows.owners]
        return self.tensor(np.hstack([turns, shapes, flags, start]), torch.float)

    @cached_property
    def ways(self) -> tuple[Ints, Ints]:
        """For every way out, its row among `rows`, and that of its end among `places`."""
        starts = zip(self.walks, self.rows.starts.tolist(), self.places.starts.tolist(), strict=True)
        pairs = [(row + 1 + n, first + 1 + end) for walk, row, first in starts for n, end in enumerate(walk.ways)]
        rows, ends = np.array(pairs, np.intp).reshape(-1, 2).T
        return rows, ends

    @cached_property
    def steps(self) -> Ints:
        """When each of `places` was last visited."""
        return np.array([step for walk in self.walks for step in (0, *walk.steps)])

    @cached_property
    def place_numbers(self) -> Tensor:
        return self.tensor(self._place_numbers, torch.float)

    @cached_property
    def sources(self) -> tuple[Tensor, Tensor]:
        """For each of `places`, the memory's rows that it is the mean of, and the last visit that saw it."""
        rows, visits = [], []
        for walk in self.walks:
            for place in (walk.here, *range(len(walk.keys))):
                if place in walk.rows:
                    rows.append([walk.rows[place][0], 0, 0])
                    visits.append(walk.rows[place][1])
                else:
                    latest = walk.glimpses[place][-_GLIMPSES:]
                    rows.append([way.row for way in latest] + [0] * (_GLIMPSES - len(latest)))
                    visits.append(latest[-1].visit)
        return self.tensor(rows), self.tensor(visits)

    @cached_property
    def distances(self) -> Tensor:
        """Between each two of a walk's `places`."""
        size = self.places.is_real.shape[1]
        distances = np.zeros((len(self.walks), size, size), np.float32)
        for number, walk in enumerate(self.walks):
            distances[number, 1 : 1 + len(walk.keys), 1 : 1 + len(walk.keys)] = walk.distances_m / _SCALE_M
        return self.tensor(distances, torch.float)

    @cached_property
    def _place_numbers(self) -> Floats:
        """DUET's seven, the size of the turn, and how far the place is from the start."""
        parts = []
        for walk in self.walks:
            order = [walk.here, *range(len(walk.keys))]
            from_here = walk.distances_m[walk.here], walk.hops[walk.here], walk.distances_m[0]
            parts.append(np.column_stack([walk.positions - walk.positions[walk.here], *from_here])[order])
        x, y, z, walk_m, hops, out_m = np.concatenate(parts).T
        straight_m, tilts = np.sqrt(x * x + y * y + z * z), np.arctan2(z, np.hypot(x, y))
        turns = self._turns(np.arctan2(x, y), self.places.owners) * (straight_m > 0)[:, None]
        far = np.column_stack([straight_m, walk_m, out_m]) / _SCALE_M
        return np.column_stack([turns, np.sin(tilts), np.cos(tilts), far, hops / _SCALE_HOPS])

    def _turns(self, headings: Floats, owners: Ints) -> Floats:
        own, signs = np.array([(walk.heading_rad, 1 - 2 * walk.is_mirrored) for walk in self.walks])[owners].T
        cos = np.cos(headings - own)
        return np.column_stack([signs * np.sin(headings - own), cos, np.arccos(cos) / 2])
