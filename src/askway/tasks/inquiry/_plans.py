"""A town as a map draws it."""

from collections.abc import Iterator

import numpy as np
import shapely  # type: ignore[import-untyped]

from askway.geometry import PlaceGraph
from askway.tasks._task import Chart
from askway.worlds import Outline
from askway.worlds.town import CROSSING_M, CYCLE_S, ROAD_M, Crossing, Town, ahead, rectangle

_Corners = tuple[tuple[float, float], ...]
_TOO_SLIM_M = 0.3


def junction_graph(town: Town) -> PlaceGraph:
    return PlaceGraph(np.pad(town.map.junctions, ((0, 0), (0, 1))), [street.ends for street in town.map.streets])


def town_plan(town: Town) -> Chart:
    return Chart(graph=junction_graph(town), outlines=(*_ground(town), *_standing(town)))


def _corners(shape: shapely.Geometry) -> _Corners:
    points = shape.exterior.coords[:-1] if isinstance(shape, shapely.Polygon) else shape.coords
    return tuple((round(x, 2), round(y, 2)) for x, y in points)


def _ground(town: Town) -> Iterator[Outline]:
    """In the order in which it is painted."""
    *blocks, rim = town.blocks
    yield Outline("building", "", _corners(rim.kerb), 0.0)
    yield from (Outline("pavement", "", _corners(shapely.Polygon(hole)), 0.0) for hole in rim.plot.interiors)
    yield Outline("road", "", _corners(town.road), 0.0)
    for crossing in town.crossings:
        yield Outline("crossing", "", _corners(rectangle(crossing.middle, crossing.heading, ROAD_M, CROSSING_M)), 0.0)
        yield from _lights(crossing)
    yield from (Outline("pavement", "", _corners(each.kerb), 0.0) for each in blocks)
    yield from (Outline(each.use, "", _corners(each.plot), 0.0) for each in blocks if each.use != "buildings")
    for street in town.map.streets:
        yield Outline("street", street.name, _corners(shapely.LineString(town.map.junctions[list(street.ends)])), 0.0)


def _lights(crossing: Crossing) -> Iterator[Outline]:
    """A bar along each kerb for those on foot, and one across the lane in which cars come."""
    if crossing.walk_at_s is None:
        return
    middle, heading, seconds = crossing.middle, crossing.heading, np.arange(CYCLE_S) + 0.5
    on_foot = "".join("g" if crossing.may_walk(clock_s) else "r" for clock_s in seconds)
    for side in (-1, 1):
        bar = rectangle(ahead(middle, heading, 0, side * ROAD_M / 2), heading, 0.4, CROSSING_M)
        yield Outline("light", "", _corners(bar), 0.0, on_foot)
    bar = rectangle(ahead(middle, heading, CROSSING_M / 2 + 0.7, -ROAD_M / 4), heading, ROAD_M / 2 - 0.6, 0.4)
    yield Outline("light", "", _corners(bar), 0.0, "".join(str(crossing.car_light(each))[0] for each in seconds))


def _standing(town: Town) -> Iterator[Outline]:
    # An outline has no holes, so the ring of buildings round the town has been painted with the ground.
    for each in (each for each in town.buildings if not each.footprint.interiors):
        corners = _corners(each.footprint)
        yield Outline("shop", each.shop.name, corners, 0.0) if each.shop else Outline("building", "", corners, 0.0)
    landmarks = {each.position for each in town.map.landmarks}
    rooms = shapely.MultiPolygon([each.shop.room for each in town.buildings if each.shop and each.shop.room])
    shapely.prepare(rooms)
    for fixture in town.fixtures:
        if fixture.kind == "tree":
            yield Outline("tree", "", _corners(shapely.Point(fixture.position)), 0.0)
        elif fixture.position in landmarks:
            yield Outline("landmark", fixture.kind, _corners(fixture.shape), 0.0)
        elif fixture.size_m[0] > _TOO_SLIM_M and not shapely.contains_xy(rooms, *fixture.position):
            yield Outline("object", fixture.kind, _corners(fixture.shape), 0.0)
