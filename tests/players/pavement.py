"""A small map of streets, and asking a passer-by on it."""

import random
from functools import cache

import numpy as np

from askway.core import (
    Atlas,
    Briefing,
    Landmark,
    Listener,
    Profile,
    Question,
    Street,
    StreetMap,
)
from askway.guides.passers_by import PassersBy

EXACT = {"vague_rate": 0, "wrong_rate": 0, "unknown_rate": 0}
CULTURES = ("North American", "British", "Dutch", "Japanese", "Martian")
PERSONALITIES = ("talkative", "reserved", "brisk", "friendly", "anxious", "precise", "easygoing", "odd")


@cache
def ladder():
    """Main Street runs north, past Elm Road at 40 m and Oak Road at 80 m, to end at Ash Road. Elm goes only west."""
    junctions = [(0, 0), (0, 40), (0, 80), (0, 120), (-40, 40), (40, 80), (-40, 80), (40, 120), (-40, 120)]
    streets = [("Main Street", (0, 1)), ("Main Street", (1, 2)), ("Main Street", (2, 3)), ("Elm Road", (1, 4))]
    streets += [("Oak Road", (2, 5)), ("Oak Road", (2, 6)), ("Ash Road", (3, 7)), ("Ash Road", (3, 8))]
    landmarks = (
        Landmark("cafe", (25, 86), 4, "Copper Cafe", "red"),
        Landmark("cafe", (-25, 46), 3, "Copper Cafe", "red"),
        Landmark("bakery", (-25, 126), 7, "Wren Bakery"),
        Landmark("bakery", (6, 60), 1, "Plum Bakery"),
    )
    return StreetMap(
        junctions=np.array(junctions, dtype=float),
        has_lights=(False,) * len(junctions),
        streets=tuple(Street(*each) for each in streets),
        landmarks=landmarks,
        road_m=7,
        pavement_m=3.6,
    )


def briefed(streets, goal=0, *, seed=0, max_words=250, **settings):
    guide = PassersBy(**settings)
    guide.reset(Briefing(Atlas(None, (), streets), (goal,), goal="shop", max_words=max_words), seed=seed)
    return guide


def someone(number, pose):
    rng = random.Random(number)
    profile = Profile(
        age=rng.randint(18, 85),
        gender=rng.choice(("woman", "man")),
        culture=rng.choice(CULTURES),
        occupation=rng.choice(("engineer", "teacher", "clerk")),
        personality=rng.choice(PERSONALITIES),
        familiarity=rng.choices(("local", "regular", "visitor"), (50, 35, 15))[0],
    )
    return Listener(number, profile, pose)


def ask(guide, pose, number=0, text="Which way, please?"):
    return guide.answer(Question(text, pose, someone(number, pose))).text
