"""Recordings as a PyTorch dataset. It needs the extra `learn`."""

import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch.utils.data import Dataset, default_collate

from askway.core import InputError
from askway.formats.solo import Capture
from askway.geometry import Pose, heading_of
from askway.recording._categories import TOWN
from askway.recording._open_loop import HORIZONS_S
from askway.recording._recording import Recording, open_recordings

__all__ = ["RecordingDataset"]

_RAGGED = ("boxes", "box_categories", "dialog")


class RecordingDataset(Dataset):  # type: ignore[misc]
    """An item for each step of each recording. Give `collate` to a `DataLoader`. See docs/recording.md for the keys.

    Args:
        images: Which of rgb, depth, normals, instances and classes to read.
        categories: The names that `classes` counts through. All else is -1. By default, FreeAskWorld's 16.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        split: str | None = None,
        images: Collection[str] = ("rgb", "depth"),
        categories: Sequence[str] = tuple(TOWN.colours),
    ) -> None:
        self._images, self._numbers = tuple(images), {name: number for number, name in enumerate(categories)}
        if unknown := set(images) - self._readers().keys():
            raise InputError(f"There are no images {min(unknown)!r}. Choose among {', '.join(self._readers())}.")
        self._items = [(each, step) for each in open_recordings(path, split=split) for step in each.steps]

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: int) -> dict[str, Any]:
        recording, step = self._items[index]
        captures, readers = list(recording.captures(step).values()), self._readers()
        arrays = {name: np.stack([readers[name](each) for each in captures]) for name in self._images}
        x, y, z = captures[0].position.tolist()
        here = recording.poses.get(step, Pose(x, y, z, heading_of(captures[0].axes[1])))
        boxes = recording.boxes(step)
        placed = [Pose(*box.middle, heading_of(box.axes[1])).relative_to(here) for box in boxes]  # type: ignore[call-arg]
        rows = [(at.x, at.y, at.z, *box.size_m, at.heading) for at, box in zip(placed, boxes, strict=True)]
        arrays |= {"boxes": np.array(rows, np.float32).reshape(-1, 7), **_future(recording, step, here)}
        arrays["pose"] = np.array([here.x, here.y, here.z, here.heading], np.float32)
        return {name: torch.from_numpy(each) for name, each in arrays.items()} | {
            "box_categories": [box.category for box in boxes],
            "instruction": recording.instruction,
            "dialog": [(each.question, each.answer) for each in recording.dialog if each.step <= step],
            "recording": recording.name,
            "step": step,
        }

    @staticmethod
    def collate(items: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """Boxes and dialogs differ in length, and stay lists."""
        even = default_collate([{key: each[key] for key in each if key not in _RAGGED} for each in items])
        return {**even, **{key: [each[key] for each in items] for key in _RAGGED}}

    def _readers(self) -> Mapping[str, Callable[[Capture], Any]]:
        return {
            "rgb": lambda capture: capture.rgb().transpose(2, 0, 1),
            "depth": Capture.depth_m,
            "normals": lambda capture: capture.normals().transpose(2, 0, 1),
            "instances": Capture.instances,
            "classes": self._classes,
        }

    def _classes(self, capture: Capture) -> Any:
        indices, names = capture.classes()
        return np.array([*(self._numbers.get(name, -1) for name in names), -1], np.int64)[indices]


def _future(recording: Recording, step: int, here: Pose) -> dict[str, Any]:
    ahead = [recording.poses.get(step + seconds, here).relative_to(here) for seconds in HORIZONS_S]
    is_known = [step + seconds in recording.poses for seconds in HORIZONS_S]
    return {"future": np.array([(each.x, each.y) for each in ahead], np.float32), "has_future": np.array(is_known)}
