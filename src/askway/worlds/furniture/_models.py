"""A model for each kind of object."""

from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib import import_module
from pkgutil import iter_modules

from askway.scenes import Model
from askway.worlds.furniture import kinds
from askway.worlds.furniture._build import Build, Maker
from askway.worlds.furniture._paints import Paint
from askway.worlds.furniture._shape import Shape
from askway.worlds.furniture._surfaces import surface

_LEAST_M, _MOST_M = 0.001, 100.0
# Other kinds are the same in every room, so rooms can share their models.
_STOCKED = ("shelving unit",)


def furniture_model(kind: str, size_m: Sequence[float], colour: str, material: str, *, room: str = "") -> Model:
    """A model that fills a box of width, depth and height, with the arguments as in a `HouseObject`.

    Its origin is the middle of the box's underside and its front is towards +y. Recent models are kept and shared,
    so do not change their arrays. `room` is the kind of room: a shelving unit in a "pantry" holds food.
    """
    if len(size_m) != 3 or not all(_LEAST_M <= side <= _MOST_M for side in size_m):
        raise ValueError(f"a {kind} needs a width, depth and height of {_LEAST_M} to {_MOST_M:g} m, not {size_m}")
    surface(material, colour)  # Refuses unknown words.
    width, depth, height = map(float, size_m)
    return _model(kind, (width, depth, height), colour, material, room if kind in _STOCKED else "")


@cache
def makers() -> dict[str, Maker]:
    """Loaded on first use, as houses without pictures need none of them."""
    families = (import_module(f"{kinds.__name__}.{module.name}").kinds for module in iter_modules(kinds.__path__))
    return {kind: maker for family in families for kind, maker in family.items()}


@lru_cache(maxsize=128)
def _model(kind: str, size_m: tuple[float, float, float], colour: str, material: str, room: str = "") -> Model:
    from askway.worlds.furniture._assembly import assemble  # It imports Numba.

    return assemble(draw(kind, size_m, colour, material, room), size_m)


def draw(kind: str, size_m: Sequence[float], colour: str, material: str, room: str = "") -> list[tuple[Paint, Shape]]:
    """The parts of a model, in centimetres and not yet stretched to its box."""
    if kind not in makers():
        likely = get_close_matches(kind, makers(), cutoff=0)
        raise ValueError(f"there is no model of a {kind!r}; the nearest kinds are {', '.join(likely)}")
    build = Build(kind, tuple(100 * side for side in size_m), colour, material, room)
    makers()[kind](build)
    return build.parts
