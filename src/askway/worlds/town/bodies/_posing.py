"""A loop of poses for the built-in skeleton, as it is being composed."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.transform import Rotation

from askway.geometry import Floats
from askway.worlds.town.bodies import _skeleton as bones
from askway.worlds.town.bodies._skeleton import Frame
from askway.worlds.town.bodies._skinning import Clip

PITCH, ROLL, YAW = range(3)
"""About x, y and z, in that order. Pitch swings a hanging limb forward, and yaw turns to the left."""

_POSES = 49


class Loop:
    """It starts as standing still, in the body's own posture. Any value may be one for each of `phases`.

    Attributes:
        angles: For each pose and joint, its pitch, roll and yaw.
        pelvis: For each pose, the point between the hip joints.
    """

    def __init__(self, frame: Frame) -> None:
        self.frame, self.phases = frame, np.linspace(0, 1, _POSES)
        self.angles = np.zeros((_POSES, len(bones.PARENTS), 3))
        self.pelvis = np.tile([0.0, 0.0, frame.hip_z - 0.002 - 0.025 * max(frame.stoop, 0)], (_POSES, 1))
        self.angles[:, bones.CHEST, PITCH], self.angles[:, bones.HEAD, PITCH] = -frame.stoop, 0.75 * frame.stoop
        for side in (0, 1):
            self.arm(side, -0.04, 0.2)

    def wave(self, times: int, late: float = 0.0) -> Floats:
        """A sine that repeats so many times in the loop."""
        return np.sin(2 * np.pi * (times * self.phases - late))

    def keyed(self, *values: float) -> Floats:
        """Easing through evenly spaced values and back to the first."""
        at = self.phases * len(values)
        eased = np.floor(at) + (1 - np.cos(np.pi * (at % 1))) / 2
        return np.asarray(np.interp(eased, np.arange(len(values) + 1), [*values, values[0]]))

    def arm(self, side: int, forward: ArrayLike, bent: ArrayLike, inward: ArrayLike = 0.0, out: float = 0.0) -> None:
        """`forward` is from the vertical, and `inward` swings the bent forearm across the body."""
        arm, forearm, sign = self.angles[:, bones.ARMS[side]], self.angles[:, bones.FOREARMS[side]], bones.SIDES[side]
        arm[:, PITCH], arm[:, ROLL] = np.add(forward, self.frame.stoop), -sign * (self.frame.splay + out)
        forearm[:, PITCH], forearm[:, YAW] = bent, np.multiply(sign, inward)
        # The forearm hangs straight again, so that the hand stays near the thigh.
        forearm[:, ROLL] = sign * 0.6 * self.frame.splay

    def leg(self, side: int, ankle_y: ArrayLike, ankle_z: ArrayLike, toe_up: ArrayLike = 0.0, out: float = 0.0) -> None:
        """Bend it to put its ankle at a place, from wherever the pelvis is by now."""
        thigh, shin = self.frame.hip_z - self.frame.knee_z, self.frame.knee_z - self.frame.ankle_z
        across = bones.SIDES[side] * out - self.pelvis[:, 0]
        ahead, below = ankle_y - self.pelvis[:, 1], self.pelvis[:, 2] - ankle_z
        roll, down = -np.arctan2(across, below), np.hypot(across, below)
        reach = np.minimum(np.hypot(ahead, down), thigh + shin)
        at_hip = np.arccos(((thigh**2 + reach**2 - shin**2) / (2 * thigh * reach)).clip(-1, 1))
        at_knee = np.arccos(((reach**2 - thigh**2 - shin**2) / (2 * thigh * shin)).clip(-1, 1))
        swing = np.arctan2(ahead, down) + at_hip
        self.angles[:, bones.THIGHS[side], PITCH], self.angles[:, bones.THIGHS[side], ROLL] = swing, roll
        self.angles[:, bones.SHINS[side], PITCH] = -at_knee
        self.angles[:, bones.FEET[side], PITCH] = toe_up - swing + at_knee
        self.angles[:, bones.FEET[side], ROLL] = -roll

    def clip(self, period: float) -> Clip:
        joints, poses = self.frame.joints, np.ones((*self.angles.shape[:2], 10), np.float32)
        poses[..., :3] = joints - joints[bones.PARENTS]
        poses[:, bones.PELVIS, :3] = self.pelvis
        poses[..., 3:7] = Rotation.from_euler("xyz", self.angles.reshape(-1, 3)).as_quat().reshape(_POSES, -1, 4)
        return Clip(poses, period)
