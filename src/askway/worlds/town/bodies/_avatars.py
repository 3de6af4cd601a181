"""A user's avatar, fitted to stand and move as the built-in bodies do."""

import logging
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from askway.core import InputError
from askway.formats import Avatar, read_avatar
from askway.scenes import Mesh, Model
from askway.worlds.town._moment import MOTIONS
from askway.worlds.town.bodies._motions import SEATED_HIP_M, SEATED_HIP_Y
from askway.worlds.town.bodies._names import find_clips, find_joints
from askway.worlds.town.bodies._physique import MODELLED_M
from askway.worlds.town.bodies._retargeting import Limbs
from askway.worlds.town.bodies._skeleton import THIGHS, Frame
from askway.worlds.town.bodies._skinning import F32, Clip, Skin, bend, blend, joint_frames

_log = logging.getLogger("askway")

# glTF has y up, and its characters face +z.
_UPRIGHT = Rotation.from_euler("xz", (90, 180), degrees=True)
_USUAL_STRIDE_M, _SHORTEST_STRIDE_M = 1.35, 0.3
_STRIDE_SAMPLES = 32


class FittedAvatar:
    """At the modelled height, on the ground and facing +y. A joint is put above all of its own to make it so."""

    def __init__(self, file: Path) -> None:
        avatar = read_avatar(file, lambda names: find_clips(names).values())
        self.skin = _skin_of(avatar)
        own = {motion: avatar.animations[name] for motion, name in find_clips(avatar.animations).items()}
        joints = {ours: theirs + 1 for ours, theirs in find_joints(avatar.joint_names, avatar.bound_joints).items()}
        root = np.array([0, 0, 0, *_UPRIGHT.as_quat(), 1, 1, 1], np.float32)
        standing = np.vstack([root, own["idling"].poses[0] if "idling" in own else avatar.rest])
        self._fit(standing, np.vstack([root, avatar.rest]), [joints[each] for each in THIGHS if joints], file)
        self._limbs = Limbs(self.skin.parents, standing, joints) if joints else None
        self._clips = {
            motion: Clip(np.insert(each.poses, 0, standing[0], axis=1), each.duration_s or 1.0)
            for motion, each in own.items()
        }
        if "walking" in self._clips:
            self._clips["walking"] = self._on_the_spot(self._clips["walking"])
        self._still = self._clips.get("idling", Clip(np.stack([standing, standing]), 1.0))
        self.meshes = _with_shape(avatar.model, *bend(self.skin, standing)[:2])
        if not joints and (missing := [motion for motion in MOTIONS if motion not in own]):
            _log.warning(
                "%s has no clip for %s, and its limbs do not have the usual names, so it only stands for those.",
                file,
                ", ".join(missing),
            )

    def _fit(self, standing: F32, rest: F32, thighs: list[int], file: Path) -> None:
        """Set the standing pose's first joint."""
        if thighs:
            # Not every exporter keeps to glTF's front, and the left and right legs show which it is.
            left, right = joint_frames(self.skin.parents, rest)[thighs, :2, 3]
            quarters = round(np.arctan2(*(right - left)[::-1]) / (np.pi / 2))
            standing[0, 3:7] = (Rotation.from_euler("z", -90 * quarters, degrees=True) * _UPRIGHT).as_quat()
        points = bend(self.skin, standing)[0]
        low, high = points.min(axis=0), points.max(axis=0)
        if not 1e-6 < high[2] - low[2] < np.inf:
            raise InputError(f"{file} has no height as it stands. Check the scale of its joints, and that y is up.")
        middle = joint_frames(self.skin.parents, standing)[thighs, :3, 3].mean(axis=0) if thighs else (low + high) / 2
        scale = MODELLED_M / (high[2] - low[2])
        standing[0, :3], standing[0, 7:] = -scale * np.array([*middle[:2], low[2]]), scale

    def _on_the_spot(self, walk: Clip) -> Clip:
        """Without any way that it makes itself, and with the stride at which its feet do not slide."""
        drift = (bend(self.skin, walk.poses[-1])[0] - bend(self.skin, walk.poses[0])[0]).mean(axis=0)
        walk.poses[:, 0, :2] -= np.linspace(0, drift[:2], len(walk.poses))
        phases = np.linspace(0, 1, max(_STRIDE_SAMPLES, len(walk.poses)), endpoint=False)
        steps, before = [], None
        for phase in phases.tolist():
            points = bend(self.skin, blend([(walk, phase, 1.0)], len(self.skin.parents)))[0]
            if before is not None:
                lowest = np.argmin(points[:, 2] + before[:, 2])
                steps.append(before[lowest, 1] - points[lowest, 1])
            before = points
        stride_m = float(np.median(steps)) * len(phases)
        return Clip(walk.poses, stride_m if stride_m > _SHORTEST_STRIDE_M else _USUAL_STRIDE_M)

    def clip(self, motion: str, way: Callable[[Frame], Clip], seat_z: float, vigour: float) -> Clip:
        """Its own clip; or else the library's `way`, if its limbs are known; or else standing."""
        own = self._clips.get(motion)
        if self._limbs is None:
            return own or self._still
        if own is None:
            return self._limbs.follow(way, seat_z, vigour)
        if motion == "sitting":
            own = Clip(own.poses.copy(), own.period)
            own.poses[:, 0, :3] += (0, SEATED_HIP_Y, seat_z + SEATED_HIP_M) - self._limbs.hips(own.poses[0])
        return own


def _skin_of(avatar: Avatar) -> Skin:
    meshes = avatar.model.meshes
    return Skin(
        parents=np.append(-1, avatar.parents + 1).astype(np.int32),
        bound_joints=avatar.bound_joints + 1,
        inverse_binds=avatar.inverse_binds,
        vertices=np.concatenate([mesh.vertices for mesh in meshes]),
        normals=np.concatenate([0 * mesh.vertices if mesh.normals is None else mesh.normals for mesh in meshes]),
        bindings=avatar.bindings,
        weights=avatar.weights,
    )


def _with_shape(model: Model, vertices: F32, normals: F32) -> tuple[Mesh, ...]:
    ends = np.cumsum([len(mesh.vertices) for mesh in model.meshes])[:-1]
    return tuple(
        Mesh(points, mesh.triangles, mesh.material, normals=directions, uvs=mesh.uvs, colours=mesh.colours)
        for mesh, points, directions in zip(
            model.meshes, np.split(vertices, ends), np.split(normals, ends), strict=True
        )
    )
