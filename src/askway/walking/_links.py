"""Turning the tops of spans into nodes, and joining those that a body can step between."""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.walking._nodes import STEP_X, STEP_Y, Float32s, Int32s, Nodes

_SLOPE_RUN_M = 0.8
_TREAD_M, _TREAD_RISE_M = 0.1, 0.04
_GRADE_BLUR_M = 0.12


@compiled
def link_nodes(
    heads: Int32s, spans: Float32s, above: Int32s, climb_m: float, height_m: float, nodes: Nodes, first: Int32s
) -> NDArray[np.bool_]:
    """Fill in `nodes` and `first`. Gives, for each node, whether it is high up with only sky above, as a roof is."""
    rows, columns = heads.shape
    ceilings, lofty = np.empty(len(nodes), np.float32), np.empty(len(nodes), np.bool_)
    count = 0
    for y in range(rows):
        for x in range(columns):
            first[y, x], span = count, heads[y, x]
            while span >= 0:
                node = nodes[count]
                node["x"], node["y"], node["z"] = x, y, spans[span, 1]
                ceilings[count] = spans[above[span], 0] if above[span] >= 0 else math.inf
                lofty[count] = above[span] < 0 and node["z"] - spans[heads[y, x], 0] > height_m
                count, span = count + 1, above[span]
        first[y, columns] = count
    for here in range(count):
        node = nodes[here]
        for way in range(4):
            node["links"][way] = -1
            x, y = node["x"] + STEP_X[way], node["y"] + STEP_Y[way]  # The grid has an empty border.
            for there in range(first[y, x], first[y, x + 1]):
                z = nodes[there]["z"]
                headroom_m = min(ceilings[here], ceilings[there]) - max(z, node["z"])
                if abs(z - node["z"]) <= climb_m and headroom_m >= height_m:
                    node["links"][way] = there
    return lofty[:count]


@compiled
def diagonal(nodes: Nodes, here: int, way: int) -> int:
    """The node one step along `way` and one to the left of that, if both orders of the two steps lead to it."""
    left = (way + 1) % 4
    a, b = nodes[here]["links"][way], nodes[here]["links"][left]
    if a < 0 or b < 0 or nodes[a]["links"][left] != nodes[b]["links"][way]:
        return -1
    return int(nodes[a]["links"][left])


@compiled
def cut_steep(nodes: Nodes, climb_m: float, cell_m: float) -> None:
    """Unlink whatever rises faster than one step plus 45 degrees, with no level tread to rest on.

    Judging heights over a run, not the tilt of triangles, lets through a scan's stairs, whose risers lean and whose
    treads are rough, and keeps out the rounded side of a sofa.
    """
    steep = np.zeros(len(nodes), np.bool_)
    trail = np.empty(int(_SLOPE_RUN_M / cell_m) + 1, np.int64)
    for start in range(len(nodes)):
        for way in range(8):
            stride_m = cell_m if way < 4 else cell_m * math.sqrt(2)
            here, tread = start, max(round(_TREAD_M / stride_m), 1)
            for run in range(len(trail)):
                here = nodes[here]["links"][way] if way < 4 else diagonal(nodes, here, way - 4)
                if here < 0:
                    break
                rise_m = nodes[here]["z"] - nodes[start]["z"]
                if rise_m <= (run + 1) * stride_m:
                    break  # Anything steep further on is found from its own foot.
                if run >= tread and nodes[here]["z"] - nodes[trail[run - tread]]["z"] < _TREAD_RISE_M:
                    break
                if rise_m > climb_m + (run + 1) * stride_m:
                    for passed in range(run):
                        steep[trail[passed]] = True
                    break
                trail[run] = here
    for here in range(len(nodes)):
        if steep[here]:
            for way in range(4):
                there = nodes[here]["links"][way]
                if there >= 0:
                    nodes[here]["links"][way] = nodes[there]["links"][(way + 2) % 4] = -1


@compiled
def grade(nodes: Nodes, cell_m: float) -> None:
    """Blur heights along links, so that a flight of stairs costs its slope and not its treads plus its risers."""
    for here in range(len(nodes)):
        nodes[here]["grade_z"] = nodes[here]["z"]
    for _ in range(round((_GRADE_BLUR_M / cell_m) ** 2)):
        for here in range(len(nodes)):
            node, total = nodes[here], 0.0
            for way in range(4):
                if node["links"][way] >= 0:
                    total += nodes[node["links"][way]]["grade_z"] - node["grade_z"]
            node["grade_z"] += total / 4
