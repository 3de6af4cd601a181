import math
from dataclasses import replace

import numpy as np
import pytest
import shapely

from askway.core import InputError
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera
from askway.worlds.town import CATEGORY_OF, generate_town
from askway.worlds.town._names import SHOP_KINDS
from askway.worlds.town._town import CAR_SIZE_M, CROSSING_M, DOOR_M, KERB_HEIGHT_M, ROAD_M, ahead
from askway.worlds.town.scene import CAR_COLOURS, TownScene, car_model, is_dark, rained_on, town_weather
from askway.worlds.town.scene._goods import goods
from askway.worlds.town.scene._palette import PAINTS, SOOT, WHITE
from askway.worlds.town.scene._signs import lettered

EYE_M = 1.6


class Visit:
    def __init__(self, town, night=False):
        self.town, self.standing = town, TownScene(town, night=night)
        self.instances, self.renderer = self.standing.scene.instances, make_renderer(self.standing.scene)
        self.shops = [each for each in town.buildings if each.shop]

    def look(self, point, heading, z=EYE_M, **lens):
        images = self.renderer.render([Camera(Pose(*point, z, heading), **lens)], ("rgb", "depth", "instances"))
        return images.rgb[0], images.depth[0], images.instances[0]

    def hit(self, start, end):
        """The first instance on the line from one point through another, and how far off it is."""
        east, north, up = np.subtract(end, start)
        lens = {"pitch_rad": math.atan2(up, math.hypot(east, north)), "fov_rad": 0.1, "width": 1, "height": 1}
        _, depth, seen = self.look(start[:2], math.atan2(east, north), start[2], **lens)
        assert seen.item() >= 0
        return self.instances[seen.item()], depth.item()

    def ground(self, point):
        instance, depth = self.hit((*point, 0.5), (*point, 0.0))
        return instance, 0.5 - depth


@pytest.fixture(scope="module")
def day():
    return Visit(generate_town(1, size=4))


@pytest.fixture(scope="module")
def night(day):
    return Visit(day.town, night=True)


def test_every_instance_has_a_category_and_every_category_but_people_occurs(day):
    assert {CATEGORY_OF[each.name] for each in day.instances} == set(CATEGORY_OF.values()) - {"Human"}


def test_night_changes_no_index_and_is_dark_but_for_the_signs(day, night):
    def labels(visit):
        return [(each.name, each.traits, each.text) for each in visit.instances]

    assert labels(night) == labels(day)
    front = day.shops[0].front
    view = ahead(front.door, front.heading, 2.4), front.heading + math.pi
    (by_day, _, seen), (by_night, _, _) = day.look(*view), night.look(*view)
    names = np.array([each.name for each in day.instances])[seen]
    assert 15 < by_night[names == "pavement"].mean() < 0.8 * by_day[names == "pavement"].mean()
    assert by_night[names == "shop sign"].mean() > 0.85 * by_day[names == "shop sign"].mean()


def test_the_scene_keeps_to_its_budget_for_a_town_of_the_usual_size():
    scene = TownScene(generate_town(0)).scene
    materials = {mesh.material for each in scene.instances for mesh in each.model.meshes}
    assert scene.triangle_count < 250_000
    assert sum(each.texture.nbytes for each in materials if each.texture is not None) < 45e6


def test_a_crossing_is_one_instance_from_kerb_to_kerb(day):
    for crossing in day.town.crossings:
        spots = [(on, x) for on in (-CROSSING_M / 2 + 0.05, CROSSING_M / 2 - 0.05) for x in np.linspace(-3.45, 3.45, 6)]
        (found,) = {day.ground(ahead(crossing.middle, crossing.heading, *spot))[0] for spot in spots}
        assert found.name == "crossing"


def test_roads_lie_at_zero_and_pavements_stand_behind_a_kerb(day):
    for crossing in day.town.crossings[::5]:
        lane, walk = (ahead(crossing.middle, crossing.heading, 2.1, x) for x in (ROAD_M / 2 - 1, ROAD_M / 2 + 2))
        (road, low), (pavement, high) = day.ground(lane), day.ground(walk)
        kerb, away_m = day.hit((*lane, 0.06), (*walk, 0.06))
        assert (road.name, pavement.name, kerb.name) == ("road", "pavement", "pavement")
        assert (low, high, away_m) == pytest.approx((0, KERB_HEIGHT_M, 1), abs=0.002)


def test_no_sky_shows_through_the_ground_or_the_walls(day):
    for crossing in day.town.crossings[::3]:
        for turn in range(4):
            _, depth, _ = day.look(crossing.middle, crossing.heading + turn * math.pi / 2 + 0.3, width=128, height=128)
            assert np.isfinite(depth[63:]).all()


def test_each_shop_has_its_name_over_its_door_in_plain_sight(day):
    for building in day.shops:
        front, shop = building.front, building.shop
        for aside_m in (-1.9, 0.0, 1.9):
            eye = *ahead(front.door, front.heading, 2.0), EYE_M + KERB_HEIGHT_M
            sign, _ = day.hit(eye, (*ahead(front.door, front.heading, 0.15, aside_m), 3.0))
            assert (sign.name, sign.text, sign.traits) == ("shop sign", shop.name, (shop.kind, shop.colour))
        middle = sign.corners.reshape(-1, 3)[:, :2]
        assert math.dist((middle.min(axis=0) + middle.max(axis=0)) / 2, front.door) < 0.1


def test_a_sign_shows_its_own_name_the_right_way_round(night):
    def likeness(seen, name, colour):
        ink = SOOT if colour in ("white", "yellow") else WHITE
        drawn = lettered(name, (512, 102), PAINTS[colour], ink).resize((200, 40))
        return np.corrcoef(seen.mean(axis=2).ravel(), np.mean(drawn, axis=2).ravel())[0, 1]

    for building in night.shops[::6]:
        front, shop = building.front, building.shop
        at = ahead(front.door, front.heading, 1.15)
        seen, _, _ = night.look(at, front.heading + math.pi, 3.27, fov_rad=2 * math.atan(2), width=200, height=40)
        assert likeness(seen, shop.name, shop.colour) > 0.9 > likeness(seen[:, ::-1], shop.name, shop.colour)


def test_street_signs_are_seen_from_both_sides(day):
    for fixture in [each for each in day.town.fixtures if each.kind == "street sign"][::4]:
        for side in (-1, 1):
            eye, plate = (ahead(fixture.position, fixture.heading, away_m, 0.4) for away_m in (side, 0))
            assert day.hit((*eye, EYE_M), (*plate, 2.9))[0].text == fixture.text


def test_only_shops_with_a_room_can_be_seen_into(day):
    assert {bool(each.shop.room) for each in day.shops} == {True, False}
    for building in day.shops:
        front = building.front
        for aside_m in (0.05 - DOOR_M / 2, DOOR_M / 2 - 0.05):
            outside, inside = (ahead(front.door, front.heading, on_m, aside_m) for on_m in (1, -2))
            found, _ = day.hit((*outside, EYE_M), (*inside, EYE_M))
            assert found.name == ("shelves" if building.shop.room else "shop front")
        if building.shop.room:
            assert day.ground(ahead(front.door, front.heading, -0.1))[0].name == "shop floor"
            _, depth, _ = day.look(inside, front.heading + math.pi / 2, fov_rad=2.4, width=32, height=32)
            assert depth.max() < front.width_m


def test_every_kind_of_shop_has_goods_of_its_own():
    assert len({goods(kind, lit=True).texture.tobytes() for kind in SHOP_KINDS}) == len(SHOP_KINDS)


def test_fixtures_fill_their_footprints_and_do_not_stick_out(day):
    centrepiece = next(each for each in day.town.fixtures if each.kind in ("fountain", "statue"))
    sizes = {"fountain": (4.0, 4.0, 2.4), "statue": (1.6, 1.6, 4.0)}
    kinds = {each.kind: each for each in day.town.fixtures}
    fixtures = (*kinds.values(), *(replace(centrepiece, kind=kind, size_m=size) for kind, size in sizes.items()))
    last_open = [each for each in day.shops if each.shop.room][-1]
    instances = TownScene(replace(day.town, buildings=(last_open,), fixtures=fixtures)).scene.instances
    for fixture, instance in zip(fixtures, instances[-len(fixtures) :], strict=True):
        points = instance.corners.reshape(-1, 3)
        low = shapely.MultiPoint(points[points[:, 2] < KERB_HEIGHT_M + 2.19, :2]).convex_hull
        assert (instance.name, instance.traits) == (fixture.kind, (fixture.colour,) if fixture.colour else ())
        assert fixture.shape.buffer(0.01, join_style="mitre").contains(low), fixture.kind
        assert low.area > 0.45 * fixture.shape.area, fixture.kind
        assert points[:, 2].max() - KERB_HEIGHT_M == pytest.approx(fixture.size_m[2], rel=0.1), fixture.kind


def test_lights_show_what_the_crossing_says_to_walkers_and_drivers(day):
    def shown(name, point, heading, crossing):
        _, _, seen = day.look(point, heading)
        ids, counts = np.unique(seen[seen >= 0], return_counts=True)
        heads = [day.instances[each] for each in ids[counts >= 12]]
        own = [each for each in heads if math.dist(each.transform[:2, 3], crossing.middle) < 4.4]
        return {each.traits for each in own if each.name == name and each.traits}

    for crossing in [each for each in day.town.crossings if each.walk_at_s is not None][:3]:
        for since_s in (1, 10, 13, 21, 25):
            day.standing.set_lights(day.renderer, clock_s := crossing.walk_at_s + since_s)
            for side in (-1, 1):
                kerb = ahead(crossing.middle, crossing.heading, 0, side * (ROAD_M / 2 + 0.3))
                lights = shown("pedestrian light", kerb, crossing.heading - side * math.pi / 2, crossing)
                assert lights == {("green" if crossing.may_walk(clock_s) else "red",)}
            driver = ahead(crossing.middle, crossing.heading, 7, -ROAD_M / 4)
            lights = shown("traffic light", driver, crossing.heading + math.pi, crossing)
            assert lights == {(crossing.car_light(clock_s),)}


def test_lights_are_moved_only_when_they_change_in_each_renderer(day):
    class Recorder:
        def __init__(self):
            self.moved = []

        def move(self, instance, transform):
            self.moved.append(instance)

    used, fresh = Recorder(), Recorder()
    for renderer in (used, used, fresh):
        day.standing.set_lights(renderer, 12.0)
    assert used.moved == fresh.moved != []


@pytest.mark.parametrize("colour", CAR_COLOURS)
def test_a_car_has_its_size_and_shows_white_lamps_ahead_at_night(colour):
    width, length, height = CAR_SIZE_M
    bounds = np.array([[-width / 2, -length / 2, 0], [width / 2, length / 2, height]])
    assert car_model(colour).bounds == pytest.approx(bounds, abs=0.01)
    assert not any(mesh.material.unlit for mesh in car_model(colour).meshes)
    (lamps,) = [mesh for mesh in car_model(colour, night=True).meshes if mesh.material.unlit]
    assert np.array_equal(lamps.colours[:, 1] > 0.5, lamps.vertices[:, 1] > 0)


def test_the_sun_crosses_the_sky_and_the_light_follows_it():
    assert [is_dark(hour) for hour in (0, 5.9, 6, 12, 19.9, 20, 36)] == [True, True, False, False, False, True, False]
    assert town_weather(8, "clear").sun_direction[0] > 0 > town_weather(18, "clear").sun_direction[0]
    light = [sum(town_weather(hour, "clear").from_above) for hour in (1, 5.7, 6.5, 13)]
    assert light == sorted(set(light))


def test_fog_and_rain_wash_out_what_is_far(day):
    crossing, contrast = day.town.crossings[0], {}
    for conditions in ("fog", "rain", "clear"):
        day.renderer.weather = town_weather(11, conditions)
        rgb, depth, _ = day.look(crossing.middle, crossing.heading)
        contrast[conditions] = rgb[(depth > 15) & (depth < 35)].std()
    assert contrast["fog"] < 0.5 * contrast["rain"] < 0.3 * contrast["clear"]


def test_rain_streaks_a_copy_of_any_image():
    for shape in ((256, 256, 3), (3, 2, 3)):
        dry = np.full(shape, 90, np.uint8)
        wet = rained_on(dry, np.random.default_rng(0))
        assert (dry == 90).all() and wet.dtype == np.uint8 and 0.02 < (wet > dry).mean() < 0.4
        assert np.array_equal(wet, rained_on(dry, np.random.default_rng(0)))


def test_what_does_not_exist_is_refused_with_the_choices():
    with pytest.raises(InputError, match="silver"):
        car_model("tartan")
    with pytest.raises(InputError, match="clear, rain or fog"):
        town_weather(12, "snow")
    with pytest.raises(InputError, match="hour"):
        town_weather(math.nan, "clear")
