"""Measure houses in 3D: the figures in docs/furniture.md, docs/houses.md and docs/world.md.

    python benchmarks/furniture.py cost|objects|belongings|rooms|reach [--furniture PATH] [--houses N] [--largest]

`objects`, `belongings` and `rooms` need torch, transformers and sentencepiece, and download SigLIP.
Times are CPU seconds.
"""

import argparse
import math
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from runpy import run_path

import numpy as np
import shapely
from PIL import Image

from askway.core import Body
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera
from askway.walking import Walkable
from askway.worlds.houses import (
    BELONGING_KINDS,
    OBJECT_KINDS,
    ROOM_KINDS,
    FurnitureLibrary,
    generate_house,
    house_scene,
    house_site,
    lived_in,
)

MODEL = "google/siglip-base-patch16-224"
ROBOT, LABEL_PX = Body(radius_m=0.18, height_m=0.88), 150
# These are told apart by where they are in a house, or by their size, and not by how they look.
ALIKE = {"entrance hall": "hallway", "landing": "hallway", "family room": "living room", "powder room": "bathroom"}


def cost_of(seed, furniture, size):
    house_scene(generate_house(1000, rooms=6, floors=1))  # Loads the compiled code.
    house, library = generate_house(seed, **size), furniture and FurnitureLibrary(furniture)
    start = time.process_time()
    scene = house_scene(house, library=library)
    seconds = time.process_time() - start
    walkable, renderer, rng = Walkable(scene), make_renderer(scene), np.random.default_rng(seed)
    to_goal = walkable.distances_to(walkable.random_point(rng))
    for _ in range(5):
        x, y, z = feet = walkable.random_point(rng)
        to_goal(feet)
        renderer.render([Camera(Pose(x, y, z + 1.25, turn * math.pi / 6)) for turn in range(12)], ("rgb", "depth"))
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return {
        "triangles": scene.triangle_count,
        "triangles an object": np.mean([each.model.triangle_count for each in scene.instances[: len(house.objects)]]),
        "seconds to build": seconds,
        "peak MB of the process": peak_bytes / 1e6,
        "share of objects from the library": len(library.furnish(house)) / len(house.objects) if library else 0,
    }


def cost(options):
    """Each house in a process of its own, so that it shares few models with one before it."""
    size = {"floors": 3, "rooms": 30} if options.largest else {}
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        rows = list(pool.map(partial(cost_of, furniture=options.furniture, size=size), range(options.houses)))
    for name in rows[0]:
        values = [row[name] for row in rows]
        print(f"{name}: least {min(values):,.2f}, mean {np.mean(values):,.2f}, most {max(values):,.2f}")


def scorer(names):
    """A function from pictures to how well their mean embedding matches each name."""
    import torch
    from transformers import AutoModel, AutoProcessor

    torch.set_grad_enabled(False)
    model, processor = AutoModel.from_pretrained(MODEL), AutoProcessor.from_pretrained(MODEL)
    prompts = processor(text=[f"a photo of a {name}." for name in names], padding="max_length", return_tensors="pt")
    words = torch.nn.functional.normalize(model.text_model(**prompts).pooler_output)

    def score(pictures):
        seen = model.vision_model(**processor(images=pictures, return_tensors="pt")).pooler_output
        return (words @ torch.nn.functional.normalize(seen).mean(dim=0)).numpy()

    return score


def report(names, trials):
    ranks = [(truth, [names[index] for index in np.argsort(-scores)]) for truth, scores in trials]
    first, five = (np.mean([truth in ranked[:count] for truth, ranked in ranks]) for count in (1, 5))
    print(f"{len(ranks)} trials among {len(names)} names: {first:.1%} first, {five:.1%} in the first five")
    for (truth, guess), count in Counter((t, ranked[0]) for t, ranked in ranks if t != ranked[0]).most_common():
        print(f"  {truth} taken for {guess}: {count}")


def objects(options):
    """Each kind alone, in two finishes."""
    portrait, score = run_path(Path(__file__).parents[1] / "docs/images/furniture.py")["portrait"], scorer(OBJECT_KINDS)
    report(OBJECT_KINDS, [(kind, score([portrait(kind, finish, 224)])) for kind in OBJECT_KINDS for finish in (0, 1)])


def belongings(options):
    """Each kind of belonging alone, in two colours, among the names of all objects."""
    names = OBJECT_KINDS + BELONGING_KINDS
    portrait, score = run_path(Path(__file__).parents[1] / "docs/images/furniture.py")["portrait"], scorer(names)
    report(names, [(kind, score([portrait(kind, finish, 224)])) for kind in BELONGING_KINDS for finish in (0, 1)])


def best_look(renderer, standing, number, thing, within_m):
    """The most pixels of a thing from up to 24 spots near it, at tilts of 0 and 30 degrees. It stops at enough."""
    x, y, z = thing.pose.x, thing.pose.y, thing.pose.z + min(thing.size_m[2] / 2, 0.2)
    gaps = np.hypot(standing[:, 0] - x, standing[:, 1] - y)
    near = standing[gaps <= within_m]
    most = 0
    for feet in np.random.default_rng(0).permutation(near)[:24]:
        steep = math.atan2(z - feet[2] - ROBOT.height_m, math.hypot(x - feet[0], y - feet[1]))
        pitch = math.radians(30) * np.clip(round(steep / math.radians(30)), -1, 1)
        pose = Pose(feet[0], feet[1], feet[2] + ROBOT.height_m, math.atan2(x - feet[0], y - feet[1]))
        camera = Camera(pose, pitch, math.radians(79), 640, 480)
        most = max(most, np.count_nonzero(renderer.render([camera], ("instances",)).instances == number))
        if most >= LABEL_PX:
            break
    return most


def reach(options):
    """Whether a low robot can see each belonging from close by, and can still go wherever it could without them."""
    library, counts, missed, cut_off = options.furniture and FurnitureLibrary(options.furniture), [], [], []
    for bare in map(generate_house, range(options.houses)):
        house = lived_in(bare)
        scene = house_scene(house, library=library)
        renderer, walkable = make_renderer(scene), Walkable(scene, ROBOT)
        before = Walkable(house_scene(bare, library=library), ROBOT)
        counts.append(len(house.objects) - len(bare.objects))
        cut_off.append(1 - walkable.area_m2 / before.area_m2)
        rng = np.random.default_rng(0)
        standing = np.array([walkable.random_point(rng) for _ in range(round(60 * walkable.area_m2))])
        for number, thing in list(enumerate(house.objects))[len(bare.objects) :]:
            room = house.rooms[thing.room]
            inside = shapely.contains_xy(shapely.Polygon(room.corners), *standing[:, :2].T)
            spots = standing[inside & (abs(standing[:, 2] - house.storeys[room.floor].z) < 0.05)]
            if best_look(renderer, spots, number, thing, 1.0) < LABEL_PX:
                missed.append((thing.kind, best_look(renderer, spots, number, thing, 1.5) < LABEL_PX))
    print(f"{sum(counts)} belongings: least {min(counts)}, mean {np.mean(counts):.0f}, most {max(counts)} a house")
    for within_m, kinds in ((1.0, [kind for kind, _ in missed]), (1.5, [kind for kind, too in missed if too])):
        print(f"seen from within {within_m} m: {1 - len(kinds) / sum(counts):.1%}; missed: {dict(Counter(kinds))}")
    print(f"walkable area lost: mean {np.mean(cut_off):.1%}, most {max(cut_off):.1%}")


def rooms(options):
    """Four level views from the viewpoint nearest the middle of each room."""
    names = [kind for kind in ROOM_KINDS if kind not in ALIKE]
    score, library, trials = scorer(names), options.furniture and FurnitureLibrary(options.furniture), []
    for house in map(generate_house, range(options.houses)):
        renderer, places = make_renderer(house_scene(house, library=library)), house_site(house).graph.positions
        for room in house.rooms:
            plan, z = shapely.Polygon(room.corners), house.storeys[room.floor].z
            own = places[shapely.contains_xy(plan, *places[:, :2].T) & np.isclose(places[:, 2], z + 1.5, atol=0.01)]
            x, y, _ = own[np.linalg.norm(own[:, :2] - plan.centroid.coords[0], axis=1).argmin()]
            cameras = [Camera(Pose(x, y, z + 1.25, (side + 0.5) * math.pi / 2), 0, 1.57, 224, 224) for side in range(4)]
            pictures = [Image.fromarray(rgb) for rgb in renderer.render(cameras, ("rgb",)).rgb]
            trials.append((ALIKE.get(room.kind, room.kind), score(pictures)))
    report(names, trials)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (cost, objects, belongings, rooms, reach)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--furniture", type=Path, help="Sweet Home 3D's libraries, for `cost`, `rooms` and `reach`")
    parser.add_argument("--houses", type=int, default=10)
    parser.add_argument("--largest", action="store_true", help="houses of 3 floors and 30 rooms, for `cost`")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
