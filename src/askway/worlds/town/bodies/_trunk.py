"""The trunk, from the hem of a skirt or a coat up to the collar."""

import numpy as np
from numpy.typing import ArrayLike

from askway.geometry import Floats
from askway.worlds.town.bodies._clay import Clay, Paint, on_rings, rings, rows_at, section
from askway.worlds.town.bodies._fabrics import shaded
from askway.worlds.town.bodies._outfit import Garment, Outfit
from askway.worlds.town.bodies._physique import Physique
from askway.worlds.town.bodies._skeleton import CHEST, HEAD, HIP_Z, KNEE_Z, PELVIS, SHINS, THIGHS, WAIST_Z

SIDES, SQUARE = 10, 0.82
SEAT_Z, BELT_Z, BREAST_Z, YOKE_Z, COLLAR_Z = 0.9, 0.99, 1.28, 1.435, 1.485
_CROTCH_Z = 0.83


def hem_z(garment: Garment) -> float:
    return HIP_Z - 0.82 * garment.length


def follow_trunk(points: Floats) -> dict[int, Floats]:
    """Below the hips, cloth goes with the leg on its side."""
    x, _, z = points.T
    chest, right = ((z - BELT_Z) / 0.2).clip(0, 1), (0.5 + x / 0.1).clip(0, 1)
    legs = np.interp(z, (0.76, SEAT_Z, BELT_Z), (1.0, 0.35, 0.0))
    shins = ((KNEE_Z - z) / 0.12 + 0.3).clip(0, 1)
    shares = {CHEST: chest, PELVIS: 1 - chest - legs}
    for side, share in enumerate((1 - right, right)):
        shares |= {THIGHS[side]: legs * share * (1 - shins), SHINS[side]: legs * share * shins}
    return shares


class Trunk:
    """Its outermost surface, on which further things can be laid. Places on it count corners from the front."""

    def __init__(self, clay: Clay, physique: Physique, outfit: Outfit) -> None:
        self._clay, self._physique, self._outfit = clay, physique, outfit
        hips, waist, shoulders, bust = physique.hips, physique.waist, physique.shoulders, physique.bust
        middle = (hips + waist) / 2
        self._body = np.array(
            [
                (_CROTCH_Z, 0, -0.004, 0.14 * hips, 0.066),
                (SEAT_Z, 0, -0.008, 0.166 * hips, 0.108 * hips),
                (BELT_Z, 0, 0.03 * (middle - 1), 0.154 * middle, 0.104 * middle),
                (WAIST_Z + 0.04, 0, 0.07 * (waist - 1) + 0.004, 0.142 * (0.3 + 0.7 * waist), 0.1 * waist),
                (BREAST_Z, 0, 0.006 + 0.016 * bust, 0.156 * shoulders, 0.113 * shoulders + 0.014 * bust),
                (1.385, 0, -0.004, 0.168 * shoulders, 0.09 * shoulders),
                (YOKE_Z, 0, -0.01, 0.158 * shoulders, 0.068),
                (COLLAR_Z, 0, -0.01, 0.056, 0.052),
            ]
        )
        self.table = self._body
        if outfit.bottom.cut == "skirt":
            self.table = self._hanging(hem_z(outfit.bottom), 0.0)
        self._inner = self.table
        if outfit.coat:
            self.table = self._hanging(hem_z(outfit.coat) - 0.03, 0.011)

    def _hanging(self, hem: float, ease: float) -> Floats:
        """The body's table with cloth that hangs from the hips, wide enough for the legs to swing inside."""
        _, _, y, wide, deep = self._body[1]
        heights = [hem, *(z for z in (KNEE_Z - 0.06, KNEE_Z + 0.06, 0.72) if z > hem + 0.05)]
        flare = [min(SEAT_Z - z, 0.42) for z in heights]
        below = [
            (z, 0, y + 0.03 * out, wide + 0.07 * out, deep + 0.08 * out) for z, out in zip(heights, flare, strict=True)
        ]
        table: Floats = np.vstack([below, self._body[1:]]) + np.array([0, 0, 0, ease, ease])
        return table

    def dress(self) -> None:
        outfit, skin = self._outfit, self._physique.skin
        top, bottom, coat = outfit.top, outfit.bottom, outfit.coat
        coat_hem = self.table[0, 0] if coat else COLLAR_Z
        waist_z = WAIST_Z + 0.04 if bottom.cut == "skirt" else BELT_Z
        if self._inner[0, 0] < coat_hem:
            rows = section(self._inner, self._inner[0, 0], min(waist_z, coat_hem + 0.03))
            self._clay.tube(rings(rows, SIDES, SQUARE), bottom, follow_trunk, "" if bottom.cut == "skirt" else "first")
        outer = coat or top
        self.band(coat_hem if coat else waist_z, COLLAR_Z, outer, 0.0)
        if coat and coat.cut in ("open", "tailored"):
            self._open_front(coat, waist_z)
        elif coat or top.cut == "collared":
            self.strip([(coat_hem if coat else waist_z, 0.07), (COLLAR_Z, 0.16)], shaded(outer.colour, -0.18), 0.002)
        elif top.cut == "plain":
            self.strip([(1.385 if top.sleeves == 0 else 1.42, 0.0), (YOKE_Z, 0.35), (COLLAR_Z, 1.0)], skin, 0.003)
        if not coat and top.cut == "collared" and bottom.cut == "trousers":
            self.band(BELT_Z - 0.02, BELT_Z + 0.012, (0.16, 0.12, 0.1), 0.004)
        neck = [(COLLAR_Z - 0.02, 0, -0.008, 0.05, 0.048), (1.56, 0, -0.002, 0.043, 0.046)]
        self._clay.tube(rings(neck, 6), top if top.cut == "high" else skin, _follow_neck)
        if outer.cut == "hooded" or top.cut == "hooded":
            hood = outer if outer.cut == "hooded" else top
            self._clay.ball((0, -0.075, 1.465), (0.1, 0.065, 0.055), shaded(hood.colour, -0.1), CHEST)
        elif coat or top.cut == "collared":
            rows = np.array([(COLLAR_Z - 0.022, 0, -0.01, 0.088, 0.074), (COLLAR_Z + 0.026, 0, -0.007, 0.06, 0.06)])
            collar = on_rings(rows, 8, [(0.6, 2, 3, 4, 5, 6, 7.4), (0.4, 2, 3, 4, 5, 6, 7.6)], 0.0)
            self._clay.patch(collar, shaded((top if top.cut == "collared" else outer).colour, -0.06), CHEST)

    def _open_front(self, coat: Garment, waist_z: float) -> None:
        top, hem = self._outfit.top, self.table[0, 0]
        if coat.cut == "tailored":
            self.strip([(1.11, 0.05), (1.385, 0.95), (COLLAR_Z, 1.0)], shaded(coat.colour, -0.22), 0.002)
            self.strip([(1.17, 0.0), (1.385, 0.45), (COLLAR_Z, 0.95)], top, 0.004)
            self.strip([(hem, 0.06), (1.11, 0.04)], shaded(coat.colour, -0.35), 0.002)
        else:
            self.strip([(waist_z, 0.5), (1.385, 0.45), (COLLAR_Z, 0.95)], top, 0.003)
            self.strip([(hem, 0.6), (waist_z, 0.5)], self._outfit.bottom, 0.003)

    def band(self, low: float, high: float, paint: Paint, lift: float) -> None:
        """All the way round."""
        rows = section(self.table, low, high) + np.array([0, 0, 0, lift, lift])
        self._clay.tube(rings(rows, SIDES, SQUARE), paint, follow_trunk)

    def strip(self, outline: list[tuple[float, float]], paint: Paint, lift: float) -> None:
        """Down the front. The outline rises through pairs of height and half-width, which is at most one place."""
        heights, widths = zip(*outline, strict=True)
        rows = section(self.table, heights[0], heights[-1])
        self.lay(rows[:, 0], np.interp(rows[:, 0], heights, widths)[:, None] * (-1, 0, 1), paint, lift)

    def lay(self, heights: ArrayLike, places: ArrayLike, paint: Paint, lift: float) -> None:
        self._clay.patch(on_rings(rows_at(self.table, heights), SIDES, places, lift, SQUARE), paint, follow_trunk)

    def heights(self, low: float, high: float) -> Floats:
        """Those at which something laid between two heights has to bend."""
        return section(self.table, low, high)[:, 0]


def _follow_neck(points: Floats) -> dict[int, Floats]:
    is_high = 1.0 * (points[:, 2] > 1.5)
    return {HEAD: is_high, CHEST: 1 - is_high}
