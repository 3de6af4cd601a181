"""Measure walkable space: the figures in docs/scenes.md.

    python benchmarks/walking.py [scan] [distances] [stairs] [gaps] [moves] [houses] [map] [options]

With no part named, all are run. Times are CPU seconds. The exit status is 1 if a target is missed.
"""

import argparse
import io
import math
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import numpy as np
import shapely
import trimesh
from PIL import Image

from askway.core import Body
from askway.formats import read_scene
from askway.scenes import Scene
from askway.walking import Walkable
from askway.worlds import PRESETS
from askway.worlds.houses import FurnitureLibrary, generate_house, house_scene

ROOT = Path(__file__).parents[1]
blocks = SimpleNamespace(**run_path(str(ROOT / "tests" / "walking" / "blocks.py")))
BODIES = [rig.body for rig in PRESETS.values()]
MAX_ERROR = 0.03


def report_errors(what: str, ours: list[float], exact: list[float]) -> bool:
    errors = np.abs(np.divide(ours, exact) - 1)
    print(
        f"{what}: {len(errors)} walks of {min(exact):.1f} to {max(exact):.1f} m; error median {np.median(errors):.2%}, "
        f"99th percentile {np.sort(errors)[int(0.99 * len(errors))]:.2%}, worst {errors.max():.2%}; "
        f"{(errors > MAX_ERROR).sum()} over {MAX_ERROR:.0%}"
    )
    return bool(errors.max() <= MAX_ERROR)


def distances(_: argparse.Namespace) -> bool:
    """Walks that must go round something, against a visibility graph."""
    ours, exact = [], []
    for seed, body in product(range(30), BODIES):
        rng = np.random.default_rng(seed)
        shapes = blocks.clutter(rng)
        prisms = [blocks.prism(shape.exterior.coords[:-1], 0, 2) for shape in shapes]
        walkable = Walkable(Scene((*blocks.room(8, 8), *prisms)), body)
        walks = blocks.ExactWalks(shapely.box(0, 0, 8, 8), shapes, body.radius_m)
        for a, b, metres in walks.bent(walkable, rng, 100):
            ours.append(walkable.distance(a, b))
            exact.append(metres)
    return report_errors("cluttered rooms", ours, exact)


def stairs(_: argparse.Namespace) -> bool:
    """Slantwise walks up and down a wide flight, against a straight line on the unfolded slope."""
    rng, ours, exact = np.random.default_rng(0), [], []
    for (rise, going), body, _turn in product(((0.15, 0.3), (0.19, 0.26), (0.2, 0.2)), BODIES, range(8)):
        scene, at = blocks.turned(blocks.two_storeys(rise, going, width=1.9), rng.uniform(0, math.tau))
        walkable = Walkable(scene, body)
        for _walk in range(10):
            before, after, (y0, y1) = rng.uniform(0.4, 1.7), rng.uniform(0.4, 2.5), rng.uniform(0.3, 1.6, 2)
            foot, head = at(2 - before, y0, 0), at(2 + 14 * going + after, y1, 15 * rise)
            ours += [walkable.distance(foot, head), walkable.distance(head, foot)]
            exact += [math.hypot(before + math.hypot(14 * going, 15 * rise) + after, y1 - y0)] * 2
    return report_errors("stairs", ours, exact)


def gaps(_: argparse.Namespace) -> bool:
    """Which doorways about as wide as the body are open, at any angle to the grid."""
    rng, met = np.random.default_rng(0), True
    for body in BODIES:
        opened = {mm: sum(blocks.doorway_is_open(rng, body, mm / 1000) for _ in range(50)) for mm in (-5, 2, 5, 10, 30)}
        print(f"radius {body.radius_m} m: doorways open out of 50, by millimetres to spare: {opened}")
        met &= (opened[-5], opened[10]) == (0, 50)
    return met


def moves(_: argparse.Namespace) -> bool:
    """Random moves, with and without sliding, among walls of no thickness."""
    count, bumps, lost, deepest_m = 0, 0, 0, 0.0
    for seed, body in product(range(10), BODIES):
        rng = np.random.default_rng(seed)
        scene, walls = blocks.slivers(rng)
        walkable = Walkable(scene, body)
        position = walkable.random_point(rng)
        home = walkable.distances_to(position)
        for move in range(5000):
            sliding, before = bool(move % 2), position
            position, collided = walkable.step(position, rng.normal(0, rng.choice([0.05, 0.3, 3]), 2), sliding=sliding)
            swept = shapely.LineString([position[:2] if sliding else before[:2], position[:2]])
            deepest_m = max(deepest_m, body.radius_m - walls.distance(swept))
            count, bumps, lost = count + 1, bumps + collided, lost + math.isinf(home(position))
    print(f"{count:,} moves, {bumps:,} collisions: at most {deepest_m:.3f} m into a wall, {lost} with no way back")
    return not lost and deepest_m < 0.05


def houses(options: argparse.Namespace) -> bool:
    """Whether both bodies reach every room, and climb and descend every flight by plain forward steps."""
    library = options.furniture and FurnitureLibrary(options.furniture)
    rng, rooms, flights, faults, times = np.random.default_rng(0), 0, 0, [], []
    for seed in range(options.houses):
        house = generate_house(seed)
        scene, rooms, flights = (
            house_scene(house, library=library),
            rooms + len(house.rooms),
            flights + len(house.stairs),
        )
        for body in BODIES:
            marks = [time.process_time()]
            walkable = Walkable(scene, body)
            marks.append(time.process_time())
            goal, *starts = (walkable.random_point(rng) for _ in range(21))
            marks.append(time.process_time())
            walkable.distance(starts[0], goal)
            marks.append(time.process_time())
            for start in starts:
                walkable.step(start, (0.25, 0), sliding=True)
            times.append(np.diff([*marks, time.process_time()])[[0, 2, 3]] / (1, 1, len(starts)))
            faults += [f"house-{seed}, radius {body.radius_m}: {fault}" for fault in blocks.faults(house, walkable)]
    build_s, distance_s, step_s = np.median(times, axis=0)
    print(f"{options.houses} houses, {rooms:,} rooms, {flights} flights: {len(faults)} faults", *faults, sep="\n")
    print(f"medians: {build_s:.2f} s to build, {1e3 * distance_s:.1f} ms a distance, {1e6 * step_s:.0f} us a step")
    return not faults


def authors_map(options: argparse.Namespace) -> bool:
    """The AWS small house against the occupancy map that comes with it."""
    folder = options.assets / "aws-small-house"
    scene = read_scene(folder / "small_house.glb")
    for body in (*BODIES, Body(height_m=0.25, climb_m=0.05)):
        ours, theirs, free = blocks.beside_map(Walkable(scene, body), folder / "map.pgm")
        overlap = (ours & theirs).sum() / (ours | theirs).sum()
        print(
            f"radius {body.radius_m} m, height {body.height_m} m: ours {ours.sum() / 400:.1f} m2, theirs "
            f"{theirs.sum() / 400:.1f} m2, intersection over union {overlap:.1%}, "
            f"{free[ours].mean():.1%} of ours is free on the map"
        )
    return True


def scan(_: argparse.Namespace) -> bool:
    """A generated house made rough and holed, and saved as Matterport's scans are, against the house itself."""
    fresh = ProcessPoolExecutor(1, get_context("spawn"))
    fresh.submit(int).result()  # Started now, as it inherits this process's peak memory.
    house, rng = generate_house(2), np.random.default_rng(0)
    scene = house_scene(house)
    indoors = [each for each in scene.instances if each.solid and each.name != "ground"]
    (rough,) = blocks.scanned(indoors, rng, noise_m=0.01, holes=5000)
    real = Walkable(scene)
    ends = [(real.random_point(rng), real.random_point(rng)) for _ in range(200)]
    with tempfile.TemporaryDirectory() as folder, fresh:
        file = Path(folder, "mp3d", "rough", "rough.glb")
        file.parent.mkdir(parents=True)
        trimesh.Scene(list(_chunks(rough.model.meshes[0], rng))).export(file)
        print(f"scan: {rough.model.triangle_count:,} triangles in {file.stat().st_size / 1e6:.0f} MB")
        ours, area_m2, faults = fresh.submit(_walk_scan, file, house, ends).result()
    print(f"its area is {area_m2 / real.area_m2:.1%} of the house's; {len(faults)} faults", *faults, sep="\n")
    report_errors("scan", ours, [real.distance(a, b) for a, b in ends])
    return not faults


def _chunks(mesh, rng: np.random.Generator, count: int = 30) -> Iterator[trimesh.Trimesh]:
    """Slices, each with a photo of its own of 2048 by 2048 pixels."""
    for faces in np.array_split(mesh.triangles[np.argsort(mesh.vertices[mesh.triangles[:, 0], 0])], count):
        used, faces = np.unique(faces, return_inverse=True)
        photo = io.BytesIO()
        Image.fromarray(rng.integers(256, size=(128, 128, 3), dtype=np.uint8)).resize((2048, 2048)).save(photo, "JPEG")
        material = trimesh.visual.material.PBRMaterial(baseColorTexture=Image.open(photo))
        visual = trimesh.visual.TextureVisuals(mesh.vertices[used, 1:] / 10, material)
        yield trimesh.Trimesh(mesh.vertices[used], faces.reshape(-1, 3), visual=visual, process=False)


def _walk_scan(file: Path, house, ends: list) -> tuple[list[float], float, list[str]]:
    started = time.process_time()
    scene = read_scene(file)
    read = time.process_time()
    walkable = Walkable(scene)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"{read - started:.1f} s to read, {time.process_time() - read:.1f} s to build, {peak:.0f} MB", flush=True)
    return [walkable.distance(a, b) for a, b in ends], walkable.area_m2, list(blocks.faults(house, walkable))


PARTS = {part.__name__: part for part in (scan, distances, stairs, gaps, moves, houses)} | {"map": authors_map}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--houses", type=int, default=100, help="how many seeds")
    parser.add_argument("--furniture", type=Path, help="Sweet Home 3D's libraries, to furnish the houses")
    parser.add_argument("--assets", type=Path, default=ROOT.parent / "shared" / "assets", help="holds aws-small-house")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"{', '.join(unknown)} is not among {', '.join(PARTS)}")
    missed = [name for name in options.parts if not PARTS[name](options)]
    if missed:
        print("Missed:", ", ".join(missed))
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
