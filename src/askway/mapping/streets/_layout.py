"""Making out streets and junctions in the road that has been seen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats, wrap_angle
from askway.mapping.streets._ground import StreetGround

HALF_ROAD_M = 3.5
"""Streets are taken to have two lanes."""

STRAIGHT_DEG = 42.0

_ACROSS_M = np.array([0, -1.6, 1.6, -3.1, 3.1, -3.9, 3.9, -4.8, 4.8])
_LANES = 5
_SIDE_TURNS_RAD = np.radians([sign * degrees for sign in (1, -1) for degrees in range(55, 130, 7)])
_ALL_ROUND_RAD = np.radians(np.arange(-180, 180, 4))
_STREET_FIT, _SIDE_ARM_FIT, _ARM_FIT, _CORNER_FIT = 0.05, 0.28, 0.12, 0.25
_ARMS_APART_RAD = math.radians(48)


def way(heading: ArrayLike) -> Floats:
    return np.stack([np.sin(heading), np.cos(heading)], axis=-1)


@dataclass(frozen=True, eq=False)
class Axis:
    """The middle of a street, from a point onwards."""

    origin: Floats
    heading: float

    def at(self, along_m: ArrayLike, right_m: float = 0.0) -> Floats:
        ahead: Floats = np.multiply.outer(along_m, way(self.heading))
        return self.origin + ahead + right_m * way(self.heading + math.pi / 2)

    def along_m(self, point: Floats) -> float:
        return float((point - self.origin) @ way(self.heading))

    def right_m(self, point: Floats) -> float:
        return float((point - self.origin) @ way(self.heading + math.pi / 2))


@dataclass(frozen=True, eq=False)
class Junction:
    """`arms` are the headings of the streets that leave it."""

    middle: Floats
    arms: tuple[float, ...]

    def arm_towards(self, heading: float, within_deg: float) -> float | None:
        arm = min(self.arms, key=lambda arm: abs(wrap_angle(arm - heading)), default=None)
        return arm if arm is not None and abs(wrap_angle(arm - heading)) <= math.radians(within_deg) else None


def street_fit(ground: StreetGround, origins: Floats, headings: Floats, near_m: float, far_m: float) -> Floats:
    """For each origin (rows) and heading, how like a street the ground is: 1 if wholly so, and 0 if it is unseen."""
    along_m = np.linspace(near_m, far_m, min(12, 2 + int(far_m - near_m)))
    strips = along_m[:, None, None] * way(headings)[:, None, None]
    strips = strips + _ACROSS_M[:, None] * way(headings + math.pi / 2)[:, None, None]
    roadness = ground.roadness(origins[:, None, None, None] + strips)
    lanes, kerbs = roadness[..., :_LANES], roadness[..., _LANES:]
    # Pavement in a lane counts threefold against it.
    fit: Floats = ((lanes + 2 * lanes.clip(max=0)).sum(axis=3) - 0.5 * kerbs.sum(axis=3)).mean(axis=2) / (_LANES + 2)
    return fit


def streets_beside(ground: StreetGround, here: Floats, heading: float) -> Iterator[tuple[Axis, float]]:
    """For each direction within a right angle of `heading`, the likeliest street near the agent, with its fit."""
    offsets_m = np.arange(-22, 22.1, 0.75)
    nearness = 1 - (np.abs(offsets_m) - 6).clip(0) / 25
    for each in wrap_angle(heading + _ALL_ROUND_RAD[np.abs(_ALL_ROUND_RAD) < math.pi / 2]).tolist():
        origins = here + offsets_m[:, None] * way(each + math.pi / 2)
        fits = street_fit(ground, origins, np.array([each]), -13, 13)[:, 0] * nearness
        if fits.max() > _STREET_FIT:
            yield Axis(origins[fits.argmax()], each), float(fits.max())


def refitted(ground: StreetGround, axis: Axis, from_m: float, to_m: float) -> Axis:
    """The axis, shifted and turned a little to suit the road between two distances along it."""
    if to_m - from_m < 5:
        return axis
    shifts_m, turns_rad = np.linspace(-1, 1, 9), np.radians(np.linspace(-9, 9, 13))
    pivots = axis.at((from_m + to_m) / 2) + shifts_m[:, None] * way(axis.heading + math.pi / 2)
    fits = street_fit(ground, pivots, axis.heading + turns_rad, (from_m - to_m) / 2, (to_m - from_m) / 2)
    fits -= 0.005 * np.abs(shifts_m)[:, None] + 0.03 * np.abs(turns_rad)
    shift, turn = np.unravel_index(fits.argmax(), fits.shape)
    turned = Axis(pivots[shift], float(axis.heading + turns_rad[turn]))
    return Axis(turned.at(turned.along_m(axis.origin)), turned.heading)


def next_junction(ground: StreetGround, axis: Axis, from_m: float, to_m: float) -> Junction | None:
    """The first place between two distances along a street at which another leaves it."""
    along_m = np.arange(from_m, max(to_m, from_m + 1), 0.75)
    fits = street_fit(ground, axis.at(along_m), axis.heading + _SIDE_TURNS_RAD, 6, 12)
    fits = (fits - 0.15 * np.abs(np.abs(_SIDE_TURNS_RAD) - math.pi / 2)).reshape(len(along_m), 2, -1).max(axis=2)
    if not len(found := np.flatnonzero(fits.max(axis=1) > _SIDE_ARM_FIT)):
        return None
    peak = found[0] + fits[found[0] : found[0] + 14].clip(0).sum(axis=1).argmax()
    # At either end of the range it is the flank of a junction that lies outside it.
    if peak in (0, len(along_m) - 1):
        return None if peak else next_junction(ground, axis, from_m + 8, to_m) if from_m + 10 < to_m else None
    junction = _junction_at(ground, axis.at(along_m[peak]))
    if junction.arm_towards(axis.heading, STRAIGHT_DEG) is not None:
        return junction
    # The street goes on until its end has been seen.
    is_closed = street_fit(ground, junction.middle[None], axis.heading + np.radians([-20, 0, 20]), 4.5, 7).max() < -0.15
    return junction if is_closed else Junction(junction.middle, (*junction.arms, axis.heading))


def junction_beside(ground: StreetGround, here: Floats, within_m: float) -> Junction | None:
    """The junction at one of whose corners the agent stands, if there is one."""
    # Looking further keeps the flank of one that is too far from being taken for its middle.
    reach_m = within_m + 4
    offsets = np.mgrid[-reach_m : reach_m + 0.1, -reach_m : reach_m + 0.1].reshape(2, -1).T
    spots = here + offsets[np.linalg.norm(offsets, axis=1) <= reach_m]
    if not len(spots := spots[ground.roadness(spots) > 0]):
        return None
    fits = street_fit(ground, spots, _ALL_ROUND_RAD[::2], 5, 12)
    # The best pair of streets that meet at an angle.
    pairs = np.stack([np.sqrt(fits.clip(0) * np.roll(fits, turn, axis=1).clip(0)) for turn in range(7, 16)])
    best = pairs.max(axis=(0, 2))
    middle = spots[best.argmax()]
    return _junction_at(ground, middle) if best.max() > _CORNER_FIT and math.dist(middle, here) <= within_m else None


def _junction_at(ground: StreetGround, middle: Floats) -> Junction:
    fits, arms = street_fit(ground, middle[None], _ALL_ROUND_RAD, 5, 12)[0], []
    while fits.max() > _ARM_FIT:
        arms.append(float(_ALL_ROUND_RAD[fits.argmax()]))
        fits[np.abs(wrap_angle(_ALL_ROUND_RAD - arms[-1])) < _ARMS_APART_RAD] = -1
    return Junction(middle, tuple(arms))
