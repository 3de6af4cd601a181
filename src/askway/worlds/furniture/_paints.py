"""What the parts of a model look like."""

from typing import NamedTuple

from askway.scenes import Colour, Material
from askway.worlds.furniture._colours import blend, colour_of, rgb

_GLOSS = {"metal": 0.7, "glass": 0.8, "ceramic": 0.5, "leather": 0.4, "plastic": 0.35, "marble": 0.25, "velvet": 0.2}


class Paint(NamedTuple):
    """`pattern` is a tiling texture's name, and `picture` a material whose image is shown once."""

    colour: Colour = (1.0, 1.0, 1.0)
    pattern: str = ""
    gloss: float = 0.0
    unlit: bool = False
    picture: Material | None = None

    def darker(self, share: float = 0.2) -> "Paint":
        return self._replace(colour=blend(self.colour, (0, 0, 0), share))

    def paler(self, share: float = 0.2) -> "Paint":
        return self._replace(colour=blend(self.colour, (1, 1, 1), share))


def paint_of(colour: str, material: str) -> Paint:
    """The paint that a house's words for an object stand for."""
    pattern = "timber" if material == "wooden" else material
    if pattern == "timber" and colour in ("white", "blue", "green"):
        pattern = "paint"
    if pattern == "metal" and colour != "silver":
        pattern = ""
    return Paint(colour_of(colour, material), pattern, _GLOSS.get(material, 0.0))


def plain(code: str, gloss: float = 0.0) -> Paint:
    return Paint(rgb(code), gloss=gloss)


def cloth(code: str) -> Paint:
    return Paint(rgb(code), "fabric")


WHITE = plain("f6f5f1")
CHINA = plain("f8f8f6", 0.5)
BLACK = plain("202023", 0.3)
SOOT = plain("121112")
RUBBER = plain("2a2a2c", 0.1)
GREY = plain("85888d", 0.3)
CHROME = plain("c9ced4", 1.0)
STEEL = Paint(rgb("c2c6cb"), "metal", 0.7)
BRASS = plain("d2a846", 0.9)
GLASS = plain("c6e2e6", 0.8)
DARK_GLASS = plain("1b232b", 0.7)
OAK = Paint(rgb("c39a64"), "timber")
WALNUT = Paint(rgb("5e3f2a"), "timber")
LINEN = cloth("f6f4ee")
LEAF = plain("3f8a38", 0.15)
RED = plain("c8302a", 0.3)
BLUE = plain("3a6cbc", 0.3)
YELLOW = plain("f0cc3c", 0.3)
LIGHT = Paint(rgb("fffbe8"), unlit=True)
SHADE = Paint(rgb("fbeac4"), unlit=True)
FLAME = Paint(rgb("ffc23c"), unlit=True)
DIGITS = Paint(rgb("6fe0e8"), unlit=True)

ASSORTED = tuple(
    plain(code) for code in ("a8322c", "2c4f86", "e6dcc0", "3c7450", "d9a13a", "3a3638", "7a4a2c", "5b8fb0", "6e3f72")
)
"""For books, clothes and other things that come in all colours."""
