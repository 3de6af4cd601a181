"""What is asked of a fixture's model."""

from typing import NamedTuple

from askway.scenes import Colour
from askway.worlds.town.scene._sketch import Span, about


class Order(NamedTuple):
    """`trade` is the kind of the shop that it stands in, if any."""

    width: float
    depth: float
    height: float
    paint: Colour
    variant: int
    trade: str
    night: bool

    def plan(self, inset: float = 0.0) -> tuple[Span, Span]:
        return about(0, self.width - 2 * inset), about(0, self.depth - 2 * inset)
