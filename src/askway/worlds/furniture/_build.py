"""A model in the making, and the register of those who make them."""

import random
from collections.abc import Callable

from askway.worlds.furniture._paints import Paint, paint_of
from askway.worlds.furniture._shape import Shape


class Build:
    """Collects the parts of one object, in centimetres, with the front towards +y.

    A maker draws its kind at the usual size, and the result is stretched to the size that was asked for. Where more
    width should mean more cushions or a longer top on the same legs, it draws to `width` instead.

    Attributes:
        main: The paint of the stated colour and material.
        room: The kind of room that it stands in, if that should show.
        dice: Seeded by the kind and its finish.
    """

    def __init__(self, kind: str, size_cm: tuple[float, ...], colour: str, material: str, room: str = "") -> None:
        self.room = room
        self.colour, self.material, self.main = colour, material, paint_of(colour, material)
        self.dice = random.Random(f"{kind} {colour} {material}")
        self.parts: list[tuple[Paint, Shape]] = []
        self._size_cm = size_cm

    def width(self, least: float, most: float) -> float:
        return min(max(self._size_cm[0], least), most)

    def depth(self, least: float, most: float) -> float:
        return min(max(self._size_cm[1], least), most)

    def height(self, least: float, most: float) -> float:
        return min(max(self._size_cm[2], least), most)

    def add(self, paint: Paint, *shapes: Shape) -> None:
        self.parts += [(paint, shape) for shape in shapes]

    def pair(self, paint: Paint, *shapes: Shape) -> None:
        """Add shapes and their mirror images, left and right."""
        self.add(paint, *shapes, *(shape.scaled(x=-1) for shape in shapes))

    def four(self, paint: Paint, *shapes: Shape) -> None:
        """Add shapes at all four corners."""
        self.pair(paint, *shapes, *(shape.scaled(y=-1) for shape in shapes))


Maker = Callable[[Build], None]


class Family(dict[str, Maker]):
    """Makers by kind. As a decorator it files a function under its name, with spaces for underscores."""

    def __call__(self, maker: Maker) -> Maker:
        self[maker.__name__.replace("_", " ")] = maker
        return maker
