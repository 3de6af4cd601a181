"""How far each node is from an obstacle or a drop, to much less than a cell.

A node that lacks a neighbour is on the *rim*. Each rim node finds a *witness*, a short piece of the real outline
beside it, among the triangles. Witnesses then spread along links, so they never reach through a floor or a wall.
"""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats
from askway.walking._gaps import open_gaps, project
from askway.walking._links import diagonal
from askway.walking._nodes import EAST, NORTH, SKIN, STEP_X, STEP_Y, Float32s, Int32s, Nodes
from askway.walking._spans import clip, extent, load

_BESIDE = 1.5 * math.sqrt(2) + 0.01  # To the far corner of a neighbouring cell.
_SAMPLES = 16
_PITCH = 3 / _SAMPLES

Samples = NDArray[np.uint16]
"""A bit for each sample in a row."""


def measure_clearance(
    nodes: Nodes, first: Int32s, triangles: Float32s, radius: float, climb_m: float, height_m: float
) -> None:
    """Fill in every node's clearance."""
    witness_of = _find_rim(nodes)
    rim = np.flatnonzero(witness_of >= 0)
    witnesses = np.stack([nodes[axis][rim] for axis in "xyxy"], axis=1).astype(float)
    nearest, underfoot = np.full(len(rim), _BESIDE), np.zeros((len(rim), _SAMPLES), np.uint16)
    for samples in (underfoot[:0], underfoot):
        _survey(nodes, first, triangles, climb_m, height_m, witness_of, witnesses, nearest, samples)
    _find_drops(nodes, witness_of, witnesses, nearest, underfoot)
    nodes["clearance"] = radius + 1.5
    _spread(nodes, witness_of, witnesses)
    open_gaps(nodes, witness_of, witnesses, radius)
    # The body stops short of the rim, so that every square it enters has all four corners.
    nodes["clearance"][rim] = np.minimum(nodes["clearance"][rim], radius - 2 * SKIN)
    _close_pinches(nodes, radius)


@compiled
def _find_rim(nodes: Nodes) -> Int32s:
    numbers, count = np.full(len(nodes), -1, np.int32), 0
    for here in range(len(nodes)):
        for way in range(4):
            if diagonal(nodes, here, way) < 0:
                numbers[here], count = count, count + 1
                break
    return numbers


@compiled
def _survey(
    nodes: Nodes,
    first: Int32s,
    triangles: Float32s,
    climb_m: float,
    height_m: float,
    rim: Int32s,
    witnesses: Floats,
    nearest: Floats,
    underfoot: Samples,
) -> None:
    """Go through the triangles beside each rim node.

    With an empty `underfoot`, find the nearest thing at body height. Otherwise, for the nodes that found nothing, and
    so stand at a drop, mark which samples of the three by three cells round them have floor.
    """
    triangle, piece, scratch = np.empty((3, 3)), np.empty((12, 3)), np.empty((12, 3))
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
                own, x, z = rim[here], nodes[here]["x"], nodes[here]["z"]
                if own < 0:
                    continue
                if len(underfoot):
                    if nearest[own] == _BESIDE and top > z - climb_m and bottom < z + climb_m:
                        count = clip(triangle, 3, 2, z - climb_m, z + climb_m, scratch, piece)
                        _mark_floor(piece, count, x, y, underfoot[own])
                elif top > z + climb_m and bottom < z + height_m:
                    count = clip(triangle, 3, 2, z + climb_m, z + height_m + climb_m, scratch, piece)
                    nearest[own] = _nearest_edge(piece, count, x, y, nearest[own], witnesses[own])


@compiled
def _nearest_edge(polygon: Floats, count: int, x: float, y: float, best: float, witness: Floats) -> float:
    a = count - 1
    for b in range(count):
        ax, ay = polygon[a, 0], polygon[a, 1]
        dx, dy = polygon[b, 0] - ax, polygon[b, 1] - ay
        share, distance = project(x - ax, y - ay, dx, dy)
        if distance < best:
            # Only a cell each way: the rest of a stair's edge is no obstacle to someone on the tread below it.
            reach = 1 / max(math.sqrt(dx * dx + dy * dy), 1e-9)
            start, end = max(share - reach, 0.0), min(share + reach, 1.0)
            witness[0], witness[1] = ax + start * dx, ay + start * dy
            witness[2], witness[3] = ax + end * dx, ay + end * dy
            best = distance
        a = b
    return best


@compiled
def _mark_floor(polygon: Floats, count: int, x: int, y: int, rows: Samples) -> None:
    for row in range(_SAMPLES):
        level, west, east, a = y - 1.5 + (row + 0.5) * _PITCH, math.inf, -math.inf, count - 1
        for b in range(count):
            if (polygon[a, 1] < level) != (polygon[b, 1] < level):
                share = (level - polygon[a, 1]) / (polygon[b, 1] - polygon[a, 1])
                crossing = polygon[a, 0] + share * (polygon[b, 0] - polygon[a, 0])
                west, east = min(west, crossing), max(east, crossing)
            a = b
        for column in range(_SAMPLES if west < east else 0):
            if west - 1e-3 <= x - 1.5 + (column + 0.5) * _PITCH <= east + 1e-3:
                rows[row] |= 1 << column


@compiled
def _find_drops(nodes: Nodes, rim: Int32s, witnesses: Floats, nearest: Floats, underfoot: Samples) -> None:
    """At a drop, the witness is the sample without floor that is nearest to someone who comes up to the edge."""
    for here in range(len(nodes)):
        own = rim[here]
        if own < 0 or nearest[own] < _BESIDE:
            continue
        in_x = in_y = 0.0
        for way in range(4):
            if diagonal(nodes, here, way) < 0:
                in_x -= STEP_X[way] + STEP_X[(way + 1) % 4]
                in_y -= STEP_Y[way] + STEP_Y[(way + 1) % 4]
        length, best = max(math.hypot(in_x, in_y), 1.0), math.inf
        in_x, in_y = in_x / length, in_y / length
        for row in range(_SAMPLES):
            for column in range(_SAMPLES):
                x, y = (column + 0.5) * _PITCH - 1.5, (row + 0.5) * _PITCH - 1.5
                distance = (x - 2 * in_x) ** 2 + (y - 2 * in_y) ** 2
                if not underfoot[own, row] >> column & 1 and distance < best:
                    # The edge lies somewhere between this sample and the last one with floor.
                    witnesses[own, 0] = witnesses[own, 2] = nodes[here]["x"] + x + in_x * _PITCH / 2
                    witnesses[own, 1] = witnesses[own, 3] = nodes[here]["y"] + y + in_y * _PITCH / 2
                    best = distance


@compiled
def _spread(nodes: Nodes, witness_of: Int32s, witnesses: Floats) -> None:
    """Give every node near the rim its nearest witness, and the distance to that."""
    offers = [(np.int64(here), np.int64(witness_of[here])) for here in range(len(nodes)) if witness_of[here] >= 0]
    while offers:
        passed_on = offers[:0]
        for here, own in offers:
            node, ax, ay = nodes[here], witnesses[own, 0], witnesses[own, 1]
            _, distance = project(node["x"] - ax, node["y"] - ay, witnesses[own, 2] - ax, witnesses[own, 3] - ay)
            if distance < node["clearance"] - 1e-4:
                node["clearance"], witness_of[here] = distance, own
                for way in range(4):
                    for there in (np.int64(node["links"][way]), np.int64(diagonal(nodes, int(here), way))):
                        if there >= 0 and nodes[there]["clearance"] > distance - 0.5:
                            passed_on.append((there, own))
        offers = passed_on


@compiled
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
