"""The joints of the built-in body. It faces +y with +x to its right, and at rest all its limbs hang straight down."""

from dataclasses import dataclass

import numpy as np

from askway.geometry import Floats

PELVIS, CHEST, HEAD = range(3)
# Each of these is a pair: the left, then the right.
ARMS, FOREARMS, HANDS, THIGHS, SHINS, FEET = ((joint, joint + 1) for joint in range(3, 15, 2))
PARENTS = np.array([-1, PELVIS, CHEST, CHEST, CHEST, *ARMS, *FOREARMS, PELVIS, PELVIS, *THIGHS, *SHINS], np.int32)
SIDES = (-1, 1)

ANKLE_Z, KNEE_Z, HIP_Z, WAIST_Z, SHOULDER_Z, NECK_Z = 0.08, 0.5, 0.92, 1.07, 1.4, 1.52
WRIST_Z, ELBOW_Z = 0.88, 1.13
HEEL_Y, TOE_Y = -0.06, 0.17
"""The ends of the sole."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Frame:
    """What a motion has to know of the body that makes it, at the modelled height.

    Attributes:
        seat_z: The height of a seat, which is greater for a body that is scaled down more.
        splay: How far the arms hang out from the sides to clear the hips, in radians.
        is_laden: Whether the left hand carries something.
    """

    seat_z: float
    stoop: float
    vigour: float
    shoulder_x: float = 0.18
    hip_x: float = 0.085
    ankle_z: float = ANKLE_Z
    knee_z: float = KNEE_Z
    hip_z: float = HIP_Z
    splay: float = 0.08
    is_laden: bool = False

    @property
    def joints(self) -> Floats:
        """Where each is at rest."""
        pairs = [(self.shoulder_x, z) for z in (SHOULDER_Z, ELBOW_Z, WRIST_Z)]
        pairs += [(self.hip_x, z) for z in (self.hip_z, self.knee_z, self.ankle_z)]
        middle = [(0.0, 0.0, z) for z in (self.hip_z, WAIST_Z, NECK_Z)]
        return np.array([*middle, *((side * x, 0.0, z) for x, z in pairs for side in SIDES)])
