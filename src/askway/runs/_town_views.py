"""Towns to take pictures of. Their people and cars are placed in a renderer, which a plain scene does not have."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from askway.core import InputError
from askway.geometry import Pose, wrap_angle
from askway.render import Backend, Renderer
from askway.scenes import Scene

if TYPE_CHECKING:
    from askway.worlds.town import Conditions, Layout, Town

_PEOPLE_PER_JUNCTION, _CARS_PER_JUNCTION = 10, 1.2
_EYE_M, _ACROSS_RAD = 1.7, math.radians(35)
_MOST_VANTAGES = 200


@dataclass(frozen=True, eq=False, kw_only=True)
class LiveScene(Scene):
    """A town at one moment.

    Attributes:
        staged: Gives a renderer that has everybody in place, and the light and the weather set.
        weathered: Adds rain, if it rains, to a colour image.
        vantages: Eyes among which to choose, if the user names none.
    """

    staged: Callable[[Backend], Renderer]
    weathered: Callable[[NDArray[np.uint8]], NDArray[np.uint8]]
    vantages: Sequence[Pose] = field(default=(), repr=False)


def open_town(
    seed: int,
    *,
    hour: float = 12.5,
    weather: "Conditions" = "clear",
    people: int | None = None,
    cars: int | None = None,
    layout: "Layout | None" = None,
    town_size: int = 5,
) -> Scene:
    """A generated town with its people and cars, for `render_view` and `render_panorama`.

    Args:
        people: With `cars`, how many it has. By default, enough to make a town of its size busy.
        layout: By default, even seeds give a `grid` and odd ones an `irregular` town.
        town_size: The number of junctions along each side.
    """
    from askway.worlds.town import TownGrid, generate_town
    from askway.worlds.town.life import Life
    from askway.worlds.town.residents import make_residents
    from askway.worlds.town.scene import is_dark, rained_on, town_weather
    from askway.worlds.town.visit import TownView

    sky, town = town_weather(hour, weather), generate_town(seed, layout=layout, size=town_size)
    people = _PEOPLE_PER_JUNCTION * town_size**2 if people is None else people
    cars = round(_CARS_PER_JUNCTION * town_size**2) if cars is None else cars
    if people < 0:
        raise InputError(f"A town has 0 people or more, not {people}.")
    grid, residents = TownGrid(town), make_residents(people, seed=seed) if people else ()
    life = Life(town, grid, residents, cars=cars)
    life.reset(seed=seed, hour=hour)

    @cache
    def staged(backend: Backend) -> Renderer:
        view = TownView(town, grid, residents, cars=cars, night=is_dark(hour), backend=backend)
        view.show(life.moment(), weather, (0.0, 0.0), math.inf)
        return view.renderer

    return LiveScene(
        staged("cpu").scene.instances,
        sky,
        staged=staged,
        weathered=lambda rgb: rained_on(rgb, np.random.default_rng(0)) if weather == "rain" else rgb,
        vantages=list(_vantages(town)),
    )


def _vantages(town: "Town") -> Iterator[Pose]:
    """From either end of a crossing, one looks along the street and over to its far side."""
    from askway.worlds.town import ahead

    for crossing in town.crossings[:: math.ceil(2 * len(town.crossings) / _MOST_VANTAGES)]:
        for side in (-1, 1):
            x, y = ahead(crossing.middle, crossing.heading, -1.0, side * town.map.road_m / 2)
            heading_deg = round(math.degrees(wrap_angle(crossing.heading - side * _ACROSS_RAD)))
            yield Pose(round(x, 2), round(y, 2), _EYE_M, math.radians(heading_deg))
