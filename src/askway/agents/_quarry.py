"""The last metres of a search: where to stand for an object, and making sure of it before stopping."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from askway.core import Observation, Step, Stop
from askway.geometry import Floats, Ints, heading_of, wrap_angle
from askway.language import Request, is_kind
from askway.mapping.metric import Instance, SemanticMap, turn_towards

# A little inside the benchmarks' own ranges of 1, 1.5 and 3 m, since the map is true only to a voxel.
REACH_M = {"object": 0.92, "need": 1.4, "route": 1.2}
_ARRIVAL_SLACK_M = 0.15
_FURTHEST_M = 2.5
_STRIKES = 3
_STRUCK_M = 0.5
_LOOKS = 10
_CLIPPED_M = 0.9
_GOOD_ENOUGH, _SECOND_BEST = 0.85, 0.55
_LATE_STEPS = 150


class Quarry:
    """Keeps count of the tries at each object. One that cannot be reached, or is not there on a second look, is out."""

    def __init__(self, space: SemanticMap, reach_m: float) -> None:
        self._space, self._reach_m = space, reach_m
        self._struck_at: dict[Instance, list[Floats]] = defaultdict(list)
        self._looks = 0

    def among(self, is_wanted: Callable[[str], bool]) -> list[Instance]:
        instances = self._space.instances
        return [each for each in instances if is_wanted(each.name) and len(self._struck_at.get(each, ())) < _STRIKES]

    def is_at_hand(self, instances: Sequence[Instance]) -> bool:
        """Whether the next observation may decide a stop."""
        within_m = self._reach_m + self._space.body.forward_m
        close = (each for each in instances if self._gap_m(each) <= within_m)
        return any(each.in_sight or self._faces_this_side(each, within_m) for each in close)

    def spots(self, instances: Sequence[Instance]) -> Ints:
        """The cells that are in reach of one of them or, if none is known yet, those that come nearest."""
        near_m = self._reach_m - _ARRIVAL_SLACK_M
        for within_m in (near_m, _FURTHEST_M):
            found = [self._untried(each, *self._space.beside(each, within_m)) for each in instances]
            if nearest := [cells[gaps_m <= max(gaps_m.min() + 0.05, near_m)] for cells, gaps_m in found if len(cells)]:
                return np.concatenate(nearest)
        return np.empty(0, np.intp)

    def confirm(self, instances: Sequence[Instance], observation: Observation) -> Step | Stop | None:
        """Stop if one is in reach and in sight. If it is only in reach, look at it."""
        close = [each for each in instances if self._gap_m(each) <= self._reach_m and not self._is_struck_here(each)]
        if any(each.in_sight or _fills_the_view(each, observation) for each in close):
            return Stop()
        for instance in close:
            if self._faces_this_side(instance, self._reach_m):
                self._looks += 1
                if self._looks <= _LOOKS and (step := self._look_at(instance, observation)):
                    return step
                self._struck_at[instance].append(self._space.pose.position)
                self._looks = 0
        return level_camera(observation)

    def strike(self, instances: Sequence[Instance], spot: Floats) -> None:
        """A trip to this spot has ended with no stop, which counts against the object nearest to it."""
        if instances:
            nearest = min(instances, key=lambda each: np.linalg.norm(each.points - spot, axis=1).min())
            self._struck_at[nearest].append(spot)

    def last_resort(self, is_wanted: Callable[[str], bool]) -> int | None:
        """The cell that is nearest to any such object, even one that is out."""
        found = [self._space.beside(each, _FURTHEST_M) for each in self._space.instances if is_wanted(each.name)]
        options = [(gaps_m.min(), int(cells[gaps_m.argmin()])) for cells, gaps_m in found if len(cells)]
        return min(options)[1] if options else None

    def _untried(self, instance: Instance, cells: Ints, gaps_m: Floats) -> tuple[Ints, Floats]:
        tried = np.reshape(self._struck_at.get(instance, []), (-1, 3))
        is_new = (np.linalg.norm(self._space.ground.points[cells, None] - tried, axis=2) > _STRUCK_M).all(axis=1)
        return cells[is_new], gaps_m[is_new]

    def _is_struck_here(self, instance: Instance) -> bool:
        here = self._space.pose.position
        return not instance.in_sight and any(
            math.dist(here, spot) < _STRUCK_M / 2 for spot in self._struck_at.get(instance, ())
        )

    def _gap_m(self, instance: Instance) -> float:
        offsets = instance.points - self._space.pose.position
        is_on_this_floor = offsets[:, 2].max() > -0.3 and -0.45 < offsets[:, 2].min() < 2.4
        return float(np.hypot(offsets[:, 0], offsets[:, 1]).min()) if is_on_this_floor else math.inf

    def _faces_this_side(self, instance: Instance, within_m: float) -> bool:
        cells, _ = self._space.beside(instance, within_m)
        offsets = self._space.ground.points[cells] - self._space.pose.position
        return bool((np.linalg.norm(offsets, axis=1) < 0.2).any())

    def _look_at(self, instance: Instance, observation: Observation) -> Step | None:
        body, frame = self._space.body, observation.sight.frames[0]
        offsets = instance.points - self._space.pose.position - (0, 0, frame.height_m)
        offset = offsets[np.linalg.norm(offsets, axis=1).argmin()]
        turn_rad = wrap_angle(heading_of(offset) - self._space.pose.heading)
        if turn := turn_towards(turn_rad, max(body.turn_rad * 0.6, frame.fov_rad / 4)):
            return turn
        tilt_rad = math.atan2(offset[2], math.hypot(*offset[:2])) - frame.pitch_rad
        if body.tilt_rad and abs(tilt_rad) > 0.6 * body.tilt_rad:
            return Step.LOOK_UP if tilt_rad > 0 else Step.LOOK_DOWN
        return None


def level_camera(observation: Observation) -> Step | None:
    pitch_rad = observation.sight.frames[0].pitch_rad
    return None if abs(pitch_rad) < 0.01 else Step.LOOK_DOWN if pitch_rad > 0 else Step.LOOK_UP


def sought_by(request: Request, *, steps_left: int) -> list[str]:
    """The things that would do. Late in an episode, so do the second bests."""
    least = _GOOD_ENOUGH if steps_left > _LATE_STEPS else _SECOND_BEST
    return [thing for thing, fit in request.things.items() if fit >= least]


def any_of(kinds: Sequence[str]) -> Callable[[str], bool]:
    return lambda name: any(is_kind(name, kind) for kind in kinds)


def _fills_the_view(instance: Instance, observation: Observation) -> bool:
    """What is nearer than the camera's least depth is detected, but cannot be put on the map."""
    labels = (label for frame in observation.sight.frames for label in frame.labels)
    return any(each.name == instance.name and (each.distance_m or math.inf) < _CLIPPED_M for each in labels)
