"""Laying out junctions, streets, crossings and the blocks between them."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.core import Street
from askway.geometry import Floats, heading_of, wrap_angle
from askway.worlds._dice import Dice
from askway.worlds.town._names import street_names
from askway.worlds.town._town import CYCLE_S, PAVEMENT_M, ROAD_M, Block, Crossing, Layout, ahead

_PITCH_M = (34, 44)
_JITTER_M = 5.0
_CLOSED_SHARE, _LIT_SHARE = 0.3, 0.35
_KERB_RADIUS_M, _RIM_M = 1.5, 9.0
_CROSSING_OFF_M = 5.6
_BLOCKS_PER_OPEN_SPACE = 14


def lay_streets(dice: Dice, layout: Layout, size: int) -> tuple[Floats, tuple[Street, ...]]:
    """A lattice of junctions. An irregular town's is shaken and turned, and has lost some of its inner streets."""
    lines = [np.cumsum([0, *(dice.between(*_PITCH_M) for _ in range(size - 1))]) for _ in "xy"]
    junctions = np.array([(x, y) for y, x in product(lines[1], lines[0])], dtype=float)
    names = street_names(dice)
    streets = []
    for step, stride in ((1, size), (size, 1)):
        for line in range(size):
            name, first = next(names), line * stride
            streets += [Street(name, (first + n * step, first + (n + 1) * step)) for n in range(size - 1)]
    if layout == "irregular":
        junctions += [[dice.uniform(-_JITTER_M, _JITTER_M) for _ in "xy"] for _ in junctions]
        turn = dice.uniform(-0.35, 0.35)
        junctions = junctions @ np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
        arms = Counter(end for street in streets for end in street.ends)
        for street in dice.shuffled(streets):
            if all(arms[end] == 4 for end in street.ends) and dice.chance(_CLOSED_SHARE):
                streets.remove(street)
                arms.subtract(street.ends)
    return (junctions - junctions.mean(axis=0)).round(2), tuple(streets)


def lay_crossings(dice: Dice, junctions: Floats, streets: Sequence[Street]) -> tuple[Crossing, ...]:
    arms: dict[int, list[tuple[int, float]]] = {junction: [] for junction in range(len(junctions))}
    for number, street in enumerate(streets):
        for near, far in (street.ends, street.ends[::-1]):
            arms[near].append((number, heading_of(junctions[far] - junctions[near])))
    crossings = []
    for junction, (x, y) in enumerate(junctions.tolist()):
        walk_at_s = dice.between(0, 23) if len(arms[junction]) > 2 and dice.chance(_LIT_SHARE) else None
        for number, heading in arms[junction]:
            # At a sharp corner the pavements meet further out, and the crossing goes with them.
            sharpest = min(abs(wrap_angle(heading - other)) for street, other in arms[junction] if street != number)
            middle = ahead((x, y), heading, _CROSSING_OFF_M / min(1.0, math.tan(sharpest / 2)))
            runs_east = abs(streets[number].ends[0] - streets[number].ends[1]) == 1
            own_s = None if walk_at_s is None else walk_at_s + runs_east * CYCLE_S / 2
            crossings.append(Crossing(junction, number, middle, heading, own_s))
    return tuple(crossings)


def lay_blocks(dice: Dice, junctions: Floats, streets: Sequence[Street]) -> tuple[tuple[Block, ...], shapely.Polygon]:
    """The blocks, with the rim last, and the road between them."""
    lands = shapely.polygonize([shapely.LineString(junctions[list(street.ends)]) for street in streets]).geoms
    lands = sorted(lands, key=lambda land: land.centroid.coords[0])
    open_spaces = max(1, round(len(lands) / _BLOCKS_PER_OPEN_SPACE))
    chosen = dice.shuffled(number for number, land in enumerate(lands) if len(land.exterior.coords) == 5)
    squares, car_parks = chosen[:open_spaces], chosen[open_spaces : 2 * open_spaces]
    blocks = [
        Block(
            "square" if number in squares else "car park" if number in car_parks else "buildings",
            _grown(land, -ROAD_M / 2 - _KERB_RADIUS_M).buffer(_KERB_RADIUS_M, quad_segs=4),
            _grown(land, -ROAD_M / 2 - PAVEMENT_M),
        )
        for number, land in enumerate(lands)
    ]
    whole = shapely.union_all(lands)
    paved, line = _grown(whole, ROAD_M / 2), _grown(whole, ROAD_M / 2 + PAVEMENT_M)
    edge = _grown(line, _RIM_M)
    road = paved.difference(shapely.union_all([block.kerb for block in blocks]))
    return (*blocks, Block("buildings", edge.difference(paved), edge.difference(line))), road


def _grown(shape: shapely.Polygon, by_m: float) -> shapely.Polygon:
    return shape.buffer(by_m, join_style="mitre").simplify(0.01)
