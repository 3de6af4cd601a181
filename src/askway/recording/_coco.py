"""Recordings as one COCO file of boxes and masks."""

import os
import shutil
from collections.abc import Sequence, Set
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from askway.formats.solo import Box2D
from askway.recording._categories import TOWN
from askway.recording._recording import Recording

_BEGINNING = b'{"info":{"description":"Recordings in FreeAskWorld\'s layout"},"licenses":[],"images":['


def is_coco_export(file: Path) -> bool:
    """Whether `write_coco` wrote it, or at least its beginning. So an empty file counts."""
    with file.open("rb") as stream:
        return _BEGINNING.startswith(stream.read(len(_BEGINNING)))


def write_coco(stream: BinaryIO, recordings: Sequence[Recording], root: Path, known: Set[str]) -> tuple[int, int]:
    """Images are named from `root`. It holds one image in memory at a time, and returns the two counts.

    The `known` categories are numbered first and all listed, so that the files of a dataset's splits agree.
    """
    categories = {name: number for number, name in enumerate([*TOWN.boxed, *sorted(known - set(TOWN.boxed))], 1)}
    images, annotations, used = 0, 0, set(known)
    stream.write(_BEGINNING)
    with TemporaryFile() as later:
        for capture in (c for each in recordings for step in each.steps for c in each.captures(step).values()):
            (width, height), images = capture.size_px, images + 1
            name = Path(os.path.relpath(capture.file, root)).as_posix()
            stream.write(
                b","[: images > 1] + to_json({"id": images, "file_name": name, "width": width, "height": height})
            )
            instances = capture.instances() if (boxes := capture.boxes_2d()) else np.empty((0, 0), np.int32)
            for box in boxes:
                annotations += 1
                used.add(box.category)
                counts = _run_lengths(instances, box)
                record = {
                    "id": annotations,
                    "image_id": images,
                    "category_id": categories.setdefault(box.category, len(categories) + 1),
                    "bbox": [box.left, box.top, box.width, box.height],
                    "area": sum(counts[1::2]),
                    "segmentation": {"size": [height, width], "counts": counts},
                    "iscrowd": 0,
                }
                later.write(b","[: annotations > 1] + to_json(record))
        stream.write(b'],"annotations":[')
        later.seek(0)
        shutil.copyfileobj(later, stream)
    listed = [{"id": number, "name": name} for name, number in categories.items() if name in used]
    stream.write(b'],"categories":' + to_json(listed) + b"}\n")
    return images, annotations


def _run_lengths(instances: NDArray[np.int32], box: Box2D) -> list[int]:
    """COCO's: down each column in turn, and beginning with pixels that are not the object's."""
    left = max(box.left, 0)
    changes = np.diff(
        (instances[:, left : box.left + box.width] == box.instance).ravel("F"), prepend=False, append=False
    )
    counts: list[int] = np.diff(
        np.flatnonzero(changes) + left * len(instances), prepend=0, append=instances.size
    ).tolist()
    return counts
