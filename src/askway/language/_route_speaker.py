"""Putting a path into words: eight directions, whole metres and landmarks."""

import itertools
import random
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from askway.core import Atlas
from askway.geometry import Floats, heading_of, wrap_angle
from askway.language._lexicon import FABRIC
from askway.language._mentions import Mention, landmarks_of, room_of
from askway.language._route import Leg, realignment
from askway.language._tokens import EIGHTH_RAD, eighth_of

_STRAIGHT_WITHIN_M = 0.8
_LONGEST_LEG_M = 12.0
_STAIR_RISE_M = 0.5
_TURNS = (
    ("go straight", "keep straight", "continue straight"),
    ("bear right", "veer right"),
    ("turn right",),
    ("turn sharp right",),
    ("turn around",),
    ("turn sharp left",),
    ("turn left",),
    ("bear left", "veer left"),
)


def plan_legs(atlas: Atlas, path: Sequence[int], heading_rad: float) -> list[tuple[Leg, int]]:
    """Cut a path into straight legs, each with a landmark if there is one, and give the place where each ends."""
    points = atlas.graph.positions[list(path)]
    legs = []
    room = room_of(atlas.sights[path[0]])
    named = {"stairs"}
    for start, end in itertools.pairwise(_corners(points)):
        offset = points[end] - points[start]
        length_m = float(np.hypot(*offset[:2]))
        turn = eighth_of(heading_of(offset) - heading_rad)
        heading_rad += turn * EIGHTH_RAD
        heading_rad += realignment(length_m) * wrap_angle(heading_of(offset) - heading_rad)
        climb = int(np.sign(offset[2])) if abs(offset[2]) >= _STAIR_RISE_M else 0
        leg = Leg(turn=turn, distance_m=max(1, round(length_m)), climb=climb)
        sight = atlas.sights[path[end]]
        next_room = room_of(sight)
        if not climb:
            if next_room is not None and next_room.is_room and next_room != room:
                leg = replace(leg, reaching=(next_room,))
            elif things := [each for each, _ in landmarks_of(sight) if _is_landmark(each) and each.name not in named]:
                leg = replace(leg, reaching=(things[0].plain(traits=1),))
                named.add(things[0].name)
            room = next_room or room
        legs.append((leg, path[end]))
    return legs


def _is_landmark(mention: Mention) -> bool:
    return not mention.is_room and mention.name not in FABRIC


def _corners(points: Floats) -> list[int]:
    """The indices at which to cut a polyline into the fewest and straightest legs."""
    best: list[tuple[float, list[int]]] = [(0.0, [0])]
    for end in range(1, len(points)):
        options = [
            (best[start][0] + _leg_cost(points[start : end + 1]), start) for start in range(max(end - 12, 0), end)
        ]
        cost, start = min(options)
        best.append((cost, [*best[start][1], end]))
    return best[-1][1]


def _leg_cost(points: Floats) -> float:
    if len(points) == 2:
        return 1.0
    chord = points[-1] - points[0]
    length_m = float(np.linalg.norm(chord))
    along = np.clip((points - points[0]) @ chord / max(length_m, 1e-6) ** 2, 0, 1)
    stray = points - points[0] - along[:, None] * chord
    # Height counts double, so that a leg is either on the stairs or off them.
    stray_m = float(np.linalg.norm(stray * (1, 1, 2), axis=1).max())
    return 1 + (stray_m / _STRAIGHT_WITHIN_M) ** 4 + 2 * (length_m > _LONGEST_LEG_M)


def say_leg(leg: Leg, *, rng: random.Random, brief: bool = False) -> str:
    """One leg as a clause, such as "turn left and walk 4 metres to the blue couch"."""
    turn = rng.choice(_TURNS[leg.turn or 0])
    if brief:
        turn = turn.replace("turn around", "head back").replace("turn", "head")
    walk = rng.choice(("walk", "go"))
    length = "" if leg.distance_m is None else f"{leg.distance_m:.0f} metre{'s' * (leg.distance_m != 1)}"
    if leg.climb:
        way = "up" if leg.climb > 0 else "down"
        words = f"{turn} {length} {way}stairs" if brief else f"{turn} and go {length} {way} the stairs"
    elif not leg.turn or brief:
        words = f"{turn} {length}"
    else:
        words = f"{turn} and {walk} {length}" if length or leg.reaching else turn
    for mention in leg.reaching:
        words += f" {'into' if mention.is_room else 'to'} {mention.say('the')}"
    return " ".join(words.replace("straight and go", "straight").split())


def join_clauses(clauses: Sequence[str]) -> str:
    """Sentences of two clauses each."""
    pairs = (", then ".join(clauses[index : index + 2]) for index in range(0, len(clauses), 2))
    return " ".join(f"{pair[0].upper()}{pair[1:]}." for pair in pairs)


def say_legs(legs: Sequence[Leg], *, rng: random.Random, max_words: int) -> tuple[str, int]:
    """As many of the legs as fit, and how many that is. Wording is cut before landmarks, and those before legs."""
    for count in range(len(legs), 0, -1):
        said = list(legs[:count])
        # Long legs keep their landmarks longest, and a route always keeps a third of them.
        spare = sorted(range(count - 1), key=lambda index: said[index].distance_m or 0)[: count * 2 // 3]
        for brief, dropped in [(False, 0), *((True, number) for number in range(len(spare) + 1))]:
            kept = [replace(leg, reaching=()) if index in spare[:dropped] else leg for index, leg in enumerate(said)]
            text = join_clauses([say_leg(leg, rng=rng, brief=brief) for leg in kept])
            if len(text.split()) <= max_words:
                return text, count
    return "", 0


def say_surroundings(atlas: Atlas, place: int, *, things: int = 2) -> str:
    """A place in a few words, such as "a bedroom with a blue rug and a desk"."""
    room = room_of(atlas.sights[place])
    landmarks = [each.plain(traits=1).say() for each, _ in landmarks_of(atlas.sights[place]) if _is_landmark(each)][
        :things
    ]
    kind = room.say() if room is not None and room.is_room else "a spot"
    return f"{kind} with {' and '.join(landmarks)}" if landmarks else kind


def describe_route(
    atlas: Atlas, path: Sequence[int], heading_rad: float, *, rng: random.Random, max_words: int = 80
) -> str:
    """An instruction in R2R's manner, which leans on landmarks more than on distances and ends with where to stop."""
    legs = [leg for leg, _ in plan_legs(atlas, path, heading_rad)]
    legs = [
        replace(leg, distance_m=None) if (leg.reaching or leg.climb) and rng.random() < 0.7 else leg for leg in legs
    ]
    things = [each.plain(traits=1) for each, _ in landmarks_of(atlas.sights[path[-1]]) if _is_landmark(each)]
    if things and legs and legs[-1].reaching == (things[0],):
        things = things[1:]
    where = f"{rng.choice(('by', 'near', 'next to'))} {things[0].say('the')}" if things else "there"
    ending = f"{rng.choice(('Stop', 'Wait'))} {where}."
    text, count = say_legs(legs, rng=rng, max_words=max_words - len(ending.split()))
    if count < len(legs):
        ending = f"Carry on to {say_surroundings(atlas, path[-1])}."
        text, _ = say_legs(legs, rng=rng, max_words=max_words - len(ending.split()))
    return f"{text} {ending}".strip()
