"""Episodes in a user's mesh. It has no known rooms, so directions lean on turns, distances and what has a name."""

import math
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, pairwise
from typing import TYPE_CHECKING

import numpy as np

from askway.core import InputError, Label, Visit
from askway.geometry import Floats, Pose, heading_of, wrap_angle
from askway.language import Landmark, Stretch, Tour, describe_tour
from askway.tasks._generated import Draft
from askway.tasks._routes import as_points, step_by_step
from askway.tasks._venue import Venue
from askway.tasks.vlnce._episode import MIN_ROUTE_M, VlnceEpisode
from askway.tasks.vlnce._landmarks import names_of, side_of
from askway.worlds import Detector, Eyes, Noise, Rig, true_names

if TYPE_CHECKING:
    from askway.walking import Walkable

_ROUTE_M = (MIN_ROUTE_M, 16.0, 9.0)
_LENGTH_TOLERANCE_M = 1.0
_STARTS_PER_GOAL = 60
_MOST_MISSES = 25
_STRAIGHT_WITHIN_M = 0.45
_STAIRS_RISE_M = 0.6
_BESIDE_M = 1.8
# The writer looks all round, and a little down, and names only what is hard to miss.
_WRITER = Rig(depth_px=(96, 96), views=4, depth_range_m=(0.0, 4.0))
_WRITER_PITCH_RAD = math.radians(-15)
_LEAST_SHARE = 0.02
_UNHELPFUL = {"door", "window", "railing", "stairs", "handle"}


def episodes_in_mesh(venue: Venue, name: str, walkable: "Walkable", seed: int) -> Iterator[VlnceEpisode]:
    """The endless series of episodes that a seed stands for: shortest paths between random points of the main floor."""
    eyes = Eyes(venue.cpu_renderer, "labels", Detector(true_names(venue.scene), min_share=_LEAST_SHARE))
    number = misses = 0
    for attempt in count():
        rng = random.Random(f"vlnce {seed} {attempt}")
        points = np.random.default_rng(rng.getrandbits(64))
        length_m = rng.triangular(*_ROUTE_M)
        to_goal = walkable.distances_to(walkable.random_point(points))
        starts = [walkable.random_point(points) for _ in range(_STARTS_PER_GOAL)]
        options = [
            (abs(m - length_m), at) for at, m in enumerate(map(to_goal, starts)) if MIN_ROUTE_M + 0.01 < m < math.inf
        ]
        if not options:
            if (misses := misses + 1) > _MOST_MISSES and not number:
                raise InputError(
                    f"{name} has no walk of {MIN_ROUTE_M:g} m: its floor is {walkable.area_m2:.1f} square metres. "
                    "Check --set up= and --set scale=, or use a larger scene."
                )
            continue
        # Starts are drawn at random, so the first that fits is as fair as any.
        _, best = next((each for each in options if each[0] < _LENGTH_TOLERANCE_M), min(options))
        path, heading_rad = to_goal.path(starts[best]), round(rng.uniform(-math.pi, math.pi), 3)
        route = as_points(path)
        yield VlnceEpisode(
            id=str(number),
            scene=name,
            split=Draft.split,
            instruction=describe_tour(_tour(eyes, path, heading_rad), rng=rng),
            start=Pose(*route[0], heading_rad),
            goal=route[-1],
            route=route,
            locations=step_by_step(path),
        )
        number += 1


def _tour(eyes: Eyes, path: Floats, heading_rad: float) -> Tour:
    dense = np.array(step_by_step(path))
    stretches = []
    for first, last in pairwise(_corners(dense, 0, len(dense) - 1)):
        offset = dense[last] - dense[first]
        turn_rad, heading_rad = wrap_angle(heading_of(offset) - heading_rad), heading_of(offset)
        stretch = Stretch(turn_rad=turn_rad, length_m=math.hypot(*offset[:2]))
        if abs(offset[2]) > max(_STAIRS_RISE_M, 0.25 * stretch.length_m):
            stretches.append(replace(stretch, climb=int(np.sign(offset[2]))))
            continue
        midway = _beside(eyes, dense[(first + last) // 2], heading_rad) if stretch.length_m > 2 else []
        passed = [_landmark(label) for label in midway if abs(abs(label.bearing_rad) - math.pi / 2) < 0.7]
        # What is passed or already near cannot say how far to go.
        near = {label.name for label in (*midway, *_beside(eyes, dense[first], heading_rad))}
        reached = [_landmark(each) for each in _beside(eyes, dense[last], heading_rad) if each.name not in near]
        final = last == len(dense) - 1
        stretches.append(
            replace(stretch, passing=tuple(passed[:1]), reaching=None if final or not reached else reached[0])
        )
    at_goal = _beside(eyes, dense[-1], heading_rad)
    # Nobody is sent on from the kind of thing at which to stop.
    stop_at = names_of(at_goal[0].name) if at_goal else None
    stretches = [replace(s, reaching=None) if s.reaching and s.reaching.names == stop_at else s for s in stretches]
    return Tour(stretches=tuple(stretches), by=_landmark(at_goal[0]) if at_goal else None)


def _corners(points: Floats, first: int, last: int) -> list[int]:
    """Douglas and Peucker's simplification. Height counts double, so that a stretch is on the stairs or off them."""
    scaled = (points[first : last + 1] - points[first]) * (1, 1, 2)
    along = np.clip(scaled @ scaled[-1] / max(scaled[-1] @ scaled[-1], 1e-9), 0, 1)
    strays_m = np.linalg.norm(scaled - along[:, None] * scaled[-1], axis=1)
    if strays_m.max() < _STRAIGHT_WITHIN_M:
        return [first, last]
    farthest = first + int(strays_m.argmax())
    return _corners(points, first, farthest) + _corners(points, farthest, last)[1:]


def _beside(eyes: Eyes, position: Floats, heading_rad: float) -> list[Label]:
    x, y, z = position.tolist()
    visit = Visit(Pose(x, y, z, heading_rad), pitch_rad=_WRITER_PITCH_RAD)
    labels = eyes.look(_WRITER, visit, Noise(), np.random.default_rng(0)).labels
    near = [label for label in labels if (label.distance_m or 0) < _BESIDE_M and label.name not in _UNHELPFUL]
    return sorted(near, key=lambda label: label.distance_m or 0)


def _landmark(label: Label) -> Landmark:
    side = side_of(label.bearing_rad) if abs(label.bearing_rad) < 2.3 else "ahead"
    return Landmark(names=names_of(label.name), side=side)
