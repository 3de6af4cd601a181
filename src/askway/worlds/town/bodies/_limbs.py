"""Arms with their hands, and legs with their shoes."""

from functools import partial

import numpy as np

from askway.geometry import Floats
from askway.scenes import Colour
from askway.worlds.town.bodies import _skeleton as bones
from askway.worlds.town.bodies._clay import Clay, rings, rows_at, section
from askway.worlds.town.bodies._fabrics import shaded
from askway.worlds.town.bodies._outfit import Garment, Outfit
from askway.worlds.town.bodies._physique import Physique
from askway.worlds.town.bodies._skeleton import ELBOW_Z, HEEL_Y, KNEE_Z, SHOULDER_Z, TOE_Y, WRIST_Z, Frame
from askway.worlds.town.bodies._trunk import hem_z

# Rows of z, x (outwards), y, half-width and half-depth.
_ARM = np.array(
    [
        (WRIST_Z, 0, 0, 0.021, 0.025),
        (ELBOW_Z - 0.05, 0, 0, 0.036, 0.039),
        (ELBOW_Z + 0.04, 0, 0, 0.036, 0.039),
        (1.33, 0, -0.003, 0.044, 0.05),
        (1.395, -0.005, -0.006, 0.044, 0.05),
        (1.428, -0.026, -0.008, 0.026, 0.036),
    ]
)
_HAND = np.array(
    [(0.725, -0.012, 0.006, 0.008, 0.02), (0.8, 0.001, 0.002, 0.017, 0.042), (WRIST_Z + 0.005, 0, 0, 0.019, 0.024)]
)
_THUMB = np.array([(0.785, -0.018, 0.056, 0.008, 0.008), (0.86, -0.004, 0.016, 0.015, 0.018)])
_LEG = np.array(
    [
        (0.07, 0, -0.004, 0.029, 0.033),
        (0.35, 0, -0.012, 0.05, 0.056),
        (KNEE_Z - 0.04, 0, 0, 0.047, 0.051),
        (KNEE_Z + 0.05, 0, 0.002, 0.055, 0.059),
        (0.8, -0.002, 0, 0.078, 0.085),
        (0.94, -0.012, -0.004, 0.074, 0.085),
    ]
)
# Rows of y, half-width and height.
_SHOE = ((HEEL_Y, 0.03, 0.085), (0.03, 0.043, 0.105), (0.115, 0.047, 0.055), (TOE_Y, 0.027, 0.034))


def _follow_limb(upper: int, lower: int, joint_z: float, points: Floats) -> dict[int, Floats]:
    above = (0.5 + (points[:, 2] - joint_z) / 0.13).clip(0, 1)
    return {upper: above, lower: 1 - above}


def _placed(table: Floats, sign: int, x: float, girth: float = 1.0, ease: float = 0.0) -> Floats:
    placed: Floats = table * (1, sign, 1, girth, girth) + (0, sign * x, 0, ease, ease)
    return placed


def add_arms(clay: Clay, physique: Physique, outfit: Outfit, frame: Frame) -> None:
    outer = outfit.coat if outfit.coat and outfit.coat.sleeves else outfit.top
    cuff_z = SHOULDER_Z - 0.02 - outer.sleeves * (SHOULDER_Z - 0.02 - WRIST_Z) if outer.sleeves else _ARM[-1, 0]
    hand = outfit.gloves.colour if outfit.gloves else physique.skin
    for side, sign in enumerate(bones.SIDES):
        follows = partial(_follow_limb, bones.ARMS[side], bones.FOREARMS[side], ELBOW_Z)
        place = partial(_placed, sign=sign, x=frame.shoulder_x)
        if outer.sleeves:
            ease = 0.009 if outer is outfit.coat else 0.005
            sleeve = place(section(_ARM, cuff_z, _ARM[-1, 0]), girth=physique.limbs, ease=ease)
            clay.tube(rings(sleeve, 8), outer, follows, "last")
        if outer.sleeves < 1:
            bare = place(section(_ARM, WRIST_Z, min(cuff_z + 0.01, _ARM[-1, 0])), girth=physique.limbs)
            clay.tube(rings(bare, 8), physique.skin, follows, "" if outer.sleeves else "last")
        clay.tube(rings(place(_HAND), 6), hand, bones.HANDS[side], "first")
        clay.tube(rings(place(_THUMB), 3), hand, bones.HANDS[side], "first")


def add_legs(clay: Clay, physique: Physique, outfit: Outfit, frame: Frame) -> None:
    bottom, shoes, low_z = outfit.bottom, outfit.shoes, _LEG[0, 0]
    hanging = [each for each in (outfit.coat, bottom) if each and (each is outfit.coat or each.cut == "skirt")]
    top_z = min([_LEG[-1, 0], *(hem_z(each) + 0.07 for each in hanging)])
    boot_z = low_z + shoes.length * (KNEE_Z - 0.04 - low_z)
    cuff_z = top_z if bottom.cut == "skirt" else min(top_z, boot_z if bottom.length == 1 else hem_z(bottom))
    leg, loose = _LEG, _LEG.copy()
    if bottom.cut == "trousers":
        loose[:, 3:] = np.maximum(loose[:, 3:] + 0.004, [[0.044, 0.048], *[[0.055, 0.06]] * (len(loose) - 1)])
    if top_z < _LEG[-1, 0]:
        leg, loose = _tucked(leg, top_z), _tucked(loose, top_z)
    for side, sign in enumerate(bones.SIDES):
        follows = partial(_follow_limb, bones.THIGHS[side], bones.SHINS[side], KNEE_Z)
        place = partial(_placed, sign=sign, x=frame.hip_x, girth=(physique.limbs + physique.hips) / 2)
        if cuff_z < top_z:
            clay.tube(rings(place(section(loose, cuff_z, top_z)), 8), bottom, follows)
        if boot_z < cuff_z:
            clay.tube(rings(place(section(leg, boot_z, min(cuff_z + 0.01, top_z))), 8), physique.skin, follows)
        if shoes.length:
            shaft = place(section(loose, low_z, boot_z + 0.01)[[0, -1]], ease=0.005)
            clay.tube(rings(shaft, 8), shoes, bones.SHINS[side])
        _add_shoe(clay, shoes, physique.skin, sign * frame.hip_x, bones.FEET[side])


def _tucked(leg: Floats, top_z: float) -> Floats:
    """Narrowing where it ends under a hem, so that it does not show through the cloth."""
    end = rows_at(leg, [top_z]) * (1, 1, 1, 0.55, 0.55)
    return np.vstack([section(leg, leg[0, 0], top_z - 0.07), end])


def _add_shoe(clay: Clay, shoes: Garment, skin: Colour, x: float, foot: int) -> None:
    sole_m = 0.022 if shoes.cut == "soled" else 0.012
    arch = ((-1, 0.0), (-0.85, 0.65), (0, 1.0), (0.85, 0.65), (1, 0.0))
    upper = [[(x + out * wide, y, sole_m + up * (high - sole_m)) for out, up in arch] for y, wide, high in _SHOE]
    clay.tube(np.array(upper), skin if shoes.cut == "open" else shoes.colour, foot, "first last")
    edge = [(x - wide, y) for y, wide, _ in _SHOE[::-1]] + [(x + wide, y) for y, wide, _ in _SHOE]
    sole = {"soled": (0.9, 0.89, 0.86), "open": shoes.colour}.get(shoes.cut, shaded(shoes.colour, -0.5))
    clay.tube(np.array([[(*point, z) for point in edge] for z in (0.0, sole_m)]), sole, foot)
    if shoes.cut == "open":
        strap = np.array(upper[1:3]) + np.array([0, 0, 0.004])
        strap[0] = (strap[0] + strap[1]) / 2
        clay.patch(strap, shoes.colour, foot)
