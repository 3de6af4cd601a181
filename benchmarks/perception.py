"""Measure real vision models against the renderer's truth: the figures in docs/pixels.md.

    python benchmarks/perception.py rooms|objects|detector|descriptions|speed [--furniture PATH] [--seeds 0 1 ...]

It needs askway[local], and downloads the models. What they make of each image is kept in --cache.
"""

import argparse
import hashlib
import math
import time
from collections import Counter, defaultdict
from dataclasses import astuple, dataclass, replace
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage

from askway.core import Frame, Sight
from askway.geometry import Pose, wrap_angle
from askway.language import mentions_in
from askway.models import ReplyError, open_model
from askway.perception import Perceiver, contact_sheet, describe
from askway.perception._loading import Memo, once
from askway.perception._masks import with_labels
from askway.perception._owl import Owl, Proposals
from askway.perception._siglip import Siglip
from askway.render import make_renderer
from askway.worlds import Detector, Rig, true_names
from askway.worlds.houses import FurnitureLibrary, generate_house, house_scene, house_site

RIG = Rig(views=4)
LEAST_SHARE = 0.01
# Names that the lexicon keeps apart, for what differs in place, size or use, and not in looks.
ALIKE = {"entryway": "hallway", "landing": "hallway", "dryer": "washer", "freezer": "fridge", "mat": "rug"}


@dataclass
class Spot:
    """Four views from one place, with the renderer's own labels and masks."""

    room: str
    frames: list[Frame]


def spots(options):
    """In each room, the viewpoint nearest its middle, facing a random way."""
    library = options.furniture and FurnitureLibrary(options.furniture)
    for seed in options.seeds:
        house, rng = generate_house(seed), np.random.default_rng(seed)
        scene, places = house_scene(house, library=library), house_site(house).graph.positions
        renderer, truth = make_renderer(scene), Detector(true_names(scene))
        for room in house.rooms:
            plan, z = shapely.Polygon(room.corners), house.storeys[room.floor].z
            own = places[shapely.contains_xy(plan, *places[:, :2].T) & np.isclose(places[:, 2], z + 1.5, atol=0.01)]
            x, y, _ = own[np.linalg.norm(own[:, :2] - plan.centroid.coords[0], axis=1).argmin()]
            feet = Pose(x, y, z, rng.uniform(-math.pi, math.pi))
            yield Spot(room.kind, [view(renderer, truth, feet, bearing) for bearing in RIG.bearings_rad])


def view(renderer, truth, feet, bearing_rad):
    camera = RIG.camera(feet, 0.0, RIG.depth_px, bearing_rad)
    seen = renderer.render([camera], ("depth", "instances"))
    (rgb,) = renderer.render([RIG.camera(feet, 0.0, RIG.rgb_px, bearing_rad)], ("rgb",)).rgb
    depth_m = seen.depth[0].clip(*RIG.depth_range_m)
    labels, masks = truth.detect(seen.instances[0], depth_m, camera, range_m=10.0, bearing_rad=bearing_rad)
    lens = {"bearing_rad": bearing_rad, "fov_rad": RIG.fov_rad, "height_m": RIG.eye_m}
    return Frame(**lens, rgb=rgb, depth_m=depth_m, labels=labels, masks=masks)


@cache
def kind(name):
    """A name as agents read it, so that a couch is a sofa, and a coffee table is a table."""
    head = mentions_in(name)[-1].name if mentions_in(name) else name
    return ALIKE.get(head, head)


def on_disk(work, folder, settings, pack=lambda value: [value], unpack=lambda value: value):
    def remembered(items):
        values = []
        for item in items:
            content = item.encode() if isinstance(item, str) else item.tobytes()
            path = folder / f"{hashlib.sha256(repr(settings).encode() + content).hexdigest()[:32]}.npz"
            if not path.exists():
                np.savez(path, *pack(*work([item])))
            with np.load(path) as arrays:
                values.append(unpack(*arrays.values()))
        return values

    folder.mkdir(parents=True, exist_ok=True)
    return remembered


@cache
def siglip_of(perceiver, folder):
    settings = perceiver.classifier, perceiver.device, perceiver.int8
    siglip = once(Siglip, *settings)
    siglip.images = on_disk(siglip.images, folder, settings)
    siglip.texts = Memo(on_disk(siglip.texts, folder, settings), str, size=4096, batch=32)


@cache
def owl_of(perceiver, folder):
    settings = perceiver.detector, perceiver.device, perceiver.int8, perceiver.side_px
    owl = once(Owl, *settings)
    owl.images = on_disk(owl.images, folder, settings, astuple, Proposals)
    return owl


def share(name, outcomes):
    print(f"{name}: {np.mean(outcomes):.1%} of {len(outcomes)}")


def show_mistakes(mistakes, options):
    """Each mistake is a caption and a picture."""
    print("  " + ", ".join(f"{text} {count}" for text, count in Counter(text for text, _ in mistakes).most_common(25)))
    if options.pictures and mistakes:
        captions, images = zip(*sorted(mistakes, key=lambda each: each[0])[:96], strict=True)
        Image.fromarray(contact_sheet(images, None, captions)).save(options.pictures)


def rooms(perceiver, places, options):
    siglip_of(perceiver, options.cache)
    singles, rings, mistakes = [], [], []
    for spot in places:
        images = [frame.rgb for frame in spot.frames]
        singles += [kind(next(iter(chances))) == kind(spot.room) for chances in perceiver.rooms(images)]
        guess = replace(perceiver, things=()).perceive(Sight(frames=tuple(spot.frames))).room
        rings.append(kind(guess) == kind(spot.room))
        mistakes += [] if rings[-1] else [(f"{spot.room}>{guess}", contact_sheet(images))]
    share("rooms from one view", singles)
    share("rooms from four", rings)
    show_mistakes(mistakes, options)


def true_things(frame):
    """Each label's share of the image, and its box."""
    shares = np.bincount(frame.masks.ravel() + 1, minlength=len(frame.labels) + 1)[1:] / frame.masks.size
    windows = ndimage.find_objects(frame.masks + 1)
    corners = np.reshape([(x.start, y.start, x.stop, y.stop) for y, x in windows], (-1, 4))
    return shares, corners / np.tile(frame.masks.shape[::-1], 2)


def crop(frame, corners):
    picture, margin = Image.fromarray(frame.rgb), 0.1 * (corners[2:] - corners[:2]).max() * np.array([-1, -1, 1, 1])
    box = (corners + margin).clip(0, 1) * np.tile(picture.size, 2)
    return np.array(picture.resize((224, 224), Image.Resampling.BICUBIC, tuple(box)))


def objects(perceiver, places, options):
    """In each room, the two largest objects that no view's side cuts off, each cropped to its true box."""
    siglip_of(perceiver, options.cache)
    ranks, mistakes = [], []
    for spot in places:
        whole = [
            (size, label.name, frame, corners)
            for frame in spot.frames
            for label, size, corners in zip(frame.labels, *true_things(frame), strict=True)
            if size >= LEAST_SHARE and min(corners[:2]) > 0 and corners[2] < 1 and label.name not in ("door", "window")
        ]
        for _, name, frame, corners in sorted(whole, key=lambda each: -each[0])[:2]:
            (chances,) = perceiver.objects([crop(frame, corners)], perceiver.things)
            ranks.append([kind(guess) == kind(name) for guess in list(chances)[:5]])
            mistakes += [] if ranks[-1][0] else [(f"{name}>{next(iter(chances))}", crop(frame, corners))]
    share("objects named first", [rank[0] for rank in ranks])
    share("in the first five", [any(rank) for rank in ranks])
    show_mistakes(mistakes, options)


def overlap(corners, others):
    shared = (np.minimum(corners[2:], others[:, 2:]) - np.maximum(corners[:2], others[:, :2])).clip(0).prod(axis=1)
    return shared / (np.prod(corners[2:] - corners[:2]) + (others[:, 2:] - others[:, :2]).prod(axis=1) - shared)


def judge(frame, boxes, tally):
    """Match boxes to true things of their kind, the surest first, at an IoU of 0.5."""
    cut = with_labels(frame, [replace(box, name=f"{box.name}, {number}") for number, box in enumerate(boxes)])
    shares, corners = true_things(frame)
    kinds = np.array([kind(label.name) for label in frame.labels] + [""])
    found, covered = set(), set()
    for number, index in sorted((int(label.name.split()[-1]), index) for index, label in enumerate(cut.labels)):
        box, label, mask = boxes[number], cut.labels[index], cut.masks == index
        under = frame.masks[mask][kinds[frame.masks[mask]] == kind(box.name)]
        tally["labels that lie on such a thing"].append(len(under) > mask.sum() / 2)
        if len(under) > mask.sum() / 2:
            covered |= {n for n, count in Counter(under.tolist()).items() if count > (frame.masks == n).sum() / 4}
        else:
            tally["invented"].append((f"no {box.name}", crop(frame, np.array(box.corners))))
        fits = overlap(np.array(box.corners), corners) * (kinds[:-1] == kind(box.name))
        fits[list(found)] = 0
        tally["box precision"].append(fits.max(initial=0) >= 0.5)
        if fits.max(initial=0) >= 0.5:
            found.add(match := int(fits.argmax()))
            true_mask, true_label, plain = frame.masks == match, frame.labels[match], np.zeros_like(mask)
            left, top, right, bottom = np.round(np.multiply(box.corners, np.tile(mask.shape[::-1], 2))).astype(int)
            plain[top:bottom, left:right] = True
            tally["mask IoU"].append((mask & true_mask).sum() / (mask | true_mask).sum())
            tally["IoU of the plain box"].append((plain & true_mask).sum() / (plain | true_mask).sum())
            tally["distance error, m"].append(abs(label.distance_m - true_label.distance_m))
            tally["bearing error, degrees"].append(
                math.degrees(abs(wrap_angle(label.bearing_rad - true_label.bearing_rad)))
            )
    for number in np.flatnonzero(shares >= LEAST_SHARE):
        tally["box recall"].append(number in found)
        tally["things that get such a label"].append(number in covered)
        if number not in covered:
            tally["missed"].append((frame.labels[number].name, crop(frame, corners[number])))


def detector(perceiver, places, options):
    """Two opposite views in each room."""
    owl, frames = owl_of(perceiver, options.cache), [frame for spot in places for frame in spot.frames[::2]]
    for threshold in options.thresholds or [perceiver.threshold]:
        tally, rng = defaultdict(list), np.random.default_rng(0)
        for frame in frames:
            noise = 1 + options.depth_noise * rng.standard_normal(frame.depth_m.shape, np.float32)
            (boxes,) = owl.boxes([frame.rgb], perceiver.things, threshold)
            judge(replace(frame, depth_m=(frame.depth_m * noise).clip(*frame.depth_range_m)), boxes, tally)
        print(f"{len(frames)} views at a threshold of {threshold}")
        for name in ("box precision", "box recall", "labels that lie on such a thing", "things that get such a label"):
            share(f"  {name}", tally[name])
        for name in ("mask IoU", "IoU of the plain box", "distance error, m", "bearing error, degrees"):
            print(f"  {name}: mean {np.mean(tally[name]):.3f}, median {np.median(tally[name]):.3f}")
    show_mistakes(tally["missed"] + tally["invented"], options)


def descriptions(perceiver, places, options):
    """The view of each room that shows the most things."""
    model, tally = open_model(options.model), defaultdict(list)
    for spot in places:
        frames = spot.frames if options.ring else [max(spot.frames, key=lambda frame: len(frame.labels))]
        try:
            said = describe(model, [frame.rgb for frame in frames])
        except ReplyError:
            tally["valid replies"].append(False)
            continue
        print(f"  {spot.room}: {said}", flush=True)
        there = {kind(label.name) for frame in frames for label in frame.labels}
        named = {kind(name) for name in said.objects} - {"wall", "floor", "ceiling"}
        tally["valid replies"].append(True)
        tally["rooms that are right"].append(kind(said.room) == kind(spot.room))
        tally["named objects that are in view"] += [name in there for name in named]
    for name, outcomes in tally.items():
        share(name, outcomes)


def speed(perceiver, places, options):
    """CPU seconds, with nothing remembered from before but the words."""
    sights = [Sight(frames=tuple(spot.frames)) for spot in places[:3]]
    for name, sight in zip(("the first four views, with loading", "four more", "four more"), sights, strict=True):
        start = time.process_time()
        perceiver.rooms([frame.rgb for frame in sight.frames])
        middle = time.process_time()
        perceiver.perceive(sight)
        print(f"{name}: {middle - start:.2f} s for the room, {time.process_time() - middle:.2f} s for labels and masks")


PARTS = {part.__name__: part for part in (rooms, objects, detector, descriptions, speed)}
PARSER = argparse.ArgumentParser(description=__doc__)
PARSER.add_argument("parts", nargs="+", choices=PARTS)
PARSER.add_argument("--furniture", type=Path, help="Sweet Home 3D's libraries")
PARSER.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2], help="the defaults were tuned on 100 to 102")
PARSER.add_argument("--rooms", type=int, help="use only the first so many")
PARSER.add_argument("--thresholds", type=float, nargs="+")
PARSER.add_argument("--side", type=int, default=Perceiver.side_px, help="the detector's image size")
PARSER.add_argument("--float32", action="store_true", help="don't use eight-bit products")
PARSER.add_argument("--depth-noise", type=float, default=0.0)
PARSER.add_argument("--model", default="hf/HuggingFaceTB/SmolVLM-256M-Instruct", help="for `descriptions`")
PARSER.add_argument("--ring", action="store_true", help="describe four views as a contact sheet")
PARSER.add_argument("--cache", type=Path, default=Path("runs/perception"))
PARSER.add_argument("--pictures", type=Path, help="an image file for the mistakes")

if __name__ == "__main__":
    arguments = PARSER.parse_args()
    views = list(islice(spots(arguments), arguments.rooms))
    for part in arguments.parts:
        PARTS[part](Perceiver(side_px=arguments.side, int8=not arguments.float32), views, arguments)
