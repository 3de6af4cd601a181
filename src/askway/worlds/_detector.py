"""A detector without mistakes: it names what covers enough of an image, and knows nothing beyond that image."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from askway.core import Label
from askway.geometry import wrap_angle
from askway.scenes import Camera, Scene

Naming = tuple[str, tuple[str, ...]] | None
"""What a detector calls an instance: a name and traits, or None if it overlooks it."""

Detections = tuple[tuple[Label, ...], NDArray[np.int16]]
"""Labels from left to right, and for each pixel an index into them, or -1."""

_SURFACES = {"", "wall", "floor", "ceiling", "ground", "lawn", "grass", "terrain", "roof"}
LEAST_SHARE = 0.0005
"""The least share of an image that a thing must cover to be detected: 33 pixels of 256 by 256."""

_MOST_LABELS = np.iinfo(np.int16).max


def true_names(scene: Scene) -> list[Naming]:
    """Each instance's own name and traits. Walls, floors, ceilings and what has no name are overlooked."""
    return [None if each.name in _SURFACES else (each.name, each.traits) for each in scene.instances]


class Detector:
    """Turns rendered instance ids and depth into labels and masks.

    Args:
        names: One for each instance of the scene, as `true_names` gives them.
        min_share: The least share of an image that a thing must cover.
        texts: What each instance says, where the scene has signs.
        sight_m: How far it can recognise things, if that is less than the camera's range.
        reading_m: How far it can read signs.
    """

    def __init__(
        self,
        names: Sequence[Naming],
        *,
        min_share: float = LEAST_SHARE,
        texts: Sequence[str] = (),
        sight_m: float = math.inf,
        reading_m: float = math.inf,
    ) -> None:
        self._texts, self._sight_m, self._reading_m = texts, sight_m, reading_m
        self._names, self._min_share = names, min_share
        self._noticed = np.array([naming is not None for naming in names], dtype=bool)
        self._vocabulary = sorted({naming[0] for naming in names if naming})

    def detect(
        self,
        instances: NDArray[np.int32],
        depth_m: NDArray[np.float32],
        camera: Camera,
        *,
        range_m: float,
        bearing_rad: float = 0.0,
    ) -> Detections:
        """What one image shows nearer than `range_m`, from a camera that faces `bearing_rad` off the agent's heading.

        A label's bearing and level distance are those of the middle of the surface that is in view.
        """
        from askway.worlds._tallies import renumber, tally

        # As the depth is, so that a reading which was clipped to the range is out of it.
        range_m = float(np.float32(min(range_m, self._sight_m)))
        sums = tally(instances, depth_m, range_m, len(self._names))
        found = np.flatnonzero(self._noticed & (sums[:, 0] >= max(1.0, self._min_share * instances.size)))[
            :_MOST_LABELS
        ]
        along_m, right_m, below_m = (sums[found, 1:] / sums[found, :1] / (1, camera.focal_px, camera.focal_px)).T
        ahead_m = along_m * np.cos(camera.pitch_rad) + below_m * np.sin(camera.pitch_rad)
        angles_rad, distances_m = np.arctan2(right_m, ahead_m), np.hypot(right_m, ahead_m)
        order = np.lexsort((distances_m, angles_rad))
        labels = []
        for index in order.tolist():
            name, traits = self._names[found[index]] or ("", ())
            bearing = wrap_angle(bearing_rad + float(angles_rad[index]))
            text = self._texts[found[index]] if self._texts and distances_m[index] <= self._reading_m else ""
            labels.append(Label(name, bearing, float(distances_m[index]), traits, text=text))
        numbers = np.full(len(self._names), -1, np.int16)
        numbers[found[order]] = np.arange(len(found))
        return tuple(labels), renumber(instances, depth_m, range_m, numbers)

    def garble(self, detections: Detections, chance: float, rng: np.random.Generator) -> Detections:
        """Get each label wrong by this chance: miss it, or give it the name of something else in the scene."""
        labels, masks = detections
        kept: list[Label] = []
        numbers = np.full(len(labels) + 1, -1, np.int16)
        for number, (label, luck) in enumerate(zip(labels, rng.random(len(labels)), strict=True)):
            if luck < chance / 2:
                continue
            if luck < chance and (others := [name for name in self._vocabulary if name != label.name]):
                label = replace(label, name=others[rng.integers(len(others))])
            numbers[number] = len(kept)
            kept.append(label)
        return tuple(kept), numbers.take(masks)
