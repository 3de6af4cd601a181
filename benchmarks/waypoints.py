"""Measure the Structured Waypoint Generator: the figures in docs/strider.md.

    python benchmarks/waypoints.py [quality] [speed] [--seed K] [--houses N] [--spots N] [--small-house FILE]

The exit status is 1 if a target is missed.
"""

import argparse
import math
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
import shapely
from scipy import ndimage
from skimage.morphology import remove_small_objects, skeletonize

from askway.core import Frame, InputError
from askway.formats import read_scene
from askway.geometry import Pose
from askway.mapping.waypoints import WaypointGenerator
from askway.render.cpu import CpuRenderer
from askway.scenes import Scene
from askway.walking import Walkable
from askway.worlds import PRESETS
from askway.worlds.houses import House, generate_house, house_scene

RIG = replace(PRESETS["r2r"], views=12)
NEARBY_M, BEYOND_M, DETOUR_M = 3.0, 0.5, 0.7
ON_FLOOR_M, ROUNDABOUT = 0.1, 1.25
GENERATORS = {
    "default": WaypointGenerator(),
    "degree >2": WaypointGenerator(degree=">2"),
    "degree !=2": WaypointGenerator(degree="!=2"),
    "fan": WaypointGenerator(method="fan"),
    "paper": WaypointGenerator(method="paper"),
}
# Model-labelled from the plan of the AWS small house: its three openings, and six passages between furniture.
SMALL_HOUSE_EXITS = [
    ((-2.5, -2.8), (-2.5, 0.6)), ((4.7, -4.3), (4.7, 1.9)), ((-2.3, 3.1), (2.2, 3.1)),
    ((-9.2, -1.5), (-8.4, -1.5)), ((-3.8, -1.5), (-2.6, -1.5)), ((1.0, -3.2), (1.0, -4.8)),
    ((4.1, 3.3), (4.6, 3.3)), ((6.5, 2.0), (6.5, 3.0)), ((7.6, 0.5), (9.2, 0.5)),
]  # fmt: skip


class Exit:
    """A line across a doorway or a passage, with the walks to just beyond it on each side."""

    def __init__(self, walkable: Walkable, ends: Sequence[Sequence[float]], z: float) -> None:
        self.line = shapely.LineString(ends)
        (x0, y0), (x1, y1) = ends
        across = np.array([y1 - y0, x0 - x1, 0]) / self.line.length * BEYOND_M
        on_line = np.linspace((x0, y0, z), (x1, y1, z), 3 + int(self.line.length / 0.3))[1:-1]
        sides = [
            [spot for each in on_line + sign * across if (spot := on_floor(walkable, each)) is not None]
            for sign in (1, -1)
        ]
        self.sides = [walkable.distances_to(side) for side in sides if side]

    def walk_through(self, here: np.ndarray) -> shapely.LineString | None:
        """The shortest walk to its far side, in plan, if it is nearby and not underfoot."""
        walks_m = [side(here) for side in self.sides]
        if len(walks_m) < 2 or not BEYOND_M + 0.3 < max(walks_m) < NEARBY_M + BEYOND_M:
            return None
        return shapely.LineString(self.sides[int(np.argmax(walks_m))].path(here)[:, :2])

    def is_served(self, here: np.ndarray, waypoints: Sequence[np.ndarray]) -> bool:
        """Whether a waypoint lies through it or on the way there."""
        far = max(self.sides, key=lambda side: side(here))
        return any(
            self.line.intersects(shapely.LineString([here[:2], spot[:2]]))
            or math.dist(here, spot) + far(spot) < far(here) + DETOUR_M
            for spot in waypoints
        )


@dataclass
class Tally:
    spots: int = 0
    waypoints: int = 0
    reachable: int = 0
    straight: int = 0
    exits: list[bool] = field(default_factory=list)
    exits_of_any_room: list[bool] = field(default_factory=list)


def on_floor(walkable: Walkable, point: np.ndarray) -> np.ndarray | None:
    """The place to stand at this point in plan, if the body fits within 10 cm of it, up or down a flight too."""
    for rise_m in (0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2):
        try:
            spot = walkable.snap(point + np.array([0, 0, rise_m]), 0.3)
        except InputError:
            continue
        if math.dist(spot[:2], point[:2]) <= ON_FLOOR_M:
            return spot
    return None


def exits_of(house: House) -> Iterator[tuple[list[tuple[float, float]], float]]:
    """Every doorway, archway and open side, and both ends of every flight."""

    def across(pose: Pose, width_m: float, ahead_m: float = 0.0) -> list[tuple[float, float]]:
        sin, cos = math.sin(pose.heading), math.cos(pose.heading)
        return [
            (pose.x + ahead_m * sin + m * cos, pose.y + ahead_m * cos - m * sin) for m in (-width_m / 2, width_m / 2)
        ]

    yield from ((across(each.pose, each.width_m), each.pose.z) for each in house.openings if len(each.rooms) == 2)
    for flight in house.stairs:
        yield across(flight.pose, flight.width_m), flight.pose.z
        yield across(flight.pose, flight.width_m, flight.length_m), flight.pose.z + flight.risers * flight.rise_m


def ring_at(renderer: CpuRenderer, pose: Pose, outputs: Sequence[str] = ("depth",)) -> list[Frame]:
    depth = renderer.render([RIG.camera(pose, 0, RIG.depth_px, each) for each in RIG.bearings_rad], outputs).depth
    return [
        Frame(bearing_rad=bearing, fov_rad=RIG.fov_rad, height_m=RIG.eye_m, depth_m=image.clip(*RIG.depth_range_m))
        for bearing, image in zip(RIG.bearings_rad, depth, strict=True)
    ]


def survey(scene: Scene, lines: Sequence[tuple], spots: int, seed: int, tallies: dict[str, Tally]) -> None:
    walkable, renderer, rng = Walkable(scene, RIG.body), CpuRenderer(scene, 1), np.random.default_rng(seed)
    exits = [Exit(walkable, *line) for line in lines]
    for _ in range(spots):
        here, heading = walkable.random_point(rng), rng.uniform(0, math.tau)
        frames, walks = ring_at(renderer, Pose(*here, heading)), walkable.distances_to(here)
        nearby = {each: walk for each in exits if (walk := each.walk_through(here)) is not None}
        # One that lies behind another is the next room's.
        own = [
            each for each, walk in nearby.items() if not any(walk.intersects(o.line) for o in nearby if o is not each)
        ]
        for name, tally in tallies.items():
            reached = []
            for point in GENERATORS[name](frames, RIG.body).points:
                offset = replace(point, bearing_rad=point.bearing_rad + heading).offset
                end, _ = walkable.step(here, offset[:2], sliding=True)
                is_straight = math.dist(end[:2], (here + offset)[:2]) <= ON_FLOOR_M
                spot = end if is_straight else on_floor(walkable, here + offset)
                if spot is not None and walks(spot) <= ROUNDABOUT * math.dist(here, spot):
                    reached.append(spot)
                tally.waypoints += 1
                tally.straight += is_straight
            served = {each: each.is_served(here, reached) for each in nearby}
            tally.spots, tally.reachable = tally.spots + 1, tally.reachable + len(reached)
            tally.exits += [served[each] for each in own]
            tally.exits_of_any_room += served.values()


def quality(options: argparse.Namespace) -> bool:
    worlds = {"generated houses": {name: Tally() for name in options.methods}}
    for seed in range(options.seed, options.seed + options.houses):
        house = generate_house(seed)
        survey(house_scene(house), list(exits_of(house)), options.spots, seed, worlds["generated houses"])
    if options.small_house.is_file():
        tallies = worlds["AWS small house"] = {name: Tally() for name in options.methods}
        lines = [(ends, 0.0) for ends in SMALL_HOUSE_EXITS]
        survey(read_scene(options.small_house), lines, 5 * options.spots, options.seed, tallies)
    for world, tallies in worlds.items():
        for name, t in tallies.items():
            print(
                f"{world}, {name}: {t.waypoints / t.spots:.1f} waypoints at each of {t.spots} spots, "
                f"{t.reachable / t.waypoints:.1%} reachable, {t.straight / t.waypoints:.1%} in one straight move; "
                f"{np.mean(t.exits):.1%} of {len(t.exits)} nearby exits get one, "
                f"or {np.mean(t.exits_of_any_room):.1%} of {len(t.exits_of_any_room)} with the next rooms'"
            )
    ours = [tallies["default"] for tallies in worlds.values()]
    return all(t.reachable >= 0.95 * t.waypoints and np.mean(t.exits) >= 0.9 for t in ours)


def direct(frames: Sequence[Frame]) -> np.ndarray:
    """The published steps one by one, with library calls, on the released code's grid of 1024 by 1736 cells of 3 cm."""
    grid, middle = np.zeros((1024, 1736), bool), np.array([512, 868])
    pixels = (np.arange(112) * 256 / 112).astype(int)
    for frame in frames:
        ahead = frame.depth_m[np.ix_(pixels, pixels)]
        right, below = ahead * (pixels - 127.5) / 128, ahead * (pixels[:, None] - 127.5) / 128
        sin, cos, is_low = math.sin(frame.bearing_rad), math.cos(frame.bearing_rad), (below > 0) & (ahead < 5)
        points = np.column_stack([right[is_low], ahead[is_low]]) @ np.array([[cos, -sin], [sin, cos]])
        grid[tuple((points / 0.03 + middle).astype(int).T)] = True
    grid[479:546, 835:902] |= np.hypot(*np.mgrid[-33:34, -33:34]) <= 33
    grid = ndimage.binary_fill_holes(remove_small_objects(ndimage.maximum_filter(grid, 7), max_size=29))
    parts, _ = ndimage.label(ndimage.gaussian_filter(grid.astype(np.float32), 11.6, radius=37) > 0.5)
    skeleton = skeletonize(ndimage.binary_fill_holes(parts == np.bincount(parts.ravel())[1:].argmax() + 1))
    skeleton &= np.hypot(*(np.indices(grid.shape) - middle[:, None, None])) <= 50
    return np.argwhere(skeleton & (ndimage.convolve(skeleton.astype(np.uint8), np.ones((3, 3), np.uint8)) == 2))


def speed(options: argparse.Namespace) -> bool:
    scene, rng = house_scene(generate_house(options.seed)), np.random.default_rng(options.seed)
    walkable, renderer = Walkable(scene, RIG.body), CpuRenderer(scene, 1)
    times: dict[str, list[float]] = {}

    def clock(name: str, work: Callable[..., object], *arguments: object) -> None:
        start = time.thread_time()
        work(*arguments)
        times.setdefault(name, []).append(time.thread_time() - start)

    for _ in range(21):
        pose = Pose(*walkable.random_point(rng))
        cameras, frames = (
            [RIG.camera(pose, 0, RIG.depth_px, each) for each in RIG.bearings_rad],
            ring_at(renderer, pose),
        )
        clock("12 views of RGB-D", renderer.render, cameras, ("rgb", "depth"))
        clock("12 views of depth", renderer.render, cameras, ("depth",))
        clock("default", GENERATORS["default"], frames)
        clock("paper", GENERATORS["paper"], frames)
        clock("direct, on the paper's grid", direct, frames)
    medians = {name: statistics.median(each[1:]) for name, each in times.items()}
    for name, seconds in medians.items():
        print(f"{name}: {seconds * 1000:.1f} ms of one thread, {seconds / medians['default']:.1f} times the default's")
    return medians["default"] < min(medians["12 views of RGB-D"], medians["direct, on the paper's grid"] / 5)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="quality|speed")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--houses", type=int, default=10)
    parser.add_argument("--spots", type=int, default=40)
    parser.add_argument("--methods", nargs="+", default=list(GENERATORS), choices=GENERATORS)
    small_house = Path(__file__).parents[2] / "shared/assets/aws-small-house/small_house.glb"
    parser.add_argument("--small-house", type=Path, default=small_house)
    chosen = parser.parse_args()
    parts = {"quality": quality, "speed": speed}
    sys.exit(not all([parts[name](chosen) for name in chosen.parts or parts]))  # noqa: C419  (every part is to run)
