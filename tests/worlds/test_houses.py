"""Generated houses, checked with Shapely alone, since the generator's own geometry is what is in doubt.

ASKWAY_HOUSES=500 checks that many seeds.
"""

import hashlib
import math
import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import shapely
from pydantic_core import to_json
from shapely import LineString, Point, Polygon

from askway.core import InputError
from askway.worlds.houses import GENERATOR_VERSION, OBJECT_KINDS, OTHER_WORDS, ROOM_KINDS, generate_house, house_site

SEEDS = [{"seed": seed} for seed in range(int(os.environ.get("ASKWAY_HOUSES", 12)))]
EXTREMES = [
    {"seed": 1, "floors": floors, "rooms": rooms}
    for floors, rooms in [(1, 6), (1, 30), (2, 8), (2, 30), (3, 12), (3, 30)]
]
HALLS = {"entrance hall", "hallway", "landing"}
BODY_RADIUS_M, BODY_HEIGHT_M, EYE_M = 0.2, 1.9, 1.5
SLACK_M = 1e-3


@pytest.fixture(scope="module", params=SEEDS + EXTREMES, ids=lambda settings: "-".join(map(str, settings.values())))
def house(request):
    return generate_house(**request.param)


@pytest.fixture(scope="module")
def site(house):
    return house_site(house, "shared")


def shape(part):
    return Polygon(part.corners)


def inside(part):
    """A shape that no longer meets those that it only touches."""
    return shape(part).buffer(-SLACK_M, join_style="mitre")


def heights(house, thing):
    bottom = thing.pose.z - house.storeys[house.rooms[thing.room].floor].z
    return bottom, bottom + thing.size_m[2]


def things_between(house, floor, low_m, high_m):
    return [
        thing
        for thing in house.objects
        if house.rooms[thing.room].floor == floor
        and heights(house, thing)[0] < high_m - SLACK_M
        and heights(house, thing)[1] > low_m + SLACK_M
    ]


def obstacles(house, floor):
    flights = [stairs for stairs in house.stairs if floor in (stairs.floor, stairs.floor + 1)]
    return shapely.union_all([inside(part) for part in things_between(house, floor, 0.02, BODY_HEIGHT_M) + flights])


def open_floor(house, floor):
    parts = [room for room in house.rooms if room.floor == floor]
    parts += [opening for opening in house.openings if opening.floor == floor and len(opening.rooms) == 2]
    return shapely.union_all([shape(part).buffer(SLACK_M, join_style="mitre") for part in parts])


def strip(pose, width_m, near_m, far_m):
    ends = [(pose.x + out * math.sin(pose.heading), pose.y + out * math.cos(pose.heading)) for out in (near_m, far_m)]
    return LineString(ends).buffer(width_m / 2, cap_style="flat")


def doors(house):
    graph = nx.Graph(part.rooms for part in (*house.openings, *house.stairs) if len(part.rooms) == 2)
    graph.add_nodes_from(room.id for room in house.rooms)
    return graph


def test_a_house_has_what_a_home_needs(house):
    assert 1 <= len(house.storeys) <= 3 and 6 <= len(house.rooms) <= 30
    assert [room.id for room in house.rooms] == list(range(len(house.rooms)))
    assert {"entrance hall", "living room", "kitchen", "bedroom", "bathroom"} <= {room.kind for room in house.rooms}
    (front,) = (opening for opening in house.openings if opening.kind == "front door")
    assert (front.floor, house.rooms[front.rooms[0]].kind) == (0, "entrance hall")
    needs = {
        "bedroom": {"bed"},
        "bathroom": {"toilet", "sink"},
        "kitchen": {"stove", "fridge", "kitchen sink"},
        "living room": {"sofa"},
        "dining room": {"dining table", "chair"},
        "garage": {"car"},
    }
    windows = {opening.rooms[0] for opening in house.openings if opening.kind == "window"}
    for room in house.rooms:
        assert room.kind in ROOM_KINDS
        assert needs.get(room.kind, set()) <= {thing.kind for thing in house.objects if thing.room == room.id}
        assert room.id in windows or room.kind not in ("bedroom", "kitchen", "living room", "office")


def test_rooms_adjoin_as_in_real_houses(house):
    graph, kinds = doors(house), [room.kind for room in house.rooms]
    assert nx.is_connected(graph)
    for room, kind in enumerate(kinds):
        neighbours = {kinds[other] for other in graph[room]}
        allowed = {"bathroom": HALLS | {"bedroom"}, "powder room": HALLS, "walk-in closet": {"bedroom"}}
        assert neighbours <= allowed.get(kind, neighbours)
        assert "kitchen" in neighbours or kind not in ("pantry", "dining room")
        assert neighbours & HALLS or kind != "bedroom"


def test_walls_part_the_rooms_and_each_floor_stands_on_the_one_below(house):
    for floor, storey in enumerate(house.storeys):
        rooms, outline = [shape(room) for room in house.rooms if room.floor == floor], Polygon(storey.outline)
        assert all(polygon.is_valid and polygon.exterior.is_ccw for polygon in (*rooms, outline))
        assert min(a.distance(b) for a, b in combinations(rooms, 2)) >= house.inner_wall_m - SLACK_M
        assert all(outline.covers(room) for room in rooms)
        assert min(room.distance(outline.exterior) for room in rooms) >= house.outer_wall_m - SLACK_M
        if floor:
            below = house.storeys[floor - 1]
            front = next(opening for opening in house.openings if opening.kind == "front door")
            porch = strip(front.pose, 3.2, 0, -1.4)
            assert Polygon(below.outline).union(porch).covers(outline)
            assert storey.z > below.z + below.ceiling_height_m


def test_an_opening_goes_through_the_wall_of_its_rooms(house):
    for opening in house.openings:
        storey, half_m = house.storeys[opening.floor], opening.depth_m / 2
        width_m = opening.width_m - 2 * SLACK_M
        sides = [strip(opening.pose, width_m, sign * (half_m + SLACK_M), sign * (half_m + 0.3)) for sign in (1, -1)]
        assert all(shape(house.rooms[room]).covers(side) for room, side in zip(opening.rooms, sides, strict=False))
        assert len(opening.rooms) == 2 or not Polygon(storey.outline).intersects(sides[1])
        assert 0 <= opening.bottom_m < opening.top_m <= storey.ceiling_height_m
        assert opening.kind == "window" or (opening.width_m >= 0.8 and opening.top_m >= 2)
    for a, b in combinations(house.openings, 2):
        assert a.floor != b.floor or not inside(a).intersects(inside(b))


def test_nothing_stands_in_front_of_a_door_or_window(house):
    for opening in house.openings:
        reach_m = opening.depth_m / 2 + {"window": 0.5, "garage door": 0.1}.get(opening.kind, 0.7) - SLACK_M
        clear = strip(opening.pose, opening.width_m - 2 * SLACK_M, -reach_m, reach_m)
        parts = things_between(house, opening.floor, opening.bottom_m, min(opening.top_m, 2.1))
        parts += [stairs for stairs in house.stairs if opening.floor in (stairs.floor, stairs.floor + 1)]
        assert not [part for part in parts if clear.intersects(shape(part))]


def test_stairs_can_be_climbed(house):
    assert [stairs.floor for stairs in house.stairs] == list(range(len(house.storeys) - 1))
    for stairs in house.stairs:
        lower, upper = house.storeys[stairs.floor : stairs.floor + 2]
        assert stairs.pose.z == lower.z
        assert stairs.risers * stairs.rise_m == pytest.approx(upper.z - lower.z)
        assert stairs.rise_m <= 0.19 and stairs.going_m >= 0.25 and stairs.width_m >= 0.9 and stairs.headroom_m >= 2
        width_m, end_m = stairs.width_m - 2 * SLACK_M, stairs.length_m + stairs.landing_m - SLACK_M
        with_landings = strip(stairs.pose, width_m, SLACK_M - stairs.landing_m, end_m)
        for floor, room in enumerate(stairs.rooms, stairs.floor):
            assert house.rooms[room].floor == floor
            assert shape(house.rooms[room]).covers(with_landings)
            assert not any(with_landings.intersects(shape(thing)) for thing in things_between(house, floor, 0.02, 2.1))
            assert not any(inside(stairs).intersects(shape(thing)) for thing in things_between(house, floor, 0, 9))


def test_objects_lie_in_their_rooms_and_clear_of_each_other(house):
    assert len({thing.id for thing in house.objects}) == len(house.objects)
    for thing in house.objects:
        bottom_m, top_m = heights(house, thing)
        assert thing.kind in OBJECT_KINDS and thing.colour and thing.material
        assert shape(house.rooms[thing.room]).covers(inside(thing))
        assert 0 <= bottom_m < top_m <= house.storeys[house.rooms[thing.room].floor].ceiling_height_m + SLACK_M
    shapes = [inside(thing) for thing in house.objects]
    for first, second in shapely.STRtree(shapes).query(shapes, "intersects").T:
        a, b = house.objects[first], house.objects[second]
        if first != second and a.pose.z <= b.pose.z:
            assert a.pose.z + a.size_m[2] <= b.pose.z + SLACK_M, (a, b)


def test_nothing_floats(house):
    by_id = {thing.id: thing for thing in house.objects}
    for thing in house.objects:
        room, (bottom_m, top_m) = house.rooms[thing.room], heights(house, thing)
        if thing.mount == "object":
            assert bottom_m == pytest.approx(heights(house, by_id[thing.support])[1])
            assert shape(by_id[thing.support]).covers(inside(thing)), thing
        elif thing.mount == "wall":
            back = LineString(thing.corners[:2])
            assert shape(room).exterior.buffer(SLACK_M).covers(back), thing
        elif thing.mount == "ceiling":
            assert top_m == pytest.approx(house.storeys[room.floor].ceiling_height_m)
            assert bottom_m >= BODY_HEIGHT_M
        else:
            assert bottom_m == 0


def test_lookalikes_are_decorated_alike_but_can_be_told_apart(house):
    def contents(room):
        return Counter((thing.kind, thing.colour, thing.material) for thing in house.objects if thing.room == room.id)

    pairs = [(room, house.rooms[room.lookalike]) for room in house.rooms if room.lookalike is not None]
    assert pairs or sum(room.kind == "bedroom" for room in house.rooms) < 2
    for room, twin in pairs:
        assert replace(twin, id=room.id, floor=room.floor, corners=room.corners, lookalike=twin.id) == room
        assert twin.lookalike == room.id
        assert contents(room) != contents(twin)
        ours, theirs = ({kind for kind, _, _ in contents(each)} for each in (room, twin))
        assert len(ours & theirs) >= 0.5 * min(len(ours), len(theirs))


def test_a_body_can_walk_every_edge_and_reach_every_room(house, site):
    assert site.connected
    assert set(site.rooms) == {room.id for room in house.rooms}
    positions, floors = site.graph.positions, [house.rooms[room].floor for room in site.rooms]
    level = [
        z == pytest.approx(house.storeys[floor].z + EYE_M) for z, floor in zip(positions[:, 2], floors, strict=True)
    ]
    spaces = [open_floor(house, floor) for floor in range(len(house.storeys))]
    blocked = [obstacles(house, floor) for floor in range(len(house.storeys))]
    for position, room in zip(positions, site.rooms, strict=True):
        assert shape(house.rooms[room]).covers(Point(position[:2]))
    for a, b in site.graph.edges:
        body = LineString(positions[[a, b], :2]).buffer(BODY_RADIUS_M)
        assert spaces[floors[a]].covers(body)
        if level[a] and level[b]:
            assert floors[a] == floors[b] and not blocked[floors[a]].intersects(body)
        else:
            stairs = house.stairs[0]
            assert strip(stairs.pose, stairs.width_m, -1, stairs.length_m + 1).covers(body)
    lengths_m = np.linalg.norm(positions[site.graph.edges[:, 0]] - positions[site.graph.edges[:, 1]], axis=1)
    assert 1.5 < lengths_m.mean() < 2.5 and lengths_m.max() <= 5


def test_places_seldom_crowd_each_other(site):
    positions = site.graph.positions
    nearest_m = np.sort(np.linalg.norm(positions[:, None] - positions, axis=2), axis=1)[:, 1]
    assert np.median(nearest_m) > 1.2 and (nearest_m < 0.7).mean() < 0.1


def test_labels_point_at_objects_that_no_wall_hides(house, site):
    spaces = [open_floor(house, floor) for floor in range(len(house.storeys))]
    for (x, y, _), room, sight in zip(site.graph.positions, site.rooms, site.navigator_sights, strict=True):
        assert sight.room in (house.rooms[room].kind, "stairs")
        for label in sight.labels:
            thing = site.objects[label.key]
            assert (label.name, label.traits) == (thing.kind, (thing.colour, thing.material))
            seen_at = (
                x + label.distance_m * math.sin(label.bearing_rad),
                y + label.distance_m * math.cos(label.bearing_rad),
            )
            assert math.dist(seen_at, (thing.pose.x, thing.pose.y)) < 0.02
            if thing.room != room:
                aims = [
                    (thing.pose.x, thing.pose.y),
                    *(0.8 * np.array(thing.corners) + 0.2 * np.array([thing.pose.x, thing.pose.y])),
                ]
                assert any(spaces[house.rooms[room].floor].covers(LineString([(x, y), aim])) for aim in aims)
    in_sight = {label.key for sight in site.navigator_sights for label in sight.labels}
    assert len(in_sight) >= 0.9 * len(house.objects)


def test_split_knowledge_differs_in_what_is_noticed_and_in_words():
    house = generate_house(0)
    shared, split = house_site(house, "shared"), house_site(house, "split")
    assert np.array_equal(split.graph.positions, shared.graph.positions)
    assert np.array_equal(split.graph.edges, shared.graph.edges)
    everything, navigator, guide = (
        {
            (place, label.bearing_rad, label.distance_m): label
            for place, sight in enumerate(sights)
            for label in sight.labels
        }
        for sights in (shared.guide_sights, split.navigator_sights, split.guide_sights)
    )
    both = navigator.keys() & guide.keys()
    assert navigator.keys() | guide.keys() < everything.keys()
    assert 0.4 < len(both) / len(everything) < 0.8
    assert sum(navigator[spot].name != guide[spot].name for spot in both) > 0.4 * len(both)
    words = {*OBJECT_KINDS, *OTHER_WORDS.values()}
    assert all(label.name in words and label.key is None for label in guide.values())


def test_a_seed_gives_the_same_house_in_another_process():
    code = (
        "from dataclasses import astuple; from askway.worlds.houses import *; house = generate_house(3); "
        "site = house_site(house); print(astuple(house), site.graph.edges.tolist(), site.guide_sights)"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert generate_house(3) != replace(generate_house(4), seed=3)


def test_the_version_goes_up_when_a_seed_gives_another_house():
    sites = [house_site(generate_house(seed)) for seed in (2, 3, 7)]
    content = [
        (site.house, site.graph.positions.tolist(), site.graph.edges.tolist(), site.navigator_sights, site.guide_sights)
        for site in sites
    ]
    assert (GENERATOR_VERSION, hashlib.sha256(to_json(content)).hexdigest()[:12]) == (1, "e00c84c1509c")


@pytest.mark.parametrize(("floors", "rooms"), [(1, 7), (2, 9), (3, 13), (None, 6), (3, None)])
def test_the_size_can_be_chosen(floors, rooms):
    house = generate_house(5, floors=floors, rooms=rooms)
    assert floors in (None, len(house.storeys)) and rooms in (None, len(house.rooms))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"floors": 0}, "1, 2 or 3 floors, not 0"),
        ({"rooms": 31}, "from 6 to 30 rooms, not 31"),
        ({"floors": 3, "rooms": 11}, "of 3 floors has from 12 to 30 rooms"),
        ({"rooms": 7.5}, "rooms must be a whole number"),
        ({"seed": "a"}, "seed must be a whole number"),
    ],
)
def test_an_impossible_house_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        generate_house(**{"seed": 0} | settings)
