"""Making an avatar's limbs follow a motion of the library."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.spatial.transform import Rotation

from askway.formats import pose_rows
from askway.geometry import Floats
from askway.worlds.town.bodies import _skeleton as bones
from askway.worlds.town.bodies._skeleton import Frame
from askway.worlds.town.bodies._skinning import F32, I32, Clip, joint_frames

_CHAINS = (
    *zip(bones.ARMS, bones.FOREARMS, bones.HANDS, strict=True),
    *zip(bones.THIGHS, bones.SHINS, bones.FEET, strict=True),
)
_SPLAY = 0.16


class Limbs:
    """An avatar's arms, legs and head as it stands. Its trunk and fingers keep that pose.

    Args:
        standing: A pose in the model's frame, whose first joint is the root of all.
        joints: Its joint for each of those of the built-in skeleton.
    """

    def __init__(self, parents: I32, standing: F32, joints: Mapping[int, int]) -> None:
        self._parents, self._standing, self._joints = parents, standing, joints
        self._frames = joint_frames(parents, standing).astype(float)
        self._at = {ours: self._frames[theirs, :3, 3] for ours, theirs in joints.items()}

    def hips(self, pose: F32) -> F32:
        """The point between its hip joints."""
        middle: F32 = joint_frames(self._parents, pose)[[self._joints[each] for each in bones.THIGHS], :3, 3].mean(
            axis=0
        )
        return middle

    def follow(self, way: Callable[[Frame], Clip], seat_z: float, vigour: float) -> Clip:
        """A variant of a motion, made to the length of these legs."""
        hip, knee, ankle = (self._at[pair[1]] for pair in (bones.THIGHS, bones.SHINS, bones.FEET))
        knee_z = float(ankle[2] + np.linalg.norm(knee - ankle))
        hip_z = float(knee_z + np.linalg.norm(hip - knee))
        frame = Frame(seat_z=seat_z, stoop=0, vigour=vigour, ankle_z=ankle[2], knee_z=knee_z, hip_z=hip_z, splay=_SPLAY)
        clip = way(frame)
        moves = self._moves(np.array([joint_frames(bones.PARENTS, pose) for pose in clip.poses], dtype=float))
        poses = np.tile(self._standing, (len(clip.poses), 1, 1))
        poses[:, 0] = pose_rows(moves[0] @ self._frames[0])
        carried = {0: moves[0]}
        for joint, parent in enumerate(self._parents.tolist()[1:], start=1):
            carried[joint] = moves.get(joint, carried[parent])
            if joint in moves:
                above = np.linalg.pinv(carried[parent] @ self._frames[parent])
                poses[:, joint] = pose_rows(above @ moves[joint] @ self._frames[joint])
        return Clip(poses, clip.period)

    def _moves(self, ours: Floats) -> dict[int, Floats]:
        """How the root and each limb joint is moved from standing in each pose, in the model's frame.

        A limb is put together end to end, as some rigs hang their feet from the root and not from the shins.
        """
        shift = np.tile(np.eye(4), (len(ours), 1, 1))
        shift[:, :3, 3] = ours[:, bones.PELVIS, :3, 3] - self.hips(self._standing)
        moves = {0: shift}
        for chain in (*_CHAINS, *[(bones.HEAD,)] * (bones.HEAD in self._joints)):
            carrier, hang = shift, np.eye(3)
            for joint, end in zip(chain, (*chain[1:], None), strict=True):
                if end is not None:
                    hang = Rotation.align_vectors([0, 0, -1], self._at[end] - self._at[joint])[0].as_matrix()
                move = carrier.copy()
                move[:, :3, :3] = ours[:, joint, :3, :3] @ (np.eye(3) if joint in bones.FEET else hang)
                move[:, :3, 3] += (carrier[:, :3, :3] - move[:, :3, :3]) @ self._at[joint]
                moves[self._joints[joint]] = carrier = move
        return moves
