"""Draws furniture.jpg and belongings.jpg, of every kind of object, and rooms.jpg. Run it from the repository's root."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from askway.geometry import Pose
from askway.render import make_renderer
from askway.scenes import Camera, Instance, Lamp, Scene, Weather
from askway.worlds.furniture import furniture_model
from askway.worlds.houses import generate_house, house_scene
from askway.worlds.houses._belongings import BELONGINGS
from askway.worlds.houses._catalogue import CATALOGUE, FINISHES

_BACKDROP = (0.79, 0.77, 0.74)
# A house's seed, and where to stand in it.
_VIEWS = (
    (10, Pose(1.66, -7.74, 1.35, 0.67)),
    (3, Pose(4.96, -3.54, 1.35, 1.02)),
    (10, Pose(1.97, -6.56, 4.45, 2.69)),
    (3, Pose(4.84, 5.54, 4.25, -2.80)),
    (10, Pose(1.66, -8.46, 1.35, 2.26)),
    (3, Pose(0.36, -4.54, 1.35, 0.58)),
)


def portrait(kind: str, finish: int, side_px: int) -> Image.Image:
    """From the front and a little to one side, in one of the kind's finishes."""
    if kind in BELONGINGS:
        own = BELONGINGS[kind]
        size, material, colours = np.array(own.size_cm) / 100, own.material, own.colours
        tilt = 0.8 if size[2] < 0.25 * size[1] or kind in ("pen", "pencil") else 0.33
    else:
        entry = CATALOGUE[kind]
        material, colours = FINISHES[entry.finishes[finish % len(entry.finishes)]]
        size = np.array(entry.size_cm) / 100
        tilt = -0.4 if entry.at == "ceiling" else 0.8 if entry.size_cm[2] == 1 else 0.33
    model = furniture_model(kind, tuple(size), colours[(len(kind) + finish) % len(colours)], material)
    turn = 0.5
    towards = np.array([math.sin(turn) * math.cos(tilt), math.cos(turn) * math.cos(tilt), math.sin(tilt)])
    x, y, z = towards * 1.75 * np.linalg.norm(size) + (0, 0, size[2] / 2)
    thing = Instance(model, sunlit=False, lamps=(Lamp((0.5, 2.0, 2.4), reach_m=5),))
    renderer = make_renderer(Scene((thing,), Weather(zenith=_BACKDROP, horizon=_BACKDROP)))
    camera = Camera(Pose(x, y, z, turn + math.pi), -tilt, 0.58, 2 * side_px, 2 * side_px)
    return Image.fromarray(renderer.render([camera], ("rgb",)).rgb[0]).reduce(2)


def contact_sheet(kinds: Sequence[str], columns: int, side_px: int, finish: int = 0) -> Image.Image:
    row_px = side_px + 12
    sheet = Image.new("RGB", (columns * side_px, -(-len(kinds) // columns) * row_px), (201, 196, 189))
    for number, kind in enumerate(kinds):
        left, top = number % columns * side_px, number // columns * row_px
        sheet.paste(portrait(kind, finish, side_px), (left, top))
        ImageDraw.Draw(sheet).text((left + side_px / 2, top + side_px + 3), kind, "black", anchor="mm", font_size=12)
    return sheet


def rooms(width_px: int, height_px: int) -> Image.Image:
    sheet = Image.new("RGB", (3 * width_px, 2 * height_px))
    for number, (seed, pose) in enumerate(_VIEWS):
        camera = Camera(pose, -0.14, 1.3, 2 * width_px, 2 * height_px)
        rgb = make_renderer(house_scene(generate_house(seed))).render([camera], ("rgb",)).rgb[0]
        sheet.paste(Image.fromarray(rgb).reduce(2), (number % 3 * width_px, number // 3 * height_px))
    return sheet


if __name__ == "__main__":
    rooms(440, 310).save("docs/images/rooms.jpg", quality=84)
    contact_sheet(list(CATALOGUE), 14, 104).save("docs/images/furniture.jpg", quality=80)
    contact_sheet(list(BELONGINGS), 14, 104).save("docs/images/belongings.jpg", quality=80)
