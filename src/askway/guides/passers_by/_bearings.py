"""Answers about the streets themselves: which this is, where another lies, and which way is north."""

import math

from askway.geometry import Pose
from askway.guides.passers_by import _phrases as phrases
from askway.guides.passers_by._network import Network
from askway.guides.passers_by._reliability import Reliability
from askway.guides.passers_by._survey import eighths_of
from askway.guides.passers_by._voice import Voice, listed, round_metres
from askway.language import EIGHTH_RAD
from askway.language.streets import COMPASS


def say_whereabouts(network: Network, pose: Pose) -> str:
    names = _streets_at(network, pose)
    if len(names) > 1:
        return f"This is the corner of {listed(names)}."
    is_off_street = network.standpoint((pose.x, pose.y)).is_off_street
    return f"The nearest street is {names[0]}." if is_off_street else f"This is {names[0]}."


def say_compass(point: str, pose: Pose, voice: Voice) -> str:
    lies = voice.lies(eighths_of(COMPASS.index(point) * EIGHTH_RAD - pose.heading))
    return f"{point.capitalize()} is {lies}. You're facing {COMPASS[eighths_of(pose.heading)]}."


def street_called(network: Network, said: str) -> str:
    """Its full name, which may be said without its ending. Empty if the town has none."""
    names = (street.name for street in network.map.streets)
    return next((name for name in names if said and f"{name} ".lower().startswith(f"{said} ".lower())), "")


def say_street(network: Network, name: str, pose: Pose, reliability: Reliability, voice: Voice) -> str:
    """Points to the nearest part of it. Someone vague does not say how far, and someone wrong points away."""
    if name in _streets_at(network, pose):
        return say_whereabouts(network, pose)
    if reliability == "unknown":
        return voice.pick(phrases.DOES_NOT_KNOW, goal=name)
    offsets = []
    for street in network.map.streets:
        if street.name == name:
            start, end = network.map.junctions[list(street.ends), :2] - (pose.x, pose.y)
            span = end - start
            offsets.append(start + span * min(max(-(start @ span) / (span @ span), 0), 1))
    east, north = min(offsets, key=lambda offset: math.hypot(*offset))
    lies = voice.lies(eighths_of(math.atan2(east, north) - pose.heading + math.pi * (reliability == "wrong")))
    if reliability == "vague":
        return f"{name} is somewhere {lies}."
    return voice.spoken([f"{name} is {lies}, about {round_metres(math.hypot(east, north))} metres away."])


def _streets_at(network: Network, pose: Pose) -> list[str]:
    here = network.standpoint((pose.x, pose.y))
    arms = [] if here.corner is None else network.arms[here.corner]
    return list(dict.fromkeys(network.name_of(street) for street in (here.street, *(arm.street for arm in arms))))
