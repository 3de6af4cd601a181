"""Recordings as one COCO file of boxes and masks."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from pydantic_core import to_json

from askway.formats.solo import Box2D
from askway.recording._categories import TOWN
from askway.recording._recording import Recording


def write_coco(stream: BinaryIO, recordings: Sequence[Recording], root: Path) -> tuple[int, int]:
    """Images are named from `root`. It holds one image in memory at a time, and returns the two counts."""
    categories = {name: number for number, name in enumerate(TOWN.boxed, 1)}
    images, annotations, used = 0, 0, set()
    stream.write(b'{"info":{"description":"Recordings in FreeAskWorld\'s layout"},"licenses":[],"images":[')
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
    kept = used | set(TOWN.boxed) if used & set(TOWN.boxed) else used
    listed = [{"id": number, "name": name} for name, number in categories.items() if name in kept]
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
