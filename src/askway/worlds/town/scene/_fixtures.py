"""A model for each fixture."""

from askway.scenes import Model
from askway.worlds._dice import Dice
from askway.worlds.town._town import Fixture
from askway.worlds.town.scene._cars import car_model
from askway.worlds.town.scene._palette import IRON, PAINTS
from askway.worlds.town.scene._sketch import Sketch, about


def fixture_model(dice: Dice, fixture: Fixture, trade: str, night: bool) -> Model:
    if fixture.kind == "car":
        return car_model(fixture.colour)
    sketch, (width, depth, height) = Sketch(), fixture.size_m
    sketch.box(about(0, width), about(0, depth), (0, height), PAINTS.get(fixture.colour, IRON))
    return sketch.model()
