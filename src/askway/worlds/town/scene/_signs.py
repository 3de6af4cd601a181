"""Lettering: the signs of shops, and the plates of streets."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from askway.scenes import Colour, Material, Model
from askway.worlds.furniture._colours import rgb
from askway.worlds.town._town import Town
from askway.worlds.town.scene._palette import IRON, PAINTS, SOOT, WHITE, shaded, to_bytes
from askway.worlds.town.scene._sketch import Patch, Sketch, about

SIGN_XS, SIGN_ZS, _SIGN_PROUD_M = (-2.0, 2.0), (2.75, 3.55), 0.15
_PLATE_M, _PLATE_TOP_M = (1.2, 0.28), 2.9
_PALE = ("white", "yellow")
# A larger town's signs have a quarter of the pixels each.
_MOST_SHARP_SIGNS = 200


@cache
def font(size_px: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size_px)


def lettered(text: str, size_px: tuple[int, int], ground: Colour, ink: Colour) -> Image.Image:
    """The text in a thin frame, as tall as fits, and narrowed if it is long."""
    (width, height), letters = size_px, font(round(0.66 * size_px[1]))
    mask = Image.new("L", (round(letters.getlength(text)) + height // 8, height))
    ImageDraw.Draw(mask).text((mask.width / 2, height / 2), text, 255, letters, "mm", stroke_width=height // 60)
    mask = mask.resize((min(mask.width, width - height // 3), height), Image.Resampling.BILINEAR)
    image, inset = Image.new("RGB", size_px, to_bytes(ground)), height // 16
    image.paste(to_bytes(ink), ((width - mask.width) // 2, 0), mask)
    frame = inset, inset, width - 1 - inset, height - 1 - inset
    ImageDraw.Draw(image).rectangle(frame, outline=to_bytes(ink), width=max(1, height // 50))
    return image


def _sheets(boards: Sequence[Image.Image], unlit: bool) -> Iterator[tuple[Material, Patch]]:
    """Renderers make textures square, which would blur a long board, so boards share squares."""
    side, height = boards[0].size
    for first in range(0, len(boards), side // height):
        own = boards[first : first + side // height]
        rows = np.concatenate([np.asarray(each) for each in own])
        material = Material(texture=np.pad(rows, ((0, side - len(rows)), (0, 0), (0, 0)), "edge"), unlit=unlit)
        yield from ((material, (0.0, n * height / side, 1.0, (n + 1) * height / side)) for n in range(len(own)))


def shop_signs(town: Town, night: bool) -> dict[tuple[str, str], Model]:
    """For each name and colour. The origin is on the ground, in the middle of the door."""
    # Sorted by colour, so that what bleeds between neighbours on a sheet is mostly alike.
    shops = sorted({(each.shop.colour, each.shop.name) for each in town.buildings if each.shop})
    size_px = (512, 102) if len(shops) <= _MOST_SHARP_SIGNS else (256, 51)
    boards = [lettered(name, size_px, PAINTS[colour], SOOT if colour in _PALE else WHITE) for colour, name in shops]
    signs = {}
    for (colour, name), (material, patch) in zip(shops, _sheets(boards, night), strict=False):
        sketch = Sketch()
        sketch.box(SIGN_XS, (0.0, _SIGN_PROUD_M - 0.01), SIGN_ZS, shaded(PAINTS[colour], 0.7), on_wall=True)
        sketch.panel(SIGN_XS, _SIGN_PROUD_M, SIGN_ZS, WHITE, material, patch)
        signs[name, colour] = sketch.model()
    return signs


def street_signs(town: Town, night: bool) -> dict[str, Model]:
    """For each name, a pole with a plate that is read from the front and the back."""
    names = sorted({each.text for each in town.fixtures if each.kind == "street sign"})
    boards = [lettered(name, (512, 120), rgb("1c4482"), WHITE) for name in names]
    xs, zs, signs = about(0, _PLATE_M[0]), (_PLATE_TOP_M - _PLATE_M[1], _PLATE_TOP_M), {}
    for name, (material, patch) in zip(names, _sheets(boards, night), strict=True):
        sketch = Sketch()
        sketch.lathe([(0.05, 0), (0.05, 0.7), (0.035, 0.75), (0.035, zs[0])], IRON, 8)
        sketch.box(xs, about(0, 0.03), zs, IRON)
        for side in sketch.around(2):
            side.panel(xs, 0.025, zs, shaded(WHITE, 0.8) if night else WHITE, material, patch)
        signs[name] = sketch.model()
    return signs
