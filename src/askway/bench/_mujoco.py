"""A peer: MuJoCo's OpenGL renderer, with all that costs time and can be turned off turned off.

It has no shadows, reflections, sky or multisampling and one light, and draws RGB and depth in one pass. MuJoCo does
not cull by itself, so it is given only the meshes whose bounds are in view.
"""

import math
from collections.abc import Sequence
from typing import Any

import mujoco
import numpy as np

from askway.render import Images
from askway.scenes import Camera, Instance, Material, Mesh, Scene

_NEAR_M, _FAR_M = 0.02, 100.0
_HIDDEN_GROUP = 5


class MujocoRenderer:
    def __init__(self, scene: Scene, width: int, height: int) -> None:
        spec = mujoco.MjSpec()
        spec.visual.global_.offwidth, spec.visual.global_.offheight = width, height
        spec.visual.quality.offsamples = spec.visual.quality.shadowsize = 0
        spec.stat.extent, spec.visual.map.znear, spec.visual.map.zfar = 1.0, _NEAR_M, _FAR_M
        spec.worldbody.add_camera()
        materials: dict[int, str] = {}
        parts = [(instance, mesh) for instance in scene.instances for mesh in instance.model.meshes]
        boxes = [
            _add_mesh(spec, str(n), *part, _material(spec, part[1].material, materials)) for n, part in enumerate(parts)
        ]
        self._middles, self._halves = np.array(boxes).transpose(1, 0, 2)
        self._model = spec.compile()
        self._data = mujoco.MjData(self._model)
        mujoco.mj_forward(self._model, self._data)
        self._gl = mujoco.GLContext(width, height)
        self._gl.make_current()
        self._context = mujoco.MjrContext(self._model, mujoco.mjtFontScale.mjFONTSCALE_100)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        self._context.readDepthMap = mujoco.mjtDepthMap.mjDEPTH_ZEROFAR
        self._scene = mujoco.MjvScene(self._model, len(parts) + 10)
        for flag in ("SHADOW", "REFLECTION", "SKYBOX", "HAZE", "FOG"):
            self._scene.flags[getattr(mujoco.mjtRndFlag, f"mjRND_{flag}")] = False
        self._options, self._camera = mujoco.MjvOption(), mujoco.MjvCamera()
        self._camera.type, self._camera.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, 0
        self._viewport = mujoco.MjrRect(0, 0, width, height)

    def render(self, cameras: Sequence[Camera]) -> Images:
        shape = len(cameras), self._viewport.height, self._viewport.width
        rgb, depth = np.empty((*shape, 3), np.uint8), np.empty(shape, np.float32)
        for view, camera in enumerate(cameras):
            self._aim(camera)
            everything = mujoco.mjtCatBit.mjCAT_ALL
            mujoco.mjv_updateScene(self._model, self._data, self._options, None, self._camera, everything, self._scene)
            mujoco.mjr_render(self._viewport, self._scene, self._context)
            mujoco.mjr_readPixels(rgb[view], depth[view], self._viewport, self._context)
        metres = np.float32(_NEAR_M * _FAR_M) / (np.float32(_NEAR_M) + depth * np.float32(_FAR_M - _NEAR_M))
        return Images(rgb=rgb[:, ::-1], depth=metres[:, ::-1])

    def _aim(self, camera: Camera) -> None:
        right, down, ahead = camera.axes
        across, tall = camera.width / 2 / camera.focal_px, camera.height / 2 / camera.focal_px
        self._model.cam_fovy[0] = math.degrees(2 * math.atan(tall))
        self._data.cam_xpos[0] = camera.pose.position
        self._data.cam_xmat[0] = np.column_stack([right, -down, -ahead]).ravel()
        inward = np.array([ahead * across + right, ahead * across - right, ahead * tall + down, ahead * tall - down]).T
        in_view = ((self._middles - camera.pose.position) @ inward + self._halves @ np.abs(inward) >= 0).all(axis=1)
        self._model.geom_group[:] = np.where(in_view, 0, _HIDDEN_GROUP)


def _material(spec: Any, material: Material, names: dict[int, str]) -> str:
    image = material.texture
    if image is not None and id(image) not in names:
        name = names[id(image)] = str(len(names))
        kind = mujoco.mjtTexture.mjTEXTURE_2D
        texture = spec.add_texture(name=name, type=kind, width=image.shape[1], height=image.shape[0], nchannel=3)
        texture.data = image[..., :3].tobytes()
        spec.add_material(name=name, specular=0).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = name
    return names.get(id(image), "")


def _add_mesh(spec: Any, name: str, instance: Instance, mesh: Mesh, material: str) -> np.ndarray:
    """Add a mesh where it stands, and give the middle and half-size of its bounds."""
    points = mesh.vertices @ instance.transform[:3, :3].T + instance.transform[:3, 3]
    triangles = mesh.triangles if np.linalg.det(instance.transform) > 0 else mesh.triangles[:, ::-1]
    asset = spec.add_mesh(name=name, inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL)
    # MuJoCo wants four vertices at least, so the first comes twice.
    asset.uservert, asset.userface = np.vstack([points, points[:1]]).ravel().tolist(), triangles.ravel().tolist()
    if material and mesh.uvs is not None:
        asset.usertexcoord = np.vstack([mesh.uvs, mesh.uvs[:1]]).ravel().tolist()
    tint = np.multiply(mesh.material.colour, 1 if mesh.colours is None else mesh.colours.mean(axis=0))
    kind = mujoco.mjtGeom.mjGEOM_MESH
    spec.worldbody.add_geom(type=kind, meshname=name, material=material, rgba=[*tint, 1], contype=0, conaffinity=0)
    low, high = points.min(axis=0), points.max(axis=0)
    return np.array([(low + high) / 2, (high - low) / 2])
