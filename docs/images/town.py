"""Draws town.jpg: one town by day, at night, in rain and in fog. Run it from the repository's root."""

import math

import numpy as np
from PIL import Image

from askway.geometry import Pose
from askway.scenes import Camera
from askway.worlds.town import Moment, TownGrid, generate_town
from askway.worlds.town._town import Crossing, ahead
from askway.worlds.town.life import Life
from askway.worlds.town.residents import make_residents
from askway.worlds.town.scene import is_dark, rained_on
from askway.worlds.town.visit import TownView

_SEED, _CROSSING, _PEOPLE, _CARS = 1, 40, 300, 40
_OCCASIONS = ((12.5, "clear"), (20.9, "clear"), (17.0, "rain"), (8.5, "fog"))


def wait_for_passers_by(life: Life, crossing: Crossing) -> Moment:
    """Until a car and someone on foot are in the picture, or five minutes have passed."""
    lane, walk = (ahead(crossing.middle, crossing.heading, *place) for place in ((11, 0), (3, -3)))
    for _ in range(600):
        life.run(0.5)
        now = life.moment()
        cars, people = (np.linalg.norm(each[:, :2] - at, axis=1) for each, at in ((now.cars, lane), (now.people, walk)))
        if cars.min() < 3 and people[now.is_out].min() < 3:
            break
    return now


def sheet(width_px: int, height_px: int) -> Image.Image:
    town = generate_town(_SEED)
    grid, residents, crossing = TownGrid(town), make_residents(_PEOPLE, seed=_SEED), town.crossings[_CROSSING]
    life, picture = Life(town, grid, residents, cars=_CARS), Image.new("RGB", (2 * width_px, 2 * height_px))
    views = {night: TownView(town, grid, residents, cars=_CARS, night=night) for night in (False, True)}
    eye = ahead(crossing.middle, crossing.heading, -2.2, 3.2)
    camera = Camera(Pose(*eye, 1.7, crossing.heading - math.radians(35)), 0.12, 1.2, 2 * width_px, 2 * height_px)
    for number, (hour, conditions) in enumerate(_OCCASIONS):
        life.reset(seed=_SEED, hour=hour)
        view = views[is_dark(hour)]
        view.show(wait_for_passers_by(life, crossing), conditions, eye)
        rgb = view.renderer.render([camera], ("rgb",)).rgb[0]
        rgb = rained_on(rgb, np.random.default_rng(_SEED)) if conditions == "rain" else rgb
        picture.paste(Image.fromarray(rgb).reduce(2), (number % 2 * width_px, number // 2 * height_px))
    return picture


if __name__ == "__main__":
    sheet(640, 380).save("docs/images/town.jpg", quality=82)
