"""What the colour words look like. A blue wall is paler than a blue mug."""

from askway.scenes import Colour


def rgb(code: str) -> Colour:
    """From six hexadecimal digits."""
    red, green, blue = bytes.fromhex(code)
    return red / 255, green / 255, blue / 255


def blend(first: Colour, second: Colour, share: float) -> Colour:
    """The first colour, moved by a share of the way to the second."""
    red, green, blue = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue


def _palette(**codes: str) -> dict[str, Colour]:
    return {word: rgb(code) for word, code in codes.items()}


_PLAIN = _palette(
    white="f6f5f1",
    black="2c2c30",
    grey="909398",
    beige="dcc8a4",
    brown="84573a",
    red="c0302c",
    orange="ea8428",
    yellow="f0cc3c",
    green="468f50",
    blue="3a6cbc",
    purple="7d4ca6",
    pink="f09cb8",
    silver="cdd1d6",
    gold="dcb048",
    clear="c6e2e6",
)
_WALL = _palette(white="f2f0ea", beige="e4d4b6", grey="b9bbbe", blue="a6c2de", green="b0cca6", yellow="f2e09a")
_WALL |= _palette(pink="eebfc6")
_WOOD = _palette(brown="96643c", beige="dcbe90", grey="9c9891", black="363130", blue="5580b4", green="62906a")
_SHADES = {
    "plaster": _WALL,
    "paint": _WALL,
    "siding": _WALL,
    "wooden": _WOOD,
    "timber": _WOOD,
    "carpeted": _palette(beige="cdbc9e", blue="5c7aa4", green="6c9070"),
    "tiled": _palette(grey="a4a7aa", beige="dccdb0", black="38393d"),
    "concrete": _palette(grey="a2a19d"),
    "brick": _palette(red="a84c38"),
    "grass": _palette(green="7aa456"),
    "foliage": _palette(green="5c8a44"),
    "cardboard": _palette(brown="b88c58"),
    "wicker": _palette(brown="9c6c3c", beige="dfc28c"),
}


def colour_of(word: str, material: str = "") -> Colour:
    if word not in _PLAIN:
        raise ValueError(f"there is no colour {word!r}; choose among {', '.join(_PLAIN)}")
    return _SHADES.get(material, _PLAIN).get(word, _PLAIN[word])
