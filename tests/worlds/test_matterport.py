import json
import math
from statistics import median

import pytest

from askway.core import InputError
from askway.formats import read_json
from askway.geometry import wrap_angle
from askway.worlds import Matterport, plain_object_name, ways_from

SCAN = "17DRP5sb8fy"


def viewpoint(name, unobstructed, **change):
    return {"image_id": name, "pose": [0] * 16, "included": True, "unobstructed": unobstructed} | change


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (viewpoint("b", [False, False]), "a leads to b, but not back"),
        (viewpoint("b", [True]), "viewpoint b has 1 entries"),
        (viewpoint("a", [True, False]), "viewpoint a twice"),
        (viewpoint("b", [True, False], included=False), "joins no two"),
        (viewpoint("b", [True, False], pose=[0] * 3), r"pose \(image_id 'b'\)"),
        (viewpoint("b", [True, False], pose=[math.nan] * 16), "NaN"),
    ],
)
def test_a_faulty_graph_is_named(tmp_path, second, message):
    (tmp_path / "connectivity").mkdir()
    (tmp_path / "connectivity/home_connectivity.json").write_text(json.dumps([viewpoint("a", [False, True]), second]))
    with pytest.raises(InputError, match=f"home_connectivity.json.*{message}"):
        Matterport(tmp_path).layout("home")


@pytest.mark.parametrize(
    ("name", "plain"),
    [("Coffee#Table", "coffee table"), ("rug#/#other#room", "rug"), ("desk#w/#pens", "desk"), ("door3?", "door")],
)
def test_object_names(name, plain):
    assert plain_object_name(name) == plain


def test_ways_agree_with_navgpts(shared_data):
    site = Matterport(shared_data).layout(SCAN)
    navigable = read_json(shared_data / "navgpt" / "navigable" / f"{SCAN}_navigable.json.gz")
    for place, name in enumerate(site.names):
        ways = ways_from(site, place, 0.0)
        assert {way.place for way in ways} == set(navigable[name])
        for way in ways:
            assert abs(wrap_angle(way.bearing_rad - navigable[name][way.place]["heading"])) < math.radians(0.1)


def test_an_objects_bearings_from_different_places_point_at_one_spot(shared_data):
    site = Matterport(shared_data).site(SCAN, "labels", "shared")
    spots = {}
    for (x, y, _), sight in zip(site.graph.positions, site.navigator_sights, strict=True):
        for label in sight.labels:
            east, north = math.sin(label.bearing_rad), math.cos(label.bearing_rad)
            spots.setdefault(label.key, []).append((x + label.distance_m * east, y + label.distance_m * north))
    assert median(math.dist(*found[:2]) for found in spots.values() if len(found) > 1) < 0.5
