"""Putting a built-in body together."""

from askway.scenes import Model
from askway.worlds.town.bodies._accessories import add_accessories
from askway.worlds.town.bodies._clay import Clay
from askway.worlds.town.bodies._head import add_head
from askway.worlds.town.bodies._limbs import add_arms, add_legs
from askway.worlds.town.bodies._outfit import Outfit
from askway.worlds.town.bodies._physique import Physique
from askway.worlds.town.bodies._skeleton import Frame
from askway.worlds.town.bodies._skinning import Skin
from askway.worlds.town.bodies._trunk import Trunk


def frame_of(physique: Physique, outfit: Outfit, seat_z: float) -> Frame:
    return Frame(
        seat_z=seat_z,
        stoop=physique.stoop,
        vigour=physique.vigour,
        shoulder_x=0.172 * physique.shoulders,
        hip_x=0.082 * physique.hips,
        splay=0.1 + 0.45 * max(physique.hips - physique.shoulders, 0.0),
        is_laden=outfit.bag is not None and outfit.bag.cut == "hand",
    )


def model_body(physique: Physique, outfit: Outfit, frame: Frame) -> tuple[Model, Skin]:
    """Only what can be seen is modelled: there is no skin under a sleeve, nor a shirt under a closed coat."""
    clay = Clay()
    trunk = Trunk(clay, physique, outfit)
    trunk.dress()
    add_arms(clay, physique, outfit, frame)
    add_legs(clay, physique, outfit, frame)
    add_head(clay, physique, outfit)
    add_accessories(clay, trunk, outfit, frame)
    return clay.fired(frame.joints)
