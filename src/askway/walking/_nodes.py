"""The layered grid that every kernel here works on.

A node is a surface with headroom in one column of the grid, and a column may hold several, one above another. Kernels
measure x, y and clearance in cells, with nodes at whole numbers, and z in metres. Between nodes, height and clearance
are bilinear: a point is named by x, y and its *anchor*, the node at the low corner of the square that holds it.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from askway.geometry import Floats

NODE = np.dtype(
    [
        ("links", np.int32, 4),  # The node that is one step away in each direction, or -1.
        ("x", np.int32),
        ("y", np.int32),
        ("z", np.float32),
        ("grade_z", np.float32),  # The height with stairs smoothed into ramps.
        ("clearance", np.float32),  # The distance to the nearest obstacle or drop, known only a little past the radius.
        ("island", np.int32),  # Which connected stretch of floor it is on, or -1 where the body cannot stand.
    ]
)
Nodes = NDArray[Any]
Int32s = NDArray[np.int32]
Float32s = NDArray[np.float32]

EAST, NORTH, WEST, SOUTH = range(4)
STEP_X = (1, 0, -1, 0)
STEP_Y = (0, 1, 0, -1)

SKIN = 0.004
"""How far, in cells, a body may graze an obstacle. It lets one that touches a wall walk along it despite rounding."""


@dataclass(frozen=True, eq=False)
class Grid:
    """The nodes of column (x, y) are `nodes[first[y, x] : first[y, x + 1]]`, lowest first. `radius` is in cells."""

    nodes: Nodes
    first: Int32s
    origin: Floats
    cell_m: float
    radius: float
    climb_m: float

    def to_cells(self, point: Floats) -> tuple[float, float, float]:
        x, y, z = (point - self.origin).tolist()
        return x / self.cell_m, y / self.cell_m, z

    def to_world(self, points: Floats) -> Floats:
        world: Floats = points * (self.cell_m, self.cell_m, 1.0) + self.origin
        # Heights are kept in single precision; rounding gives a floor at 2.85 m back as 2.85.
        world[..., 2] = world[..., 2].round(5)
        return world

    def positions(self, numbers: NDArray[np.intp]) -> Floats:
        """Where some nodes are in the world."""
        return self.to_world(np.stack([self.nodes[axis][numbers] for axis in "xyz"], axis=-1).astype(float))
