"""A decision seen from above, for the report."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np
from PIL import Image, ImageDraw

from askway.agents.strider._decision import Option
from askway.mapping.waypoints import Waypoints
from askway.models import Rgb

_SIDE_PX, _SIDE_M = 256, 8.0
_COLOURS = np.array([(245, 245, 242), (203, 222, 238), (66, 112, 160), (66, 112, 160)], np.uint8)
_CHOSEN, _OTHER = (213, 94, 0), (70, 70, 70)


def sketch(found: Waypoints, options: Sequence[Option], chosen: Option | None) -> Rgb:
    """The ground, its skeleton and the lettered options, with the agent in the middle, facing up."""
    metres = (np.arange(_SIDE_PX) - _SIDE_PX / 2) * _SIDE_M / _SIDE_PX
    cells = (np.rint(metres / found.cell_m).astype(int) + len(found.region) // 2).clip(0, len(found.region) - 1)
    image = Image.fromarray(_COLOURS[(found.region + 2 * found.skeleton)[cells, cells[::-1, None]]])
    pen, middle = ImageDraw.Draw(image), _SIDE_PX // 2
    for letter, option in zip(ascii_uppercase, options, strict=False):
        x, y = (middle + option.waypoint.offset[:2] * (1, -1) * _SIDE_PX / _SIDE_M).tolist()
        colour = _CHOSEN if option is chosen else _OTHER
        pen.line([(middle, middle), (x, y)], colour, 2 if option is chosen else 1)
        pen.ellipse((x - 8, y - 8, x + 8, y + 8), colour)
        pen.text((x, y), letter, "white", anchor="mm", font_size=12)
    pen.regular_polygon((middle, middle, 7), 3, fill="black")
    return np.asarray(image)
