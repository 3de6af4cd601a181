"""Daylight, lamps, sky and fog, eight pixels at a time."""

import math

import numpy as np

from askway.render.cpu._lanes import Lanes, Triple, dot, greater, inlined, lesser, sqrt, where
from askway.render.cpu._memory import item
from askway.render.cpu._packing import F32
from askway.scenes import Weather

_SUN_DIRECTION, _SUN, _ABOVE, _BELOW, _ZENITH, _HORIZON, _FOG = range(0, 21, 3)
_SKY_DISTANCE_M = 100.0


def pack_weather(weather: Weather) -> F32:
    fog_per_m = 1 / weather.fog_m if weather.fog_m else 0.0
    clear = math.exp(-_SKY_DISTANCE_M * fog_per_m)
    zenith = np.multiply(weather.zenith, clear) + np.multiply(weather.horizon, 1 - clear)
    to_sun = np.divide(weather.sun_direction, max(math.hypot(*weather.sun_direction), 1e-9))
    colours = weather.sun, weather.from_above, weather.from_below, zenith, weather.horizon
    return np.concatenate([to_sun, *colours, [fog_per_m]], dtype=np.float32)


@inlined
def is_foggy(weather: F32) -> bool:
    return bool(weather[_FOG])


@inlined
def lamp_count(lightings: F32, lighting: int) -> int:
    return int(item(lightings, lighting * lightings.shape[1] + 1))


@inlined
def light(lightings: F32, lighting: int, weather: F32, point: Triple, normal: Triple) -> Triple:
    unit, row = 1 / sqrt(dot(normal, normal) + 1e-30), lighting * lightings.shape[1]
    normal = normal[0] * unit, normal[1] * unit, normal[2] * unit
    upward = normal[2] * 0.5 + 0.5
    to_sun = weather[_SUN_DIRECTION], weather[_SUN_DIRECTION + 1], weather[_SUN_DIRECTION + 2]
    sun = greater(dot(normal, to_sun), 0) * item(lightings, row)
    red, green = _daylight(weather, 0, upward, sun), _daylight(weather, 1, upward, sun)
    blue = _daylight(weather, 2, upward, sun)
    for lamp in range(lamp_count(lightings, lighting)):
        at = row + 2 + 7 * lamp
        offset = item(lightings, at) - point[0], item(lightings, at + 1) - point[1], item(lightings, at + 2) - point[2]
        squared = dot(offset, offset) + 1e-9
        distance = sqrt(squared)
        share = (distance + dot(offset, normal)) * 0.5 / (distance * (1 + squared * item(lightings, at + 6)))
        red += share * item(lightings, at + 3)
        green += share * item(lightings, at + 4)
        blue += share * item(lightings, at + 5)
    return red, green, blue


@inlined
def _daylight(weather: F32, channel: int, upward: Lanes, sun: Lanes) -> Lanes:
    below = weather[_BELOW + channel]
    return below + upward * (weather[_ABOVE + channel] - below) + sun * weather[_SUN + channel]


@inlined
def through_air(weather: F32, colour: Triple, ray: Triple, depth: Lanes, is_sky: Lanes) -> Triple:
    length = sqrt(dot(ray, ray))
    # (1 + x / 64) ** -64 is exp(-x) to within 0.5% of full brightness.
    clear = 1 / (1 + depth * length * (weather[_FOG] / 64))
    for _ in range(6):
        clear *= clear
    height = sqrt(greater(ray[2] / length, 0))
    return (
        _hazed(weather, 0, colour[0], clear, is_sky, height),
        _hazed(weather, 1, colour[1], clear, is_sky, height),
        _hazed(weather, 2, colour[2], clear, is_sky, height),
    )


@inlined
def _hazed(weather: F32, channel: int, value: Lanes, clear: Lanes, is_sky: Lanes, height: Lanes) -> Lanes:
    horizon, zenith = np.float32(255) * weather[_HORIZON + channel], np.float32(255) * weather[_ZENITH + channel]
    return horizon + where(is_sky, height * (zenith - horizon), clear * (lesser(value, 255) - horizon))
