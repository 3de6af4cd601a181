"""A viewpoint graph, with rendered panoramas, laid over any 3D scene."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from askway.core import Frame, Label, Sight, Visit
from askway.geometry import PlaceGraph, Pose
from askway.render import Renderer, make_renderer
from askway.scenes import Camera, Scene
from askway.worlds._detector import Detector, true_names
from askway.worlds._eyes import Eyes
from askway.worlds._rig import Noise, Rig
from askway.worlds._site import Outline, Site

if TYPE_CHECKING:
    from askway.walking import Walkable

_PANORAMA = Rig(views=12, rgb_px=(256, 256))
# Four square-on views that meet without overlap, and are tall enough to take in what stands close by.
_SURVEY_BEARINGS_RAD = (0.0, math.pi / 2, math.pi, -math.pi / 2)
_SURVEY_PX = (128, 256)


def lay_viewpoints(
    scene: Scene,
    *,
    spacing_m: float = 2.0,
    rig: Rig = _PANORAMA,
    walkable: "Walkable | None" = None,
    renderer: Renderer | None = None,
) -> Site:
    """A site that `GraphWorld` can play. Its places are connected, and each edge is a straight walk.

    Both players know the named things in view from each place. The agent also gets colour and depth frames, which are
    drawn on each visit, from its own heading on, and never kept.

    Args:
        spacing_m: How far apart the places are in the open. They are closer round doorways.
        rig: The body, and the ring of cameras: by default twelve of 256 by 256 pixels.
        walkable: The scene's walkable space, if it is at hand or needs settings of its own.
        renderer: The scene's renderer, likewise.
    """
    from askway.walking import Walkable  # Numba is slow to import, and graph tasks do without it.

    walkable, renderer = walkable or Walkable(scene, rig.body), renderer or make_renderer(scene)
    feet = walkable.waypoints(spacing_m)
    graph = PlaceGraph(feet.positions + np.array([0, 0, rig.eye_m]), feet.edges)
    detector = Detector(true_names(scene))
    seen = [_labels(renderer, detector, Pose(*eye), rig.depth_range_m[1]) for eye in graph.positions.tolist()]
    return Site(
        graph=graph,
        names=tuple(f"p{place}" for place in range(len(graph))),
        navigator_sights=tuple(Sight(labels=labels) for labels in seen),
        guide_sights=tuple(Sight(labels=tuple(replace(label, key=None) for label in labels)) for labels in seen),
        outlines=tuple(_outlines(walkable)),
        panorama=partial(_panorama, Eyes(renderer, "pixels"), rig),
    )


def _labels(renderer: Renderer, detector: Detector, eye: Pose, range_m: float) -> tuple[Label, ...]:
    """One label for each instance in sight, from the view that shows most of it, keyed by the instance's id."""
    if not any(renderer.scene.classes):
        return ()
    cameras = [Camera(replace(eye, heading=bearing), 0.0, math.pi / 2, *_SURVEY_PX) for bearing in _SURVEY_BEARINGS_RAD]
    images = renderer.render(cameras, ("depth", "instances"))
    assert images.depth is not None and images.instances is not None
    best: dict[int, tuple[int, Label]] = {}
    for camera, ids, depth_m in zip(cameras, images.instances, images.depth, strict=True):
        labels, masks = detector.detect(ids, depth_m, camera, range_m=range_m, bearing_rad=camera.pose.heading)
        _, samples, pixels = np.unique(masks[masks >= 0], return_index=True, return_counts=True)
        for label, instance, count in zip(labels, ids[masks >= 0][samples].tolist(), pixels.tolist(), strict=True):
            if count > best.get(instance, (0,))[0]:
                best[instance] = count, replace(label, key=str(instance))
    return tuple(sorted((label for _, label in best.values()), key=lambda label: label.distance_m or 0.0))


def _panorama(eyes: Eyes, rig: Rig, visit: Visit) -> tuple[Frame, ...]:
    feet = replace(visit.pose, z=visit.pose.z - rig.eye_m)
    return eyes.look(rig, Visit(feet), Noise(), np.random.default_rng(0)).frames


def _outlines(walkable: "Walkable") -> Iterator[Outline]:
    """The floor out to its walls, and what stands free on it."""
    for floor in walkable.floors:
        shape = floor.shape.buffer(walkable.body.radius_m, join_style="mitre", mitre_limit=2)
        for piece in getattr(shape, "geoms", [shape]):
            yield Outline("room", "", tuple(piece.exterior.coords[:-1]), floor.z)
            for hole in piece.interiors:
                yield Outline("object", "", tuple(hole.coords[:-1]), floor.z)
