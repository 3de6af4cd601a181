"""What someone wears."""

from dataclasses import dataclass

from askway.scenes import Colour


@dataclass(frozen=True, slots=True, kw_only=True)
class Garment:
    """One thing that is worn or carried.

    Attributes:
        name: What the text called it. The jacket and the trousers of a suit are both "suit".
        cut: Its shape, such as "skirt" among bottoms or "cap" among hats.
        length: From 0 to 1: how far a coat or a bottom reaches down the legs, or a boot up to the knee.
        sleeves: From 0 to 1: how far they reach down the arms.
        pattern: "striped", "checked", "spotted", "floral", "mottled" or nothing. It is drawn in `second_colour`.
    """

    name: str
    cut: str
    colour_name: str
    colour: Colour
    length: float = 0.0
    sleeves: float = 0.0
    pattern: str = ""
    second_colour: Colour = (1.0, 1.0, 1.0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Outfit:
    """A garment for each place on the body. A `vest` is sleeveless and worn over the top."""

    top: Garment
    bottom: Garment
    shoes: Garment
    coat: Garment | None = None
    vest: Garment | None = None
    apron: Garment | None = None
    neck: Garment | None = None
    gloves: Garment | None = None
    hat: Garment | None = None
    glasses: Garment | None = None
    bag: Garment | None = None

    @property
    def traits(self) -> tuple[str, ...]:
        """The three things that an onlooker would name first, such as "red coat"."""
        seen = self.coat or self.top, self.vest, self.apron, self.hat, self.bottom, self.bag
        return tuple(dict.fromkeys(f"{each.colour_name} {each.name}" for each in seen if each))[:3]
