"""What the speaker is to talk about, as arrays. Playing and training both come through here."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from askway.core import Atlas, Sight, Way
from askway.geometry import heading_of
from askway.learning._panorama import HERE, Panorama, panorama_of
from askway.learning._vocabulary import Vocabulary, content_of

MOST_EDGES, SHAPES = 15, 10


@dataclass(frozen=True, eq=False)
class Subject:
    """Rows of panoramas, in the order in which they are passed.

    Attributes:
        steps: The number of each row's place along the route, from 1, or 0 in a question.
        shapes: Its direction from the way that the walker faces there, its distance and rise, whether it is at the
            route's end, and how far along the route it is.
        spellings: The words in sight by their numbers, among them those that the vocabulary lacks.
    """

    kinds: NDArray[np.int64]
    steps: NDArray[np.int64]
    words: NDArray[np.int64]
    shapes: NDArray[np.float32]
    features: NDArray[np.float32] | None
    spellings: Mapping[int, str]


def place_subject(sight: Sight, ways: Sequence[Way], vocabulary: Vocabulary) -> Subject:
    """For a question: the whole panorama."""
    return _subject([(_panorama(sight, ways, 0.0, vocabulary), None)], 0, [sight], vocabulary)


def route_subject(atlas: Atlas, path: Sequence[int], heading_rad: float, vocabulary: Vocabulary) -> Subject:
    """For an answer: each place with the view of the way on, and the whole panorama at the end."""
    path, parts = path[: MOST_EDGES + 1], list[tuple[Panorama, int | None]]()
    for place, offset in zip(path, np.diff(atlas.graph.positions[list(path)], axis=0), strict=False):
        way = Way("", heading_of(offset), math.hypot(*offset), float(offset[2]))
        parts.append((_panorama(atlas.sights[place], [way], -heading_rad, vocabulary), 2))
        heading_rad = way.bearing_rad
    parts.append((_panorama(atlas.sights[path[-1]], [], -heading_rad, vocabulary), None))
    return _subject(parts, 1, [atlas.sights[place] for place in path], vocabulary)


def _panorama(sight: Sight, ways: Sequence[Way], turn_rad: float, vocabulary: Vocabulary) -> Panorama:
    """Keys are dropped, since a house has them in training and an agent may not."""
    labels = tuple(replace(label, key=None) for label in sight.labels)
    return panorama_of(replace(sight, labels=labels), ways, turn_rad, vocabulary)


def _subject(
    parts: Sequence[tuple[Panorama, int | None]], first_step: int, sights: Sequence[Sight], vocabulary: Vocabulary
) -> Subject:
    """`parts` are panoramas, each with how many of its rows to keep."""

    def joined(name: str) -> NDArray[np.generic]:
        return np.concatenate([getattr(panorama, name)[:rows] for panorama, rows in parts])

    kinds, bearings = joined("kinds").astype(np.int64), joined("headings").astype(float)
    steps = np.cumsum(kinds == HERE) - 1
    directions = [wave(times * bearings) * (kinds != HERE) for wave in (np.sin, np.cos) for times in (1, 2)]
    shapes = np.column_stack([*directions, joined("shapes"), steps == steps[-1], steps / len(parts)])
    texts = [caption for sight in sights for view in sight.views for caption in view.captions]
    texts += [word for sight in sights for label in sight.labels for word in (label.name, *label.traits)]
    seen = sorted({word for text in (*texts, *(sight.room or "" for sight in sights)) for word in content_of(text)})
    return Subject(
        kinds=kinds,
        steps=steps + first_step,
        words=joined("words").astype(np.int64),
        shapes=shapes.astype(np.float32),
        features=None if parts[0][0].features is None else joined("features").astype(np.float32),
        spellings={vocabulary.number(word): word for word in seen},
    )
