"""A town's ground as a grid, which people and robots alike walk on."""

from enum import IntEnum

import numpy as np
import shapely  # type: ignore[import-untyped]
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import distance_transform_edt

from askway.geometry import Floats, Ints
from askway.worlds.town._town import DOOR_M, KERB_HEIGHT_M, WALL_M, Town, ahead, rectangle

CELL_M = 0.2


class Surface(IntEnum):
    BLOCKED = 0
    PAVEMENT = 1
    CROSSING = 2
    ROAD = 3
    INDOORS = 4


class TownGrid:
    """Arrays are indexed by the cell along x, then along y. Squares and car parks count as pavement.

    Attributes:
        origin: The outer corner of cell (0, 0).
        surface: Each cell's `Surface`.
        crossing: For each cell of a crossing, its index in `Town.crossings`, and else -1.
        clearance_m: From the middle of each cell to the nearest wall or fixture, to within half a cell.
    """

    def __init__(self, town: Town) -> None:
        bounds = np.reshape(town.bounds, (2, 2))
        self.origin: Floats = bounds[0]
        shape = np.ceil((bounds[1] - bounds[0]) / CELL_M).astype(int)
        self.surface: NDArray[np.uint8] = np.zeros(shape, np.uint8)
        self.crossing: NDArray[np.int16] = np.full(shape, -1, np.int16)
        *inner, rim = town.blocks
        self.surface[self._within(shapely.Polygon(rim.plot.interiors[0]))] = Surface.PAVEMENT
        self.surface[self._within(shapely.Polygon(rim.kerb.interiors[0]))] = Surface.ROAD
        for block in inner:
            self.surface[self._within(block.kerb)] = Surface.PAVEMENT
            if block.use == "buildings":
                self.surface[self._within(block.plot)] = Surface.BLOCKED
        for number, crossing in enumerate(town.crossings):
            xs, ys = self._within(crossing.shape)
            on_road = self.surface[xs, ys] == Surface.ROAD
            self.surface[xs[on_road], ys[on_road]], self.crossing[xs[on_road], ys[on_road]] = Surface.CROSSING, number
        for building in town.buildings:
            if (front := building.front) and building.shop and building.shop.room:
                doorway = rectangle(ahead(front.door, front.heading, -WALL_M), front.heading, DOOR_M, 2.02 * WALL_M)
                self.surface[self._within(building.shop.room.union(doorway))] = Surface.INDOORS
        for fixture in town.fixtures:
            # Grown a little, so that the thinnest pole takes a cell.
            self.surface[self._within(fixture.shape.buffer(CELL_M / 2, join_style="mitre"))] = Surface.BLOCKED
        cells = distance_transform_edt(self.surface != Surface.BLOCKED)
        self.clearance_m: NDArray[np.float32] = ((cells - 0.5).clip(0) * CELL_M).astype(np.float32)

    def cells(self, points: ArrayLike) -> tuple[Ints, Ints]:
        """The index into the arrays for x and y, or rows of them. Points off the grid get its blocked edge."""
        cells = np.floor((np.asarray(points)[..., :2] - self.origin) / CELL_M).astype(np.intp)
        cells = cells.clip(0, np.array(self.surface.shape) - 1)
        return cells[..., 0], cells[..., 1]

    def middles(self, xs: ArrayLike, ys: ArrayLike) -> Floats:
        middles: Floats = self.origin + (np.stack([xs, ys], axis=-1) + 0.5) * CELL_M
        return middles

    def heights_m(self, points: ArrayLike) -> Floats:
        """The height of the ground."""
        surface = self.surface[self.cells(points)]
        return np.where((surface == Surface.ROAD) | (surface == Surface.CROSSING), 0.0, KERB_HEIGHT_M)

    def _within(self, shape: shapely.Polygon) -> tuple[Ints, Ints]:
        (west, east), (south, north) = self.cells(np.reshape(shape.bounds, (2, 2)))
        xs, ys = np.mgrid[west : east + 1, south : north + 1]
        points = self.middles(xs, ys)
        is_inside = shapely.contains_xy(shape, points[..., 0], points[..., 1])
        return xs[is_inside], ys[is_inside]
