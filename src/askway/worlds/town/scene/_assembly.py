"""Putting a town's scene together."""

from collections.abc import Iterator
from dataclasses import replace
from weakref import WeakKeyDictionary

import shapely  # type: ignore[import-untyped]

from askway.geometry import Pose
from askway.render import Renderer
from askway.scenes import Instance, Scene, placement
from askway.worlds._dice import Dice
from askway.worlds.town._town import KERB_HEIGHT_M, Building, Town
from askway.worlds.town.scene._buildings import building_model
from askway.worlds.town.scene._fixtures import fixture_model
from askway.worlds.town.scene._ground import lay_ground
from askway.worlds.town.scene._interiors import floor_model, floor_shape
from askway.worlds.town.scene._lamps import StreetLighting, shop_lamps
from askway.worlds.town.scene._shops import front_model
from askway.worlds.town.scene._signals import light_heads
from askway.worlds.town.scene._signs import shop_signs, street_signs
from askway.worlds.town.scene._walls import Wall, walls_of
from askway.worlds.town.scene._weather import town_weather

_ON_PAVEMENT = placement(Pose(0.0, 0.0, KERB_HEIGHT_M, 0.0))


class TownScene:
    """All that stands still in a town. Its lights are as at clock 0 until they are set.

    Args:
        night: Whether windows, signs and street lamps are lit. Instances have the same indices either way.
    """

    def __init__(self, town: Town, *, night: bool = False) -> None:
        self._town, self._night, self._lighting = town, night, StreetLighting(town, night)
        self._signs, self._heads = shop_signs(town, night), list(light_heads(town))
        self._lit_at_first = [head.is_lit(0.0) for head in self._heads]
        self._lit_in: WeakKeyDictionary[Renderer, list[bool]] = WeakKeyDictionary()
        # The heads come first, so that a head's index is its instance's.
        instances = [replace(head.instance, transform=head.transform(head.is_lit(0.0))) for head in self._heads]
        floors = [shape for each in town.buildings if (shape := floor_shape(each))]
        instances += lay_ground(town, floors, self._lighting)
        for number, (building, walls) in enumerate(zip(town.buildings, walls_of(town), strict=True)):
            instances += self._premises(number, building, walls)
        instances += self._fixtures()
        self.scene = Scene(tuple(instances), town_weather(0.0 if night else 11.0, "clear"))

    def set_lights(self, renderer: Renderer, clock_s: float) -> None:
        """Show the traffic lights as they are at this time, in a renderer whose scene starts with these instances."""
        before, now = self._lit_in.get(renderer, self._lit_at_first), [head.is_lit(clock_s) for head in self._heads]
        for number, head in enumerate(self._heads):
            if now[number] != before[number]:
                renderer.move(number, head.transform(now[number]))
        self._lit_in[renderer] = now

    def _premises(self, number: int, building: Building, walls: list[Wall]) -> Iterator[Instance]:
        front, shop, night = building.front, building.shop, self._night
        lamps = self._lighting.near(front.door if front else building.footprint.centroid.coords[0])
        model = building_model(Dice("facade", self._town.seed, number), building, walls, night)
        yield Instance(model, _ON_PAVEMENT, "building", (building.colour,), lamps=lamps)
        if not (front and shop):
            return
        at_door, traits = placement(Pose(*front.door, KERB_HEIGHT_M, front.heading)), (shop.kind, shop.colour)
        xs = next(wall.xs for wall in walls if wall.is_front)
        yield Instance(front_model(shop, xs, night), at_door, "shop front", traits, lamps=lamps)
        yield Instance(self._signs[shop.name, shop.colour], at_door, "shop sign", traits, lamps=lamps, text=shop.name)
        if floor := floor_shape(building):
            yield Instance(floor_model(floor, front), name="shop floor", sunlit=False, lamps=shop_lamps(front, night))

    def _fixtures(self) -> Iterator[Instance]:
        plates, dice = street_signs(self._town, self._night), Dice("fixtures", self._town.seed)
        open_shops = [(each.shop, each.front) for each in self._town.buildings if each.shop and each.front]
        rooms = shapely.STRtree([shop.room for shop, _ in open_shops])
        for each in self._town.fixtures:
            lamps, trade = self._lighting.near(each.position), ""
            for number in rooms.query(shapely.Point(each.position), "within"):
                shop, front = open_shops[number]
                lamps, trade = shop_lamps(front, self._night), shop.kind
            model = plates[each.text] if each.kind == "street sign" else fixture_model(dice, each, trade, self._night)
            at, traits = (
                placement(Pose(*each.position, KERB_HEIGHT_M, each.heading)),
                (each.colour,) * bool(each.colour),
            )
            yield Instance(model, at, each.kind, traits, sunlit=not trade, lamps=lamps, text=each.text)
