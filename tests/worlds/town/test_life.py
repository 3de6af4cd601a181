import math
from dataclasses import fields, replace
from functools import cache
from itertools import pairwise
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from askway.core import InputError, Profile
from askway.geometry import wrap_angle
from askway.worlds.town import Activity, Moment, Resident, Surface, TownGrid, generate_town
from askway.worlds.town._moment import MOTIONS, PERSON_RADIUS_M
from askway.worlds.town._town import ROAD_M, Fixture, ahead
from askway.worlds.town.life import STEP_S, Life, Visitor
from askway.worlds.town.residents import make_residents

day = SimpleNamespace(**run_path(str(Path(__file__).parents[3] / "benchmarks" / "town_day.py")))
IDLING, WALKING, TALKING, POINTING, SITTING = range(len(MOTIONS))
RADIUS_M = 0.3


@cache
def place(seed=0):
    town = generate_town(seed, size=4)
    return town, TownGrid(town)


@cache
def busy(seed=0):
    return Life(*place(seed), make_residents(130, seed=seed), cars=26)


@cache
def empty_but_for_cars():
    return Life(*place(), [], cars=20)


def resident(*schedule, age=30):
    profile = Profile(age=age, gender="woman", culture="", occupation="", personality="", familiarity="local")
    return Resident(profile, schedule, "")


def all_doing(doing, where="", count=30):
    return Life(*place(), [resident(Activity(0, doing, where))] * count, cars=0)


def film(life, seconds, every_s=STEP_S, visitor=None):
    moments = [life.moment()]
    for _ in range(round(seconds / every_s)):
        life.step(visitor) if visitor else life.run(every_s)
        moments.append(life.moment())
    return moments


def same(one, other):
    return all(np.array_equal(getattr(one, each.name), getattr(other, each.name)) for each in fields(Moment))


def apart_m(moment, point):
    return np.where(moment.is_out, np.hypot(*(moment.people[:, :2] - point).T), np.inf)


def surfaces(moment):
    grid = place()[1]
    return grid.surface[grid.cells(moment.people)]


def fixtures(kind):
    return [each for each in place()[0].fixtures if each.kind == kind]


def fronts():
    return [each.front for each in place()[0].buildings if each.front]


@pytest.mark.parametrize("seed", [0, 1])
def test_a_busy_stretch_has_no_fault(seed):
    life, watcher = busy(seed), day.Watch(*place(seed))
    life.reset(seed=1, hour=17)
    day.watch(life, watcher, 60, STEP_S)
    day.watch(life, watcher, 540, 0.5)
    assert not +watcher.faults
    assert not watcher.deadlocks
    assert watcher.seen["crossings on foot"] > 500
    assert watcher.seen["lights passed by cars"] > 50
    assert watcher.seen["metres driven"] / 26 / 600 > 1.5


def test_the_checks_find_faults_that_are_put_in():
    town, grid = place()
    life, watcher = busy(), day.Watch(town, grid)
    life.reset(seed=0, hour=12)
    lit = next(each for each in town.crossings if each.walk_at_s is not None)
    red_s = lit.walk_at_s + 10
    before, after = (replace(life.moment(), clock_s=red_s + later_s) for later_s in (0, 0.1))
    for moment, off_m, aside_m in ((before, 5.0, 4.0), (after, 4.0, 3.0)):
        moment.is_out[:3], moment.motions[:3] = True, WALKING
        moment.cars[:2] = *ahead(lit.middle, lit.heading, off_m, -ROAD_M / 4), lit.heading + math.pi
        moment.cars[2, :2] = fronts()[0].door
        moment.people[:3, :2] = moment.cars[0, :2], fronts()[0].door, ahead(lit.middle, lit.heading, 0, aside_m)
    watcher.see([before, after, replace(after, clock_s=red_s + 1000)])
    assert all(watcher.faults.values())
    assert watcher.deadlocks == ["car", "walker", "anybody"]


def test_a_seed_gives_one_life_whatever_came_before():
    life = busy()
    life.reset(seed=5, hour=9)
    first = film(life, 30, 30)
    life.bring(3, fronts()[0].doorstep)
    life.accost(3, (0, 0))
    life.reset(seed=6, hour=9)
    assert not same(life.moment(), first[0])
    life.reset(seed=5, hour=9)
    assert same(life.moment(), first[0])
    assert same(film(life, 30)[-1], first[1])
    assert first[1].clock_s == pytest.approx(9 * 3600 + 30)


@pytest.mark.parametrize(("hour", "share"), [(10, 0.5), (15, 0.5), (20.5, 0.25)])
def test_a_reset_finds_the_streets_alive(hour, share):
    life = busy()
    life.reset(seed=2, hour=hour)
    now = life.moment()
    outdoors = now.people[now.is_out & (surfaces(now) != Surface.INDOORS), :2]
    assert len(outdoors) >= share * 130
    assert np.median(cdist([each.doorstep for each in fronts()], outdoors).min(axis=1)) < 12
    assert pdist(outdoors).min() > 0.35
    assert (now.motions[now.is_out] == WALKING).mean() > 0.25
    assert (now.car_speeds > 2).mean() > 0.3


def test_a_reset_leaves_room_for_the_visitor():
    life = busy()
    for seed in range(12):
        life.reset(seed=seed, hour=17)
        crowded = tuple(life.moment().people[life.moment().is_out][seed, :2])
        life.reset(seed=seed, hour=17, visitor=crowded)
        assert apart_m(life.moment(), crowded).min() > 1 + PERSON_RADIUS_M


def test_people_follow_their_schedules_through_doors():
    schedule = Activity(8, "work", "office"), Activity(12, "stroll"), Activity(12.1, "home")
    life, doors = Life(*place(), [resident(*schedule)] * 10, cars=0), [each.door for each in fronts()]
    life.reset(seed=0, hour=11.99)
    moments = film(life, 900, 0.5)
    assert not moments[0].is_out.any()
    assert moments[400].is_out.all()
    assert not moments[-1].is_out.any()
    for before, after in pairwise(moments):
        assert np.hypot(*(after.people - before.people)[:, :2].T).max() < 1.0
        assert (cdist(after.people[before.is_out != after.is_out, :2], doors).min(axis=1) < 1.5).all()
    life.reset(seed=0, hour=3)
    assert cdist(life.moment().people[:, :2], doors).min(axis=1).max() < 1


def test_shoppers_walk_in_and_come_to_the_counter():
    moments = film(all_doing("shop"), 400, 2)
    indoors = np.concatenate([each.people[each.is_out & (surfaces(each) == Surface.INDOORS), :2] for each in moments])
    to_counter_m = cdist(indoors, [ahead(each.position, each.heading, 0.9) for each in fixtures("counter")]).min(axis=1)
    assert 0.1 < (to_counter_m < 0.8).mean() < 0.7
    assert not all(each.is_out.all() for each in moments)


def test_sitters_face_as_their_bench_does_two_at_most():
    life, benches = all_doing("sit"), fixtures("bench")
    for now in film(life, 600, 20):
        sitters = now.people[(now.motions == SITTING) & (now.motion_s > 2)]
        to_bench_m = cdist(sitters[:, :2], [each.position for each in benches])
        assert len(sitters) > 5
        assert to_bench_m.min(axis=1) == pytest.approx(0.45)
        assert np.bincount(to_bench_m.argmin(axis=1)).max() <= 2
        assert np.cos(sitters[:, 2] - [benches[each].heading for each in to_bench_m.argmin(axis=1)]).min() > 0.999
    sitter = np.flatnonzero((now.motions == SITTING) & (now.motion_s > 2))[0]
    life.accost(sitter, (0, 0), pointing_heading=1.0)
    assert all(each.motions[sitter] == SITTING for each in film(life, 3.9))


def test_talkers_face_somebody_and_waiters_stand_by_a_stop():
    for now in film(all_doing("chat"), 600, 100):
        talkers = now.people[now.motions == TALKING]
        assert len(talkers) > 2
        assert cdist([ahead(each[:2], each[2], 1.1) for each in talkers], now.people[:, :2]).min(axis=1).max() < 0.9
    now = film(all_doing("wait", "bus stop", 8), 300, 300)[-1]
    assert (cdist(now.people[:, :2], [each.position for each in fixtures("bus stop")]).min(axis=1) < 3.2).sum() >= 4


def test_the_old_walk_more_slowly():
    life = Life(*place(), [resident(Activity(0, "stroll"), age=age) for age in (25, 85) for _ in range(5)], cars=0)
    speeds = np.hypot(*np.array([each.people_velocity for each in film(life, 120, 1)]).T)
    young, old = (np.median(each[each > 0.3]) for each in (speeds[:5], speeds[5:]))
    assert 1.25 < young < 1.55
    assert 0.75 < old < 1.0


def test_people_get_past_a_waiting_visitor_without_touching_or_crowding_it():
    life, (town, _) = all_doing("stroll", count=130), place()
    crossing, front = town.crossings[len(town.crossings) // 2], fronts()[5]
    on_pavement = [ahead(front.door, front.heading, off_m) for off_m in (0.7, 1.3, 2.0)]
    for at in (*on_pavement, crossing.middle, ahead(crossing.middle, crossing.heading, 0, ROAD_M / 2 + 0.8)):
        life.reset(seed=0, hour=12, visitor=at)
        gaps_m = np.array([apart_m(each, at) for each in film(life, 150, visitor=Visitor(at, (0, 0), RADIUS_M))])
        assert (gaps_m.min(axis=0) < 2).sum() >= 3
        assert gaps_m.min() > RADIUS_M + PERSON_RADIUS_M
        assert (gaps_m < 1.0).sum(axis=0).max() * STEP_S < 20


def test_nobody_closes_on_a_visitor_that_barges_through():
    life, touches = busy(), 0
    life.reset(seed=3, hour=17)
    before = life.moment()
    for target in np.flatnonzero(before.is_out)[:40]:
        at = before.people[target, :2] + (1.2, 0.3)
        for _ in range(15):
            way = before.people[target, :2] - at
            velocity = 1.8 * way / np.hypot(*way)
            life.step(Visitor(tuple(at), tuple(velocity), RADIUS_M))
            after = life.moment()
            for point in (at, at + velocity * STEP_S):
                is_touching = apart_m(after, point) < RADIUS_M + PERSON_RADIUS_M
                assert (apart_m(after, point) >= apart_m(before, point) - 1e-9)[is_touching].all()
                touches += is_touching.sum()
            before, at = after, at + velocity * STEP_S
    assert touches > 50


def test_cars_keep_right_and_change_speed_and_heading_smoothly():
    life, (town, _) = empty_but_for_cars(), place()
    life.reset(seed=0, hour=12)
    moments = film(life, 120)
    cars, speeds = np.array([each.cars for each in moments]), np.array([each.car_speeds for each in moments])
    assert 6 < speeds.max() <= 8
    assert -7.01 < (np.diff(speeds, axis=0) / STEP_S).min() < (np.diff(speeds, axis=0) / STEP_S).max() < 2.01
    assert np.abs(np.angle(day.facings(cars[1:]) / day.facings(cars[:-1]))).max() < 1.2 * STEP_S
    cars = cars.reshape(-1, 3)
    to_junction_m = cdist(cars[:, :2], town.map.junctions)
    rightwards_m = -(
        (day.points(cars) - day.points(town.map.junctions[to_junction_m.argmin(1)])) / day.facings(cars)
    ).imag
    assert rightwards_m[to_junction_m.min(axis=1) > 9] == pytest.approx(ROAD_M / 4, abs=0.01)


def test_cars_wait_for_a_visitor_on_a_crossing_and_give_way_to_one_at_its_kerb():
    life, crossing = empty_but_for_cars(), next(each for each in place()[0].crossings if each.walk_at_s is None)

    def first_car_on_it_s(aside_m):
        at = ahead(crossing.middle, crossing.heading, 0, aside_m)
        life.reset(seed=0, hour=12, visitor=crossing.middle)
        moments = film(life, 120, visitor=Visitor(at, (0, 0), RADIUS_M))
        is_on = [day.from_cars_m(each.cars, complex(*crossing.middle)).min() < 1.2 for each in moments]
        return is_on.index(True) * STEP_S if any(is_on) else math.inf

    assert first_car_on_it_s(ROAD_M / 2 + 3) + 10 < first_car_on_it_s(ROAD_M / 2 + 0.5) < 120
    assert first_car_on_it_s(ROAD_M / 2 - 0.3) == math.inf


@pytest.mark.parametrize(("ahead_m", "is_hit"), [(3.5, True), (8.0, False)])
def test_a_car_brakes_for_a_visitor_in_its_lane_as_hard_as_it_can(ahead_m, is_hit):
    life, junctions = empty_but_for_cars(), place()[0].map.junctions
    life.reset(seed=0, hour=12)
    for _ in range(600):
        life.step()
        now = life.moment()
        if (is_cruising := (now.car_speeds > 6) & (cdist(now.cars[:, :2], junctions).min(axis=1) > 15)).any():
            break
    car = is_cruising.argmax()
    at = ahead(now.cars[car, :2], now.cars[car, 2], ahead_m)
    after = film(life, 5, visitor=Visitor(at, (0, 0), RADIUS_M))
    assert min(each.car_speeds[car] for each in after) == 0
    assert any(day.from_cars_m(each.cars[car], complex(*at)) < RADIUS_M for each in after) == is_hit


def test_someone_brought_and_accosted_talks_points_and_goes_on():
    life, front = busy(), fronts()[3]
    life.reset(seed=0, hour=12)
    life.bring(person := 3, front.doorstep)
    life.accost(person, ahead(front.doorstep, 1.0, 1.5), pointing_heading=-2.0)
    moments = film(life, 20)
    assert all(each.is_out[person] and tuple(each.people[person, :2]) == front.doorstep for each in moments[:50])
    for now, motion, heading in ((moments[20], TALKING, 1.0), (moments[38], POINTING, -2.0)):
        assert now.motions[person] == motion
        assert wrap_angle(now.people[person, 2] - heading) == pytest.approx(0, abs=1e-6)
    assert (moments[38].last_motions[person], moments[38].motion_s[person]) == (TALKING, pytest.approx(1.2, abs=0.15))
    assert moments[-1].walked_m[person] > moments[0].walked_m[person] + 1


def test_a_town_may_be_empty():
    life = Life(*place(), [], cars=0)
    life.run(5)
    assert life.moment().people.shape == life.moment().cars.shape == (0, 3)
    with pytest.raises(InputError, match="no person 0"):
        life.bring(0, fronts()[0].doorstep)


def test_impossible_settings_are_refused():
    town, grid = place()
    with pytest.raises(InputError, match=r"room for \d+ people, not 5000"):
        Life(town, grid, [resident()] * 5000, cars=0)
    for cars in (-1, 500):
        with pytest.raises(InputError, match=rf"room for 0 to \d+ cars, not {cars}"):
            Life(town, grid, [], cars=cars)
    building = next(each for each in town.buildings if each.shop and each.shop.room)
    barrier = Fixture(
        "barrier", ahead(building.front.door, building.front.heading, 0.2), building.front.heading, (3, 0.4, 1)
    )
    barred = replace(town, fixtures=(*town.fixtures, barrier))
    with pytest.raises(InputError, match=f"Nobody can reach {building.shop.name}"):
        Life(barred, TownGrid(barred), [], cars=0)


def test_impossible_requests_are_refused():
    life = all_doing("home", count=1)
    requests = {
        "hour is from 0 to 24": lambda: life.reset(seed=0, hour=math.nan),
        "cannot run": lambda: life.run(-1),
        "must be finite": lambda: life.step(Visitor((math.nan, 0), (0, 0), RADIUS_M)),
        "Person 0 is not out": lambda: life.accost(0, (0, 0)),
        "Person 7 is not out": lambda: life.accost(7, (0, 0)),
        "not free pavement": lambda: life.bring(0, place()[0].crossings[0].middle),
    }
    for message, request in requests.items():
        with pytest.raises(InputError, match=message):
            request()
