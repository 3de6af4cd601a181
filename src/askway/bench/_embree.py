"""A peer: Embree finds the triangle in each pixel, and Askway's own pass shades it."""

from functools import lru_cache

import numpy as np
from embreex.mesh_construction import TriangleMesh
from embreex.rtcore_scene import EmbreeScene

from askway.geometry import Floats
from askway.render.cpu import CpuRenderer
from askway.render.cpu._buffers import SKY, TILE_ROWS, Buffers, Lens, lens_of
from askway.render.cpu._lanes import WIDTH, kernel
from askway.render.cpu._memory import put
from askway.render.cpu._packing import BATCH, CLUSTER, F32, I32, PADDING, Shapes
from askway.render.cpu._shading import Canvas, shade
from askway.scenes import Camera, Scene


class EmbreeRenderer(CpuRenderer):
    """One tree over the whole scene, which is quicker to trace than instances are. So nothing can be moved."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene, threads=1)
        shapes = self.shapes
        sizes = shapes.clusters[np.searchsorted(shapes.clusters[:, 0], shapes.draws[:, 1]), 1]
        draws, within = np.nonzero(np.arange(CLUSTER) < sizes[:, None])
        rows = shapes.corners.transpose(0, 2, 1).reshape(-1, BATCH // WIDTH)[shapes.draws[draws, 1] + within]
        is_real = rows[:, -1] < PADDING
        draws, within, corners = draws[is_real], within[is_real], rows[is_real, :-1].reshape(-1, 3, 3)
        self._ids = (draws * CLUSTER + within).astype(np.int32)
        transforms = shapes.transforms[shapes.draws[draws, 0]]
        corners = corners @ transforms[:, :, :3].transpose(0, 2, 1) + transforms[:, None, :, 3]
        normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        self._planes = np.column_stack([normals, (normals * corners[:, 0]).sum(axis=1)])
        self._tree = EmbreeScene()
        self._mesh = TriangleMesh(self._tree, corners)

    def exact_depth(self, camera: Camera) -> F32:
        """Embree's own distances, with no part played by Askway's rasteriser."""
        rays = camera.rays().reshape(-1, 3).astype(np.float32)
        hits = self._tree.run(np.tile(camera.pose.position.astype(np.float32), (len(rays), 1)), rays, output=1)
        return np.where(hits["primID"] < 0, np.inf, hits["tfar"]).reshape(camera.height, camera.width)

    def _draw(self, bands: Floats, taken: I32, weather: F32, canvas: Canvas, buffers: Buffers) -> None:
        for number in range(len(bands)):
            lens = _lens_of(bands, number)
            frame = np.array([*lens.axes, lens.eye], np.float32)
            rays = _camera_rays(lens.focal_px, lens.column, lens.row, lens.width, lens.height) @ frame[:3]
            # Asking for the triangle alone is embreex's quickest query; depth then comes from its plane.
            hits = self._tree.run(np.tile(frame[3], (len(rays), 1)), rays)
            _record(hits, rays, frame[3], self._ids, self._planes, buffers)
            _shade(self.shapes, lens, weather, buffers, canvas)


@kernel
def _lens_of(bands: Floats, number: int) -> Lens:
    return lens_of(bands, number)


@kernel
def _shade(shapes: Shapes, lens: Lens, weather: F32, buffers: Buffers, canvas: Canvas) -> None:
    shade(shapes, lens, weather, buffers, canvas)


@lru_cache(maxsize=8)
def _camera_rays(focal_px: float, column: float, row: float, width: int, height: int) -> F32:
    """In the order of the visibility buffer's tiles. Embree traces that faster than rows."""
    tile_row, tile_column, line, lane = np.indices((-(-height // TILE_ROWS), -(-width // WIDTH), TILE_ROWS, WIDTH))
    across, down = tile_column * WIDTH + lane - column, tile_row * TILE_ROWS + line - row
    return np.stack([across / focal_px, down / focal_px, np.ones(down.shape)], axis=-1, dtype=np.float32).reshape(-1, 3)


@kernel
def _record(hits: I32, rays: F32, eye: F32, ids: I32, planes: F32, buffers: Buffers) -> None:
    for pixel in range(len(hits)):
        hit, seen, nearness = hits[pixel], SKY, 0.0
        if hit >= 0:
            x, y, z = planes[hit, 0], planes[hit, 1], planes[hit, 2]
            along = x * rays[pixel, 0] + y * rays[pixel, 1] + z * rays[pixel, 2]
            seen, nearness = ids[hit], along / (planes[hit, 3] - x * eye[0] - y * eye[1] - z * eye[2])
        put(buffers.seen, pixel, seen)
        put(buffers.nearness, pixel, nearness)
