"""From colour and depth to the labels, masks and room that `--sight labels` would give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from askway.core import Frame, InputError, Sight
from askway.models import Rgb
from askway.perception._loading import once
from askway.perception._masks import with_labels
from askway.perception._owl import Owl
from askway.perception._siglip import Siglip
from askway.perception._vocabulary import ROOMS, THINGS


@dataclass(frozen=True, kw_only=True)
class Perceiver:
    """Names rooms and finds objects with real vision models. They load on first use, once a process, for all threads.

    Attributes:
        classifier: A SigLIP model, by its name on the Hugging Face hub or its folder.
        detector: An OWL-ViT model, likewise.
        threshold: The least score of a detection.
        side_px: The side of the square at which the detector sees an image, or None for the model's own.
        device: `auto`, or a PyTorch device such as `cpu` or `cuda:1`.
        int8: Whether to use eight-bit products on a processor that is quicker at them. Scores change a little.
        things: The names that are always looked for.
        room_names: The kinds of room to choose among. With none, `perceive` saves the time and names no room.
    """

    classifier: str = "google/siglip-base-patch16-224"
    detector: str = "google/owlvit-base-patch32"
    threshold: float = 0.18
    side_px: int | None = 576
    device: str = "auto"
    int8: bool = True
    things: Sequence[str] = THINGS
    room_names: Sequence[str] = ROOMS

    def __post_init__(self) -> None:
        if not 0 < self.threshold <= 1:
            raise InputError(f"A detector's threshold must be above 0 and at most 1, not {self.threshold}.")
        if self.side_px is not None and not 64 <= self.side_px <= 2048:
            raise InputError(f"A detector's side_px must be 64 to 2048, not {self.side_px}.")

    def perceive(self, sight: Sight, wanted: Sequence[str] = ()) -> Sight:
        """The sight with labels and masks in each frame that has colour, and the room that they show together.

        `wanted` are further names to look for. A sight without colour, as under `--sight labels`, comes back as it is.
        """
        images = [frame.rgb for frame in sight.frames if frame.rgb is not None]
        if not images:
            return sight
        frames = self._labelled(sight.frames, _names(self.things, wanted))
        labels = sorted((label for frame in frames for label in frame.labels), key=lambda label: label.bearing_rad)
        room = self._room(images) if self.room_names else sight.room
        return replace(sight, frames=frames, labels=tuple(labels), room=room)

    def rooms(self, images: Sequence[Rgb]) -> list[dict[str, float]]:
        """For each image, the chance of each kind of room, the likeliest first."""
        return self.objects(images, self.room_names)

    def objects(self, images: Sequence[Rgb], names: Sequence[str]) -> list[dict[str, float]]:
        """For each image, the chance of each name being the one that it shows, the likeliest first. They sum to 1."""
        names = _names(names)
        if not names:
            raise InputError("Give at least one name to choose among.")
        if not len(images):
            return []
        shares = once(Siglip, self.classifier, self.device, self.int8).shares(images, names)
        return [{names[index]: float(row[index]) for index in np.argsort(-row, kind="stable")} for row in shares]

    def _labelled(self, frames: Sequence[Frame], names: Sequence[str]) -> tuple[Frame, ...]:
        if not names:
            return tuple(frame if frame.rgb is None else with_labels(frame, []) for frame in frames)
        owl = once(Owl, self.detector, self.device, self.int8, self.side_px)
        boxes = iter(owl.boxes([frame.rgb for frame in frames if frame.rgb is not None], names, self.threshold))
        return tuple(frame if frame.rgb is None else with_labels(frame, next(boxes)) for frame in frames)

    def _room(self, images: Sequence[Rgb]) -> str:
        views = self.rooms(images)
        # Squaring lets a view that is sure outvote several of bare walls.
        return max(views[0], key=lambda name: sum(view[name] ** 2 for view in views))


def _names(*groups: Sequence[str]) -> list[str]:
    """Each name once. A lone string is one name, not its letters."""
    names = (" ".join(name.split()) for group in groups for name in ([group] if isinstance(group, str) else group))
    return list(dict.fromkeys(filter(None, names)))
