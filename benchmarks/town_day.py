"""Live through a whole day in a grid town and an irregular one, and look for faults.

    python benchmarks/town_day.py [--seeds 0 1] [--people 200] [--cars 40] [--hours 24] [--every 0.5]

The checks see only the town and its moments. The exit status is 1 if any of them finds a fault.

A deadlock is a car that stays within 2 m of one place for 3 minutes, or a person who is out and does so for 15 minutes,
which is longer than anybody sits, chats or eats. Only staff behind a counter are excused. People who are not at a place
made for staying (a shop, a seat, a square, or the strip by the kerb away from the crossings) have the cars' 3 minutes.
"""

import argparse
import resource
import sys
import time
from collections import Counter
from collections.abc import Sequence

import numpy as np
import shapely
from scipy.spatial import KDTree

from askway.worlds.town import Moment, Surface, Town, TownGrid, generate_town
from askway.worlds.town._moment import MOTIONS, PERSON_RADIUS_M
from askway.worlds.town._town import CAR_SIZE_M, CROSSING_M, ROAD_M, ahead
from askway.worlds.town.life import Life
from askway.worlds.town.residents import make_residents

HEADWAY_M = 2.0
LONGEST_S = {"car": 180.0, "walker": 180.0, "anybody": 900.0}
FAULTS = (
    "people in a wall or fixture",
    "people on the road",
    "people who stepped out on red",
    "cars off the road",
    "cars overlapping cars",
    "cars overlapping people",
    "red lights run",
)
SITTING = MOTIONS.index("sitting")
CORNERS = (np.array([1, 1, -1, -1]) * CAR_SIZE_M[1] + np.array([1j, -1j, -1j, 1j]) * CAR_SIZE_M[0]) / 2


class Watch:
    """Tallies faults over runs of moments. Each run must begin with the last moment of the one before."""

    def __init__(self, town: Town, grid: TownGrid) -> None:
        self.town, self.grid = town, grid
        self.faults, self.seen = Counter(dict.fromkeys(FAULTS, 0)), Counter()
        self.longest_s = dict.fromkeys(LONGEST_S, 0.0)
        self.anchors = {}
        self.benches = KDTree([each.position for each in town.fixtures if each.kind == "bench"])
        self.road = town.road.buffer(0.01)
        shapely.prepare(self.road)
        crossings = shapely.union_all([each.shape.buffer(1.2, join_style="mitre") for each in town.crossings])
        strips = town.road.buffer(1.1).difference(town.road).difference(crossings)
        plots = [block.plot for block in town.blocks if block.use != "car park"]
        tills = [ahead(each.position, each.heading, -1) for each in town.fixtures if each.kind == "counter"]
        self.is_for_staying = self._cells_in(shapely.union_all([strips, *plots]))
        self.is_for_staff = self._cells_in(shapely.MultiPoint(tills).buffer(1.0))

    def _cells_in(self, shape: shapely.Geometry) -> np.ndarray:
        return shapely.contains_xy(shape, *np.moveaxis(self.grid.middles(*np.indices(self.grid.surface.shape)), -1, 0))

    @property
    def deadlocks(self) -> list[str]:
        return [who for who, limit_s in LONGEST_S.items() if self.longest_s[who] > limit_s]

    def see(self, moments: Sequence[Moment]) -> None:
        clock_s, people, is_out, motions, last_motions, motion_s, cars = (
            np.array([getattr(each, name) for each in moments])
            for name in ("clock_s", "people", "is_out", "motions", "last_motions", "motion_s", "cars")
        )
        is_seated = (motions == SITTING) | ((last_motions == SITTING) & (motion_s < 1.5))
        self._see_people(clock_s, people, is_out, is_seated)
        self._see_cars(clock_s, cars)
        self._see_overlaps(cars[1:], people[1:], is_out[1:])
        self._see_headway(clock_s, people, is_out, cars)

    def _see_people(self, clock_s, people, is_out, is_seated) -> None:
        cells = self.grid.cells(people)
        surface = self.grid.surface[cells]
        # The grid's clearance is right to within half a cell.
        is_walled = is_out & (self.grid.clearance_m[cells] < PERSON_RADIUS_M - 0.1)
        is_walled[is_walled & is_seated] = self.benches.query(people[is_walled & is_seated][:, :2])[0] > 1.0
        self.faults["people in a wall or fixture"] += is_walled[1:].sum()
        self.faults["people on the road"] += (is_out & (surface == Surface.ROAD))[1:].sum()
        for step, person in np.argwhere((surface[:-1] != Surface.CROSSING) & (surface[1:] == Surface.CROSSING)):
            crossing = self.town.crossings[self.grid.crossing[tuple(each[step + 1, person] for each in cells)]]
            self.faults["people who stepped out on red"] += not any(map(crossing.may_walk, clock_s[step : step + 2]))
            self.seen["crossings on foot"] += 1

    def _see_cars(self, clock_s, cars) -> None:
        corners = outlines(cars[1:])
        self.faults["cars off the road"] += (~shapely.contains_xy(self.road, corners.real, corners.imag)).any(-1).sum()
        noses = points(cars) + facings(cars) * CAR_SIZE_M[1] / 2
        self.seen["metres driven"] += np.abs(np.diff(points(cars), axis=0)).sum()
        for crossing in self.town.crossings:
            if crossing.walk_at_s is not None:
                off = (noses - complex(*crossing.middle)) / complex(np.sin(crossing.heading), np.cos(crossing.heading))
                short_m, is_in_lane = off.real - CROSSING_M / 2 - 1.0, np.abs(off.imag - ROAD_M / 4) < 1
                for step, car in np.argwhere((short_m[:-1] > 0) & (short_m[1:] <= 0) & is_in_lane[:-1]):
                    share = short_m[step, car] / (short_m[step, car] - short_m[step + 1, car])
                    passed_s = clock_s[step] + share * (clock_s[step + 1] - clock_s[step])
                    self.faults["red lights run"] += crossing.car_light(passed_s) == "red"
                    self.seen["lights passed by cars"] += 1

    def _see_overlaps(self, cars, people, is_out) -> None:
        """Moments are set far apart along a third axis, so that one search finds the near pairs in all of them."""

        def tree(poses, is_there):
            return KDTree(np.column_stack([poses[is_there][:, :2], 100 * np.nonzero(is_there)[0]]), balanced_tree=False)

        car_tree, cars = tree(cars, np.ones(cars.shape[:2], bool)), cars.reshape(-1, 3)
        pairs = cars[car_tree.query_pairs(np.hypot(*CAR_SIZE_M[:2]), output_type="ndarray")]
        shapes = shapely.polygons(outlines(pairs)[..., None].view(float))
        self.faults["cars overlapping cars"] += shapely.intersects(shapes[:, 0], shapes[:, 1]).sum()
        near = car_tree.sparse_distance_matrix(tree(people, is_out), CAR_SIZE_M[1], output_type="ndarray")
        gaps_m = from_cars_m(cars[near["i"]], points(people[is_out][near["j"]]))
        self.faults["cars overlapping people"] += (gaps_m < PERSON_RADIUS_M).sum()

    def _see_headway(self, clock_s, people, is_out, cars) -> None:
        cells = self.grid.cells(people)
        self._time_stillness("car", clock_s, points(cars), np.ones(cars.shape[:2], bool))
        self._time_stillness("walker", clock_s, points(people), is_out & ~self.is_for_staying[cells])
        self._time_stillness("anybody", clock_s, points(people), is_out & ~self.is_for_staff[cells])

    def _time_stillness(self, who, clock_s, places, counts) -> None:
        anchors, since_s = self.anchors.setdefault(who, (places[0].copy(), np.full(places.shape[1], clock_s[0])))
        for step, now_s in enumerate(clock_s):
            has_moved = (np.abs(places[step] - anchors) > HEADWAY_M) | ~counts[step]
            anchors[has_moved], since_s[has_moved] = places[step, has_moved], now_s
            self.longest_s[who] = max(self.longest_s[who], now_s - since_s.min(initial=now_s))


def points(poses):
    return poses[..., 0] + 1j * poses[..., 1]


def facings(poses):
    return np.sin(poses[..., 2]) + 1j * np.cos(poses[..., 2])


def outlines(cars):
    return points(cars)[..., None] + facings(cars)[..., None] * CORNERS


def from_cars_m(cars, places):
    off = (places - points(cars)) / facings(cars)
    return np.hypot((np.abs(off.real) - CAR_SIZE_M[1] / 2).clip(0), (np.abs(off.imag) - CAR_SIZE_M[0] / 2).clip(0))


def watch(life: Life, watcher: Watch, seconds: float, every_s: float) -> None:
    moments = [life.moment()]
    for left in reversed(range(round(seconds / every_s))):
        life.run(every_s)
        moments.append(life.moment())
        if left % 600 == 0:
            watcher.see(moments)
            moments = moments[-1:]


def day(seed: int, options: argparse.Namespace) -> bool:
    town = generate_town(seed)
    grid = TownGrid(town)
    life = Life(town, grid, make_residents(options.people, seed=seed), cars=options.cars)
    life.reset(seed=seed, hour=options.start)
    watcher, outdoors, started = Watch(town, grid), [], time.process_time()
    for _ in range(options.hours):
        watch(life, watcher, 3600, options.every)
        moment = life.moment()
        outdoors.append((moment.is_out & (grid.surface[grid.cells(moment.people)] != Surface.INDOORS)).sum())
    print(f"{town.name} ({town.layout}): {options.people} people and {options.cars} cars for {options.hours} hours")
    print("  outdoors at the end of each hour:", *outdoors)
    print("  " + ", ".join(f"{count:,.0f} {what}" for what, count in watcher.seen.items()))
    print("  longest without headway:", ", ".join(f"{who} {each:.0f} s" for who, each in watcher.longest_s.items()))
    print(f"  deadlocks: {len(watcher.deadlocks)}", *(f"{what}: {n}" for what, n in watcher.faults.items()), sep="\n  ")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"  {time.process_time() - started:.0f} s of CPU with the checks, at most {peak:.0f} MB", flush=True)
    return not watcher.deadlocks and not watcher.faults.total()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1], help="even for a grid, odd for irregular")
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--cars", type=int, default=40)
    parser.add_argument("--start", type=float, default=0.0, help="the hour at which to begin")
    parser.add_argument("--hours", type=int, default=24)
    parser.add_argument("--every", type=float, default=0.5, help="seconds between checks; a step is 0.1")
    options = parser.parse_args()
    faulty = [seed for seed in options.seeds if not day(seed, options)]
    return int(bool(faulty))


if __name__ == "__main__":
    sys.exit(main())
