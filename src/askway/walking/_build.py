"""From a scene to its layered grid, within limits of size."""

import math

import numpy as np

from askway.core import Body, InputError
from askway.geometry import Floats
from askway.scenes import Instance, Scene
from askway.walking._clearance import measure_clearance
from askway.walking._islands import choose_floor
from askway.walking._links import cut_steep, grade, link_nodes
from askway.walking._nodes import NODE, Float32s, Grid
from askway.walking._spans import bridge_holes, voxelise

MAX_COLUMNS = 17_000_000
MAX_SURFACES = 24_000_000
MAX_TRIANGLES = 20_000_000
_MAX_CELLS_TOUCHED = 500_000_000
_MAX_SIDE = 40_000  # In cells; single precision is too coarse beyond.

_FINE_CELL_M, _COARSE_CELL_M = 0.05, 0.1
_CELL_PER_RADIUS = 0.35  # Any coarser, and the cells that touch a slanting gap's sides can shut it.
_USUAL_COLUMNS = 4_000_000
_WIDEST_HOLE_M = 0.15
_ROUGHNESS_M = 0.025  # Added to the climb, as a scan's steps are never quite their true height.
_ROUNDING_M = 1e-4
_BORDER = 3.37  # In cells. The odd fraction keeps walls at round numbers off the lines between cells.

_UNITS = "If the scene is in centimetres or millimetres, read it with scale 0.01 or 0.001."


def build_grid(scene: Scene, body: Body, cell_m: float | None) -> tuple[Grid, list[int]]:
    """The grid, and the numbers of the islands that are floors, the main one first."""
    _check_body(body, cell_m)
    solids = [instance for instance in scene.instances if instance.solid and instance.model.triangle_count]
    if not solids:
        raise InputError("the scene has no solid triangles, so there is nothing to walk on")
    count = sum(instance.model.triangle_count for instance in solids)
    if count > MAX_TRIANGLES:
        raise InputError(f"the scene has {count:,} solid triangles, and the limit is {MAX_TRIANGLES:,}; simplify it")
    bounds = np.array([_bounds(instance) for instance in solids])
    low, size = bounds[:, 0].min(axis=0), bounds[:, 1].max(axis=0) - bounds[:, 0].min(axis=0)
    cell_m = cell_m or _choose_cell(size, body)
    across = np.ceil(size[:2] / cell_m + 2 * _BORDER + 1)
    if across.prod() > MAX_COLUMNS or across.max() > _MAX_SIDE:
        raise InputError(
            f"the scene spans {size[0]:.0f} by {size[1]:.0f} m, which is more than {MAX_COLUMNS:,} cells of "
            f"{cell_m:g} m or {_MAX_SIDE:,} a side. {_UNITS} Otherwise crop it."
        )
    origin = np.array([low[0] - _BORDER * cell_m, low[1] - _BORDER * cell_m, math.floor(low[2])])
    triangles = _in_cells(solids, count, origin, cell_m)
    climb_m, height_m = body.climb_m + _ROUGHNESS_M, body.height_m - _ROUNDING_M

    columns, rows = int(across[0]), int(across[1])
    room = min(MAX_SURFACES, 4 * _cells_touched(triangles) + columns)
    heads = np.full((rows, columns), -1, np.int32)
    spans, above = np.empty((room, 2), np.float32), np.empty(room, np.int32)
    used = voxelise(triangles, height_m, heads, spans, above)
    if used >= 0:
        used = bridge_holes(heads, spans, above, used, int(_WIDEST_HOLE_M / cell_m + 1e-6), climb_m, height_m)
    if used < 0:
        raise InputError(
            f"the scene's floors and roofs cover more than {MAX_SURFACES:,} cells of {cell_m:g} m. {_UNITS} "
            "Otherwise crop it."
        )
    nodes, first = np.empty(used, NODE), np.empty((rows, columns + 1), np.int32)
    lofty = link_nodes(heads, spans, above, climb_m, height_m, nodes, first)
    del heads, spans, above
    grid = Grid(nodes[: len(lofty)], first, origin, cell_m, body.radius_m / cell_m, climb_m)
    cut_steep(grid.nodes, climb_m, cell_m)
    grade(grid.nodes, cell_m)
    measure_clearance(grid.nodes, first, triangles, grid.radius, climb_m, height_m)
    floors = choose_floor(grid, lofty, bounds)
    if not floors:
        raise InputError(
            f"a body {2 * body.radius_m:g} m wide and {body.height_m:g} m tall can stand nowhere in the scene, which "
            f"is {size[0]:.3g} by {size[1]:.3g} m and {size[2]:.3g} m high; check its scale and its up axis"
        )
    return grid, floors


def _check_body(body: Body, cell_m: float | None) -> None:
    if not (0.02 <= body.radius_m <= 2 and 0 <= body.climb_m < body.height_m - 2 * _ROUGHNESS_M < math.inf):
        raise InputError(
            f"a body needs a radius of 0.02 to 2 m and a height at least 0.05 m above its climb, not radius "
            f"{body.radius_m}, height {body.height_m} and climb {body.climb_m}"
        )
    if cell_m is not None and not 0.01 <= cell_m <= body.radius_m:
        raise InputError(f"cell_m must lie between 0.01 and the body's radius, {body.radius_m}, not {cell_m}")


def _choose_cell(size: Floats, body: Body) -> float:
    def needed_m(columns: int) -> float:
        return math.ceil(1020 * math.sqrt(size[0] * size[1] / columns)) / 1000

    usual_m = min(max(round(_CELL_PER_RADIUS * body.radius_m, 4), needed_m(_USUAL_COLUMNS)), _FINE_CELL_M)
    return min(max(usual_m, needed_m(MAX_COLUMNS)), _COARSE_CELL_M, body.radius_m)


def _bounds(instance: Instance) -> Floats:
    points = np.concatenate([mesh.vertices for mesh in instance.model.meshes])
    world = instance.transform[:3, :3] @ points.T
    bounds: Floats = np.array([world.min(axis=1), world.max(axis=1)]) + instance.transform[:3, 3]
    return bounds


def _in_cells(solids: list[Instance], count: int, origin: Floats, cell_m: float) -> Float32s:
    triangles, filled = np.empty((count, 3, 3), np.float32), 0
    for instance in solids:
        for mesh in instance.model.meshes:
            world = mesh.vertices @ instance.transform[:3, :3].T + (instance.transform[:3, 3] - origin)
            cells = (world / (cell_m, cell_m, 1.0)).astype(np.float32)
            triangles[filled : filled + len(mesh.triangles)] = cells[mesh.triangles]
            filled += len(mesh.triangles)
    return triangles


def _cells_touched(triangles: Float32s) -> int:
    """A bound on the work of voxelising, so that a heap of huge triangles is refused and not ground through."""
    (ax, ay), (bx, by) = ((triangles[:, corner, :2] - triangles[:, 0, :2]).T for corner in (1, 2))
    cells = np.abs(ax * by - ay * bx) / 2 + np.abs(ax) + np.abs(ay) + np.abs(bx) + np.abs(by) + 4
    total = int(cells.sum(dtype=float))
    if total > _MAX_CELLS_TOUCHED:
        raise InputError(
            f"the scene's triangles are so large or overlap so much that they touch {total:,} cells, and the limit is "
            f"{_MAX_CELLS_TOUCHED:,}. {_UNITS} Otherwise the mesh may be corrupt."
        )
    return total
