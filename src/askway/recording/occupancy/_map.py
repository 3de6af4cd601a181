"""What stands still on one floor, seen from above."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import distance_transform_edt

from askway.geometry import Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class OccupancyMap:
    """Arrays are indexed by the cell along x, then along y. What is neither occupied nor free is walled in or outside.

    Attributes:
        origin: The x and y of the outer corner of cell (0, 0).
        heat: From 0 to 1, the highest chance of a collision in each column of voxels.
    """

    origin: tuple[float, float]
    floor_z: float
    cell_m: float
    heat: NDArray[np.float32]
    is_occupied: NDArray[np.bool_]
    is_free: NDArray[np.bool_]

    def clearance_m(self, points: ArrayLike) -> Floats:
        """From each point to the nearest cell that is not free, to within a cell."""
        cells = np.floor((np.asarray(points)[..., :2] - self.origin) / self.cell_m).clip(-1, self.heat.shape)
        clearance_m: Floats = self._clearance_m[*np.moveaxis(cells.astype(np.intp) + 1, -1, 0)]
        return clearance_m

    @cached_property
    def _clearance_m(self) -> Floats:
        """It has a rim, which stands for all that is off the map."""
        clearance_m: Floats = distance_transform_edt(np.pad(self.is_free, 1)) * self.cell_m
        return clearance_m
