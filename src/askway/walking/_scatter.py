"""Kernels for spreading waypoints over one island."""

import math

import numpy as np
from numpy.typing import NDArray

from askway._compiling import compiled
from askway.geometry import Ints
from askway.walking._links import diagonal
from askway.walking._nodes import SKIN, Float32s, Int32s, Nodes
from askway.walking._taut import in_line


@compiled
def sees(nodes: Nodes, radius: float, a: int, b: int) -> bool:
    """Whether one straight move leads from a node to another."""
    start = (float(nodes[a]["x"]), float(nodes[a]["y"]), float(a))
    return in_line(nodes, radius - SKIN / 2, start, (float(nodes[b]["x"]), float(nodes[b]["y"]), float(b)))


@compiled
def apart_m(nodes: Nodes, cell_m: float, a: int, b: int) -> float:
    dx, dy = (nodes[a]["x"] - nodes[b]["x"]) * cell_m, (nodes[a]["y"] - nodes[b]["y"]) * cell_m
    return math.sqrt(dx * dx + dy * dy + (nodes[a]["z"] - nodes[b]["z"]) ** 2)


@compiled
def grow(nodes: Nodes, cell_m: float, seeds: Ints) -> tuple[Int32s, Float32s]:
    """For each node of the seeds' island, the seed that reaches it first over the floor, and how far off that is."""
    owners, metres = np.full(len(nodes), -1, np.int32), np.zeros(len(nodes), np.float32)
    front = [np.int64(seed) for seed in seeds]
    for seed in front:
        owners[seed] = seed
    ring = 0
    while front:
        ahead = front[:0]
        for here in front:
            for way in range(4):
                there = np.int64(nodes[here]["links"][way])
                if nodes[there]["island"] < 0:
                    continue
                # Diagonals on every other ring make the front an octagon, not a diamond.
                for reached in (there, np.int64(diagonal(nodes, int(here), way)) if ring % 2 else there):
                    if nodes[reached]["island"] >= 0 and owners[reached] < 0:
                        owners[reached] = owners[here]
                        metres[reached] = apart_m(nodes, cell_m, int(reached), owners[here])
                        ahead.append(reached)
        front, ring = ahead, ring + 1
    return owners, metres


@compiled
def nearby(nodes: Nodes, cell_m: float, middle: int, within_m: float, scratch: NDArray[np.bool_]) -> Ints:
    """The nodes that can be walked to without leaving a ball. `scratch` is all false before and after."""
    found, done = [np.int64(middle)], 0
    scratch[middle] = True
    while done < len(found):
        for way in range(4):
            there = nodes[found[done]]["links"][way]
            if nodes[there]["island"] >= 0 and not scratch[there] and apart_m(nodes, cell_m, middle, there) < within_m:
                scratch[there] = True
                found.append(np.int64(there))
        done += 1
    for here in found:
        scratch[here] = False
    return np.array(found)


@compiled
def scatter(nodes: Nodes, cell_m: float, radius: float, candidates: Ints, spacing_m: float) -> Ints:
    """Take each candidate in turn, unless one taken before is near it, or within the spacing and in line with it."""
    covered, scratch = np.zeros(len(nodes), np.bool_), np.zeros(len(nodes), np.bool_)
    taken = []
    for here in candidates:
        if not covered[here]:
            taken.append(here)
            for there in nearby(nodes, cell_m, here, spacing_m, scratch):
                if not covered[there]:
                    near = apart_m(nodes, cell_m, here, there) < 0.7 * spacing_m
                    covered[there] = near or sees(nodes, radius, here, there)
    return np.array(taken)


@compiled
def first_relay(nodes: Nodes, radius: float, candidates: Ints, a: int, b: int) -> int:
    """The first candidate that is in line with both nodes, or -1."""
    for here in candidates:
        if sees(nodes, radius, here, b) and sees(nodes, radius, a, here):
            return int(here)
    return -1
