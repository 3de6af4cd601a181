"""Choosing where to stand for a picture, when the user has not said."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from askway.geometry import Pose, wrap_angle
from askway.render import Renderer
from askway.scenes import Camera

_EYE_M = 1.4
_SPOTS = 80
_HEADINGS = 12
_TRIAL_PX = 48, 32
_TOO_NEAR_M, _ROOMY_M = 1.0, 4.0
_STREET_PX, _EDGE_PX, _IN_FACE_M = (96, 64), 12, 2.3
_LIVELY = "person", "car", "shop sign"


def best_vantage(renderer: Renderer, *, all_round: bool = False, eyes: Sequence[Sequence[float]] = ()) -> Pose:
    """Of `eyes`, or of some above the scene's main floor, the one that sees the most, ahead or `all_round`.

    Raises:
        InputError: If there is nowhere to stand.
    """
    if not eyes:
        from askway.walking import Walkable

        walkable, rng = Walkable(renderer.scene), np.random.default_rng(0)
        eyes = [np.round(walkable.random_point(rng) + np.array([0, 0, _EYE_M]), 2).tolist() for _ in range(_SPOTS)]
    interests = np.array([_interests(renderer, _ring(eye)) for eye in eyes])
    spot = (interests.mean(axis=1) if all_round else interests.max(axis=1)).argmax()
    return _ring(eyes[spot])[int(interests[spot].argmax())]


def liveliest_vantage(renderer: Renderer, eyes: Sequence[Pose]) -> Pose:
    """Of `eyes` in a town, the one that has people, cars and shop signs in view, and nothing in its face."""
    images = renderer.render([Camera(eye, 0.0, math.pi / 2, *_STREET_PX) for eye in eyes], ["depth", "instances"])
    assert images.depth is not None and images.instances is not None
    names = np.array([*(each.name for each in renderer.scene.instances), "sky"])
    interests = []
    for seen, depth_m in zip(images.instances, images.depth, strict=True):
        numbers, pixels = np.unique(seen[:, _EDGE_PX:-_EDGE_PX], return_counts=True)
        sizes = pixels.clip(max=seen.size / 60)
        lively = math.prod(1 + float(sizes[names[numbers] == name].sum()) for name in _LIVELY)
        interests.append(lively * float((depth_m > _IN_FACE_M).mean()) ** 40)
    return eyes[int(np.argmax(interests))]


def best_heading(renderer: Renderer, eye: Sequence[float]) -> float:
    ring = _ring(eye)
    return ring[int(np.argmax(_interests(renderer, ring)))].heading


def _ring(eye: Sequence[float]) -> list[Pose]:
    x, y, z = eye
    return [Pose(x, y, z, wrap_angle(math.tau * turn / _HEADINGS)) for turn in range(_HEADINGS)]


def _interests(renderer: Renderer, eyes: Iterable[Pose]) -> list[float]:
    """A good view is varied, has room in it, and is neither blocked nor out of a window."""
    cameras = [Camera(eye, -0.15, math.pi / 2, *_TRIAL_PX) for eye in eyes]
    images = renderer.render(cameras, ["rgb", "depth", "instances"])
    assert images.rgb is not None and images.depth is not None and images.instances is not None
    # Colour stands in for instances in a scan, which is all one.
    kinds = images.instances.astype(np.int64) * 64 + (images.rgb >> 6) @ np.array([16, 4, 1])
    interests = []
    for seen, depth_m in zip(kinds, images.depth, strict=True):
        shares = np.unique(seen, return_counts=True)[1] / seen.size
        useful = ((depth_m > _TOO_NEAR_M) & (depth_m < 3 * _ROOMY_M)).mean()
        variety = 1 - float(shares @ np.log(shares))
        interests.append(variety * float(useful**2 * np.sqrt(np.minimum(depth_m, _ROOMY_M).mean())))
    return interests
