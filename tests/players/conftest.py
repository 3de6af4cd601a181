import math

import pytest

from askway.core import Briefing, Label, Rules, Sight, play
from askway.geometry import PlaceGraph
from askway.worlds import GraphWorld, Site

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
