"""Saying where one is, as RAIN's navigators do."""

import math
import random
from collections import Counter
from collections.abc import Sequence

from askway.core import Sight, Way
from askway.geometry import Pose, heading_of
from askway.language._mentions import Mention, landmarks_of, room_of
from askway.language._tokens import eighth_of

STAIR_STEP_M = 0.35
"""An edge that rises or falls by this much is spoken of as stairs."""

_MOST_THINGS = 10
_WHERE = (
    "ahead",
    "ahead on my right",
    "on my right",
    "behind me on the right",
    "behind me",
    "behind me on the left",
    "on my left",
    "ahead on my left",
)
_WHITHER = ("straight", "half right", "right", "sharp right", "back", "sharp left", "left", "half left")
_TURNED = ("", "slightly right", "right", "sharp right", "around", "sharp left", "left", "slightly left")


def describe_place(
    sight: Sight, ways: Sequence[Way], *, rng: random.Random, max_words: int = 70, exits: bool = True
) -> str:
    """The room, the most striking things with their directions, and the ways on, or without `exits` only stairs."""
    room = room_of(sight)
    opening = ""
    if room is not None:
        doubt = rng.choice(("I'm", "I think I'm")) if sight.room is None else "I'm"
        opening = f"{doubt} {'in ' + room.say() if room.is_room else 'on the stairs'}."
    landmarks = _few_each_way([pair for pair in landmarks_of(sight) if room is None or pair[0].name != room.name])
    lead = rng.choice(("I can see", "I see", "There's"))
    onward = _say_ways(ways) if exits else _say_stairs(ways)
    text = ""
    for count in range(min(len(landmarks), _MOST_THINGS), -1, -1):
        text = " ".join(part for part in (opening, _say_things(landmarks[:count], lead), onward) if part)
        if len(text.split()) <= max_words:
            break
    return text or "I can't see much here."


def describe_move(before: Pose, now: Pose) -> str:
    """Where the spot of the last question lies now, and how the speaker has turned since."""
    spot = before.relative_to(now)
    metres, height = round(math.hypot(spot.x, spot.y)), round(spot.z)
    where = f"{metres} metre{'s' * (metres != 1)} {_WHERE[eighth_of(heading_of(spot.position))]}" if metres else "here"
    if height:
        where += f", {abs(height)} metre{'s' * (abs(height) != 1)} {'higher' if height > 0 else 'lower'}"
    turned = _TURNED[eighth_of(-spot.heading)]
    return f"Since we last spoke I've {'turned ' + turned if turned else 'not turned'}, and that spot is now {where}."


def _few_each_way(landmarks: Sequence[tuple[Mention, float]]) -> list[tuple[Mention, float]]:
    """At most two things and one room in each direction, which is as much as a listener takes in."""
    counts: Counter[tuple[int, bool]] = Counter()
    kept = []
    for mention, bearing_rad in landmarks:
        counts[group := (eighth_of(bearing_rad), mention.is_room)] += 1
        if counts[group] <= (1 if mention.is_room else 2):
            kept.append((mention, bearing_rad))
    return kept


def _say_group(mentions: Sequence[Mention]) -> str:
    rooms, things = ([each.say() for each in mentions if each.is_room == wanted] for wanted in (True, False))
    return " with ".join(part for part in (*rooms, " and ".join(things)) if part)


def _say_things(landmarks: Sequence[tuple[Mention, float]], lead: str) -> str:
    groups: dict[int, list[Mention]] = {}
    for mention, bearing_rad in landmarks:
        groups.setdefault(eighth_of(bearing_rad), []).append(mention)
    parts = [f"{_say_group(things)} {_WHERE[direction]}" for direction, things in sorted(groups.items())]
    if len(parts) > 1:
        parts[-1] = f"and {parts[-1]}"
    return f"{lead} {', '.join(parts)}." if parts else ""


def _say_stairs(ways: Sequence[Way]) -> str:
    steepest = {
        way.rise_m > 0: way for way in sorted(ways, key=lambda way: abs(way.rise_m)) if abs(way.rise_m) >= STAIR_STEP_M
    }
    parts = [
        f"stairs going {'up' if up else 'down'} {_WHERE[eighth_of(way.bearing_rad)]}" for up, way in steepest.items()
    ]
    return f"There are {', and '.join(parts)}." if parts else ""


def _say_ways(ways: Sequence[Way]) -> str:
    steepest: dict[int, float] = {}
    for way in ways:
        direction = eighth_of(way.bearing_rad)
        steepest[direction] = max(steepest.get(direction, 0.0), way.rise_m, key=abs)
    parts = [
        _WHITHER[direction] + ("" if abs(rise_m) < STAIR_STEP_M else " upstairs" if rise_m > 0 else " downstairs")
        for direction, rise_m in sorted(steepest.items())
    ]
    if len(parts) < 2:
        return f"I can only go {parts[0]}." if parts else ""
    return f"I can go {', '.join(parts[:-1])} or {parts[-1]}."
