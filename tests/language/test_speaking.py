import math
import random

from hypothesis import given
from hypothesis import strategies as st

from askway.core import Label, Sight, Way
from askway.geometry import Pose
from askway.language import (
    Displacement,
    Leg,
    Mention,
    describe_move,
    describe_place,
    read_directions,
    read_whereabouts,
    reword,
    say_legs,
)

LEGS = st.builds(
    Leg,
    turn=st.integers(0, 7),
    distance_m=st.integers(1, 25),
    reaching=st.sampled_from([(), (Mention("kitchen"),), (Mention("couch", ("blue",)),)]),
) | st.builds(Leg, turn=st.integers(0, 7), distance_m=st.integers(1, 6), climb=st.sampled_from([1, -1]))


def geometry(legs):
    return [(leg.turn, leg.distance_m, leg.climb) for leg in legs]


@given(st.lists(LEGS, min_size=1, max_size=14), st.integers(), st.booleans())
def test_a_route_is_heard_as_it_was_meant(legs, seed, reworded):
    text, count = say_legs(legs, rng=random.Random(seed), max_words=70)
    if reworded:
        text = reword(text, rng=random.Random(seed))
    assert count >= min(len(legs), 8)
    assert len(text.split()) <= 80
    assert geometry(read_directions(text).legs) == geometry(legs[:count])


@given(st.sets(st.integers(0, 7), min_size=1), st.integers(0, 7), st.integers(), st.booleans())
def test_a_place_is_heard_as_it_was_meant(ways, direction, seed, reworded):
    sight = Sight(labels=(Label("sofa", direction * math.pi / 4, 1.0, ("blue",)),), room="study")
    text = describe_place(sight, [Way("", way * math.pi / 4, 2, 0) for way in ways], rng=random.Random(seed))
    said = read_whereabouts(reword(text, rng=random.Random(seed)) if reworded else text)
    assert (said.room.name, said.seen, said.ways) == ("office", ((Mention("couch", ("blue",)), direction),), ways)


def test_a_move_is_told_in_whole_metres_and_eight_directions():
    text = describe_move(Pose(), Pose(x=4.3, y=0.2, z=2.8, heading=1.5))
    assert text == "Since we last spoke I've turned right, and that spot is now 4 metres behind me, 3 metres lower."
    assert read_whereabouts(text).last_spot == Displacement(distance_m=4, direction=4, height_m=-3, turn=2)


def test_rewording_changes_most_sentences():
    text = "Turn left and walk 4 metres to the couch, then bear right and go 2 metres into the hallway."
    assert len({reword(text, rng=random.Random(seed)) for seed in range(20)} - {text}) >= 18
