"""Adverts and road signs. No advert names a shop or a street, so that none can mislead."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from askway.scenes import Material
from askway.worlds.town.scene._signs import font

# A headline, a line below it, and the colours of the ground, the ink and the picture.
_ADVERTS = (
    ("JAZZ", "every Friday night", "#1c2c54", "#f6e8c0", "#e8a030"),
    ("FIZZ", "cold and bright", "#e85830", "#ffffff", "#ffd84a"),
    ("SAIL", "islands by the day", "#bfe2ee", "#17406c", "#2c84b8"),
    ("CIRCUS", "one week only", "#f4e6c4", "#a82424", "#d04838"),
    ("HIKE", "the hills are near", "#f2d488", "#24482c", "#4c8c50"),
    ("OPERA", "the new season", "#3c1c3c", "#f2dcec", "#c85c90"),
)
ADVERTS = len(_ADVERTS)


@cache
def advert(number: int, lit: bool) -> Material:
    headline, line, ground, ink, colour = _ADVERTS[number % ADVERTS]
    image = Image.new("RGB", (256, 384), ground)
    draw = ImageDraw.Draw(image, "RGBA")
    if number % 2:
        for ray in range(0, 360, 30):
            draw.pieslice((18, 104, 238, 324), ray, ray + 16, colour)
        draw.ellipse((88, 174, 168, 254), ink)
    else:
        draw.ellipse((140, 116, 210, 186), "#fff6d8")
        for peak, height in ((60, 170), (190, 205), (110, 245)):
            draw.polygon([(peak - 170, 325), (peak, height), (peak + 170, 325)], colour + "b8")
    draw.text((128, 58), headline, ink, font(min(84, 360 // len(headline))), "mm", stroke_width=1)
    draw.text((128, 352), line, ink, font(26), "mm")
    draw.rectangle((0, 0, 255, 383), outline="#f4f2ea", width=5)
    return Material(texture=np.asarray(image), unlit=lit)


@cache
def round_sign(number: int) -> Material:
    """A speed limit, no waiting, or no stopping. The disc fills the texture."""
    image, red = Image.new("RGB", (256, 256), "#2456b0" if number % 3 else "#f6f6f2"), "#cc2420"
    draw = ImageDraw.Draw(image)
    if number % 3 == 0:
        draw.text((128, 128), "30", "#18181a", font(124), "mm", stroke_width=3)
    for top, bottom in ((0, 256), (256, 0))[: number % 3]:
        draw.line((0, top, 256, bottom), red, 28)
    draw.ellipse((-60, -60, 315, 315), outline=red, width=92)
    return Material(texture=np.asarray(image.reduce(2)))
