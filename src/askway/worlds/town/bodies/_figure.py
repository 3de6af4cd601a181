"""One resident's body, whether built in or a user's avatar."""

from collections.abc import Callable
from dataclasses import dataclass

from askway.scenes import Model
from askway.worlds.town.bodies._skinning import Clip, Skin


@dataclass(frozen=True, slots=True, kw_only=True)
class Figure:
    """The model, skin and clips are at the modelled height, and `scale` takes them to the resident's own.

    Attributes:
        clip_of: Gives the clip for one of `MOTIONS`. Most residents are never seen, so each is made on first use.
    """

    model: Model
    skin: Skin
    clip_of: Callable[[str], Clip]
    scale: float
    traits: tuple[str, ...] = ()
