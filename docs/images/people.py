"""Draws people.jpg, of residents in each motion. Run it from the repository's root."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from PIL import Image

from askway.core import Profile
from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Material, Mesh, Model, Scene, Weather, placement
from askway.worlds.town import Moment, Resident
from askway.worlds.town._moment import MOTIONS, SEAT_HEIGHT_M
from askway.worlds.town.bodies import Figures

CAST = (
    (34, "woman", "walking", "a long red coat over blue jeans and white trainers"),
    (45, "man", "walking", "navy suit with tie, and a briefcase"),
    (27, "woman", "talking", "striped green summer dress, sandals and a straw hat"),
    (52, "man", "talking", "chef's whites"),
    (38, "man", "pointing", "orange hi-vis vest, grey T-shirt, boots and a yellow hard hat"),
    (9, "woman", "walking", "yellow raincoat, red wellies and a backpack"),
    (81, "man", "idling", "brown cardigan, checked shirt, flat cap and glasses"),
    (30, "woman", "walking", "teal headscarf, plum tunic, black trousers and a tan handbag"),
    (19, "man", "idling", "purple hoodie, shorts, trainers and a red cap"),
    (70, "woman", "sitting", "pink blouse, long floral blue skirt and glasses"),
)
_BACKDROP = (0.85, 0.86, 0.87)
_APART_M = 0.85


def stool() -> Model:
    corners = [(x, y, z) for z in (0, SEAT_HEIGHT_M) for x, y in ((-0.3, -0.2), (0.3, -0.2), (0.3, 0.2), (-0.3, 0.2))]
    faces = [(4, 5, 6, 7), *((n, (n + 1) % 4, (n + 1) % 4 + 4, n + 4) for n in range(4))]
    return Model((Mesh(corners, [(a, b, c, a, c, d) for a, b, c, d in faces], Material((0.6, 0.5, 0.4))),))


def line_up(cast: Sequence[tuple], height_px: int, heading: float = 2.55, seed: int = 3, **options) -> Image.Image:
    count = len(cast)
    profile = partial(Profile, culture="", occupation="", personality="", familiarity="local")
    residents = [Resident(profile(age=age, gender=gender), (), clothes) for age, gender, _, clothes in cast]
    figures = Figures(residents, seed=seed, **options)
    people = np.array([((number - (count - 1) / 2) * _APART_M, 0, heading) for number in range(count)])
    motions = np.array([MOTIONS.index(motion) for _, _, motion, _ in cast], np.int8)
    seats = [
        Instance(stool(), placement(Pose(x, y, 0, heading)))
        for (x, y, _), each in zip(people, cast, strict=True)
        if each[2] == "sitting"
    ]
    weather = Weather(sun_direction=(-0.35, -0.7, 0.6), zenith=_BACKDROP, horizon=_BACKDROP)
    renderer = make_renderer(Scene((*figures.instances, *seats), weather))
    moment = Moment(
        clock_s=0.0,
        people=people,
        people_velocity=np.zeros((count, 2)),
        is_out=np.ones(count, bool),
        motions=motions,
        last_motions=motions,
        motion_s=np.zeros(count),
        walked_m=np.zeros(count),
        cars=np.zeros((0, 3)),
        car_speeds=np.zeros(0),
    )
    figures.show(renderer, 0, moment, np.zeros(count), near=(0, 0), within_m=100)
    width_m, height_m, away_m = count * _APART_M + 0.3, 2.25, 16.0
    size = round(2 * height_px * width_m / height_m), 2 * height_px
    camera = Camera(Pose(0, -away_m, 2.0), -1 / away_m, 2 * math.atan(width_m / 2 / away_m), *size)
    return Image.fromarray(renderer.render([camera], ("rgb",)).rgb[0]).reduce(2)


if __name__ == "__main__":
    line_up(CAST, 320).save("docs/images/people.jpg", quality=85)
