"""The colours and patterns of cloth."""

from functools import lru_cache

import numpy as np
from PIL import ImageColor

from askway.scenes import Colour, Material

# Dyes are duller than the web's colours of the same names, which serve for the rest.
_DYES = """red c0302c, crimson a81c38, scarlet d8281c, burgundy 6e1f30, maroon 6b2228, wine 66203a, pink e896b0,
rose d9778c, coral ee7a66, peach f2b896, orange e67a22, rust a84c24, terracotta b9603f, amber e0a020, yellow ecc830,
mustard c79c28, gold cfa636, lemon f0e468, neon d4f020, lime 92c83c, green 34864a, emerald 1c8c5c, olive 666c38,
sage 9aae8c, mint a6dcc0, teal 22808a, turquoise 38b8bc, blue 3262b8, navy 222e56, denim 44628e, cobalt 2448b0,
indigo 38367c, purple 6c3c96, violet 8454b8, lilac bca2d6, lavender b4a8dc, mauve a8809c, plum 6a3058, brown 6c4830,
chocolate 4a2e20, tan b88c5c, camel b48a54, khaki a89c70, beige d4c4a4, sand d2bc8e, straw dcc484, taupe 8c7e70,
cream f0e6cc, white f2f2f0, silver bcc0c4, grey 868a90, slate 5c6878, charcoal 3c3e44, black 1e1e22, ochre c48c2c,
pastel c4d8ec, ruby a41c3c, jade 38a078, copper b06a3c, bronze 96703c, stone b8b0a0"""
_HEX = {name: f"#{code}" for name, code in map(str.split, _DYES.split(","))}

SHADES = {
    **dict.fromkeys(("light", "pale", "pastel", "baby", "powder", "soft", "sky"), 0.5),
    **dict.fromkeys(("faded", "washed", "dusty"), 0.22),
    **dict.fromkeys(("dark", "deep", "midnight", "bottle", "forest"), -0.42),
    **dict.fromkeys(("bright", "vivid", "royal"), 0.0),
}
"""How far each word moves a colour towards white, or if negative towards black."""

PATTERNS = {
    **dict.fromkeys(("striped", "stripe", "stripy", "stripey", "pinstripe", "pinstriped", "breton"), "striped"),
    **dict.fromkeys(("checked", "check", "checkered", "chequered", "plaid", "tartan", "gingham"), "checked"),
    **dict.fromkeys(("spotted", "spot", "spotty", "dotted", "dot", "polka"), "spotted"),
    **dict.fromkeys(("floral", "flowery", "flowered", "flower", "paisley", "patterned", "print", "printed"), "floral"),
    **dict.fromkeys(("camouflage", "camo", "mottled", "tweed", "leopard"), "mottled"),
}
REPEAT_M = 0.11
_SIDE = 32


def is_colour(word: str) -> bool:
    return word in _HEX or (word in ImageColor.colormap and word not in ("linen", "snow"))


def colour_of(name: str) -> Colour:
    """A colour's name, perhaps after a shade: "teal", "dark green"."""
    *shades, word = name.split()
    red, green, blue = (channel / 255 for channel in ImageColor.getrgb(_HEX.get(word, word))[:3])
    return shaded((red, green, blue), SHADES[shades[0]] if shades else 0.0)


def shaded(colour: Colour, by: float) -> Colour:
    return mixed(colour, (1.0, 1.0, 1.0) if by > 0 else (0.0, 0.0, 0.0), abs(by))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (a + (b - a) * share for a, b in zip(one, other, strict=True))
    return red, green, blue


@lru_cache(256)
def patterned(pattern: str, ground: Colour, figure: Colour) -> Material:
    """One repeat of a pattern."""
    down, across = (np.mgrid[:_SIDE, :_SIDE] + 0.5) / _SIDE
    to_spot = np.minimum(np.hypot(across - 0.25, down - 0.25), np.hypot(across - 0.75, down - 0.75))
    petals = 0.24 + 0.09 * np.cos(5 * np.arctan2(across - 0.5, down - 0.5))
    from_middle = np.hypot(across - 0.5, down - 0.5)
    x, y = 2 * np.pi * across, 2 * np.pi * down
    shares = {
        "striped": down % 0.5 < 0.2,
        "checked": 0.45 * (down < 0.4) + 0.45 * (across < 0.4),
        "spotted": to_spot < 0.12,
        "floral": (from_middle < petals) & (from_middle > 0.06),
        "mottled": 0.45 * (np.sin(x + 2 * np.sin(y)) + np.cos(2 * y + 1.5 * np.cos(x)) > 0.2),
    }[pattern]
    texels = ground + shares[..., None] * np.subtract(figure, ground)
    return Material(texture=(255 * texels).round().astype(np.uint8))
