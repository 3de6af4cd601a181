"""How far each node is from an obstacle or a drop, to much less than a cell.

A node that lacks a neighbour is on the *rim*. Each rim node finds a *witness*, a short piece of the real outline
beside it, among the triangles. Witnesses then spread along links, so they never reach through a floor or a wall.
"""

import math

import numpy as np

from askway.geometry import Floats
from askway.walking._links import diagonal
from askway.walking._nodes import EAST, NORTH, SKIN, STEP_X, STEP_Y, Float32s, Int32s, Nodes, kernel
from askway.walking._spans import clip, extent, load

_BESIDE = 1.5 * math.sqrt(2) + 0.01  # To the far corner of a neighbouring cell.
_TREAD_M = 0.03


def measure_clearance(
    nodes: Nodes, first: Int32s, triangles: Float32s, radius: float, climb_m: float, height_m: float
) -> None:
    """Fill in every node's clearance."""
    witness_of = _find_rim(nodes)
    rim = np.flatnonzero(witness_of >= 0)
    witnesses = np.stack([nodes[axis][rim] for axis in "xyxy"], axis=1).astype(float)
    _find_witnesses(nodes, first, triangles, climb_m, height_m, witness_of, witnesses)
    nodes["clearance"] = radius + 1.5
    _spread(nodes, witness_of, witnesses)
    # The body stops short of the rim, so that every square it enters has all four corners.
    nodes["clearance"][rim] = np.minimum(nodes["clearance"][rim], radius - 2 * SKIN)
    _close_pinches(nodes, radius)


@kernel
def _find_rim(nodes: Nodes) -> Int32s:
    numbers, count = np.full(len(nodes), -1, np.int32), 0
    for here in range(len(nodes)):
        for way in range(4):
            if diagonal(nodes, here, way) < 0:
                numbers[here], count = count, count + 1
                break
    return numbers


@kernel
def _find_witnesses(
    nodes: Nodes, first: Int32s, triangles: Float32s, climb_m: float, height_m: float, rim: Int32s, witnesses: Floats
) -> None:
    """Take the nearest thing at body height or, failing that, the floor's own edge."""
    triangle, piece, scratch = np.empty((3, 3)), np.empty((12, 3)), np.empty((12, 3))
    nearest, outermost = np.full(len(witnesses), _BESIDE), np.full(len(witnesses), -math.inf)
    for number in range(len(triangles)):
        load(triangles, number, triangle)
        south, north = extent(triangle, 3, 1)
        bottom, top = extent(triangle, 3, 2)
        for y in range(int(south + 0.5) - 1, int(north + 0.5) + 2):
            count = clip(triangle, 3, 1, y - 1.5, y + 1.5, scratch, piece)
            if count == 0:
                continue
            west, east = extent(piece, count, 0)
            for here in range(first[y, int(west + 0.5) - 1], first[y, int(east + 0.5) + 2]):
                own = rim[here]
                if own < 0:
                    continue
                x, z = nodes[here]["x"], nodes[here]["z"]
                if top > z + climb_m and bottom < z + height_m:
                    count = clip(triangle, 3, 2, z + climb_m, z + height_m + climb_m, scratch, piece)
                    nearest[own] = _nearest_edge(piece, count, x, y, nearest[own], witnesses[own])
                elif nearest[own] == _BESIDE and top > z - _TREAD_M and bottom < z + _TREAD_M:
                    count = clip(triangle, 3, 0, x - 0.5, x + 0.5, scratch, piece)
                    count = clip(piece, count, 1, y - 0.5, y + 0.5, scratch, piece)
                    outermost[own] = _outermost_corner(nodes, here, piece, count, outermost[own], witnesses[own])


@kernel
def _nearest_edge(polygon: Floats, count: int, x: float, y: float, best: float, witness: Floats) -> float:
    a = count - 1
    for b in range(count):
        ax, ay = polygon[a, 0], polygon[a, 1]
        dx, dy = polygon[b, 0] - ax, polygon[b, 1] - ay
        share, distance = _project(x - ax, y - ay, dx, dy)
        if distance < best:
            # Only a cell each way: the rest of a stair's edge is no obstacle to someone on the tread below it.
            reach = 1 / max(math.sqrt(dx * dx + dy * dy), 1e-9)
            start, end = max(share - reach, 0.0), min(share + reach, 1.0)
            witness[0], witness[1] = ax + start * dx, ay + start * dy
            witness[2], witness[3] = ax + end * dx, ay + end * dy
            best = distance
        a = b
    return best


@kernel
def _outermost_corner(nodes: Nodes, here: int, polygon: Floats, count: int, best: float, witness: Floats) -> float:
    out_x = out_y = 0
    for way in range(4):
        if diagonal(nodes, here, way) < 0:
            out_x += STEP_X[way] + STEP_X[(way + 1) % 4]
            out_y += STEP_Y[way] + STEP_Y[(way + 1) % 4]
    for corner in range(count):
        x, y = polygon[corner, 0], polygon[corner, 1]
        if x * out_x + y * out_y > best:
            best = x * out_x + y * out_y
            witness[0], witness[1], witness[2], witness[3] = x, y, x, y
    return best


@kernel
def _project(x: float, y: float, dx: float, dy: float) -> tuple[float, float]:
    """How far along the segment from zero to (dx, dy) its nearest point to (x, y) is, and the distance to that."""
    share = min(max((x * dx + y * dy) / max(dx * dx + dy * dy, 1e-18), 0.0), 1.0)
    return share, math.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2)


@kernel
def _spread(nodes: Nodes, witness_of: Int32s, witnesses: Floats) -> None:
    offers = [(np.int64(here), np.int64(witness_of[here])) for here in range(len(nodes)) if witness_of[here] >= 0]
    while offers:
        passed_on = offers[:0]
        for here, own in offers:
            node, ax, ay = nodes[here], witnesses[own, 0], witnesses[own, 1]
            _, distance = _project(node["x"] - ax, node["y"] - ay, witnesses[own, 2] - ax, witnesses[own, 3] - ay)
            if distance < node["clearance"] - 1e-4:
                node["clearance"] = distance
                for way in range(4):
                    for there in (np.int64(node["links"][way]), np.int64(diagonal(nodes, here, way))):
                        if there >= 0 and nodes[there]["clearance"] > distance - 0.5:
                            passed_on.append((there, own))
        offers = passed_on


@kernel
def _close_pinches(nodes: Nodes, radius: float) -> None:
    """Make sure that the body can slide nowhere that a walk from node to node cannot reach."""
    for here in range(len(nodes)):
        if nodes[here]["clearance"] < radius:
            nodes[here]["clearance"] = min(nodes[here]["clearance"], radius - 2 * SKIN)
    level = radius - SKIN
    for here in range(len(nodes)):
        if nodes[here]["clearance"] < level:
            continue
        for way in (EAST, NORTH):
            a, b = nodes[nodes[here]["links"][way]], nodes[nodes[here]["links"][way + 1]]
            if a["clearance"] < level and b["clearance"] < level:
                across = nodes[a["links"][way + 1]]["clearance"]
                if across > level:
                    shut = level - math.sqrt((nodes[here]["clearance"] - level) * (across - level)) - SKIN
                    a["clearance"], b["clearance"] = min(a["clearance"], shut), min(b["clearance"], shut)
