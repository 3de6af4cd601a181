"""A* on the walking graph. Unlike the planner for grids, it allocates nothing, as it runs inside the crowd's step."""

import numpy as np
from numpy.typing import NDArray

from askway.worlds.town.life._state import Table, columns
from askway.worlds.town.life._vectors import inner, loop, size

SEARCH = columns(float64="cost_m heap_m", int64="reached_in done_in", int32="parent heap_node")
"""Room to work in: a row for each node, and alongside a binary heap with a place for each edge."""


@loop
def find_route(
    nodes: Table, edges: Table, search: Table, number: int, start: int, goal: int, route: NDArray[np.int32]
) -> int:
    """It searches back from the goal, so that each node's parent is the next on the way.

    Each search has a new `number`, with which it marks the nodes, so that they never need clearing.
    """
    search[goal].cost_m, search[goal].parent, search[goal].reached_in = 0.0, -1, number
    search[0].heap_m, search[0].heap_node = 0.0, goal
    count = 1
    while count and search[start].done_in != number:
        node = search[0].heap_node
        count -= 1
        _drop_first(search, count)
        if search[node].done_in == number:
            continue
        search[node].done_in = number
        for edge in range(nodes[node].first_edge, nodes[node].end_edge):
            to, cost_m = edges[edge].to, search[node].cost_m + edges[edge].cost_m
            if search[to].reached_in != number or (cost_m < search[to].cost_m and search[to].done_in != number):
                search[to].cost_m, search[to].parent, search[to].reached_in = cost_m, node, number
                _add(search, count, cost_m + size(nodes[to].at - nodes[start].at), to)
                count += 1
    legs, node = 0, start
    while search[start].done_in == number and node >= 0 and legs < len(route):
        route[legs] = node
        legs, node = legs + 1, search[node].parent
    return legs


@inner
def _add(heap: Table, place: int, estimate_m: float, node: int) -> None:
    while place and heap[(place - 1) // 2].heap_m > estimate_m:
        above = heap[(place - 1) // 2]
        heap[place].heap_m, heap[place].heap_node = above.heap_m, above.heap_node
        place = (place - 1) // 2
    heap[place].heap_m, heap[place].heap_node = estimate_m, node


@inner
def _drop_first(heap: Table, last: int) -> None:
    place, below = 0, 1
    while below < last:
        if below + 1 < last and heap[below + 1].heap_m < heap[below].heap_m:
            below += 1
        if heap[below].heap_m >= heap[last].heap_m:
            break
        heap[place].heap_m, heap[place].heap_node = heap[below].heap_m, heap[below].heap_node
        place, below = below, 2 * below + 1
    heap[place].heap_m, heap[place].heap_node = heap[last].heap_m, heap[last].heap_node
