"""A town as a 3D scene, its cars, and its weather."""

from askway.worlds.town.scene._assembly import TownScene
from askway.worlds.town.scene._cars import CAR_COLOURS, car_model
from askway.worlds.town.scene._weather import is_dark, rained_on, town_weather

__all__ = ["CAR_COLOURS", "TownScene", "car_model", "is_dark", "rained_on", "town_weather"]
