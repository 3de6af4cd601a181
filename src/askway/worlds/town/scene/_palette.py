"""The town's colours."""

from askway.scenes import Colour
from askway.worlds.furniture._colours import rgb

PAINTS = {
    "white": rgb("f2f1ec"),
    "black": rgb("26272b"),
    "grey": rgb("74787e"),
    "silver": rgb("bfc4ca"),
    "red": rgb("b82a26"),
    "orange": rgb("e27a22"),
    "yellow": rgb("efc632"),
    "green": rgb("2a7a48"),
    "blue": rgb("2a58a8"),
    "purple": rgb("70409a"),
}
WHITE: Colour = (1.0, 1.0, 1.0)
IRON, STEEL, RUBBER, SOOT = rgb("30373a"), rgb("9aa0a4"), rgb("232325"), rgb("141416")
STONE, TIMBER, GLASS, LAMPLIGHT = rgb("cfc8b8"), rgb("9a6a3e"), rgb("34434f"), rgb("fff0c8")


def shaded(colour: Colour, share: float) -> Colour:
    return colour[0] * share, colour[1] * share, colour[2] * share


def to_bytes(colour: Colour) -> tuple[int, int, int]:
    return round(255 * colour[0]), round(255 * colour[1]), round(255 * colour[2])
