"""The names that things in a town have, and FreeAskWorld's category for each."""

from collections.abc import Mapping
from types import MappingProxyType

_NAMES = {
    "Car": ("car",),
    "Human": ("person",),
    "SideWalk": ("pavement", "shop floor"),
    "Obstacle": (
        *("street lamp", "tree", "bench", "bin", "bollard", "fire hydrant", "post box", "planter"),
        *("fountain", "statue", "counter", "shelves"),
    ),
    "TrafficSign": ("traffic light", "pedestrian light", "street sign", "road sign"),
    "Building": ("building",),
    "StoreFront": ("shop front", "shop sign"),
    "Bicycle": ("bicycle",),
    "Road": ("road",),
    "RoadBlock": ("barrier", "traffic cone"),
    "Booth": ("phone booth", "kiosk", "bus stop"),
    "Carts": ("cart",),
    "RoadMarking": ("road marking",),
    "CrossWalk": ("crossing",),
    "Parking": ("car park",),
    "Advertising": ("billboard", "advertising column"),
}

CATEGORY_OF: Mapping[str, str] = MappingProxyType({name: each for each, names in _NAMES.items() for name in names})
"""For each name that an instance of a town's scene can have, one of the paper's 16 categories."""
