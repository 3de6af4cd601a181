"""Turning a route into the facts that someone who knows it could tell."""

import math
from collections.abc import Iterator
from dataclasses import replace

from askway.core import Landmark
from askway.geometry import wrap_angle
from askway.guides.passers_by._network import Arm, Network, Standpoint, Walk, is_straight, turn_between
from askway.guides.passers_by._way import Ending, Seen, Stretch, Way
from askway.language import EIGHTH_RAD

_CORNER_IS_NEAR_M, _BY_THE_CORNER_M = 15.0, 16.0
_NO_WALK_M = 4.0
_NEXT_DOOR_M, _OPPOSITE_M, _OUTSIDE_M = 10.0, 4.5, 3.0


def eighths_of(angle_rad: float) -> int:
    """From -3 to 4."""
    return 4 - (4 - round(angle_rad / EIGHTH_RAD)) % 8


def survey(network: Network, start: Standpoint, heading_rad: float, goal: Landmark) -> Way | None:
    """The true way for someone who faces `heading_rad`, or None if there is none."""
    if (walks := network.route(start, goal)) is None:
        return None
    runs = [[walks[0]]]
    for walk in walks[1:]:
        if is_straight(runs[-1][-1].arm, walk.arm):
            runs[-1].append(walk)
        else:
            runs.append([walk])
    # A door that faces the end of a street needs no last turn.
    faces_the_end = len(runs) > 1 and _length_m(runs[-1]) < _NO_WALK_M and _ending(network, runs[-2][-1].arm) != "open"
    runs = runs[:-1] if faces_the_end else runs
    stretches: list[Stretch] = []
    compass = _cardinal(walks[0].arm)
    for number, run in enumerate(runs):
        if number:
            turn = 2 if turn_between(runs[number - 1][-1].arm, run[0].arm) > 0 else -2
            compass = (compass + turn) % 8
        else:
            turn = eighths_of(wrap_angle(run[0].arm.heading_rad - heading_rad))
        stretch = _along(network, run, goal, turn, compass if compass == _cardinal(run[0].arm) else None)
        if number + 1 < len(runs):
            stretch = _to_the_turn(network, stretch, run, runs[number + 1][0].arm)
        elif faces_the_end:
            stretch = replace(stretch, ending="end")
        stretches.append(stretch)
    reaches_a_corner = len(walks) > 1 and len(network.onward(walks[0].arm)) > 1
    is_near = start.corner is None and reaches_a_corner and _length_m(walks[:1]) < _CORNER_IS_NEAR_M
    last = walks[-1].arm
    return Way(
        goal=goal,
        stretches=(replace(stretches[0], corner_is_near=is_near), *stretches[1:]),
        from_corner=start.corner is not None,
        is_off_street=start.is_off_street,
        side=None if faces_the_end else "right" if network.place_on(last, goal.position)[1] > 0 else "left",
        beside=() if faces_the_end else tuple(_beside(network, last, goal)),
    )


def _cardinal(arm: Arm) -> int:
    return round(arm.heading_rad / (math.pi / 2)) * 2 % 8


def _length_m(run: list[Walk]) -> float:
    return sum(abs(walk.to_m - walk.from_m) for walk in run)


def _ending(network: Network, arm: Arm) -> Ending:
    onward = network.onward(arm)
    return "open" if any(is_straight(arm, each) for each in onward) else "end" if len(onward) > 1 else "bend"


def _crossed(network: Network, run: list[Walk]) -> list[Arm]:
    """The arms that lead into each junction gone through."""
    return [walk.arm for walk in run[:-1] if len(network.onward(walk.arm)) > 1]


def _side_streets(network: Network, arm: Arm) -> list[Arm]:
    return [each for each in network.onward(arm) if not is_straight(arm, each)] or network.onward(arm)


def _along(network: Network, run: list[Walk], goal: Landmark, turn: int, compass: int | None) -> Stretch:
    crossed = _crossed(network, run)
    return Stretch(
        turn=turn,
        compass=compass,
        street=network.name_of(run[0].arm.street),
        distance_m=_length_m(run),
        crosses=len(crossed),
        over=tuple(network.name_of(_side_streets(network, arm)[0].street) for arm in crossed),
        lights_passed=sum(network.map.has_lights[arm.end] for arm in crossed),
        passes=tuple(
            seen for walk in run for seen in _passed(network, walk) if seen.landmark.text != goal.text or not goal.text
        ),
    )


def _passed(network: Network, walk: Walk) -> Iterator[Seen]:
    placed = [(network.place_on(walk.arm, each.position), each) for each in network.landmarks_on[walk.arm.street]]
    for (along_m, right_m), landmark in sorted(placed, key=lambda pair: pair[0]):
        if walk.from_m + _NO_WALK_M < along_m < walk.to_m - _NO_WALK_M:
            yield Seen(landmark, "right" if right_m > 0 else "left")


def _to_the_turn(network: Network, stretch: Stretch, run: list[Walk], onward: Arm) -> Stretch:
    last = run[-1].arm
    hand = turn_between(last, onward)
    skips = sum(
        any(turn_between(arm, each) * hand > 0 for each in _side_streets(network, arm))
        for arm in _crossed(network, run)
    )
    corner = None
    for number, seen in enumerate(stretch.passes):
        is_by_it = seen.landmark.street == last.street and (
            last.length_m - network.place_on(last, seen.landmark.position)[0] < _BY_THE_CORNER_M
        )
        is_first_of_its_kind = all(each.landmark.name != seen.landmark.name for each in stretch.passes[:number])
        if is_by_it and is_first_of_its_kind and (seen.landmark.text or not (corner and corner.landmark.text)):
            corner = seen
    return replace(
        stretch,
        skips=skips,
        ending=_ending(network, last),
        to_lights=network.map.has_lights[last.end],
        corner=corner,
        passes=stretch.passes[: stretch.passes.index(corner)] if corner else stretch.passes,
    )


def _beside(network: Network, arm: Arm, goal: Landmark) -> Iterator[tuple[str, Landmark]]:
    """Shops come first, as they are the easier to spot."""
    along_m, right_m = network.place_on(arm, goal.position)
    others = [each for each in network.landmarks_on[goal.street] if each is not goal]
    for other in sorted(others, key=lambda each: (not each.text, math.dist(each.position, goal.position))):
        other_along_m, other_right_m = network.place_on(arm, other.position)
        gap_m = other_along_m - along_m
        if other_right_m * right_m < 0:
            if abs(gap_m) < _OPPOSITE_M:
                yield "opposite", other
        elif abs(gap_m) < _OUTSIDE_M:
            yield "by", other
        elif abs(gap_m) < _NEXT_DOOR_M:
            is_next_door = other.text and goal.text and abs(gap_m) < 8
            yield "next to" if is_next_door else "just before" if gap_m > 0 else "just past", other
