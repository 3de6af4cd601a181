"""Finding a point on the grid and moving it. The body fits wherever the bilinear clearance reaches its radius."""

import math

from askway._compiling import compiled
from askway.walking._nodes import EAST, NORTH, SKIN, SOUTH, WEST, Int32s, Nodes

_SLIDE_STRIDE = 0.25
_ROUNDING = 1e-6


@compiled
def corners(nodes: Nodes, anchor: int) -> tuple[int, int, int, int]:
    """The anchor and the nodes to its east, north and north-east. The last is -1 unless the square is whole."""
    east, north = nodes[anchor]["links"][EAST], nodes[anchor]["links"][NORTH]
    whole = east >= 0 and north >= 0 and nodes[east]["links"][NORTH] == nodes[north]["links"][EAST]
    return anchor + 0, east + 0, north + 0, nodes[east]["links"][NORTH] if whole else -1


@compiled
def clearance_at(nodes: Nodes, anchor: int, x: float, y: float) -> tuple[float, float, float, float]:
    """The clearance, its slope along x and along y, and the square's twist."""
    _, east, north, far = corners(nodes, anchor)
    if far < 0:
        return -1.0, 0.0, 0.0, 0.0
    u, v, base = x - nodes[anchor]["x"], y - nodes[anchor]["y"], nodes[anchor]["clearance"] + 0.0
    along_x, along_y = nodes[east]["clearance"] - base, nodes[north]["clearance"] - base
    twist = nodes[far]["clearance"] - base - along_x - along_y
    return base + along_x * u + along_y * v + twist * u * v, along_x + twist * v, along_y + twist * u, twist


@compiled
def height_at(nodes: Nodes, anchor: int, x: float, y: float) -> float:
    _, east, north, far = corners(nodes, anchor)
    u, v, base = x - nodes[anchor]["x"], y - nodes[anchor]["y"], nodes[anchor]["z"] + 0.0
    along_x, along_y = nodes[east]["z"] - base, nodes[north]["z"] - base
    return float(base + along_x * u + along_y * v + (nodes[far]["z"] - base - along_x - along_y) * u * v)


@compiled
def island_at(nodes: Nodes, anchor: int, x: float, y: float) -> int:
    return int(nodes[uphill(nodes, anchor, x, y)]["island"])


@compiled
def uphill(nodes: Nodes, anchor: int, x: float, y: float) -> int:
    """The corner reached by going along x and then along y, each time towards more clearance. Nothing blocks that."""
    if clearance_at(nodes, anchor, x, y)[1] > 0:
        anchor = nodes[anchor]["links"][EAST]
    north = nodes[anchor]["links"][NORTH]
    return int(north if nodes[north]["clearance"] > nodes[anchor]["clearance"] else anchor)


@compiled
def locate(nodes: Nodes, first: Int32s, radius: float, x: float, y: float, z: float, within_m: float) -> int:
    """The anchor of the floor nearest in height on which the body fits at (x, y), or -1."""
    found = -1
    if 0 <= y < first.shape[0] and 0 <= x < first.shape[1] - 1:
        for anchor in range(first[int(y), int(x)], first[int(y), int(x) + 1]):
            if clearance_at(nodes, anchor, x, y)[0] >= radius - SKIN - _ROUNDING:
                off_m = abs(height_at(nodes, anchor, x, y) - z)
                if off_m <= within_m and island_at(nodes, anchor, x, y) >= 0:
                    found, within_m = anchor, off_m
    return found


@compiled
def sweep(nodes: Nodes, level: float, anchor: int, x: float, y: float, dx: float, dy: float) -> tuple[float, int]:
    """The share of a straight move that keeps the clearance at `level` or above, and the anchor where it ends.

    Along a line the clearance is a quadratic in each square, so this is exact and no move is too long for it.
    """
    done = 0.0
    while True:
        node = nodes[anchor]
        leave_x = (node["x"] + (dx > 0) - x) / dx if dx else math.inf
        leave_y = (node["y"] + (dy > 0) - y) / dy if dy else math.inf
        leave = min(leave_x, leave_y, 1.0)
        if node["clearance"] < level + 1.45:
            clearance, along_x, along_y, twist = clearance_at(nodes, anchor, x + done * dx, y + done * dy)
            blocked = done + _first_fall(max(clearance - level, 0.0), along_x * dx + along_y * dy, twist * dx * dy)
            if blocked < leave:
                return blocked, anchor
        if leave >= 1:
            return 1.0, anchor
        way = (EAST if dx > 0 else WEST) if leave_x < leave_y else (NORTH if dy > 0 else SOUTH)
        done, ahead = max(done, leave), node["links"][way]
        if ahead < 0 or corners(nodes, ahead)[3] < 0:
            return done, anchor
        anchor = ahead


@compiled
def _first_fall(spare: float, slope: float, curve: float) -> float:
    """The least t from zero on at which spare + slope * t + curve * t * t turns negative."""
    square = slope * slope - 4 * curve * spare
    if square < 0 or (slope >= 0 and curve >= 0):
        return math.inf
    return 2 * spare / (math.sqrt(square) - slope) if slope < 0 else -(slope + math.sqrt(square)) / (2 * curve)


@compiled
def advance(
    nodes: Nodes, radius: float, anchor: int, x: float, y: float, dx: float, dy: float, sliding: bool
) -> tuple[int, float, float, float, bool]:
    """Make a move. Gives the anchor, x, y and z where it ends, and whether anything was in the way."""
    share, end = sweep(nodes, radius - SKIN, anchor, x, y, dx, dy)
    collided = share < 1
    if collided:
        # Stop at the full radius, which leaves the skin free for the next move.
        share, end = sweep(nodes, min(radius, clearance_at(nodes, anchor, x, y)[0]), anchor, x, y, dx, dy)
    x, y = x + share * dx, y + share * dy
    if collided and sliding:
        end, x, y = _slide(nodes, radius, end, x, y, (1 - share) * dx, (1 - share) * dy)
    return end, x, y, height_at(nodes, end, x, y), collided


@compiled
def _slide(
    nodes: Nodes, radius: float, anchor: int, x: float, y: float, dx: float, dy: float
) -> tuple[int, float, float]:
    """Spend the rest of a move in short strides, each pushed back out of the obstacle that it enters."""
    strides = int(math.hypot(dx, dy) / _SLIDE_STRIDE) + 1
    dx, dy = dx / strides, dy / strides
    for _ in range(strides):
        share, ahead = sweep(nodes, 0.0, anchor, x, y, dx, dy)
        to_x, to_y, clearance = x + share * dx, y + share * dy, 0.0
        for _ in range(6):
            clearance, out_x, out_y, _ = clearance_at(nodes, ahead, to_x, to_y)
            steepness = out_x * out_x + out_y * out_y
            if clearance >= radius - SKIN / 2 or steepness < 0.1:
                break
            push = (radius - clearance) / steepness
            share, ahead = sweep(nodes, 0.0, ahead, to_x, to_y, push * out_x, push * out_y)
            to_x, to_y = to_x + share * push * out_x, to_y + share * push * out_y
        gained = (to_x - x) * dx + (to_y - y) * dy
        if clearance < radius - SKIN / 2 or gained < 1e-4 * (dx * dx + dy * dy):
            break
        if (to_x - x) ** 2 + (to_y - y) ** 2 > 1.1 * (dx * dx + dy * dy):
            break
        if island_at(nodes, ahead, to_x, to_y) != island_at(nodes, anchor, x, y):
            break
        anchor, x, y = ahead, to_x, to_y
    return anchor, x, y


@compiled
def nearest_node(
    nodes: Nodes, first: Int32s, cell_m: float, x: float, y: float, z: float, within_m: float, cut_off: bool
) -> int:
    """The nearest node that is floor or, if `cut_off`, that is not floor though the body fits. -1 if there is none."""
    reach, found = within_m / cell_m, -1
    rows, columns = first.shape[0], first.shape[1] - 1
    if not (-reach < x < columns + reach and -reach < y < rows + reach):
        return found
    west, east = int(max(x - reach, 0)), int(min(x + reach + 1, columns))
    for row in range(int(max(y - reach, 0)), int(min(y + reach + 1, rows))):
        for here in range(first[row, west], first[row, east]):
            node = nodes[here]
            if node["island"] < -1 if cut_off else node["island"] >= 0:
                off_m = math.sqrt(((node["x"] - x) ** 2 + (node["y"] - y) ** 2) * cell_m**2 + (node["z"] - z) ** 2)
                if off_m <= within_m:
                    found, within_m = here, off_m
    return found
