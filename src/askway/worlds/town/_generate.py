"""Making a town from a seed."""

from collections.abc import Iterator, Sequence
from typing import get_args

import shapely  # type: ignore[import-untyped]

from askway.core import InputError, Landmark, StreetMap
from askway.worlds._dice import Dice
from askway.worlds.town._buildings import open_shops, put_up
from askway.worlds.town._furnishing import NOTABLE, furnish_car_park, furnish_shop, furnish_square, line_street
from askway.worlds.town._network import lay_blocks, lay_crossings, lay_streets
from askway.worlds.town._town import PAVEMENT_M, ROAD_M, Block, Building, Crossing, Fixture, Layout, Town

SIZES = range(4, 17)


def generate_town(seed: int, *, layout: Layout | None = None, size: int = 5) -> Town:
    """The same arguments give the same town everywhere.

    Args:
        layout: By default, even seeds give a `grid` and odd ones an `irregular` town.
        size: The number of junctions along each side, 4 to 16. They are about 39 m apart.
    """
    if size not in SIZES:
        raise InputError(f"A town has {SIZES[0]} to {SIZES[-1]} junctions along each side, not {size}.")
    if layout not in (None, *get_args(Layout)):
        raise InputError(f"A town's layout is grid or irregular, not {layout!r}.")
    layout = layout or ("irregular" if seed % 2 else "grid")
    dice = Dice("town", seed, layout, size)
    junctions, streets = lay_streets(dice, layout, size)
    crossings = lay_crossings(dice, junctions, streets)
    blocks, road = lay_blocks(dice, junctions, streets)
    lines = shapely.STRtree([shapely.LineString(junctions[list(street.ends)]) for street in streets])
    built_on = [block for block in blocks if block.use == "buildings"]
    buildings = open_shops(dice, [each for block in built_on for each in put_up(dice, block, lines)])
    on_street: list[list[tuple[int, Crossing]]] = [[] for _ in streets]
    for number, crossing in enumerate(crossings):
        on_street[crossing.street].append((number, crossing))
    fixtures = [each for pair in zip(streets, on_street, strict=True) for each in line_street(dice, *pair)]
    fixtures += [each for block in blocks if block.use == "square" for each in furnish_square(dice, block)]
    fixtures += [each for building in buildings for each in furnish_shop(dice, building)]
    parks = [furnish_car_park(dice, block) for block in blocks if block.use == "car park"]
    lit = {crossing.junction for crossing in crossings if crossing.walk_at_s is not None}
    street_map = StreetMap(
        junctions=junctions,
        has_lights=tuple(junction in lit for junction in range(len(junctions))),
        streets=streets,
        landmarks=tuple(_landmarks(buildings, fixtures, blocks, lines)),
        road_m=ROAD_M,
        pavement_m=PAVEMENT_M,
    )
    return Town(
        name=f"town-{seed}",
        seed=seed,
        layout=layout,
        map=street_map,
        road=road,
        blocks=blocks,
        crossings=crossings,
        buildings=buildings,
        fixtures=(*fixtures, *(car for _, cars in parks for car in cars)),
        bays=tuple(bay for bays, _ in parks for bay in bays),
    )


def _landmarks(
    buildings: Sequence[Building], fixtures: Sequence[Fixture], blocks: Sequence[Block], lines: shapely.STRtree
) -> Iterator[Landmark]:
    """The shops come first, in the order of their buildings."""
    for each in buildings:
        if each.shop and each.front:
            yield Landmark(each.shop.kind, each.front.doorstep, each.front.street, each.shop.name, each.shop.colour)
    for fixture in fixtures:
        if fixture.kind in (*NOTABLE, "fountain", "statue", "kiosk"):
            street = int(lines.nearest(shapely.Point(fixture.position)))
            yield Landmark(fixture.kind, fixture.position, street, colour=fixture.colour)
    for block in blocks:
        if block.use == "car park":
            for street in lines.query(block.kerb, "dwithin", ROAD_M / 2 + 0.1).tolist():
                middle = lines.geometries[street].centroid
                yield Landmark("car park", shapely.shortest_line(block.plot, middle).coords[0], street)
