"""A town with its people and cars, ready to be drawn at any moment."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from askway.geometry import Pose
from askway.render import Backend, TrackingRenderer, make_renderer
from askway.scenes import Instance, placement
from askway.worlds._detector import Detector
from askway.worlds.town._grid import TownGrid
from askway.worlds.town._moment import Conditions, Moment, Resident
from askway.worlds.town._town import Point, Town
from askway.worlds.town.bodies import Figures
from askway.worlds.town.scene import CAR_COLOURS, TownScene, car_model, town_weather


class _Visibility(NamedTuple):
    sight_m: float
    reading_m: float


_BY_WEATHER: Mapping[Conditions, _Visibility] = {
    "clear": _Visibility(50.0, 20.0),
    "rain": _Visibility(35.0, 16.0),
    "fog": _Visibility(15.0, 10.0),
}
_AT_NIGHT = _Visibility(25.0, 14.0)
# Twelve pixels of 256 by 256: a traffic light across the road.
_LEAST_SHARE = 12 / 256**2
_PEOPLE_WITHIN_M = 65.0


class TownView:
    """Owns a renderer whose scene has an instance for each resident and each moving car, after those that stand."""

    def __init__(
        self,
        town: Town,
        grid: TownGrid,
        residents: Sequence[Resident],
        *,
        cars: int,
        night: bool = False,
        avatars: Sequence[Path] = (),
        backend: Backend = "cpu",
    ) -> None:
        self._grid, self.night = grid, night
        self._standing, self._figures = (
            TownScene(town, night=night),
            Figures(residents, seed=town.seed, avatars=avatars),
        )
        models = [(colour, car_model(colour, night=night)) for colour in CAR_COLOURS[:cars]]
        traffic = [
            Instance(model, placement(Pose(z=-1000)), "car", (colour,), solid=False)
            for colour, model in (models[car % len(models)] for car in range(cars))
        ]
        still = self._standing.scene
        self._first_car, self._first_person = len(still.instances), len(still.instances) + cars
        scene = replace(still, instances=(*still.instances, *traffic, *self._figures.instances))
        self.renderer = TrackingRenderer(make_renderer(scene, backend))

    def show(self, moment: Moment, conditions: Conditions, near: Point, within_m: float = _PEOPLE_WITHIN_M) -> None:
        """Set the light, and put the cars in place, and the people who are within range of a point."""
        self.renderer.weather = town_weather(moment.clock_s / 3600 % 24, conditions)
        self._standing.set_lights(self.renderer, moment.clock_s)
        for car, (x, y, heading) in enumerate(moment.cars.tolist(), self._first_car):
            self.renderer.move(car, placement(Pose(x, y, 0.0, heading)))
        ground_m = self._grid.heights_m(moment.people)
        self._figures.show(self.renderer, self._first_person, moment, ground_m, near=near, within_m=within_m)

    def detector(self, conditions: Conditions) -> Detector:
        """It names the ground too, and sees less far in the dark and in bad weather."""
        sight_m, reading_m = np.minimum(_BY_WEATHER[conditions], _AT_NIGHT if self.night else np.inf).tolist()
        instances = self.renderer.scene.instances
        names, texts = [(each.name, each.traits) for each in instances], [each.text for each in instances]
        return Detector(names, min_share=_LEAST_SHARE, texts=texts, sight_m=sight_m, reading_m=reading_m)
