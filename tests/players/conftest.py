import math
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
import trimesh

from askway.core import Briefing, Label, Rules, Sight, play
from askway.geometry import PlaceGraph, Pose
from askway.render import make_renderer
from askway.scenes import Instance, Mesh, Model, Scene
from askway.walking import Walkable
from askway.worlds import PRESETS, ContinuousWorld, Eyes, GraphWorld, Noise, Site

sys.path.append(str(Path(__file__).parent))

# A corridor runs north. Twin bedrooms open off it to the east, and a kitchen lies at its end, to the west.
#
#   kitchen - c4
#             c3 - door2 - twin2
#             c2
#             c1 - door1 - twin1
#             c0
PLACES = {
    "c0": ((0, 0), "hallway", ["umbrella"]),
    "c1": ((0, 3), "hallway", ["clock"]),
    "c2": ((0, 6), "hallway", ["plant"]),
    "c3": ((0, 9), "hallway", ["statue"]),
    "c4": ((0, 12), "hallway", ["bench"]),
    "door1": ((3, 3), "bedroom", ["wardrobe"]),
    "twin1": ((6, 3), "bedroom", ["bed", "lamp"]),
    "door2": ((3, 9), "bedroom", ["wardrobe"]),
    "twin2": ((6, 9), "bedroom", ["bed", "lamp"]),
    "kitchen": ((-3, 12), "kitchen", ["fridge", "stove"]),
}
EDGES = "c0-c1 c1-c2 c2-c3 c3-c4 c1-door1 door1-twin1 c3-door2 door2-twin2 c4-kitchen"


@pytest.fixture(scope="session")
def flat():
    names = tuple(PLACES)
    edges = [tuple(map(names.index, edge.split("-"))) for edge in EDGES.split()]
    sights = tuple(
        Sight(labels=tuple(Label(thing, n * math.pi / 2, 1.0) for n, thing in enumerate(things)), room=room)
        for _, room, things in PLACES.values()
    )
    graph = PlaceGraph([(*point, 0) for point, _, _ in PLACES.values()], edges)
    return Site(graph=graph, names=names, navigator_sights=sights, guide_sights=sights)


@pytest.fixture
def walk(flat):
    """Play one episode in the flat, facing north, and give the names of the places passed and the dialog."""

    def walk(agent, guide=None, *, start="c0", instruction="The goal room contains a fridge.", history=(), **rules):
        goals = (flat.numbers["kitchen"],)
        agent.reset(seed=0)
        if guide:
            guide.reset(Briefing(flat.atlas, goals, max_words=Rules(**rules).max_words), seed=0)
        world = GraphWorld(flat, flat.numbers[start], goals=goals)
        trajectory = play(world, agent, guide, instruction=instruction, rules=Rules(**rules), history=history)
        assert trajectory.stopped
        return [visit.place for visit in trajectory.path], trajectory.dialog

    return walk


WALLS = [((x, y0, 0), (x + 0.1, y1, 2.6)) for x in (-1.1, 1) for y0, y1 in ((-1, 4.5), (5.5, 8))]
WALLS += [((x, 4.5, 2.1), (x + 0.1, 5.5, 2.6)) for x in (-1.1, 1)]
WALLS += [((x, -1, 0), (x + 0.1, 8, 2.6)) for x in (-6.1, 6)] + [((-6, y, 0), (6, y + 0.1, 2.6)) for y in (-1.1, 8)]
FLAT = [
    ("floor", (-6, -1, -0.1), (6, 8, 0)),
    ("ceiling", (-6, -1, 2.6), (6, 8, 2.7)),
    *(("wall", *bounds) for bounds in WALLS),
    ("bed", (-6, 4, 0), (-4.5, 6, 0.6)),
    ("fridge", (5.3, 4.6, 0), (6, 5.4, 1.8)),
]
LOFT = [
    ("floor", (-1, -1, -0.1), (3, 11, 0)),
    *(("stairs", (-1, 3 + step * 0.27, 0), (0.2, 7.1, (step + 1) * 0.18)) for step in range(15)),
    ("floor", (-1, 7.1, 2.6), (3, 11, 2.7)),
    *(("wall", (x, -1, 0), (x + 0.1, 11, 5.5)) for x in (-1.1, 3)),
    *(("wall", (-1, y, 0), (3, y + 0.1, 5.5)) for y in (-1.1, 11)),
]
CELL = [
    ("floor", (-1, -1, -0.1), (1, 3, 0)),
    *(("wall", (x, -1, 0), (x + 0.1, 3, 2.6)) for x in (-1.1, 1)),
    *(("wall", (-1, y, 0), (1, y + 0.1, 2.6)) for y in (-1.1, 3)),
]


def world_of(things, start, preset="r2r", noise=None, views=1):
    boxes = ((name, trimesh.creation.box(bounds=bounds)) for name, *bounds in things)
    scene = Scene(tuple(Instance(Model((Mesh(box.vertices, box.faces),)), name=name) for name, box in boxes))
    rig, eyes = replace(PRESETS[preset], views=views), Eyes(make_renderer(scene), "labels")
    return ContinuousWorld(Walkable(scene, rig.body), eyes, rig, Pose(*start), noise=noise or Noise(), seed=0)


@pytest.fixture
def rooms():
    """3D worlds. `flat` is a hall along +y with doors at y = 5, to a bedroom on the left and a kitchen on the right."""
    with_a_bed = [*LOFT, ("bed", (1.5, 9.5, 2.7), (3, 11, 3.3))]
    plans = {"flat": FLAT, "loft": LOFT, "bed_upstairs": with_a_bed, "cell": CELL}
    return SimpleNamespace(**{name: partial(world_of, things) for name, things in plans.items()})
