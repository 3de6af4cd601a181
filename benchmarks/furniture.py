"""Measure houses in 3D: the figures in docs/furniture.md, docs/houses.md and docs/world.md.

    python benchmarks/furniture.py cost|objects|rooms [--furniture PATH] [--houses N] [--largest]

`objects` and `rooms` need torch, transformers and sentencepiece, and download SigLIP. Times are CPU seconds.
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

from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera
from askway.walking import Walkable
from askway.worlds.houses import OBJECT_KINDS, ROOM_KINDS, FurnitureLibrary, generate_house, house_scene, house_site

MODEL = "google/siglip-base-patch16-224"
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
    parts = {part.__name__: part for part in (cost, objects, rooms)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--furniture", type=Path, help="Sweet Home 3D's libraries, for `cost` and `rooms`")
    parser.add_argument("--houses", type=int, default=10)
    parser.add_argument("--largest", action="store_true", help="houses of 3 floors and 30 rooms, for `cost`")
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
