"""How each kind of fixture is drawn. It stands on the origin and faces +y."""

from collections.abc import Callable, Mapping

from askway.worlds.town.scene._sketch import Sketch
from askway.worlds.town.scene.kinds import _booths, _furniture, _greenery, _monuments, _traffic
from askway.worlds.town.scene.kinds._order import Order

KINDS: Mapping[str, Callable[[Sketch, Order], None]] = {
    "advertising column": _booths.advertising_column,
    "barrier": _traffic.barrier,
    "bench": _furniture.bench,
    "bicycle": _traffic.bicycle,
    "billboard": _booths.billboard,
    "bin": _furniture.litter_bin,
    "bollard": _traffic.bollard,
    "bus stop": _booths.bus_stop,
    "cart": _booths.cart,
    "counter": _furniture.counter,
    "fire hydrant": _furniture.fire_hydrant,
    "fountain": _monuments.fountain,
    "kiosk": _booths.kiosk,
    "phone booth": _booths.phone_booth,
    "planter": _greenery.planter,
    "post box": _furniture.post_box,
    "road sign": _traffic.road_sign,
    "shelves": _furniture.shelves,
    "statue": _monuments.statue,
    "street lamp": _furniture.street_lamp,
    "traffic cone": _traffic.traffic_cone,
    "traffic light": _traffic.light_pole,
    "tree": _greenery.tree,
}

__all__ = ["KINDS", "Order"]
