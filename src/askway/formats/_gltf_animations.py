"""The animations of a glTF file, sampled at even times. Those of morph targets are left out."""

from collections.abc import Mapping

import numpy as np
from scipy.spatial.transform import Rotation, Slerp

from askway.core import InputError
from askway.formats._avatar import Animation, Choose
from askway.formats._gltf import Gltf, Json
from askway.geometry import Floats

_COLUMNS = {"translation": slice(0, 3), "rotation": slice(3, 7), "scale": slice(7, 10)}
_POSES_A_SECOND, _MOST_POSES = 30, 601


def read_animations(
    gltf: Gltf, rest: Floats, joint_of: Mapping[int, int], choose: Choose, name: str
) -> dict[str, Animation]:
    """Of two with one name, the first is read."""
    named: dict[str, Json] = {}
    for number, animation in enumerate(gltf.header.get("animations", ())):
        named.setdefault(str(animation.get("name", f"animation {number}")), animation)
    return {
        title: _sampled(gltf, named[title], rest, joint_of, f"animation {title!r}", name)
        for title in choose(list(named))
    }


def _sampled(
    gltf: Gltf, animation: Json, rest: Floats, joint_of: Mapping[int, int], label: str, name: str
) -> Animation:
    channels = [
        each for each in animation["channels"] if "node" in each["target"] and each["target"]["path"] in _COLUMNS
    ]
    samplers = [animation["samplers"][each["sampler"]] for each in channels]
    arrays = gltf.decode({str(each[end]): each[end] for each in samplers for end in ("input", "output")}, label)
    keys = [arrays[str(each["input"])].ravel().astype(float) for each in samplers]
    if not all(np.isfinite(each).all() for each in arrays.values()) or any((np.diff(each) < 0).any() for each in keys):
        raise InputError(f"{name}: {label} has NaN, or times that run backwards. Export it again.")
    start_s, end_s = min((each[0] for each in keys), default=0.0), max((each[-1] for each in keys), default=0.0)
    times = np.linspace(start_s, end_s, min(max(round((end_s - start_s) * _POSES_A_SECOND) + 1, 2), _MOST_POSES))
    poses = np.tile(rest.astype(np.float32), (len(times), 1, 1))
    for channel, sampler, own in zip(channels, samplers, keys, strict=True):
        target, values = channel["target"], arrays[str(sampler["output"])].astype(float)
        curve = _curve(own, values, sampler.get("interpolation", "LINEAR"), times.clip(own[0], own[-1]))
        poses[:, joint_of[target["node"]], _COLUMNS[target["path"]]] = curve
    poses[..., 3:7] /= np.linalg.norm(poses[..., 3:7], axis=2, keepdims=True)
    if not np.isfinite(poses).all():
        raise InputError(f"{name}: {label} has a rotation of length zero. Export it again.")
    return Animation(poses, float(end_s - start_s))


def _curve(keys: Floats, values: Floats, interpolation: str, times: Floats) -> Floats:
    # A spline has three values for each key: the slope before it, its own, and the slope after it.
    triples = values.reshape(len(keys), 3 if interpolation == "CUBICSPLINE" else 1, values.shape[1])
    is_kept = np.append(np.diff(keys) > 0, True)
    keys, triples = keys[is_kept], triples[is_kept]
    values = triples[:, triples.shape[1] // 2]
    before = (np.searchsorted(keys, times + 1e-6, side="right") - 1).clip(0)
    if interpolation == "STEP" or len(keys) == 1 or (interpolation == "LINEAR" and (values == values[0]).all()):
        return np.asarray(values[before])
    if interpolation == "CUBICSPLINE":
        before = before.clip(max=len(keys) - 2)
        span = (keys[before + 1] - keys[before])[:, None]
        t = (times - keys[before])[:, None] / span
        leaving = (1 + 2 * t) * values[before] + t * span * triples[before, 2]
        arriving = (3 - 2 * t) * values[before + 1] - (1 - t) * span * triples[before + 1, 0]
        spline: Floats = (1 - t) ** 2 * leaving + t**2 * arriving
        return spline
    if values.shape[1] == 4:
        return np.asarray(Slerp(keys, Rotation.from_quat(values))(times).as_quat())
    return np.column_stack([np.interp(times, keys, column) for column in values.T])
