"""Cutting things out of their boxes by depth, and saying where they are."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from askway.core import Frame, Label
from askway.geometry import wrap_angle
from askway.language import mentions_in
from askway.perception._boxes import Box

Mask = NDArray[np.bool_]

_CREASE = 0.004
_CREASE_OVER_NOISE = 6.0
_INSIDE = 0.7
_SLACK = 0.06
_MOST_PLANES, _LEAST_PLANE_PX, _IN_PLANE = 3, 20, 0.002
_LEAST_FILL = 0.12
_DEEP_OVER_WIDE = 0.6
_LEAST_BAND_M = 0.15
_OPENINGS = ("door", "window", "arch")
_JAMB, _REVEAL_M = 0.1, 0.35


def with_labels(frame: Frame, boxes: Sequence[Box]) -> Frame:
    """The frame with a label and a mask for each box that holds something within the depth camera's range."""
    if frame.depth_m is None:
        return replace(frame, labels=_bearings_only(frame, boxes), masks=None)
    depth_m = frame.depth_m
    height, width = depth_m.shape
    focal_px = width / 2 / math.tan(frame.fov_rad / 2)
    in_range = (depth_m > 0) & (depth_m < frame.depth_range_m[1])
    owners = np.full(depth_m.shape, -1, np.int16)
    if boxes:
        surfaces = _surfaces(depth_m, in_range)
        sizes = np.bincount(surfaces.ravel())
        # Small things stand on large ones or in front of them, so they are cut last.
        for number in sorted(range(len(boxes)), key=lambda number: -_area(boxes[number])):
            window = _window(boxes[number], width, height, 0.0)
            if _is_opening(boxes[number].name):
                owners[window][_surround(depth_m[window], in_range[window])] = number
                continue
            inside = np.bincount(surfaces[_window(boxes[number], width, height, _SLACK)].ravel(), minlength=len(sizes))
            is_own = (inside >= _INSIDE * sizes)[surfaces[window]]
            is_own &= ~_backdrop(depth_m[window], surfaces[window], in_range[window] & ~is_own)
            owners[window][_cut(depth_m[window], in_range[window], is_own, focal_px)] = number

    found = []
    for number, box in enumerate(boxes):
        rows, columns = np.nonzero(owners == number)
        if len(rows):
            depths_m = depth_m[rows, columns]
            right_m = np.mean((columns + (1 - width) / 2) * depths_m) / focal_px
            below_m = np.mean((rows + (1 - height) / 2) * depths_m) / focal_px
            found.append((*_level(frame, right_m, below_m, depths_m.mean()), number, box.name))
    found.sort()
    numbers = np.full(len(boxes) + 1, -1, np.int16)
    numbers[[number for _, _, number, _ in found]] = np.arange(len(found))
    labels = (Label(name, wrap_angle(frame.bearing_rad + angle), distance_m) for angle, distance_m, _, name in found)
    return replace(frame, labels=tuple(labels), masks=numbers[owners])


def _surfaces(depth_m: NDArray[np.float32], in_range: Mask) -> NDArray[np.int32]:
    """Number the smooth pieces of a depth image. On a plane, inverse depth is linear in the pixel's position."""
    nearness = 1 / np.where(in_range, depth_m, np.float32(1e3))
    bends = (np.abs(ndimage.correlate1d(nearness, [1, -2, 1], axis, mode="nearest")) for axis in (0, 1))
    bend = np.maximum(*bends) / nearness
    # The angle that a crease must make is the same at any size of image.
    limit = max(_CREASE * 256 / depth_m.shape[1], _CREASE_OVER_NOISE * float(np.median(bend)))
    smooth = bend <= limit
    pieces, _ = ndimage.label(smooth)
    # A pixel on an edge goes with whichever neighbour is at its own depth. Those of thin things have none, and stay 0.
    surfaces, gap = pieces.copy(), np.where(smooth, 0, 0.05 * nearness)
    for axis, shift in ((0, 1), (0, -1), (1, 1), (1, -1)):
        beside, apart = np.roll(pieces, shift, axis), np.abs(np.roll(nearness, shift, axis) - nearness)
        is_closer = (beside > 0) & (apart < gap)
        surfaces, gap = np.where(is_closer, beside, surfaces), np.where(is_closer, apart, gap)
    rough, _ = ndimage.label(surfaces == 0)
    numbered: NDArray[np.int32] = np.where(rough > 0, rough + pieces.max(), surfaces)
    return numbered


def _backdrop(depth_m: NDArray[np.float32], surfaces: NDArray[np.int32], is_foreign: Mask) -> Mask:
    """What lies in the planes of the largest foreign surfaces, as does a floor that is seen between a table's legs."""
    backdrop, (rows, columns) = np.zeros(depth_m.shape, bool), np.indices(depth_m.shape)
    places, sizes = np.dstack([rows, columns, np.ones_like(rows)]), np.bincount(surfaces[is_foreign])
    for surface in np.argsort(-sizes)[:_MOST_PLANES]:
        if sizes[surface] >= _LEAST_PLANE_PX:
            on_it = is_foreign & (surfaces == surface)
            plane, *_ = np.linalg.lstsq(places[on_it], 1 / depth_m[on_it])
            backdrop |= np.abs(places @ plane * np.nan_to_num(depth_m) - 1) < _IN_PLANE
    return backdrop


def _cut(depth_m: NDArray[np.float32], in_range: Mask, is_own: Mask, focal_px: float) -> Mask:
    """Walls and floors run on beyond a box, and a thing's own surfaces don't. What lies flush has only its depth."""
    kept = is_own & in_range
    if kept.sum() < _LEAST_FILL * kept.size:
        kept = in_range
    if not kept.any():
        return kept
    middle_m = float(np.quantile(depth_m[kept], 0.5, method="lower"))
    band_m = max(_DEEP_OVER_WIDE * max(depth_m.shape) * middle_m / focal_px, _LEAST_BAND_M)
    cut: Mask = kept & (np.abs(depth_m - middle_m) <= band_m)
    return cut


def _is_opening(name: str) -> bool:
    return any(mention.name in _OPENINGS for mention in mentions_in(name)[:1])


def _surround(depth_m: NDArray[np.float32], in_range: Mask) -> Mask:
    """A doorway's box is mostly of the room beyond. The thing itself is what lies in the plane of its two sides."""
    nearness = np.median(1 / np.where(in_range, depth_m, np.float32(1e3)), axis=0)
    side = max(round(_JAMB * len(nearness)), 1)
    plane_m = 1 / np.linspace(nearness[:side].max(), nearness[-side:].max(), len(nearness))
    surround: Mask = in_range & (np.abs(depth_m - plane_m) < _REVEAL_M)
    return surround


def _window(box: Box, width: int, height: int, slack: float) -> tuple[slice, slice]:
    left, top, right, bottom = box.corners

    def span(start: float, end: float, size: int) -> slice:
        extra = slack * (end - start)
        first = min(max(round((start - extra) * size), 0), size - 1)
        return slice(first, max(round((end + extra) * size), first + 1))

    return span(top, bottom, height), span(left, right, width)


def _area(box: Box) -> float:
    left, top, right, bottom = box.corners
    return (right - left) * (bottom - top)


def _level(frame: Frame, right: float, below: float, along: float) -> tuple[float, float]:
    """The angle off the camera's bearing, and the level distance, of a point in the camera's frame."""
    ahead = along * math.cos(frame.pitch_rad) + below * math.sin(frame.pitch_rad)
    return math.atan2(right, ahead), math.hypot(right, ahead)


def _bearings_only(frame: Frame, boxes: Sequence[Box]) -> tuple[Label, ...]:
    assert frame.rgb is not None
    height, width, _ = frame.rgb.shape
    reach, found = math.tan(frame.fov_rad / 2), []
    for box in boxes:
        left, top, right, bottom = box.corners
        angle_rad, _ = _level(frame, (left + right - 1) * reach, (top + bottom - 1) * reach * height / width, 1.0)
        found.append((angle_rad, box.name))
    return tuple(Label(name, wrap_angle(frame.bearing_rad + angle_rad)) for angle_rad, name in sorted(found))
