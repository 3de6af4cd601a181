"""Weighing what was said about a turn against the junction in view."""

import math
from dataclasses import dataclass

from askway.geometry import Floats, wrap_angle
from askway.language.streets import StreetLeg
from askway.mapping.streets._layout import STRAIGHT_DEG, Axis, Junction
from askway.mapping.streets._sightings import Sightings

_HALF_BLOCK_M, _CORNER_M, _LIGHTS_M = 19.0, 22.0, 13.0
_MOUTH_M = (6.0, 14.0)


@dataclass(frozen=True, slots=True)
class Progress:
    """Which leg is being walked, and how far. `skipped` counts the turnings passed on the next turn's side."""

    leg: int = 0
    crossed: int = 0
    skipped: int = 0
    lights: int = 0
    walked_m: float = 0.0


def side_arm(junction: Junction, axis: Axis, leg: StreetLeg) -> float | None:
    """The arm that a leg would begin on here. One that names no turn may take either side."""
    if leg.turn_rad is None:
        sides = (junction.arm_towards(axis.heading + side * math.pi / 2, 48) for side in (1, -1))
        return next((arm for arm in sides if arm is not None), None)
    if abs(leg.turn_rad) < math.radians(20):
        return junction.arm_towards(axis.heading, STRAIGHT_DEG)
    arm = junction.arm_towards(axis.heading + math.copysign(math.pi / 2, leg.turn_rad), 48)
    is_slight = abs(wrap_angle(leg.turn_rad)) < math.radians(60)
    return junction.arm_towards(axis.heading + leg.turn_rad, 30) if arm is None and is_slight else arm


def street_named_on(arm: Axis, name: str, sightings: Sightings, along_m: tuple[float, float] = _MOUTH_M) -> int:
    """1 if a sign on this stretch of a street bears the name, -1 if it bears another, and 0 if none has been read."""
    if not (said := name.casefold().split()):
        return 0
    for sign in sightings.things:
        is_read = sign.name == "street sign" and sign.text
        if is_read and along_m[0] < arm.along_m(sign.position) < along_m[1] and abs(arm.right_m(sign.position)) < 5.5:
            return 1 if sign.text.casefold().split()[0] == said[0] else -1
    return 0


def has_lights(junction: Floats, sightings: Sightings) -> bool:
    poles = (thing for thing in sightings.things if thing.name == "traffic light")
    return any(math.dist(pole.middle, junction) < _LIGHTS_M for pole in poles)


def turn_evidence(
    leg: StreetLeg, following: StreetLeg, done: Progress, length_m: float, arm: Axis, sightings: Sightings
) -> float:
    """Roughly the log odds that `leg` ends here, `length_m` into it, and that the one `following` takes this arm."""
    evidence = 0.5 + 4 * street_named_on(arm, following.street or leg.until_street, sightings)
    evidence -= 4 * any(street_named_on(arm, name, sightings) > 0 for name in leg.over)
    for said, counted in ((leg.crosses, done.crossed), (leg.skips, done.skipped)):
        evidence += 0 if said is None else -3 if counted < said else 3
    if leg.distance_m is not None:
        evidence += min(max((length_m + _HALF_BLOCK_M - leg.distance_m) / 6, -2.5), 2.5)
    if leg.to_lights:
        evidence += 1.5 if has_lights(arm.origin, sightings) and done.lights >= leg.lights_passed else -3
    if leg.until:
        near = (thing for thing in sightings.things if math.dist(thing.middle, arm.origin) < _CORNER_M)
        evidence += 2 if any(thing.is_like(leg.until) for thing in near) else -1
    unseen = [mark for mark in leg.passes if not any(thing.is_like(mark) for thing in sightings.things)]
    return evidence - min(0.6 * len(unseen), 1.5)
