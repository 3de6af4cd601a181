"""Fast marching: a front spreads from the goals, and leaves at each node the direction in which it came."""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Floats
from askway.walking._nodes import Nodes

MARK = np.dtype(
    [
        ("metres", np.float32),
        ("state", np.int8),
        ("back", np.int8),  # The link that leads towards the goal, or -1 beside the goal.
        ("veer", np.int16),  # How far to the left of that link the goal's direction is, in 1/_VEER of a cell.
    ]
)
Marks = NDArray[np.void]
UNSEEN, FRONT, SETTLED = range(3)
_VEER = 1000


@compiled
def march(nodes: Nodes, cell_m: float, marks: Marks, heap: Floats, size: int, wanted: int) -> int:
    """Go on until the node `wanted` is settled, or the heap of (metres, node) is empty or full. Gives its size."""
    while size and size + 4 < len(heap) and marks[wanted]["state"] != SETTLED:
        here = int(heap[0, 1])
        size -= 1
        _sink(heap, size)
        if marks[here]["state"] == SETTLED:
            continue
        marks[here]["state"] = SETTLED
        node, metres = nodes[here], marks[here]["metres"]
        for way in range(4):
            there = node["links"][way]
            if nodes[there]["island"] < 0 or marks[there]["state"] == SETTLED:
                continue
            rise = nodes[there]["grade_z"] - node["grade_z"]
            best, veer = math.sqrt(cell_m * cell_m + rise * rise), 0.0
            for side in (1, -1):
                beside = node["links"][(way + 2 + side) % 4]
                if marks[beside]["state"] == SETTLED:
                    gain = metres - marks[beside]["metres"]
                    cost, share = _across(cell_m, rise, nodes[beside]["grade_z"] - node["grade_z"], gain)
                    if cost < best:
                        best, veer = cost, side * share
            mark = marks[there]
            if mark["state"] == UNSEEN or metres + best < mark["metres"]:
                mark["metres"], mark["state"] = metres + best, FRONT
                mark["back"], mark["veer"] = (way + 2) % 4, int(veer * _VEER)
                _rise(heap, size, metres + best, there)
                size += 1
    return size


@compiled
def _across(cell_m: float, rise: float, side_rise: float, gain: float) -> tuple[float, float]:
    """The cheapest way from a node to the edge behind it, whose far end is `gain` nearer the goal, and where it lands.

    The node is `rise` above the edge's near end, and the far end `side_rise` above that.
    """
    length = math.sqrt(cell_m * cell_m + side_rise * side_rise)
    foot, slope = rise * side_rise / length, min(max(gain / length, 0.0), 0.99)
    off_squared = cell_m * cell_m + rise * rise - foot * foot
    along = min(max(foot + slope * math.sqrt(off_squared / (1 - slope * slope)), 0.0), length)
    return math.sqrt(off_squared + (along - foot) ** 2) - gain * along / length, along / length


@compiled
def _rise(heap: Floats, slot: int, metres: float, node: int) -> None:
    while slot and heap[(slot - 1) // 2, 0] > metres:
        parent = (slot - 1) // 2
        heap[slot, 0], heap[slot, 1], slot = heap[parent, 0], heap[parent, 1], parent
    heap[slot, 0], heap[slot, 1] = metres, node


@compiled
def _sink(heap: Floats, size: int) -> None:
    """Replace the top of the heap by the entry just past its end."""
    metres, slot, child = heap[size, 0], 0, 1
    while child < size:
        if child + 1 < size and heap[child + 1, 0] < heap[child, 0]:
            child += 1
        if heap[child, 0] >= metres:
            break
        heap[slot, 0], heap[slot, 1] = heap[child, 0], heap[child, 1]
        slot, child = child, 2 * child + 1
    heap[slot, 0], heap[slot, 1] = metres, heap[size, 1]


@compiled
def descend(nodes: Nodes, marks: Marks, here: int) -> Floats:
    """Rows of x, y and node from a settled node to the goal, link by link, keeping to the front's true direction."""
    trail = [here]
    owed = np.zeros(4)
    while marks[here]["back"] >= 0:
        back, veer = marks[here]["back"], marks[here]["veer"] / _VEER
        here = nodes[here]["links"][back]
        trail.append(here)
        side = (back + (1 if veer > 0 else 3)) % 4
        owed[side] += abs(veer)
        if veer and owed[side] - owed[(side + 2) % 4] >= 0.5:
            owed[side] -= 1
            here = nodes[here]["links"][side]
            trail.append(here)
    route = np.empty((len(trail), 3))
    for row, node in enumerate(trail):
        route[row, 0], route[row, 1], route[row, 2] = nodes[node]["x"], nodes[node]["y"], node
    return route
