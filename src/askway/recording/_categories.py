"""The categories that a scene's things are recorded under."""

import zlib
from collections.abc import Sequence

from askway.formats.solo import Categories
from askway.scenes import Scene
from askway.worlds import true_names
from askway.worlds.town import CATEGORY_OF

# The colours are those of the authors' sample, which has no obstacle. The first ten have boxes, in its order.
_IN_TOWNS = {
    "Car": (0, 0, 255),
    "Human": (0, 255, 0),
    "Obstacle": (255, 128, 0),
    "TrafficSign": (255, 235, 4),
    "Building": (128, 128, 128),
    "Bicycle": (159, 255, 93),
    "RoadBlock": (50, 255, 154),
    "Booth": (141, 8, 255),
    "Carts": (125, 255, 252),
    "Advertising": (11, 255, 116),
    "SideWalk": (255, 0, 0),
    "StoreFront": (255, 3, 98),
    "Road": (131, 255, 77),
    "RoadMarking": (129, 255, 126),
    "CrossWalk": (30, 150, 255),
    "Parking": (21, 255, 73),
}
TOWN = Categories(_IN_TOWNS, tuple(_IN_TOWNS)[:10])
MOVING = ("Car", "Human")


def categorised(scene: Scene, *, is_town: bool) -> tuple[Categories, Sequence[str]]:
    """With each instance's category, or "". Indoors, a category is a thing's own name."""
    if is_town:
        return TOWN, [CATEGORY_OF[each.name] for each in scene.instances]
    colours: dict[str, tuple[int, int, int]] = {}
    for name in filter(None, scene.classes):
        # By its name, so that a sofa has one colour in every house.
        code = zlib.crc32(name.encode())
        while (colour := (code & 255, code >> 8 & 255, code >> 16 & 255)) in (*colours.values(), (0, 0, 0)):
            code += 1
        colours[name] = colour
    boxed = sorted({naming[0] for naming in true_names(scene) if naming})
    return Categories(colours, boxed), [each.name for each in scene.instances]
