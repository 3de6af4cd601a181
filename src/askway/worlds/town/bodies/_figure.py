"""One resident's body, whether built in or a user's avatar."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from askway.scenes import Model
from askway.worlds._dice import Dice
from askway.worlds.town._moment import MOTIONS, SEAT_HEIGHT_M, Resident
from askway.worlds.town.bodies._avatars import FittedAvatar
from askway.worlds.town.bodies._body import frame_of, model_body
from askway.worlds.town.bodies._clothes import read_clothes
from askway.worlds.town.bodies._motions import LIBRARY
from askway.worlds.town.bodies._physique import MODELLED_M, draw_physique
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


def make_figure(resident: Resident, dice: Dice, avatar: FittedAvatar | None) -> Figure:
    physique = draw_physique(resident.profile, dice)
    scale, ways = physique.height_m / MODELLED_M, {motion: dice.pick(LIBRARY[motion]) for motion in MOTIONS}
    seat_z = SEAT_HEIGHT_M / scale
    if avatar:
        clip_of = cache(lambda motion: avatar.clip(motion, ways[motion], seat_z, physique.vigour))
        return Figure(model=Model(avatar.meshes), skin=avatar.skin, clip_of=clip_of, scale=scale)
    outfit = read_clothes(resident.clothes)
    frame = frame_of(physique, outfit, seat_z)
    model, skin = model_body(physique, outfit, frame)
    clip_of = cache(lambda motion: ways[motion](frame))
    return Figure(model=model, skin=skin, clip_of=clip_of, scale=scale, traits=outfit.traits)
