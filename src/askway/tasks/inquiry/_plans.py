"""A town as a map draws it."""

from collections.abc import Iterator

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import PlaceGraph
from askway.tasks._task import Chart
from askway.worlds import Outline
from askway.worlds.town import Town


def junction_graph(town: Town) -> PlaceGraph:
    return PlaceGraph(np.pad(town.map.junctions, ((0, 0), (0, 1))), [street.ends for street in town.map.streets])


def town_plan(town: Town) -> Chart:
    return Chart(graph=junction_graph(town), outlines=tuple(_outlines(town)))


def _outlines(town: Town) -> Iterator[Outline]:
    """In the order in which they are painted."""

    def corners(shape: shapely.Polygon) -> tuple[tuple[float, float], ...]:
        return tuple((round(x, 1), round(y, 1)) for x, y in shape.exterior.coords[:-1])

    *blocks, rim = town.blocks
    yield Outline("pavement", "", corners(rim.kerb), 0.0)
    yield Outline("road", "", corners(town.road), 0.0)
    yield from (Outline("crossing", "", corners(each.shape), 0.0) for each in town.crossings)
    yield from (Outline("pavement", "", corners(each.kerb), 0.0) for each in blocks)
    for each in town.buildings:
        yield Outline(
            "shop" if each.shop else "building", each.shop.name if each.shop else "", corners(each.footprint), 0.0
        )
