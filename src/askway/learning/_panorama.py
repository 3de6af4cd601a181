"""What is seen from one place, as arrays. Playing and training both come through here."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from askway.core import Label, Sight, View, Way
from askway.geometry import Floats, wrap_angle
from askway.learning._vocabulary import Vocabulary, content_of

HERE, WAY, VIEW, OBJECT = range(4)
BAG = 14
_MOST_OBJECTS, _MOST_LABELS = 20, 10
_TOWARDS_RAD = math.radians(30)
DISTANCE_M = 4.0


@dataclass(frozen=True, eq=False)
class Panorama:
    """A row for the place itself, one for each way out, one for each view that faces none, and one for each object.

    Attributes:
        words: The commonest words of each, padded with 0.
        headings: In the frame of the odometry.
        shapes: The sine and cosine of the elevation, the distance and the rise.
        offsets: From here to the end of each way.
        objects: The keys of the last rows, which can be named in `Stop`.
    """

    kinds: NDArray[np.int64]
    words: NDArray[np.int64]
    headings: Floats
    shapes: NDArray[np.float32]
    features: NDArray[np.float32] | None
    offsets: Floats
    objects: tuple[str, ...]


def panorama_of(sight: Sight, ways: Sequence[Way], heading_rad: float, vocabulary: Vocabulary) -> Panorama:
    """The rows of ways are in the order of `ways`."""
    elevations = [math.asin(min(max(way.rise_m / max(way.distance_m, 1e-6), -1), 1)) for way in ways]
    faced = [_facing(sight.views, way.bearing_rad, rad) for way, rad in zip(ways, elevations, strict=True)]
    others = [view for view in sight.views if not any(view is each for each in faced)]
    nearest = sorted(sight.labels, key=lambda label: (label.distance_m or 0.0, label.name, label.traits))
    objects = [label for label in nearest if label.key][:_MOST_OBJECTS]
    loose = [] if sight.views else [label for label in nearest if not label.key][:_MOST_LABELS]
    all_words = [*(text for view in sight.views for text in view.captions), *map(_name, nearest)]
    # A room's name is said once, but must not be crowded out.
    rows = [(HERE, [sight.room or ""] * len(all_words) + [sight.room or "", *all_words], 0.0, 0.0, 0.0, 0.0)]
    for way, view, rad in zip(ways, faced, elevations, strict=True):
        that_way = [each for each in nearest if abs(wrap_angle(each.bearing_rad - way.bearing_rad)) < _TOWARDS_RAD]
        texts = [*(view.captions if view else ()), *map(_name, that_way)]
        rows.append((WAY, texts, way.bearing_rad, rad, way.distance_m, way.rise_m))
    rows += [(VIEW, list(view.captions), view.bearing_rad, view.elevation_rad, 0.0, 0.0) for view in others]
    for kind, labels in ((VIEW, loose), (OBJECT, objects)):
        rows += [(kind, [_name(each)], each.bearing_rad, 0.0, each.distance_m or 0.0, 0.0) for each in labels]
    bearings, tilts, distances_m, rises_m = np.array([row[2:] for row in rows]).T
    headings, at = bearings + heading_rad, slice(1, 1 + len(ways))
    level_m = distances_m[at] * np.cos(tilts[at])
    return Panorama(
        kinds=np.array([row[0] for row in rows], np.int64),
        words=np.array([_bag(row[1], vocabulary) for row in rows], np.int64),
        headings=headings,
        shapes=np.column_stack([np.sin(tilts), np.cos(tilts), distances_m / DISTANCE_M, rises_m]).astype(np.float32),
        features=_features(sight.views, [*faced, *others], len(rows)),
        offsets=np.column_stack([level_m * np.sin(headings[at]), level_m * np.cos(headings[at]), rises_m[at]]),
        objects=tuple(label.key or "" for label in objects),
    )


def feature_size(sight: Sight) -> int:
    return next((len(view.features) for view in sight.views if view.features is not None), 0)


def _name(label: Label) -> str:
    return " ".join((label.name, *label.traits))


def _facing(views: Sequence[View], bearing_rad: float, elevation_rad: float) -> View | None:
    def off_rad(view: View) -> float:
        return math.hypot(wrap_angle(view.bearing_rad - bearing_rad), view.elevation_rad - elevation_rad)

    return min(views, key=off_rad, default=None)


def _bag(texts: Iterable[str], vocabulary: Vocabulary) -> list[int]:
    """Ties go by the alphabet, as the order of the texts depends on the heading."""
    counts = Counter(word for text in texts for word in content_of(text))
    found = [vocabulary.number(word) for word in sorted(counts, key=lambda word: (-counts[word], word))[:BAG]]
    return found + [0] * (BAG - len(found))


def _features(views: Sequence[View], shown: Sequence[View | None], rows: int) -> NDArray[np.float32] | None:
    if not views or views[0].features is None:
        return None
    features = np.zeros((rows, len(views[0].features)), np.float32)
    features[0] = np.mean([np.asarray(view.features, np.float32) for view in views], axis=0)
    features[1 : 1 + len(shown)] = [np.asarray(view.features) for view in shown if view]
    return features
