"""The few first-person frames that tell an episode's story in its report."""

import io
import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from PIL import Image

from askway.core import Trajectory
from askway.geometry import Floats, heading_of, wrap_angle
from askway.runs._records import KeyFrame
from askway.runs._seen import facings, seen_at
from askway.tasks import Scenery

_MOST_FRAMES, _MOST_QUESTIONS = 6, 3
_WIDTH_PX = 200
_QUALITY = 65
_TURN_RAD, _ABOUT_RAD = math.radians(30), math.radians(140)
_STAIRS_M = 0.35


class Grain(NamedTuple):
    """A frame is worth having where the walk strays `bend_m` from a straight line, or goes `stretch_m` without one.

    A turn is judged from `look_m` before it to as far after.
    """

    bend_m: float
    stretch_m: float
    look_m: float


ROOMS, STREETS = Grain(0.5, 2.5, 1.2), Grain(2.5, 14.0, 6.0)


def question_visits(trajectory: Trajectory) -> list[int]:
    """The index in the path at which each question was asked. One decision may add several visits."""
    visits, at, decided = [], 0, 0
    for turn in trajectory.dialog:
        soonest = at + turn.decision - decided
        onward = (*range(soonest, len(trajectory.path)), *range(at, min(soonest, len(trajectory.path))))
        at, decided = next((n for n in onward if trajectory.path[n] == turn.asked_at), at), turn.decision
        visits.append(at)
    return visits


def choose_frames(trajectory: Trajectory, grain: Grain) -> tuple[KeyFrame, ...]:
    """The start and the end, some questions, and then the sharpest turns and the longest stretches between those."""
    asked, last = question_visits(trajectory), len(trajectory.path) - 1
    captions: dict[int, list[str]] = {0: ["start"]}
    for number in sorted({round(n) for n in np.linspace(0, len(asked) - 1, min(len(asked), _MOST_QUESTIONS))}):
        captions.setdefault(asked[number], []).append(f"question {number + 1}")
    if hit := trajectory.path[-1].hit:
        # A step later, the camera may be inside what was hit.
        captions.setdefault(max(last - 1, 0), []).append(f"about to hit a {hit}")
    else:
        captions.setdefault(last, []).append("stop" if trajectory.stopped else "out of steps")
    points = np.array([visit.pose.position for visit in trajectory.path])
    along_m = np.cumsum([0, *np.linalg.norm(np.diff(points, axis=0), axis=1)])
    chosen = set(captions)
    while len(chosen) < _MOST_FRAMES and (visit := _most_telling(points, along_m, chosen, grain)) is not None:
        chosen.add(visit)
    return tuple(
        KeyFrame(visit=visit, caption=", ".join(captions[visit]))
        if visit in captions
        else KeyFrame(visit=visit, caption=_doing(points, along_m, visit, grain.look_m), marked=True)
        for visit in sorted(chosen)
    )


def _most_telling(points: Floats, along_m: Floats, chosen: Collection[int], grain: Grain) -> int | None:
    """Only visits from which the agent walks on are candidates, as it then faces the way that it goes."""
    best, best_visit = 1.0, None
    for first, last in pairwise(sorted(chosen)):
        visits = first + 1 + np.flatnonzero(np.diff(along_m[first + 1 : last + 1]) > 0.01)
        if not len(visits):
            continue
        chord, offsets = points[last] - points[first], points[visits] - points[first]
        shares = (offsets @ chord / max(chord @ chord, 1e-9)).clip(0, 1)
        bends_m = np.linalg.norm(offsets - shares[:, None] * chord, axis=1)
        gaps_m = np.minimum(along_m[visits] - along_m[first], along_m[last] - along_m[visits])
        worth = np.maximum(bends_m / grain.bend_m, 2 * gaps_m / grain.stretch_m)
        if worth.max() > best:
            best, best_visit = worth.max(), int(visits[worth.argmax()])
    return best_visit


def _doing(points: Floats, along_m: Floats, visit: int, look_m: float) -> str:
    before, after = np.searchsorted(along_m, along_m[visit] + np.array([-look_m, look_m])).clip(0, len(points) - 1)
    came, goes = points[visit] - points[before], points[after] - points[visit]
    if abs(goes[2]) > _STAIRS_M:
        return "goes up" if goes[2] > 0 else "goes down"
    turn_rad = wrap_angle(heading_of(goes) - heading_of(came))
    if abs(turn_rad) < _TURN_RAD or min(math.hypot(*came[:2]), math.hypot(*goes[:2])) < 0.1:
        return "walks on"
    return "turned back" if abs(turn_rad) > _ABOUT_RAD else "turned right" if turn_rad > 0 else "turned left"


def draw_strip(scenery: Scenery, trajectory: Trajectory, frames: Sequence[KeyFrame]) -> bytes:
    """The frames side by side, as WebP."""
    camera, faced = scenery.camera(trajectory.path[0]), facings(scenery, trajectory)
    size = _WIDTH_PX, max(1, round(_WIDTH_PX * camera.height / camera.width))
    views = [seen_at(scenery, trajectory, frame.visit, size, faced.get(frame.visit)) for frame in frames]
    stream = io.BytesIO()
    Image.fromarray(np.hstack([np.asarray(view) for view in views])).save(stream, "WEBP", quality=_QUALITY)
    return stream.getvalue()
