"""The heads of traffic lights. Each colour is an instance of its own, and those that are not lit wait below ground."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from askway.geometry import Floats, Pose
from askway.scenes import Instance, Material, Model, placement
from askway.worlds.furniture._colours import rgb
from askway.worlds.town._town import KERB_HEIGHT_M, Crossing, Town
from askway.worlds.town.scene._palette import SOOT, WHITE, shaded, to_bytes
from askway.worlds.town.scene._sketch import GLOWING, Sketch, about

_COLOURS = {"red": rgb("ff3324"), "amber": rgb("ffb020"), "green": rgb("2cf078")}
_BURIED_M = 100.0


class Head(NamedTuple):
    """`instance` is where it stands when it is lit."""

    instance: Instance
    crossing: Crossing

    def is_lit(self, clock_s: float) -> bool:
        if self.instance.name == "traffic light":
            return self.instance.traits == (self.crossing.car_light(clock_s),)
        return self.crossing.may_walk(clock_s) == (self.instance.traits == ("green",))

    def transform(self, is_lit: bool) -> Floats:
        transform = self.instance.transform.copy()
        transform[2, 3] -= 0.0 if is_lit else _BURIED_M
        return transform


def light_heads(town: Town) -> Iterator[Head]:
    for pole in town.fixtures:
        if pole.crossing is None:
            continue
        crossing, across = town.crossings[pole.crossing], Pose(*pole.position, KERB_HEIGHT_M, pole.heading)
        for colour in ("green", "red"):
            yield Head(
                Instance(_for_walkers(colour), placement(across), "pedestrian light", (colour,), False), crossing
            )
        # Cars come against the crossing's heading, so the pole on their right is on its left, and faces its right.
        if math.sin(pole.heading - crossing.heading) > 0:
            oncoming = placement(replace(across, heading=crossing.heading))
            for colour in _COLOURS:
                yield Head(Instance(_for_cars(colour), oncoming, "traffic light", (colour,), False), crossing)


@cache
def _for_walkers(colour: str) -> Model:
    """It shows the same to the front and the back."""
    sketch, figure = Sketch(), Material(texture=np.asarray(_figure(colour)), unlit=True)
    sketch.box(about(0, 0.42), about(0, 0.24), (2.2, 2.78), SOOT)
    for side in sketch.around(2):
        side.panel(about(0, 0.36), 0.13, (2.24, 2.74), WHITE, figure)
    return sketch.model()


def _figure(colour: str) -> Image.Image:
    """Someone striding or standing, on a ground that glows enough to give the colour from afar."""
    image, ink = Image.new("RGB", (64, 64), to_bytes(shaded(_COLOURS[colour], 0.42))), to_bytes(_COLOURS[colour])
    draw, spread = ImageDraw.Draw(image), 17 if colour == "green" else 6
    draw.ellipse((24, 3, 40, 15), ink)
    draw.line((32, 17, 32, 38), ink, 17)
    for side in (-1, 1):
        draw.line((32 + 4 * side, 36, 32 + spread * side, 61), ink, 9)
        draw.line((32 + 8 * side, 18, 32 + (spread + 8) * side, 37), ink, 6)
    return image


@cache
def _for_cars(lit: str) -> Model:
    sketch = Sketch()
    sketch.box(about(0, 0.32), about(0, 0.24), (2.82, 3.6), SOOT)
    turns = np.linspace(0, math.tau, 10, endpoint=False).tolist()
    for (name, colour), z in zip(_COLOURS.items(), (3.46, 3.21, 2.96), strict=True):
        lens = [(0.115 * math.sin(turn), 0.13, z + 0.115 * math.cos(turn)) for turn in turns]
        sketch.face(lens, shaded(colour, 1.0 if name == lit else 0.16), GLOWING)
        sketch.box(about(0, 0.26), (0.12, 0.2), (z + 0.115, z + 0.13), SOOT, on_wall=True)
    return sketch.model()
