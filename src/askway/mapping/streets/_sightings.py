"""What an agent has noticed in a town: signs and landmarks, which it remembers, and people and cars, which move."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from askway.core import Frame, Label, Observation
from askway.geometry import Floats, Pose
from askway.language.streets import Mark
from askway.mapping.streets._ground import camera_of
from askway.mapping.streets._layout import way
from askway.mapping.streets._stepping import Movers

_UNREMARKABLE = {
    "pavement",
    "road",
    "road marking",
    "crossing",
    "building",
    "shop front",
    "shop floor",
    "person",
    "car",
}
_SAME_THING_M, _NOTED_WITHIN_M = 4.5, 28.0
_PERSON_M, _SAME_PERSON_M, _STRIDE_M, _SWERVE_M = 0.25, 0.7, 2.3, 0.55
_CAR_WITHIN_M, _CAR_STRIDE_M, _CAR_GRAIN_M = 25.0, 10.0, 0.5


@dataclass(eq=False)
class Sighting:
    """Something that stands still."""

    name: str
    traits: tuple[str, ...]
    middle: list[float]
    text: str = ""
    _span: Floats = field(default_factory=lambda: np.empty((0, 2)))

    @property
    def position(self) -> Floats:
        return np.array(self.middle)

    def read(self, label: Label, points: Floats) -> None:
        """A sign may be partly hidden, so its middle is that of all that has been seen of it."""
        both = np.vstack([self._span, points])
        self._span = np.array([both.min(axis=0), both.max(axis=0)])
        self.text, self.traits, self.middle = label.text, label.traits, self._span.mean(axis=0).tolist()

    def is_like(self, mark: Mark) -> bool:
        said, written = mark.text.casefold().split(), self.text.casefold().split()
        if said and self.name != "street sign":
            return bool(written) and written[: len(said)] == said[: len(written)]
        return mark.name in (self.name, *self.traits[: self.name == "shop sign"])


@dataclass(eq=False)
class Mover:
    """A person or a car. Only its look and its place tie it to the one of a second ago."""

    traits: tuple[str, ...]
    position: Floats
    outline: Floats = field(default_factory=lambda: np.empty((0, 2)))
    velocity: Floats = field(default_factory=lambda: np.zeros(2))
    was_asked: bool = False


class Sightings:
    def __init__(self) -> None:
        self.things: list[Sighting] = []
        self._by_name: dict[str, list[Sighting]] = {}
        self.people: list[Mover] = []
        self.cars: list[Mover] = []
        self.walk_lights: list[tuple[Floats, bool]] = []

    def add(self, observation: Observation) -> None:
        pose, people, cars, self.walk_lights = observation.odometry, list[Mover](), list[Mover](), []
        for frame, number, label, position in _located(observation):
            if label.name == "person":
                # A label gives the near side of a body.
                position = position + 0.1 * way(pose.heading + label.bearing_rad)
                _merge(people, Mover(label.traits, position), _SAME_PERSON_M)
            elif label.name == "car" and (label.distance_m or 0) < _CAR_WITHIN_M:
                outline = np.unique((_points(frame, number, pose) / _CAR_GRAIN_M).round(), axis=0) * _CAR_GRAIN_M
                _merge(cars, Mover(label.traits, outline.mean(axis=0), outline), 3.0)
            elif label.name == "pedestrian light":
                self.walk_lights.append((position, "green" in label.traits))
            elif label.name not in _UNREMARKABLE and (label.distance_m or 0) < _NOTED_WITHIN_M:
                self._note(label, position, partial(_points, frame, number, pose))
        self.people, self.cars = _followed(self.people, people, _STRIDE_M), _followed(self.cars, cars, _CAR_STRIDE_M)

    def movers(self, here: Floats) -> Movers:
        rows = [(each.position, each.velocity, _PERSON_M) for each in self.people]
        # The part of a car that is in view changes as it is passed, which is no reason to take it to be moving.
        rows += [(at, car.velocity * (math.hypot(*car.velocity) > 1.5), 0.3) for car in self.cars for at in car.outline]
        near = [row for row in rows if math.dist(row[0], here) < 4 + math.hypot(*row[1])]
        positions, velocities = (np.reshape([row[part] for row in near], (-1, 2)) for part in (0, 1))
        return Movers(positions, velocities, np.array([row[2] for row in near]), _SWERVE_M)

    def _note(self, label: Label, position: Floats, points: Callable[[], Floats]) -> None:
        """Only a sign that can be read is worth placing by its pixels."""
        at, alike = position.tolist(), self._by_name.setdefault(label.name, [])
        near = (each for each in alike if math.dist(each.middle, at) < _SAME_THING_M)
        thing = next((each for each in near if each.text == label.text or not (each.text and label.text)), None)
        if thing is None:
            alike.append(thing := Sighting(label.name, label.traits, at))
            self.things.append(thing)
        if label.text:
            thing.read(label, points())


def _located(observation: Observation) -> Iterator[tuple[Frame, int, Label, Floats]]:
    pose = observation.odometry
    for frame in observation.sight.frames:
        for number, label in enumerate(frame.labels):
            heading, distance_m = pose.heading + label.bearing_rad, label.distance_m or 0.0
            position = np.array([pose.x + distance_m * math.sin(heading), pose.y + distance_m * math.cos(heading)])
            yield frame, number, label, position


def _points(frame: Frame, number: int, pose: Pose) -> Floats:
    """The x and y of some of a label's pixels."""
    assert frame.masks is not None and frame.depth_m is not None
    camera, pixels = camera_of(frame, pose), np.flatnonzero(frame.masks == number)
    rows, columns = np.divmod(pixels[:: 1 + len(pixels) // 200], camera.width)
    offsets = np.column_stack([columns + 0.5 - camera.width / 2, rows + 0.5 - camera.height / 2]) / camera.focal_px
    rays = offsets @ camera.axes[:2, :2] + camera.axes[2, :2]
    points: Floats = pose.position[:2] + rays * frame.depth_m[rows, columns, None]
    return points


def _merge(movers: list[Mover], new: Mover, within_m: float) -> None:
    """Two cameras may each have a part of it."""
    for old in movers:
        if old.traits == new.traits and math.dist(old.position, new.position) < within_m:
            old.outline = np.vstack([old.outline, new.outline])
            old.position = old.outline.mean(axis=0) if len(old.outline) else (old.position + new.position) / 2
            return
    movers.append(new)


def _followed(before: list[Mover], now: list[Mover], stride_m: float) -> list[Mover]:
    for mover in now:
        alike = [old for old in before if old.traits == mover.traits]
        old = min(alike, key=lambda old: math.dist(old.position + old.velocity, mover.position), default=None)
        if old and math.dist(old.position, mover.position) < stride_m:
            mover.velocity, mover.was_asked = mover.position - old.position, old.was_asked
    return now
