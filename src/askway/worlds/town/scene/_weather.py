"""The light at each hour, and rain and fog."""

import math
from dataclasses import replace
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from askway.core import InputError
from askway.scenes import Colour, Weather
from askway.worlds.furniture._colours import blend
from askway.worlds.town._moment import Conditions
from askway.worlds.town.scene._palette import shaded

_SUNRISE_H, _SUNSET_H = 6.0, 20.0
# The sun, the light from above and from below, the zenith and the horizon, at three heights of the sun (as sines).
_HEIGHTS = (-0.2, 0.03, 0.4)
_SKIES = np.array(
    [
        [(0.0, 0.0, 0.0), (0.25, 0.27, 0.36), (0.24, 0.24, 0.29), (0.02, 0.03, 0.09), (0.09, 0.1, 0.18)],
        [(0.42, 0.25, 0.1), (0.5, 0.48, 0.55), (0.44, 0.39, 0.41), (0.24, 0.32, 0.58), (0.97, 0.68, 0.48)],
        [(0.44, 0.41, 0.34), (0.72, 0.74, 0.79), (0.6, 0.59, 0.58), (0.3, 0.52, 0.88), (0.8, 0.87, 0.94)],
    ]
)
# These leave about a quarter of a thing's contrast at 35 m in rain, and at 15 m in fog.
_FOG_M = {"rain": 28.0, "fog": 11.0}
_CLOUD: dict[str, Colour] = {"rain": (0.56, 0.59, 0.63), "fog": (0.79, 0.8, 0.81)}
_PIXELS_PER_STREAK = 260


def is_dark(hour: float) -> bool:
    """Whether the sun is down, and so the lamps are lit."""
    return not _SUNRISE_H <= hour % 24 < _SUNSET_H


def town_weather(hour: float, conditions: Conditions) -> Weather:
    """The sun rises in the east (+x) at 6, passes through the south, and sets at 20."""
    if conditions not in get_args(Conditions):
        raise InputError(f"A town's weather is clear, rain or fog, not {conditions!r}.")
    if not math.isfinite(hour):
        raise InputError(f"The hour must be a number from 0 to 24, not {hour}.")
    arc = math.pi * (hour % 24 - _SUNRISE_H) / (_SUNSET_H - _SUNRISE_H)
    height = math.sin(arc)
    shares = [np.interp(height, _HEIGHTS, each) for each in np.eye(len(_HEIGHTS))]
    sun, above, below, zenith, horizon = (tuple(each) for each in np.tensordot(shares, _SKIES, 1).tolist())
    to_sun = math.cos(arc), -0.6 * height, 0.8 * max(height, 0.0)
    clear = Weather(sun_direction=to_sun, sun=sun, from_above=above, from_below=below, zenith=zenith, horizon=horizon)
    if conditions == "clear":
        return clear
    cloud = shaded(_CLOUD[conditions], float(np.interp(height, _HEIGHTS, (0.2, 0.65, 1.0))))
    return replace(
        clear,
        sun=shaded(sun, 0.12),
        from_above=blend(above, cloud, 0.2),
        zenith=shaded(cloud, 0.8),
        horizon=cloud,
        fog_m=_FOG_M[conditions],
    )


def rained_on(rgb: NDArray[np.uint8], rng: np.random.Generator) -> NDArray[np.uint8]:
    """A copy of one image with streaks of rain across it."""
    height, width, _ = rgb.shape
    count, steps = max(1, height * width // _PIXELS_PER_STREAK), np.arange(max(2, height // 18))
    top, left, slant, strength = rng.random((4, count, 1))
    rows = (top * height + steps).astype(np.intp) % height
    columns = (left * width + steps * (0.12 + 0.1 * slant)).astype(np.intp) % width
    shares = ((0.08 + 0.3 * strength**2) * np.sin(np.pi * (steps + 0.5) / len(steps)))[..., None]
    # Drops show the light that there is, so they are faint at night.
    drop = min(255.0, 60 + 1.6 * float(rgb[::8, ::8].mean()))
    wet = rgb.copy()
    wet[rows, columns] = rgb[rows, columns] * (1 - shares) + drop * shares
    return wet
