import math
from collections import Counter, defaultdict
from functools import cache

import numpy as np
import pytest
import shapely

from askway import InputError
from askway.worlds.town import CATEGORY_OF, Surface, TownGrid, generate_town
from askway.worlds.town.visit import Walks, length_m


@cache
def place(seed):
    town = generate_town(seed, size=4)
    return town, TownGrid(town)


both = pytest.mark.parametrize("seed", [0, 1], ids=["grid", "irregular"])


def test_a_seed_gives_one_town():
    first, again, other = generate_town(2, size=4), generate_town(2, size=4), generate_town(4, size=4)
    assert (first.buildings, first.fixtures, first.map.landmarks) == (
        again.buildings,
        again.fixtures,
        again.map.landmarks,
    )
    assert first.map.landmarks != other.map.landmarks


def test_only_irregular_towns_have_crooked_streets():
    def crookedness(town):
        offsets = np.array([np.subtract(*town.map.junctions[list(each.ends)]) for each in town.map.streets])
        return np.abs(np.sin(2 * np.arctan2(*offsets.T))).max()

    assert crookedness(place(0)[0]) < 1e-9 < 0.2 < crookedness(place(1)[0])


def test_the_categories_are_the_papers():
    said = "Car Human SideWalk Obstacle TrafficSign Building StoreFront Bicycle Road RoadBlock Booth Carts RoadMarking"
    assert set(CATEGORY_OF.values()) == {*said.split(), "CrossWalk", "Parking", "Advertising"}


@both
def test_chains_have_branches_on_different_streets_far_apart(seed):
    branches = defaultdict(list)
    for each in place(seed)[0].map.landmarks:
        branches[each.text].append(each)
    chains = [found for name, found in branches.items() if name and len(found) > 1]
    assert len(chains) > 5
    assert all(one.street != other.street and math.dist(one.position, other.position) > 40 for one, other in chains)


@both
def test_every_door_and_shop_floor_can_be_walked_to(seed):
    town, grid = place(seed)
    walks, shops = Walks(grid, 0.3), [each for each in town.buildings if each.shop]
    start = shops[0].front.doorstep
    rooms = [each.shop.room.centroid.coords[0] for each in shops if each.shop.room]
    assert len(rooms) > 5 and (grid.surface[grid.cells(rooms)] == Surface.INDOORS).all()
    for goal in [*(each.front.doorstep for each in shops[1::4]), *rooms[:4]]:
        walk = walks.shortest(start, goal)
        assert length_m(walk) >= math.dist(start, goal) - 1e-6
        points = shapely.get_coordinates(shapely.segmentize(shapely.LineString(walk), 0.2))
        assert not shapely.contains_xy(town.road.buffer(-0.4), *points[grid.crossing[grid.cells(points)] < 0].T).any()


@both
def test_nothing_stands_on_the_road_or_in_a_wall(seed):
    town, _ = place(seed)
    outdoors = [each.shape for each in town.fixtures if each.kind not in ("counter", "shelves")]
    barred = shapely.union_all([town.road, *(each.footprint for each in town.buildings)])
    assert not shapely.intersects(barred, outdoors).any()
    assert Counter(each.kind for each in town.fixtures)["street sign"] == len(town.crossings)


def test_walkers_and_cars_never_both_have_green():
    lit = [each for each in place(0)[0].crossings if each.walk_at_s is not None]
    states = {(each.may_walk(s / 2), each.car_light(s / 2)) for each in lit for s in range(100)}
    assert states == {(True, "red"), (False, "red"), (False, "amber"), (False, "green")}


@pytest.mark.parametrize(("arguments", "said"), [({"size": 3}, "4 to 16"), ({"layout": "round"}, "grid or irregular")])
def test_impossible_towns_are_refused(arguments, said):
    with pytest.raises(InputError, match=said):
        generate_town(0, **arguments)
