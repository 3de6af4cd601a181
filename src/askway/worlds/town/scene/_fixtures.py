"""A model for each fixture, shared among all that are alike."""

from functools import cache

from askway.scenes import Model
from askway.worlds._dice import Dice
from askway.worlds.town._town import Fixture
from askway.worlds.town.scene._cars import car_model
from askway.worlds.town.scene._palette import IRON, PAINTS
from askway.worlds.town.scene._sketch import Sketch
from askway.worlds.town.scene.kinds import KINDS, Order

_VARIANTS = {"tree": 4, "road sign": 3, "billboard": 6, "bus stop": 3, "advertising column": 2, "planter": 2}


def fixture_model(dice: Dice, fixture: Fixture, trade: str, night: bool) -> Model:
    """`trade` is the kind of the shop that it stands in, if any."""
    if fixture.kind == "car":
        return car_model(fixture.colour)
    variant = dice.between(0, _VARIANTS.get(fixture.kind, 1) - 1)
    return _model(fixture.kind, Order(*fixture.size_m, PAINTS.get(fixture.colour, IRON), variant, trade, night))


@cache
def _model(kind: str, order: Order) -> Model:
    sketch = Sketch()
    KINDS[kind](sketch, order)
    return sketch.model()
